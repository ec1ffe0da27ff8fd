from tests.browser.slips import Form, form_for


@form_for("catalogue:shelf")
def shelf(open_page, user):
    page = open_page(user)
    page.goto("/catalogue/shelf/")
    return Form(
        page, "#save-and-add", user.puzzles.values_list("title", flat=True).all, "#id_title"
    )
