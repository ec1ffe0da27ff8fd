from datetime import timedelta

from django.contrib.auth.models import Permission
from django.utils import timezone

from catalogue import samples
from catalogue.models import Collection, Loan, Photo, Report, Solve
from catalogue.photos.storage import add_photo
from tests.browser.slips import Form, form_for
from tests.browser.slips.site import on
from tests.catalogue.pages import url
from tests.catalogue.pictures import as_file, upload

CONFIRM = "#confirm, button[name=confirmed]"


def texts(rows, name):
    return rows.values_list(name, flat=True).all


def once_gone(rows):
    return lambda: [] if rows.exists() else ["gone"]


def unfolding(page, fold):
    return lambda: page.locator(fold).evaluate("fold => { fold.open = true; }")


def confirming(page, button, effects):
    page.click(button)
    page.wait_for_selector(CONFIRM)
    return Form(page, CONFIRM, effects)


def an_hour_at(puzzle):
    return puzzle.sittings.create(started=timezone.now() - timedelta(hours=1))


@form_for("catalogue:add")
def add(open_page, user):
    page = on(open_page(user), url("add"))
    return Form(page, "#save", texts(user.puzzles, "title"), "#id_title")


@form_for("catalogue:edit")
def edit(open_page, user):
    page = on(open_page(user), url("edit", user.puzzles.create()))
    return Form(page, "#save", texts(user.puzzles, "title"), "#id_title")


@form_for("catalogue:set_status")
def set_status(open_page, user):
    page = on(open_page(user), url("puzzle", user.puzzles.create()))
    return Form(page, "#status-gone", user.puzzles.filter(status="gone").all)


@form_for("catalogue:delete")
def delete(open_page, user):
    page = on(open_page(user), url("puzzle", user.puzzles.create()))
    return confirming(page, "#delete", once_gone(user.puzzles))


@form_for("catalogue:bulk")
def bulk(open_page, user):
    ticked, _spared = user.puzzles.create(), user.puzzles.create()
    page = on(open_page(user), url("index"))
    page.check(f"[name=selected][value='{ticked.pk}']")
    page.click("#bulk-tag")
    return Form(page, "#confirm", texts(user.puzzles.exclude(tags=""), "tags"), "#id_tags")


@form_for("catalogue:add_photos")
def add_photos(open_page, user):
    page = on(open_page(user), url("puzzle", user.puzzles.create()))

    def choose():
        # Choosing a photo would send it at once. This is the button for when one is left out.
        page.eval_on_selector("#id_photos", "input => delete input.dataset.sendAtOnce")
        page.eval_on_selector("[data-send]", "button => { button.hidden = false; }")
        page.set_input_files("#id_photos", as_file(upload()))

    return Form(page, "[data-send]", Photo.objects.all, prepare=choose)


@form_for("catalogue:make_cover")
def make_cover(open_page, user):
    puzzle = user.puzzles.create()
    first, _second = (add_photo(puzzle, upload(size=(side, 40))) for side in (50, 60))
    page = on(open_page(user), url("puzzle", puzzle))
    page.click("#photos .photo-menu summary")
    return Form(page, "#photos [formaction]", puzzle.photos.filter(position__lt=first.position).all)


@form_for("catalogue:delete_photo")
def delete_photo(open_page, user):
    puzzle = user.puzzles.create()
    add_photo(puzzle, upload())
    page = on(open_page(user), url("puzzle", puzzle))
    page.click(".photo-menu summary")
    return confirming(page, ".photo-menu .danger", once_gone(puzzle.photos))


@form_for("catalogue:stopwatch")
def finish(open_page, user):
    page = on(open_page(user), url("puzzle", an_hour_at(user.puzzles.create()).puzzle))
    return Form(page, "#finish", Solve.objects.all)


@form_for("catalogue:edit_sitting")
def trim(open_page, user):
    sitting = an_hour_at(user.puzzles.create())
    page = on(open_page(user), url("edit_sitting", sitting))

    def minutes():
        return [f"{one.length // timedelta(minutes=1)}" for one in sitting.puzzle.sittings.all()]

    return Form(
        page, "#save", minutes, "#id_minutes", "2", "20", lambda: page.fill("#id_hours", "")
    )


@form_for("catalogue:delete_sitting")
def delete_sitting(open_page, user):
    sitting = an_hour_at(user.puzzles.create())
    page = on(open_page(user), url("edit_sitting", sitting))
    return confirming(page, "#delete", once_gone(sitting.puzzle.sittings))


@form_for("catalogue:add_solve")
def add_solve(open_page, user):
    page = on(open_page(user), url("puzzle", user.puzzles.create()))
    stored, unfold = texts(Solve.objects, "companions"), unfolding(page, "#new-solve")
    return Form(page, "#save-solve", stored, "#id_companions", prepare=unfold)


@form_for("catalogue:edit_solve")
def edit_solve(open_page, user):
    page = on(open_page(user), url("edit_solve", user.puzzles.create().solves.create(seconds=60)))
    return Form(page, "#save", texts(Solve.objects, "companions"), "#id_companions")


@form_for("catalogue:reopen_solve")
def reopen_solve(open_page, user):
    puzzle = an_hour_at(user.puzzles.create()).puzzle
    page = on(open_page(user), url("puzzle", puzzle))
    page.click("#finish")
    page.wait_for_selector("#reopen")
    return Form(page, "#reopen", puzzle.sittings.all)


@form_for("catalogue:delete_solve")
def delete_solve(open_page, user):
    page = on(open_page(user), url("edit_solve", user.puzzles.create().solves.create(seconds=60)))
    return confirming(page, "#delete", once_gone(Solve.objects))


@form_for("catalogue:add_loan")
def add_loan(open_page, user):
    page = on(open_page(user), url("add_loan", user.puzzles.create()))
    return Form(page, "#save", texts(Loan.objects, "borrower"), "#id_borrower")


def a_loan(user):
    return user.puzzles.create().loans.create(borrower="Club")


@form_for("catalogue:edit_loan")
def edit_loan(open_page, user):
    page = on(open_page(user), url("edit_loan", a_loan(user)))
    return Form(page, "#save", texts(Loan.objects, "borrower"), "#id_borrower")


@form_for("catalogue:return_loan")
def return_loan(open_page, user):
    page = on(open_page(user), url("puzzle", a_loan(user).puzzle))
    return Form(page, "#take-back", Loan.objects.exclude(returned=None).all)


@form_for("catalogue:delete_loan")
def delete_loan(open_page, user):
    page = on(open_page(user), url("edit_loan", a_loan(user)))
    return confirming(page, "#delete", once_gone(Loan.objects))


@form_for("catalogue:settings")
def change_settings(open_page, user):
    page = on(open_page(user), url("settings"))
    return Form(page, "#save", texts(Collection.objects, "name"), "#id_name")


@form_for("catalogue:renew_link")
def renew_link(open_page, user):
    Collection.objects.create(owner=user, link_key="old")
    page = on(open_page(user), url("settings"))
    return confirming(page, "#renew-collection", Collection.objects.exclude(link_key="old").all)


@form_for("catalogue:report")
def report(open_page, user):
    page = on(open_page(), url("report", Collection.objects.create(owner=user, public=True)))
    return Form(page, "#send", texts(Report.objects, "reason"), "#id_reason")


@form_for("catalogue:remove_sample")
def remove_sample(open_page, user):
    user.user_permissions.add(Permission.objects.get(codename="delete_collection"))
    page = on(open_page(user), samples.create().get_absolute_url())
    return confirming(page, "#remove-sample", once_gone(Collection.objects))
