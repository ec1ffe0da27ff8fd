from datetime import date

from django.urls import path, register_converter

from mastermind.views import board, challenges, coach, daily, menu, real_board, skills, training


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(DayConverter, "day")

app_name = "mastermind"

urlpatterns = [
    path("", menu.index, name="index"),
    path("games/", menu.start, name="start"),
    path("games/<int:pk>/", board.game_page, name="game"),
    path("games/<int:pk>/moves/", board.move, name="move"),
    path("games/<int:pk>/hints/", coach.hint, name="hint"),
    path("games/<int:pk>/aids/", board.switch_aids, name="aids"),
    path("games/<int:pk>/give-up/", board.give_up, name="give_up"),
    path("games/<int:pk>/review/", coach.review, name="review"),
    path("games/<int:pk>/clock/", board.clock, name="clock"),
    path("games/<int:pk>/discard/", board.discard, name="discard"),
    path("games/<int:pk>/puzzle/", board.puzzle, name="puzzle"),
    path("games/<int:pk>/challenge/", challenges.from_game, name="make_challenge"),
    path("daily/", daily.show_day, name="daily"),
    path("daily/<day:day>/", daily.show_day, name="day"),
    path("challenges/", challenges.index, name="challenges"),
    path("challenges/<slug:slug>/", challenges.challenge, name="challenge"),
    path("challenges/<slug:slug>/close/", challenges.close, name="close"),
    path("challenges/<slug:slug>/delete/", challenges.delete, name="delete_challenge"),
    path("challenges/<slug:slug>/skills/", skills.of_standings, name="standings_skills"),
    path("challenges/<slug:slug>/tries/<int:pk>/", challenges.replay, name="replay"),
    path("challenges/<slug:slug>/tries/<int:pk>/remove/", challenges.remove, name="remove"),
    path("training/", training.index, name="training"),
    path("training/<slug:technique>/", training.lesson, name="lesson"),
    path("real-board/", real_board.index, name="real_board"),
    path("example/", coach.example, name="example"),
    path("history/", menu.history, name="history"),
    path("statistics/", menu.statistics, name="statistics"),
    path("statistics/skills/", skills.of_statistics, name="statistics_skills"),
    path("settings/", menu.settings, name="settings"),
]
