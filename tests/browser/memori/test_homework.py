import pytest
from playwright.sync_api import expect

from tests.browser.memori.voices import BRITISH, FRENCH, with_voices
from tests.chromium import PHONE
from tests.memori.support import homework_of, list_class_of, reread


def said(page, count):
    page.wait_for_function(f"() => said.length >= {count}")
    return page.evaluate("said")


def test_a_list_goes_from_paste_to_results(open_page, user):
    teacher = open_page(user)
    teacher.goto("/memori/lists/new/")
    teacher.fill("#id_title", "Week 3")
    teacher.fill("#id_text", "1. it’s\n2. Paris")
    teacher.click("#save")
    expect(teacher.locator("#entries li")).to_have_text(["it’s", "Paris"])
    teacher.click("#set-homework")

    page = with_voices(open_page(viewport=PHONE), BRITISH)
    page.goto(teacher.input_value("#room-link"))
    page.fill("#id_name", "Léa")
    page.keyboard.press("Enter")
    page.click("#practise")
    page.wait_for_url("**/visits/*/")
    for word, typed in [("it’s", "its"), ("Paris", "paris"), ("it’s", "it's")]:
        expect(page.locator("#word")).to_have_text(word)
        expect(page.locator("#cover")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("main")).not_to_contain_text(word)
        page.keyboard.type(f"{typed}\n")
        if typed == "its":
            expect(page.locator("#continue")).to_be_focused()
            page.keyboard.press("Enter")
    page.click("#done")
    page.click("#take-test")
    page.wait_for_url("**/visits/*/")
    for count in (1, 3):
        word = said(page, count)[-1][0]
        assert word not in page.content()
        page.click("#say-word")
        assert said(page, count + 1)[-1] == [word, "Daniel"]
        page.keyboard.type(f"{word}\n")
    expect(page.locator("h1")).to_have_text("Right answers: 2 of 2")

    teacher.reload()
    expect(teacher.locator("#practice tbody td")).to_have_text(["1/2", "its", "✓", "1"])


def voice(name, lang, is_local=True):
    return {"name": name, "lang": lang, "localService": is_local}


@pytest.mark.parametrize(
    ("locale", "voices", "chosen"),
    [
        ("en-AU", [voice("Samantha", "en-US"), BRITISH, voice("Karen", "en_AU")], "Karen"),
        (
            "en-US",
            [voice("Albert", "en-US"), voice("Eddy (English (US))", "en-US"), BRITISH],
            "Daniel",
        ),
        ("en-GB", [FRENCH, voice("Zarvox", "en-US")], None),
    ],
)
def test_the_voice_is_of_the_reader_s_region_or_its_lack_is_told(
    open_page, user, locale, voices, chosen
):
    pupil = homework_of(user).join(user, "Léa")
    page = with_voices(open_page(user, locale=locale), *voices)
    page.goto(pupil.get_absolute_url())
    if chosen:
        page.click("#take-test")
        page.wait_for_url("**/visits/*/")
        assert said(page, 1)[0][1] == chosen
    else:
        expect(page.locator("[data-no-voice]")).to_contain_text("no English voice")
        expect(page.locator("[data-no-voice]")).to_be_visible()
        expect(page.locator("#take-test")).to_be_disabled()


def test_a_class_dictation_is_said_as_soon_as_its_round_starts(open_page, user, stranger):
    room = list_class_of(user, stranger, dictation="device")
    page = with_voices(open_page(stranger, viewport=PHONE), BRITISH)
    page.goto(room.get_absolute_url())
    room.advance(0)
    assert said(page, 1) == [["it’s", "Daniel"]]
    page.click("#say-sentence")
    assert said(page, 2)[1][0] == "I think it’s late."
    page.keyboard.type("it's\n")
    expect(page.locator("h1")).to_have_text("Answer sent")
    room.advance(1)
    assert reread(room.players[0]).score == 3
