from django.test import override_settings

from config.pages.models import AboutPage
from tests.browser.network import intercept
from tests.routes.tables import fill_site
from tests.support import PASSWORD


def visit(page, **urls):
    for name, url in urls.items():
        page.goto(url)
        yield name, page


def tour_visitor(open_page, user):
    page = open_page()
    yield from visit(page, not_found="/nowhere/", reset="/accounts/password/reset/", home="/")
    if page.is_visible("#site-menu-button"):
        page.click("#site-menu-button")
        yield "menu", page
    yield from visit(page, login="/accounts/login/")
    page.goto("/accounts/signup/")
    page.fill("#id_username", user.username)
    page.fill("#id_password1", "123")
    page.fill("#id_password2", "123")
    page.click("#submit")
    page.wait_for_selector(".field-error")
    yield "signup-errors", page
    with override_settings(CAN_SEND_MAIL=True, SIGNUP_OPEN=False):
        yield from visit(
            page,
            signup_closed="/accounts/signup/",
            reset_by_mail="/accounts/password/reset/",
            reset_link_expired="/accounts/password/reset/key/1-forged/",
        )


def tour_shared_browser(open_page, user):
    page = open_page()
    page.goto("/")
    page.click("#play-mastermind")
    page.wait_for_url("**/games/*/")
    yield from visit(page, login="/accounts/login/")
    page.fill("#id_login", user.username)
    page.fill("#id_password", PASSWORD)
    page.check("#leave-games")
    user.email = "owner@puzzles.example"
    user.save()
    with override_settings(CAN_SEND_MAIL=True):
        page.click("#submit")
        page.wait_for_selector("#send-confirmation")
    if page.is_visible("#site-menu-button"):
        page.click("#site-menu-button")
    yield "logged-in", page


def tour_returning(open_page, user):
    fill_site(user)
    AboutPage.objects.update_or_create(
        language="en", defaults={"contact": "host@puzzles.example", "legal_notice": "Run at home."}
    )
    yield from visit(open_page(user), home="/", about="/about/")


def tour_member(open_page, user):
    page = open_page(user)
    yield from visit(
        page,
        forbidden="/admin/",
        password="/accounts/password/change/",
        email="/accounts/email/",
        account="/accounts/",
    )
    intercept(page, "**/theme/", lambda route: route.abort())
    page.click("main [name=theme][value=device]")
    page.wait_for_selector("#trouble")
    yield "connection-lost", page
    yield from visit(page, delete="/accounts/delete/")
    page.fill("#id_password", PASSWORD)
    page.click("#submit")
    page.wait_for_selector(".notice.success")
    yield "deleted", page
