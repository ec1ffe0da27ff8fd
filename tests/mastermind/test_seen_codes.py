"""A code that someone has seen is never ranked for them, however they reach it.

The machine keeps its own account of which games share a code, and of who has seen which. It never
reads `code_key`.
"""

from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from datetime import date, timedelta
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from config.kit.errors import RefusedError
from config.kit.models import User
from mastermind import account
from mastermind.board import Deal
from mastermind.levels import LEVELS
from mastermind.models import Challenge, DailyCode, Game
from mastermind.models.dailies import streaks_of
from mastermind.models.games import site_today
from mastermind.rules import from_digits
from tests.mastermind.games import fresh, make_game, play, start_daily, url, wrong_guess
from tests.support import client_for, submit

MORNING = "2027-01-10 09:00Z"
ACCOUNTS = st.sampled_from(["member", "admin"])
GUESTS = st.sampled_from(["guest", "other guest"])
PEOPLE = ACCOUNTS | GUESTS
PICKS = st.integers(0, 3)  # Counted back from the newest.
ENDINGS = st.sampled_from(["guess", "win", "leave", "give up"])


def pick(rows, back):
    rows = list(rows.order_by("-pk")[: back + 1])
    return rows[-1] if rows else None


class Players(RuleBasedStateMachine):
    def __init__(self, time_machine):
        super().__init__()
        self.time_machine = time_machine
        time_machine.move_to(MORNING)
        self.undo = ExitStack()
        self.undo.enter_context(transaction.atomic())
        self.rng = Random(1)
        self.people = {
            "admin": User.objects.create_superuser("admin"),
            "member": User.objects.create_user("member"),
            "guest": User.objects.create_guest(),
            "other guest": User.objects.create_guest(),
        }
        self.code_of = {}  # For each game and challenge: a day, or the row that began the code.
        self.seen = defaultdict(set)  # Codes, by player.
        self.spoilt = set()  # Games that ended after their player had seen the code.
        self.results = {}  # For each player and code, the result that must stand.

    def teardown(self):
        transaction.set_rollback(True)
        self.undo.close()

    @initialize(
        starts=st.lists(
            st.tuples(st.sampled_from(["day", "challenge", "not yet"]), ENDINGS),
            min_size=3,
            max_size=3,
        )
    )
    def several_people_share_a_code(self, starts):
        """Yesterday's daily is a challenge too, and most people have met it as one of the two."""
        self.play_a_day("other guest", 0, "win")
        self.next_day()
        self.make_a_challenge("other guest", 0)
        for name, (way, ending) in zip(["member", "guest", "admin"], starts, strict=True):
            if way == "day":
                self.play_a_day(name, 1, ending)
            elif way == "challenge":
                self.take_a_challenge(name, 0, ending)

    def go_on(self, game, code, ending):
        assert self.code_of.setdefault(game, code) == code
        if game.is_over:
            return
        if ending == "win":
            game.play(game.code)
        elif ending == "guess":
            game.play(from_digits(wrong_guess(game)))
        elif ending == "give up":
            game.give_up()
        if game.is_over:
            self.note_the_end(game)

    def note_the_end(self, game):
        code = self.code_of[game]
        if code in self.seen[game.player_id]:
            self.spoilt.add(game)
        else:
            self.results[game.player_id, code] = game
        self.seen[game.player_id].add(code)

    @rule(name=PEOPLE, days_ago=st.integers(0, 2), ending=ENDINGS)
    def play_a_day(self, name, days_ago, ending):
        day = site_today() - timedelta(days_ago)
        self.go_on(DailyCode.for_day(day, self.rng).try_of(self.people[name]), day, ending)

    @rule(name=PEOPLE, back=PICKS, ending=ENDINGS)
    def take_a_challenge(self, name, back, ending):
        if challenge := pick(Challenge.objects, back):
            with suppress(RefusedError):
                self.go_on(challenge.try_of(self.people[name], ""), self.code_of[challenge], ending)

    @rule(name=PEOPLE, back=PICKS, ending=ENDINGS)
    def resume(self, name, back, ending):
        if game := pick(self.people[name].mastermind_games.in_progress(), back):
            self.go_on(game, self.code_of[game], ending)

    @rule(name=PEOPLE, ending=ENDINGS)
    def play_a_puzzle_from_a_game(self, name, ending):
        source = make_game(self.people[name], "0351", "3015", "1305")
        self.go_on(source, f"game {source.pk}", "win")
        puzzle = source.start_puzzle(3, self.rng)
        self.go_on(puzzle, f"game {puzzle.pk}", ending)

    @rule(name=PEOPLE, back=PICKS)
    def make_a_challenge(self, name, back):
        if game := pick(self.people[name].mastermind_games.finished(), back):
            with suppress(RefusedError):
                challenge = Challenge.objects.from_game(game, "")
                assert self.code_of.setdefault(challenge, self.code_of[game]) == self.code_of[game]

    @rule(name=PEOPLE)
    def choose_a_code(self, name):
        maker = self.people[name]
        deal = Deal.set_by_hand(LEVELS["easy"], (0, 3, 1, 5))
        challenge = Challenge.objects.make(maker, "", deal, "easy", is_set_by_hand=True)
        self.code_of[challenge] = f"challenge {challenge.slug}"
        self.seen[maker.pk].add(self.code_of[challenge])

    @rule(back=PICKS, action=st.sampled_from(["close", "reopen", "delete"]))
    def manage_a_challenge(self, back, action):
        challenge = pick(Challenge.objects, back)
        if challenge and action == "delete":
            Challenge.objects.filter(pk=challenge.pk).delete()
        elif challenge:
            challenge.set_closed(action == "close")

    @precondition(lambda self: site_today().day < 13)
    @rule()
    def next_day(self):
        self.time_machine.shift(timedelta(days=1))

    @rule(guest_name=GUESTS, name=ACCOUNTS, back=PICKS, ending=ENDINGS)
    def log_in_and_go_on(self, guest_name, name, back, ending):
        guest, user = self.people[guest_name], self.people[name]
        for (player, code), game in list(self.results.items()):
            if player == guest.pk:
                del self.results[player, code]
                if code not in self.seen[user.pk]:
                    self.results[user.pk, code] = game
        # The one result that a login takes away: a win at a code that the guest had chosen.
        for challenge in guest.mastermind_challenges.filter(is_set_by_hand=True):
            self.results.pop((user.pk, self.code_of[challenge]), None)
        self.seen[user.pk] |= self.seen.pop(guest.pk, set())
        account.adopt(guest, user)
        guest.delete()
        self.people[guest_name] = User.objects.create_guest()
        self.no_first_try_goes_on_at_a_seen_code()
        self.resume(name, back, ending)

    @rule(model=st.sampled_from([DailyCode, Challenge, Game]), back=PICKS)
    def look_in_the_admin(self, model, back):
        if row := pick(model.objects, back):
            admin = self.people["admin"]
            page = reverse(f"admin:mastermind_{model._meta.model_name}_change", args=[row.pk])
            if "Hidden while" not in client_for(admin).get(page).text:
                self.seen[admin.pk].add(self.code_of.get(row, row.pk))

    @rule(back=PICKS)
    def delete_a_game_as_admin(self, back):
        if game := pick(Game.objects.finished(), back):
            games = Game.objects.filter(pk=game.pk)
            games.record_sightings()
            games.delete()
            self.results = {key: kept for key, kept in self.results.items() if kept != game}
            code = self.code_of[game]
            if isinstance(code, date):
                self.go_on(DailyCode.objects.get(day=code).try_of(game.player), code, "leave")

    @rule(back=PICKS)
    def end_a_game_as_admin(self, back):
        if game := pick(Game.objects.in_progress(), back):
            for ended in Game.objects.filter(pk=game.pk).end_by_admin():
                self.note_the_end(ended)

    @rule(name=PEOPLE, back=PICKS)
    def watch_a_replay(self, name, back):
        player, challenge = self.people[name], pick(Challenge.objects, back)
        if challenge and challenge.is_known_to(player):
            self.seen[player.pk].add(self.code_of[challenge])

    @invariant()
    def no_first_try_goes_on_at_a_seen_code(self):
        for game in Game.objects.first_tries().in_progress():
            assert self.code_of[game] not in self.seen[game.player_id]

    @invariant()
    def the_standings_hold_the_first_result_of_each_player_who_entered(self):
        for challenge in Challenge.objects.prefetch_related("entries"):
            code = self.code_of[challenge]
            expected = {self.results.get((one.player_id, code)) for one in challenge.entries.all()}
            lines = list(challenge.standings())
            assert self.spoilt.isdisjoint(lines)
            assert Counter(lines) == Counter(expected - {None})

    @invariant()
    def a_day_counts_the_first_result_of_each_player(self):
        for day in DailyCode.objects.values_list("day", flat=True):
            games = [game for (_, code), game in self.results.items() if code == day]
            expected = Counter(game.turn if game.is_won else None for game in games)
            assert DailyCode.objects.filter(day=day).results() == expected

    @invariant()
    def a_streak_is_made_of_first_results(self):
        for name in ("admin", "member"):
            player = self.people[name]
            own = [game for (pk, _), game in self.results.items() if pk == player.pk]
            wins = sum(
                game.is_won and game.daily_id is not None and not game.is_late for game in own
            )
            assert min(wins, 1) <= streaks_of(player).longest <= wins


