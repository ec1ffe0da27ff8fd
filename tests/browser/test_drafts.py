"""What was typed survives, for its own account alone."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from tests.support import PASSWORD


def log_in_as(page, name):
    page.fill("#id_login", name)
    page.fill("#id_password", PASSWORD)
    page.click("#submit")


@pytest.fixture
def typing(open_page, user):
    page = open_page(user)
    page.goto(reverse("catalogue:add"))
    page.fill("#id_title", "Half typed")
    return page


def test_a_draft_outlives_a_language_switch_and_an_expired_login_but_not_its_save(typing, user):
    page = typing
    page.click("[name=language][value=fr]")
    expect(page.locator(".draft-notice")).to_contain_text("retrouvée")
    Session.objects.all().delete()
    page.click("#save")
    log_in_as(page, "owner")
    expect(page.locator("#id_title")).to_have_value("Half typed")
    page.click("#save")
    page.wait_for_url("**/puzzles/*/")
    expect(page.locator("h1")).to_have_text("Half typed")
    page.go_back()
    expect(page.locator("#id_title")).to_have_value("")
    assert user.puzzles.count() == 1


def test_a_draft_is_not_shown_to_another_account(typing, stranger):
    Session.objects.all().delete()
    typing.reload()
    log_in_as(typing, "stranger")
    expect(typing.locator("#id_title")).to_have_value("")
    assert "Half typed" not in typing.evaluate("JSON.stringify(sessionStorage)")


def test_a_logout_in_another_tab_drops_the_draft_and_none_holds_a_password(typing):
    other = typing.context.new_page()
    other.goto("/accounts/")
    other.click("#log-out")
    other.wait_for_selector("#log-in")
    typing.reload()
    typing.fill("#id_login", "owner")
    typing.fill("#id_password", PASSWORD)
    stored = typing.evaluate("JSON.stringify(sessionStorage)")
    assert ("owner" in stored, "Half typed" in stored, PASSWORD in stored) == (False, False, False)


def test_a_guests_draft_does_not_enter_an_account(page, user):
    page.goto("/mastermind/challenges/")
    page.evaluate("document.querySelectorAll('main details').forEach((one) => (one.open = true))")
    page.fill("#id_name", "The child")
    assert "The child" in page.evaluate("JSON.stringify(sessionStorage)")
    page.click("#log-in")
    log_in_as(page, "owner")
    page.wait_for_url("**/mastermind/challenges/")
    expect(page.locator("#id_name")).not_to_have_value("The child")
    assert "The child" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_draft_can_be_discarded(typing):
    typing.reload()
    with typing.expect_navigation():
        typing.get_by_role("button", name="Discard it").click()
    expect(typing.locator("#id_title")).to_have_value("")


def test_a_restored_draft_still_notices_a_change_made_meanwhile(open_page, user):
    puzzle = user.puzzles.create(title="First")
    page = open_page(user)
    page.goto(reverse("catalogue:edit", args=[puzzle.pk]))
    page.fill("#id_title", "Mine")
    user.puzzles.update(title="Theirs")
    page.reload()
    expect(page.locator("#id_title")).to_have_value("Mine")
    page.click("#save")
    expect(page.locator(".field-error")).to_contain_text("“Theirs”")


def test_the_admin_keeps_a_draft_and_follows_the_theme(open_page, admin_user):
    admin_user.theme = "dark"
    admin_user.save()
    page = open_page(admin_user)
    page.goto("/admin/pages/aboutpage/add/")
    page.fill("#id_contact", "Half typed")
    page.reload()
    expect(page.locator("#id_contact")).to_have_value("Half typed")
    expect(page.locator("body")).to_have_css("background-color", "rgb(30, 34, 45)")
