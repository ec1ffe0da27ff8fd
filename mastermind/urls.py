from django.urls import path

from mastermind.views import board, coach, menu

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
    path("daily/", menu.start_daily, name="daily"),
    path("example/", coach.example, name="example"),
    path("history/", menu.history, name="history"),
    path("statistics/", menu.statistics, name="statistics"),
    path("settings/", menu.settings, name="settings"),
]
