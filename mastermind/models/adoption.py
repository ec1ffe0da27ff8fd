"""Moves a guest's games into an account, which may have played the same codes."""

from django.db.models import Q

from config.kit.models import User
from mastermind.models.challenges import Challenge, Entry
from mastermind.models.games import Game
from mastermind.models.preferences import Preferences
from mastermind.models.sightings import Sighting
from mastermind.models.training import Introduction, TrainingBoard, progress_of


def adopt(guest: User, user: User) -> None:
    """Every game is kept, and the guest is left with none. Call it in a transaction."""
    _mark_second_tries(guest, user)
    _keep_removed_results_out(guest, user)
    if progress_of(user).rated:
        TrainingBoard.objects.filter(game__player=guest).update(counts=False)
    Game.objects.filter(player=guest).update(player=user)
    Challenge.objects.filter(maker=guest).update(maker=user)

    entered = Entry.objects.filter(player=user).values("challenge")
    Entry.objects.filter(player=guest).exclude(challenge__in=entered).update(player=user)

    seen = Sighting.objects.filter(player=user).values("code_key")
    Sighting.objects.filter(player=guest).exclude(code_key__in=seen).update(player=user)

    learnt = Introduction.objects.filter(player=user).values("technique")
    Introduction.objects.filter(player=guest).exclude(technique__in=learnt).update(player=user)

    # The account had these already. The guest may live on, for the sake of their homework.
    for model in (Entry, Sighting, Introduction):
        model.objects.filter(player=guest).delete()

    Preferences.adopt(guest, user)


def _mark_second_tries(guest: User, user: User) -> None:
    """Leaves at most one first try at each code. A result of the account's goes first."""
    guest_tries = Game.objects.first_tries().filter(player=guest)
    user_tries = Game.objects.first_tries().filter(player=user)

    guest_tries.filter(_is_seen_by(user)).update(is_second_try=True)
    user_tries.in_progress().filter(_is_seen_by(guest)).update(is_second_try=True)

    # Whoever chose a code is not ranked on it.
    chosen = Challenge.objects.filter(maker=guest, is_set_by_hand=True).values("code_key")
    user_tries.filter(code_key__in=chosen).update(is_second_try=True)

    # Any pair that is left has both its games in progress.
    for guest_game in guest_tries.filter(code_key__in=user_tries.values("code_key")):
        user_game = user_tries.get(code_key=guest_game.code_key)
        second = user_game if _was_guessed_first(guest_game, user_game) else guest_game
        Game.objects.filter(pk=second.pk).update(is_second_try=True)


def _keep_removed_results_out(guest: User, user: User) -> None:
    """Otherwise the account's own entry would put the guest's result back in the standings."""
    removed = Entry.objects.filter(player=guest, is_removed=True).with_a_first_try()
    same_challenges = Entry.objects.filter(player=user, challenge__in=removed.values("challenge"))
    same_challenges.update(is_removed=True)


def _is_seen_by(player: User) -> Q:
    finished = Game.objects.finished().filter(player=player).values("code_key")
    sighted = Sighting.objects.filter(player=player).values("code_key")
    return Q(code_key__in=finished) | Q(code_key__in=sighted)


def _was_guessed_first(game: Game, other: Game) -> bool:
    if game.first_guess_at is None:
        return False
    return other.first_guess_at is None or game.first_guess_at < other.first_guess_at
