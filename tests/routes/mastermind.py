from mastermind.models import Challenge
from tests.mastermind.games import make_game
from tests.routes import MARKUP, Route, owner_only, public


def routes(owner):
    live, won = make_game(owner, "0123").pk, make_game(owner, "0123", "0315").pk
    certain = make_game(owner, "0351", "3015", "1305", "0315").pk
    sent = make_game(owner, "0123", "0315")
    slug = Challenge.objects.from_game(sent, MARKUP).slug
    own_code = {"level": "easy", "hole_1": 0, "hole_2": 3, "hole_3": 1, "hole_4": 5}
    return [
        public("mastermind:index"),
        public("mastermind:start", data={"mode": "classic", "level": "easy"}, status=302),
        public("mastermind:daily"),
        public("mastermind:daily", data={}, status=302),
        public("mastermind:day", "2025-03-01"),
        public("mastermind:day", "2025-03-01", data={}, status=302),
        public("mastermind:training"),
        public("mastermind:training", data={}, status=302),
        public("mastermind:lesson", "pair"),
        public("mastermind:real_board", query={"row": ["0123-1-2", MARKUP]}),
        public("mastermind:real_board", query={"row": "0000-1-0"}, data={"ask": "certain"}),
        public("mastermind:example"),
        public("mastermind:history"),
        public("mastermind:statistics"),
        public("mastermind:statistics_skills", data={}, status=302),
        public("mastermind:settings", query={"game": live}),
        owner_only("mastermind:game", live),
        owner_only("mastermind:game", won),
        owner_only("mastermind:clock", live, data={"turn": 1, "thinking_ms": 900}, status=204),
        owner_only("mastermind:move", live, data={"turn": 1, "guess": "0124"}, status=302),
        owner_only("mastermind:hint", live, data={"turn": 1}, status=302),
        owner_only("mastermind:aids", live, data={"warns": "on"}, status=302),
        owner_only("mastermind:give_up", live, data={}, status=302),
        owner_only("mastermind:discard", make_game(owner).pk, data={}, status=302),
        owner_only("mastermind:review", won),
        owner_only("mastermind:review", won, data={}),
        owner_only("mastermind:puzzle", certain, data={"rows": 3}, status=302),
        owner_only("mastermind:make_challenge", won, data={"name": MARKUP}, status=302),
        public("mastermind:challenges"),
        public("mastermind:challenges", data=own_code, status=302),
        public("mastermind:challenge", slug),
        public("mastermind:standings_skills", slug, data={}, status=302),
        Route("mastermind:replay", (slug, sent.pk), stranger=302, anonymous=302),
        public("mastermind:challenge", slug, data={"name": "Sam"}, status=302),
        owner_only("mastermind:remove", slug, sent.pk, data={"confirmed": "on"}, status=302),
        owner_only("mastermind:delete_challenge", slug, data={"confirmed": "on"}, status=302),
        owner_only("mastermind:close", slug, data={}, status=302),
    ]