@pytest.mark.slow
def test_no_sequence_of_actions_ranks_a_seen_code(db, time_machine):
    brief = settings(max_examples=20, stateful_step_count=10)
    run_state_machine_as_test(lambda: Players(time_machine), settings=brief)


@pytest.mark.parametrize("member_s", ["guess", "win", "leave", "give up"])
@pytest.mark.parametrize("guest_s", ["guess", "win", "leave", "give up"])
def test_every_pair_of_tries_that_a_login_brings_together(db, time_machine, member_s, guest_s):
    """Random sequences seldom come to these, so the machine is led through each."""
    machine = Players(time_machine)
    try:
        starts = [("day", member_s), ("challenge", guest_s), ("not yet", "leave")]
        machine.several_people_share_a_code(starts)
        machine.log_in_and_go_on("guest", "member", back=0, ending="give up")
        machine.no_first_try_goes_on_at_a_seen_code()
        machine.take_a_challenge("member", back=0, ending="win")
        machine.the_standings_hold_the_first_result_of_each_player_who_entered()
        machine.a_day_counts_the_first_result_of_each_player()
    finally:
        machine.teardown()


@pytest.fixture
def yesterday(time_machine, user, stranger):
    """The user gave yesterday's daily up. The stranger won it, and made a challenge of it."""
    time_machine.move_to(MORNING)
    given_up = start_daily(user)
    given_up.give_up()
    won = play(start_daily(stranger), wrong_guess(given_up), given_up.secret)
    time_machine.shift(timedelta(days=1))
    return given_up, Challenge.objects.from_game(won, "Friend")


