from django.urls import path

from catalogue.urls import boxes, grids, loose
from catalogue.views import (
    collection,
    puzzle_page,
    sharing,
    solves_and_loans,
    statistics,
)

app_name = "catalogue"

urlpatterns = [
    *boxes.urlpatterns,
    *grids.urlpatterns,
    *loose.urlpatterns,
    path("", collection.index, name="index"),
    path("bulk/", collection.bulk, name="bulk"),
    path("pick/", collection.pick, name="pick"),
    path("statistics/", statistics.own, name="statistics"),
    path("years/<int:year>/", statistics.own_year, name="year"),
    # Sharing
    path("settings/", sharing.change_settings, name="settings"),
    path("settings/renew/", sharing.renew_link, name="renew_link"),
    path("collections/", collection.directory, name="directory"),
    path("collections/<int:pk>/", collection.shared, name="shared"),
    path("collections/<int:pk>/statistics/", statistics.shared, name="shared_statistics"),
    path("collections/<int:pk>/years/<int:year>/", statistics.shared_year, name="shared_year"),
    path("collections/<int:pk>/report/", sharing.report, name="report"),
    path("collections/sample/remove/", sharing.remove_sample, name="remove_sample"),
    path("link/<slug:key>/", collection.shared, name="linked"),
    path("link/<slug:key>/statistics/", statistics.shared, name="linked_statistics"),
    path("link/<slug:key>/years/<int:year>/", statistics.shared_year, name="linked_year"),
    # One puzzle
    path("puzzles/<int:pk>/", puzzle_page.show, name="puzzle"),
    path("puzzles/<int:pk>/status/", puzzle_page.set_status, name="set_status"),
    path("puzzles/<int:pk>/check/", puzzle_page.record_check, name="record_check"),
    path("puzzles/<int:pk>/delete/", puzzle_page.delete, name="delete"),
    # Its stopwatch, solves and loans
    path("puzzles/<int:pk>/stopwatch/", solves_and_loans.stopwatch, name="stopwatch"),
    path("sittings/<int:pk>/", solves_and_loans.edit_sitting, name="edit_sitting"),
    path("sittings/<int:pk>/delete/", solves_and_loans.delete_sitting, name="delete_sitting"),
    path("puzzles/<int:pk>/solves/", solves_and_loans.add_solve, name="add_solve"),
    path("solves/<int:pk>/", solves_and_loans.edit_solve, name="edit_solve"),
    path("solves/<int:pk>/amend/", solves_and_loans.amend_solve, name="amend_solve"),
    path("solves/<int:pk>/reopen/", solves_and_loans.reopen_solve, name="reopen_solve"),
    path("solves/<int:pk>/delete/", solves_and_loans.delete_solve, name="delete_solve"),
    path("puzzles/<int:pk>/loans/", solves_and_loans.add_loan, name="add_loan"),
    path("loans/<int:pk>/", solves_and_loans.edit_loan, name="edit_loan"),
    path("loans/<int:pk>/return/", solves_and_loans.return_loan, name="return_loan"),
    path("loans/<int:pk>/delete/", solves_and_loans.delete_loan, name="delete_loan"),
]
