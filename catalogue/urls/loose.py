"""Counting loose pieces, on the calculator and for a puzzle."""

from django.contrib.auth.decorators import login_required
from django.urls import path

from catalogue.views.loose import photos, result

urlpatterns = [
    path("pieces/", photos.count, name="count_pieces"),
    path("pieces/result/", result.on_calculator, name="pieces_result"),
    path("pieces/restart/", photos.restart, name="restart_pieces"),
    path("pieces/photos/<int:pk>/marks/", photos.mark, name="mark_pieces"),
    path("pieces/photos/<int:pk>/drop/", photos.drop, name="drop_counted_photo"),
    path("puzzles/<int:pk>/pieces/", login_required(photos.count), name="count_puzzle_pieces"),
    path("puzzles/<int:pk>/pieces/result/", result.for_puzzle, name="puzzle_pieces_result"),
    path(
        "puzzles/<int:pk>/pieces/restart/",
        login_required(photos.restart),
        name="restart_puzzle_pieces",
    ),
]
