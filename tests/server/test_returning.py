"""Coming back to the site, in a real browser at a desk's size and at a phone's."""

import os

import pytest
from playwright.sync_api import expect
from served import Match, until
from test_page import PHONE, at_ply, begin, is_whole, my_turn, place

# Firefox has no mode for phones, so it gets only their size.
SMALL = {"viewport": PHONE["viewport"]} if "FIREFOX" in os.environ else PHONE


@pytest.fixture(params=[{}, SMALL], ids=["desktop", "phone"])
def come(request, visit):
    return lambda url: visit(url, **request.param)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def match_on(server, page):
    return Match(server, page.url.split("#")[0].rsplit("/", 1)[1])


def seated(server, come, game="tictactoe", **terms):
    """A page in the first seat, and the token of a player who needs no browser in the second."""
    match = server.open(game, **terms)
    token = match.join("Rival", seat=1, player="the key of the rival")
    page = come(f"{server.url}/m/{match.id}")
    page.fill("[name=name]", "North")
    press(page, "Take the seat")
    my_turn(page)
    return page, match, token


def test_games_ratings_and_turns_follow_a_player_to_another_device(server, come):
    page, match, rival = seated(server, come)
    assert page.title().startswith("● Your move")
    place(page, "a1").click()
    at_ply(page, 1)
    match.move(rival, 1, "b2")
    match.do("resign", rival)
    press(page, "Rematch")
    expect(page.locator(".offer")).to_contain_text("You offer a rematch")
    page.get_by_role("link", name="Another game").click()
    expect(page.locator(".own li")).to_contain_text(["Won"])
    expect(page.locator(".ratings li")).to_contain_text("1662?")

    press(page, "You")
    page.get_by_text("Show my private link").click()
    link, code = page.get_by_label("Private link").input_value(), page.locator("code").inner_text()
    other = come(server.url)
    begin(other, "2048")
    press(other, "You")
    slip = ("1" if code[0] == "2" else "2") + code[1:]
    for typed, answer in [(slip, "That is no code"), (code.upper(), "Play here as North?")]:
        other.get_by_label("A code from elsewhere").fill(typed)
        press(other, "Use it")
        expect(other.get_by_text(answer)).to_be_visible()
    press(other, "Go on")
    expect(other.locator(".own li")).to_contain_text(["2048", "Won"])

    match.do("rematch", rival, agree=False)
    match.do("rematch", rival)
    expect(other.locator(".own .verb").first).to_have_text("Rematch offered")
    again = Match(server, match.do("rematch", code)["rematch"])
    again.move(rival, 0, "b2")
    third = come(link)
    # Their latest game, of 2048, was played as a guest.
    expect(third.get_by_role("dialog", name="Play here as North?")).to_be_visible()
    press(third, "Go on")
    for device in (third, page):
        expect(device.locator(".own li")).to_contain_text(["Your move", "2048", "Won"])
        expect(device).to_have_title("(1) Your move · Counterplay")
    assert "player=" not in third.url
    assert third.evaluate("document.documentElement.scrollWidth <= innerWidth")
    third.locator(".own a").first.click()
    my_turn(third)

    press(third, "You")
    press(third, "Delete my data")
    press(third, "Delete")
    expect(page.locator(".own")).to_be_hidden()
    assert again.state()["seats"][1]["name"] == "Deleted player"


def test_offers_and_chat_never_move_the_board(server, come):
    page, match, rival = seated(server, come, "go:size=9", clock={"initial_ms": 600_000})
    banner, board = page.locator(".offer"), page.locator(".stage")
    where = lambda: board.evaluate("it => it.getBoundingClientRect().top + scrollY")  # noqa: E731
    expect(banner).to_contain_text("The clocks start once")
    top = where()
    match.do("draw", rival, ply=0, agree=True)
    expect(banner).to_contain_text("Rival offers a draw")
    assert where() == top >= sum(banner.bounding_box()[part] for part in ("y", "height"))
    match.do("draw", rival, ply=0, agree=False)
    expect(page.locator("#toasts")).to_have_text("Rival withdrew the offer of a draw.")
    press(page, "Offer a draw")
    until(lambda: match.state()["draw_offers"])
    match.do("draw", rival, ply=0, agree=False)
    expect(page.locator("#toasts")).to_have_text("Rival declined the draw.")
    assert where() == top

    page.set_viewport_size({"width": page.viewport_size["width"], "height": 400})
    page.evaluate("scrollTo(0, 0)")
    match.do("chat", rival, text="psst")
    expect(page.locator(".status .unread")).to_be_visible()
    press(page, "Chat: 1 unread")
    expect(page.locator(".chat li")).to_be_in_viewport()
    expect(page.locator(".unread")).to_be_hidden()

    match.do("resign", rival)
    press(page, "Rematch")
    press(page, "Withdraw")
    until(lambda: match.state().get("declined"))
    match.do("rematch", rival)
    press(page, "Accept")
    until(lambda: match.id not in page.url or page.wait_for_timeout(30))


