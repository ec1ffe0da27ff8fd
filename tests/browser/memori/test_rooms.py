from playwright.sync_api import expect

from memori.models.room_rounds import second_looks_by_seat
from tests.browser.memori.player import Player
from tests.chromium import PHONE
from tests.memori.support import class_of, guests, room_of, room_url

POLL_MS = 2000


def join(open_page, link, name, **browser):
    player = Player(open_page(**browser))
    player.page.goto(link)
    player.page.fill("#id_name", name)
    player.page.click("#join")
    player.page.wait_for_selector("#take-turn")
    return player


def take_turn(player, score):
    player.click("#take-turn")
    player.page.wait_for_load_state()
    player.play_attempt(score)
    player.click("#continue")
    player.page.wait_for_url("**/rooms/*/")


def test_three_browsers_share_a_room_and_a_rematch(open_page):
    host = Player(open_page())
    page = host.page
    page.goto("/memori/")
    page.get_by_label("In a room").check()
    page.fill("#id_name", "Host")
    page.click("#start")
    link = page.input_value("#room-link")
    neighbour = join(open_page, link, "Neighbour", viewport=PHONE, has_touch=True)
    club = join(open_page, link, "Book club")

    take_turn(neighbour, 3)
    page.clock.run_for(POLL_MS)
    expect(page.locator(".arrivals li")).to_have_text(["Book club", "Host"])
    expect(page.locator(".leading")).to_contain_text("Neighbour")

    take_turn(host, 0)
    club.click("#take-turn")
    expect(club.page.locator("#rivals")).to_contain_text("Neighbour 3")
    host.click("#end")
    host.click("#confirm-end")
    expect(page.locator("h1")).to_have_text("Neighbour wins")
    for other in (neighbour, club):
        other.page.clock.run_for(POLL_MS)
        expect(other.page.locator("h1")).to_have_text("Neighbour wins")

    neighbour.click("#rematch")
    expect(neighbour.page.locator("#take-turn")).to_be_visible()
    for player in (host, club):
        player.page.clock.run_for(POLL_MS)
        expect(player.page.locator("#rematch-news")).to_contain_text("Neighbour has started")
        player.click("#rematch")
        expect(player.page.locator("#take-turn")).to_be_visible()
    assert neighbour.page.url == page.url == club.page.url != link


def test_a_host_sees_the_latest_of_forty_arrivals_without_scrolling(open_page, user):
    page = open_page(user, viewport=PHONE)
    page.goto(room_of(user, *guests(39)).get_absolute_url())
    for visible in ("#join-code", "#seats-taken", "text=Seat 40"):
        expect(page.locator(visible)).to_be_in_viewport(ratio=1)


def test_a_class_plays_two_rounds_with_a_projector(open_page, user):
    wall = open_page(user, reduced_motion="reduce")
    wall.goto("/memori/class/")
    wall.fill("#id_name", "Teacher")
    wall.fill("#id_to_length", "4")
    wall.click("#start")
    wall.goto(wall.get_attribute("#projector", "href"))
    code = wall.inner_text("#join-code")

    def arrive(name):
        pupil = Player(open_page(viewport=PHONE, has_touch=True))
        pupil.page.goto("/memori/")
        pupil.page.fill("#id_code", code.lower())
        pupil.page.keyboard.press("Enter")
        pupil.page.fill("#id_name", name)
        pupil.page.keyboard.press("Enter")
        pupil.page.wait_for_url("**/games/*/")
        return pupil

    def advance(title):
        expect(wall.locator("#advance")).to_have_text(title)
        with wall.expect_navigation():
            wall.press("#advance", "Enter")

    def learns(pupil, title):
        pupil.page.clock.run_for(POLL_MS // 2)
        expect(pupil.page.locator("h1")).to_have_text(title)
        assert pupil.fits_the_screen()

    def send(pupil, text):
        pupil.page.keyboard.type(f"{text}\n")
        expect(pupil.page.locator("h1")).to_have_text("Answer sent")

    first, second = arrive("Window"), arrive("Door")
    expect(wall.locator(".arrivals li")).to_have_text(["Door", "Window"])
    advance("Start the first round")
    for pupil in (first, second):
        learns(pupil, "Round 1")
    string = first.watch()
    assert second.watch() == string
    send(first, string)
    expect(wall.locator("#answered")).to_have_text("Answers: 1 of 2")
    send(second, f"{string[:2]}Y")
    advance("Close the round")
    expect(wall.locator(".comparison")).to_contain_text(" ".join(f"{string[:2]}Y"))
    learns(first, "Right!")
    learns(second, "One letter off")

    advance("Start round 2")
    late = arrive("Late")
    send(late, late.watch())
    learns(second, "Round 2")
    second.begin()
    advance("Close the round")
    learns(second, "No answer")
    advance("Show the final podium")
    expect(wall.locator("h1")).to_have_text("Late wins")
    expect(wall.locator("main")).not_to_contain_text("Door")
    first.page.clock.run_for(POLL_MS // 2)
    expect(first.page.locator("#own-score")).to_have_text("You scored 3")


def test_forty_long_names_and_the_start_button_fit_a_small_projector(open_page, user):
    room = class_of(user, *guests(40))
    for seat in room.players:
        room.seats.filter(pk=seat.pk).update(names=[f"{seat.pk}{'W' * 20}"[:20]])
    page = open_page(user, viewport={"width": 1024, "height": 768})
    page.goto(room_url("projector", room))
    for visible in ("#advance", "#join-code", ".arrivals li:last-child"):
        expect(page.locator(visible)).to_be_in_viewport(ratio=1)
    assert Player(page).fits_the_screen()


def test_only_a_showing_that_was_cut_is_offered_again(open_page, user, stranger):
    room = class_of(user, stranger, beat_ms=1000)
    room.advance(0)
    pupil = Player(open_page(stranger))
    page = pupil.page
    page.goto(room.get_absolute_url())
    older_tab = page.context.new_page()
    older_tab.goto(room.get_absolute_url())
    pupil.watch()
    page.reload()
    older_tab.click("#show")
    for tab in (page, older_tab):
        expect(tab.locator("#answer")).to_be_focused()
        expect(tab.locator("#cut")).to_be_hidden()

    room.advance(1)
    room.advance(2)
    page.reload()
    pupil.begin()
    page.reload()
    assert pupil.watch("#fresh") == "KOMU"
    assert second_looks_by_seat(room) == {room.players[0].pk: [2]}
