"""The calculator, and the other ways to settle a grid."""

from django.urls import path

from catalogue.views import calculator, counting, grids

urlpatterns = [
    path("solve/", calculator.solve, name="solve"),
    path("solve/check/", calculator.check, name="check"),
    path("solve/save/", calculator.save, name="save"),
    path("count/", counting.count, name="count"),
    path("puzzles/<int:pk>/count/", counting.count_puzzle, name="count_puzzle"),
    path("puzzles/<int:pk>/count/accept/", counting.accept_count, name="accept_count"),
    path("puzzles/<int:pk>/grid/", grids.pick_grid, name="pick_grid"),
    path("puzzles/<int:pk>/grid/others/", grids.settle, name="settle"),
]
