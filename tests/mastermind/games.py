"""Stored games with a known secret, and ways to play them."""

import json
from dataclasses import asdict

from django.urls import reverse

from mastermind import account
from mastermind.board import Deal
from mastermind.levels import LEVELS
from mastermind.models import DailyCode, Game
from mastermind.models.games import SYSTEM_RANDOM, site_today
from mastermind.rules import from_digits, to_digits
from tests.support import HTMX

SECRETS = {"easy": "0315", "intermediate": "36051", "hard": "880412", "extreme": "9091733"}


def make_game(player, *guesses, level="easy", **fields):
    defaults = {"secret": SECRETS.get(level), **asdict(LEVELS.get(level, LEVELS["easy"]))}
    game = Game.objects.create(player=player, level=level, **defaults | fields)
    return play(game, *guesses)


def start_game(player, mode, level, fmt, rng):
    return Game.objects.deal_to(player, Deal.draw(fmt, mode, rng), level)


def play(game, *guesses):
    for guess in guesses:
        assert game.play(from_digits(guess))
    return game


def wrong_guess(game):
    return to_digits((colour + 1) % game.colours for colour in game.code)


def url(name, game):
    return reverse(f"mastermind:{name}", args=[game.pk])


def send(client, game, guess, headers=None, **fields):
    """Submits a row as the board does, for the turn that `game` was loaded at."""
    data = {"turn": game.turn, "guess": guess, **fields}
    return client.post(url("move", game), data, headers=HTMX | (headers or {}))


def fresh(game):
    return Game.objects.get(pk=game.pk)


def start_daily(player, rng=SYSTEM_RANDOM):
    return DailyCode.for_day(site_today(), rng).try_of(player)


def exported(player):
    """The player's part of “Download my data”, as JSON."""
    return json.dumps(account.export(player), default=list)