def test_what_is_done_offline_looks_unsent_and_survives_a_reload(server, come):
    page, match, _ = seated(server, come, "chess")
    server.kill()
    expect(page.locator(".headline")).to_have_text("Reconnecting…")
    place(page, "g1").click()
    place(page, "f3").click()
    page.get_by_label("Message").fill("still there?")
    page.keyboard.press("Enter")
    expect(page.locator(".offer")).to_contain_text("Your move Nf3 is not sent yet")
    expect(page.locator(".chat .unsent")).to_contain_text("still there?")
    press(page, "Resign")
    press(page, "Yes, resign")
    expect(page.locator(".offer")).to_contain_text("Your resignation is not sent yet")
    address = page.url
    page.goto("about:blank")
    server.start()
    for _ in range(2):
        page.goto(address)
        at_ply(page, 1)
        expect(page.locator(".chat li")).to_have_text("North still there?")
        expect(page.locator(".offer")).to_be_empty()
    assert (match.state()["moves"], len(match.state()["chat"])) == (["g1f3"], 1)
    assert match.state()["result"] is None


def test_a_table_of_people_and_bots_outlasts_those_who_leave(server, come):
    host = come(server.url)
    host.click('[data-game="hearts"]')
    host.get_by_text("A friend online").click()
    host.select_option("[name=seat-3]", "level:1")
    host.select_option("[name=clock]", label="30 min + 20 s")
    press(host, "Start")
    link = host.get_by_label("Invitation link").input_value()
    match = match_on(server, host)
    match.invitation = link.split("=")[1]

    guest = come(link.split("#")[0])
    expect(guest.locator(".status")).to_contain_text("you can only watch")
    guest.evaluate("link => location.assign(link)", link)
    press(guest, "Take the seat")
    press(guest, "Leave")
    guest.wait_for_selector(".home")
    tokens = [match.join(name) for name in ("West", "North")]
    guest.goto(link)
    expect(guest.locator(".status")).to_contain_text("You are watching.")

    match.do("resign", tokens[0])
    expect(host.locator(".offers")).to_contain_text("West resigned, so the computer took")
    press(host, "Resign")
    press(host, "Yes, resign")
    expect(guest.locator(".plate .tag", has_text="computer")).to_have_count(2)
    assert is_whole(guest, ".plate strong, .plate")
    assert match.state(tokens[1])["legal"]


def test_who_stayed_away_is_told_that_the_computer_played(server, visit):
    match = server.open("pig:players=3", ["open"] * 3, away_ms=0)
    page = visit(f"{server.url}/m/{match.id}")
    press(page, "Take the seat")
    until(lambda: match.state()["presence"]["seats"])
    page.goto("about:blank")
    waiting = match.socket([match.join(name) for name in ("West", "North")][0])
    until(lambda: match.state()["to_move"] == 1)
    page.goto(f"{server.url}/m/{match.id}")
    expect(page.locator("#toasts")).to_have_text("The computer played for you while you were away.")
    waiting.connection.close()


def test_seats_that_an_earlier_page_kept_join_the_list(server, visit):
    matches = [server.start_match("connect4") for _ in range(6)]
    match, first, second = matches[0]
    match.do("resign", first)
    match.do("rematch", first), match.do("rematch", second)
    page = visit(server.url)
    kept = {f"counterplay:match:{it.id}": f'{{"token": "{token}"}}' for it, token, _ in matches}
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.reload()
    expect(page.locator(".own .verb")).to_have_text(["Your move"] * 5 + ["Their move", "Lost"])


def test_the_browser_tells_of_a_turn_in_a_hidden_tab(server, visit):
    page, match, rival = seated(server, visit)
    place(page, "a1").click()
    at_ply(page, 1)
    page.evaluate(
        """() => {
          Object.defineProperty(document, "hidden", { value: true });
          window.Notification = class {
            static permission = "granted";
            constructor(text) { document.body.dataset.notice = text; }
          };
        }"""
    )
    match.move(rival, 1, "b2")
    expect(page.locator("body")).to_have_attribute("data-notice", "Your move in Tic-tac-toe")
