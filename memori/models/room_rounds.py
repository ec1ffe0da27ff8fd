"""Reads the rounds of all the seats of a room, for its pages and its spreadsheet."""

from collections import defaultdict

from django.db.models import Count

from memori import rules
from memori.models.game import ROUND_COLUMNS, Round
from memori.models.room import Room


def rounds_by_seat(room: Room, attempt: int | None = None) -> dict[int, list[rules.Round]]:
    """The rounds of every attempt, or of one, by seat id."""
    seats = {game.pk: game for game in room.games}
    rows = Round.objects.filter(game__in=seats)
    if attempt is not None:
        rows = rows.filter(attempt=attempt)
    rounds = defaultdict(list)
    for row in rows.values("game", *ROUND_COLUMNS):
        seat = seats[row.pop("game")]
        rounds[seat.pk].append(seat.round_from(**row))
    return rounds


def second_looks_by_seat(room: Room) -> dict[int, list[int]]:
    """The numbers of the rounds of a class game whose string was sent again, by seat id."""
    showings = Round.objects.filter(game__room=room).values_list("game", "attempt")
    repeated = showings.annotate(count=Count("pk")).filter(count__gt=1)
    numbers = defaultdict(list)
    for seat_id, number, _count in repeated.order_by("attempt"):
        numbers[seat_id].append(number)
    return numbers
