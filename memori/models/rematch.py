"""Opens a new room for the people of one that is over."""

from dataclasses import asdict

from django.db import transaction

from memori.models.game import Game
from memori.models.options import Mode
from memori.models.room import Room
from memori.rules import Options, Reason, RefusedError


@transaction.atomic
def start_rematch(room: Room, asker: Game) -> Room:
    """Returns the room's one rematch. The first to ask hosts it, and everyone gets a seat."""
    room.lock()
    if room.rematch:
        return room.rematch
    if room.mode == Mode.LIST and room.word_list is None:
        raise RefusedError(Reason.NO_LIST)

    rematch = Room(
        **asdict(_with_current_list(room, room.options)),
        word_list=room.word_list,
        teacher_id=room.teacher_id,
        is_locked=room.is_locked,
    )
    if not room.is_locked:
        rematch.join_code = Room.objects.free_join_code()
    if room.is_class:
        first, last = room.lengths
        rematch.choose_strings(range(first, last + 1))
    rematch.save()

    asker_first = sorted(room.present, key=lambda seat: seat != asker)
    for seat in asker_first:
        if not seat.is_suspended:
            options = _with_current_list(room, seat.options)
            rematch.add_seat(seat.player, seat.name, options, seat.role)

    room.rematch = rematch
    room.note_change(rematch_id=rematch.pk)
    return rematch


def _with_current_list(room: Room, options: Options) -> Options:
    """The list's language and its "Spelling counts" may have been edited since."""
    if room.word_list is None:
        return options
    return room.word_list.apply_to(options)