def test_an_earlier_result_stands_as_the_line_in_a_challenge(user, yesterday):
    given_up, challenge = yesterday
    client = client_for(user)
    invitation = client.get(challenge.get_absolute_url())
    assert "You have played this code before" in invitation.text
    result = submit(client, invitation, {"name": "Sam"}, follow=True)
    assert result.context["game"] == given_up
    assert challenge.get_absolute_url() in result.text
    lines = [(line.name, line.is_won) for line in challenge.standings()]
    assert lines == [("Friend", True), ("Sam", False)]
    assert [news.outcome for news in account.overview(challenge.maker).answered] == ["1 reply"]


def test_a_challenge_s_result_stands_as_the_result_of_its_day(guest, yesterday):
    given_up, challenge = yesterday
    lost = challenge.try_of(guest, "")
    lost.give_up()
    client, day = client_for(guest), reverse("mastermind:day", args=[given_up.daily_id])
    page = client.get(day)
    assert (page.context["daily"].game, page.context["players"]) == (lost, 3)
    assert client.post(day).url == lost.get_absolute_url()


@pytest.mark.parametrize("model", ["dailycode", "move"])
def test_an_admin_who_is_shown_a_list_of_codes_plays_them_unranked(admin_user, yesterday, model):
    given_up, challenge = yesterday
    client = client_for(admin_user)
    challenge.set_closed(True)
    client.get(f"/admin/mastermind/{model}/")
    challenge.set_closed(False)
    assert "You have seen this code" in client.get(challenge.get_absolute_url()).text
    game = play(given_up.daily.try_of(admin_user), given_up.secret)
    assert "Second try" in client.get(url("game", game)).context["shared"]
    assert DailyCode.objects.results().total() == 2


@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_a_game_in_the_admin_gives_no_new_first_try(admin_user, user, yesterday, in_bulk):
    given_up, _challenge = yesterday
    client, games = client_for(admin_user), "/admin/mastermind/game/"
    if in_bulk:
        action = {"action": "delete_selected", "_selected_action": given_up.pk}
        question = submit(client, games, action, form_id="changelist-form")
    else:
        question = client.get(f"{games}{given_up.pk}/delete/")
    submit(client, question, form_id="content form")
    assert given_up.daily.try_of(user).is_second_try


def test_a_second_try_s_challenge_shows_the_first_try_and_says_so(user, guest, yesterday):
    given_up, challenge = yesterday
    second = play(challenge.try_of(guest, ""), given_up.secret)
    account.adopt(guest, user)
    challenge.delete()
    client = client_for(user)
    result = client.get(url("game", second))
    assert "with your result to beat" not in result.text
    assert "The standings show your first try" in result.text
    submit(client, result, action=url("make_challenge", second))
    assert list(fresh(second).challenge.standings()) == [given_up]
