from catalogue.models import Puzzle
from catalogue.transfer.models import Change, Import, Phase
from tests.browser.slips import Form, form_for
from tests.catalogue.transfer.support import imported, previewed, uploaded

TABLE = "My list\ntitle,place,rating\nSea,Shed,4\n"


def at(open_page, job):
    page = open_page(job.owner)
    page.goto(job.get_absolute_url())
    return page


@form_for("transfer:import")
def upload(open_page, user):
    page = open_page(user)
    page.goto("/catalogue/import/")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    return Form(
        page, "#send", Import.objects.all, prepare=lambda: page.set_input_files("#id_file", file)
    )


@form_for("transfer:columns")
def columns(open_page, user):
    page = at(open_page, job := uploaded(user, TABLE))
    page.click("#all-columns summary")
    page.select_option("#id_column_1", "artist")
    page.reload()
    return Form(page, "#preview", job.staged.filter(artist="Shed").all)


@form_for("transfer:read_again")
def read_again(open_page, user):
    page = at(open_page, uploaded(user, TABLE))
    page.click("#reading summary")

    def header_lines():
        return [str(job.layout.found.header_line) for job in Import.objects.all()]

    return Form(page, "#read-again", header_lines, "#id_header_line", "3", "1")


@form_for("transfer:pick")
def pick(open_page, user):
    user.puzzles.create(title="Sea", place="Attic")
    page = at(open_page, previewed(user, TABLE))
    taken = Change.objects.filter(is_conflict=True, is_taken=True)
    return Form(page, ".import-sides [name=file]", taken.all)


@form_for("transfer:confirm")
def confirm(open_page, user):
    return Form(at(open_page, previewed(user, TABLE)), "#confirm", Puzzle.objects.all)


@form_for("transfer:cancel")
def cancel(open_page, user):
    page = at(open_page, previewed(user, TABLE))
    return Form(page, "#cancel", lambda: [] if Import.objects.exists() else ["cancelled"])


@form_for("transfer:undo")
def undo(open_page, user):
    page = at(open_page, imported(user, TABLE))
    page.click("#undo")
    return Form(page, "[name=confirmed]", Import.objects.filter(phase=Phase.UNDONE).all)
