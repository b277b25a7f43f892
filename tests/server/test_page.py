"""The web page, in real Chromium."""

import json
import os
import random
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
OFFERED = '.places [aria-disabled="false"], .move-buttons [aria-disabled="false"]'
MARKUP = "<img src=x>&<b>'\""
LISTING = subprocess.run(
    [os.environ["COUNTERPLAY"], "games", "--json"], capture_output=True, check=True
)
GAMES = {game["name"]: game for game in map(json.loads, LISTING.stdout.splitlines())}
LIBRARY = {path.stem.replace("_", "-") for path in Path(__file__).parents[2].glob("games/*.py")}
# Of the library's games, one for each kind of board, or with CLICKED_MOVES all.
KINDS = ("hex", "nine-mens-morris", "oware", "ludo", "yacht", "dominoes", "gin-rummy")
CLICKED = [it for it in GAMES if it not in LIBRARY or it in KINDS or "CLICKED_MOVES" in os.environ]
SIGHT = """(offered) => {
  const boxes = [...document.querySelectorAll(`${offered}, .curtain button`)]
    .filter((one) => one.checkVisibility())
    .map((one) => one.getBoundingClientRect().toJSON());
  const isOver = document.querySelector(".match")?.dataset.phase === "over";
  const moves = document.querySelectorAll(".moves button:not(.chance)").length;
  return (boxes.length || isOver) && { boxes, isOver, moves };
}"""
expect.set_options(timeout=30_000)


def begin(page, game, mode=None, name=None):
    page.click(f'[data-game="{game}"]')
    if mode:
        page.get_by_text(mode).click()
    if name:
        page.fill("[name=name]", name)
    page.get_by_role("button", name="Start").click()
    page.wait_for_selector(".match")


def place(page, name):
    return page.locator(f'.places [aria-label^="{name},"]')


def at_ply(page, ply):
    page.wait_for_selector(f'.match[data-ply="{ply}"]')


def my_turn(page):
    page.wait_for_selector('.match[data-due="true"]')


def click_about(page, rng, moves):
    """Clicks whatever is offered until the players have made so many moves, or to the end."""
    for _ in range(40 * moves):
        sight = page.wait_for_function(SIGHT, arg=OFFERED).json_value()
        if sight["moves"] >= moves or sight["isOver"]:
            return
        box = rng.choice(sight["boxes"])
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    pytest.fail("the clicks made no moves")


def is_whole(page, selector):
    """Whether there are such elements, and none of them cuts its text off."""
    fits = "it.clientWidth > 0 && it.scrollWidth <= it.clientWidth"
    # They are found and measured in one step, since the page may replace them between two.
    widths = f"(selector) => [...document.querySelectorAll(selector)].map((it) => {fits})"
    return set(page.evaluate(widths, selector)) == {True}


def test_two_browsers_and_a_spectator_finish_a_game(server, visit):
    host = visit(server.url)
    begin(host, "tictactoe", "A friend online", MARKUP)
    guest = visit(host.get_by_label("Invitation link").input_value(), **PHONE)
    expect(guest.locator(".prompt p")).to_have_text(f"{MARKUP} invites you to play Tic-tac-toe.")
    guest.fill("[name=name]", "Guest")
    guest.get_by_role("button", name="Take the seat").click()
    spectator = visit(host.url)
    my_turn(host)
    host.get_by_label("Message").fill(MARKUP)
    host.keyboard.press("Enter")
    for ply, square in enumerate(["a1", "a2", "b1", "b2", "c1"]):
        if ply == 2:
            host.reload()
        mover = [host, guest][ply % 2]
        at_ply(mover, ply)
        my_turn(mover)
        place(mover, square).tap() if mover is guest else place(mover, square).click()
    for page in (host, guest, spectator):
        page.wait_for_selector('.match[data-phase="over"]')
        expect(page.locator('.plate[data-seat="0"]')).to_contain_text("winner")
        expect(page.locator(".chat li")).to_have_text(f"{MARKUP} {MARKUP}")
        assert page.locator("main img, main b").count() == 0
    assert spectator.locator(OFFERED).count() == 0
    assert guest.evaluate("document.documentElement.scrollWidth <= innerWidth")
    host.get_by_role("button", name="Rematch").click()
    guest.get_by_role("button", name="Rematch").click()
    my_turn(guest)


@pytest.fixture(scope="module")
def tab(browser, shared_server):
    """One tab for many games, since a new one costs more than a game's first moves."""
    page = browser.new_page(reduced_motion="reduce")
    # Pauses for the eye are cut short, and no click comes soon enough to be a double tap.
    page.add_init_script(
        """const [later, now] = [setTimeout, Date.now];
        window.setTimeout = (act, ms) => later(act, ms < 2000 ? ms / 10 : ms);
        Date.now = () => 1000 * now();"""
    )
    page.goto(shared_server.url)
    yield page
    page.close()


@pytest.mark.parametrize("game", CLICKED)
def test_every_game_is_played_by_clicks_alone(shared_server, tab, game):
    card = shared_server.get(f"/api/games/{game}")
    # In the gallery, the server would compile each game that is scrolled past.
    tab.evaluate("async (card) => (await import('/web/home/setup.js')).openSetup(card)", card)
    if len(card["seats"]) > 1:
        tab.get_by_text("At one screen").last.click()
    with tab.expect_navigation():
        tab.get_by_role("button", name="Start", exact=True).last.click()
    moves = int(os.environ.get("CLICKED_MOVES", "4"))
    click_about(tab, random.Random(1), moves)
    state = shared_server.get(f"/api/matches/{tab.url.rsplit('/', 1)[1]}")
    made = [seat for seat in state["movers"] if seat is not None]
    assert len(made) >= moves or state["result"]["reason"] == "rules"
    assert not tab.page_errors()


def test_a_game_of_ones_own_has_the_page_too(serve, visit):
    server = serve(program=Path(os.environ["COUNTERPLAY"]).with_name("dots-and-boxes"))
    page = visit(server.url)
    begin(page, "dots")
    click_about(page, random.Random(1), 24)
    page.wait_for_selector('.match[data-phase="over"]')


def test_against_the_computer_there_are_drags_hints_explanations_and_undo(server, visit):
    page = visit(server.url)
    begin(page, "chess")
    my_turn(page)
    place(page, "e2").drag_to(place(page, "e4"))
    at_ply(page, 2)
    expect(place(page, "e4")).to_have_attribute("aria-label", "e4, White pawn")
    expect(page.get_by_role("meter")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".advice .verdict")).to_contain_text("Best is")
    page.get_by_role("button", name="Explain").click()
    expect(page.get_by_alt_text("The search tree")).to_have_js_property("naturalWidth", 1280)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Undo").click()
    at_ply(page, 0)


def test_the_keyboard_alone_plays(server, visit):
    page = visit(server.url)
    page.wait_for_selector("[data-game]")

    def tab_to(selector):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to('[data-game="connect4"]')
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Start")).to_be_focused()
    page.keyboard.press("Enter")
    my_turn(page)
    tab_to("[data-place]")
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    at_ply(page, 2)
    assert server.get(f"/api/matches/{page.url.rsplit('/', 1)[1]}")["moves"][0] == "3"


def test_the_page_recovers_from_lost_and_repeated_messages_and_a_restart(server, visit):
    match, *tokens = server.start_match("connect4")
    page = visit("about:blank")

    def unreliable(route):
        def pass_on(text):
            message = json.loads(text)
            copies = {1: 2, 2: 0}.get(message["ply"], 1) if message["type"] == "move" else 1
            for _ in range(copies):
                route.send(text)

        route.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/socket", unreliable)
    page.goto(f"{server.url}/m/{match.id}")
    expect(page.locator(".chat")).to_contain_text("1 watching")
    for ply in range(4):
        if ply == 3:
            at_ply(page, 3)
            server.kill()
            server.start()
        match.move(tokens[ply % 2], ply, "4")
    at_ply(page, 4)
    expect(place(page, "Column 4")).to_have_attribute(
        "aria-label", "Column 4, Red, Yellow, Red, Yellow"
    )


def test_the_list_is_searched_and_pictures_only_the_games_that_are_near(server, visit):
    page = visit(server.url, **PHONE)
    cards = page.locator("[data-game]:visible")
    expect(cards).to_have_count(len(GAMES))
    expect(cards.first.locator(".preview > *")).to_be_visible()
    assert cards.last.locator(".preview > *").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_text("With secrets", exact=True).click()
    expect(page.locator('[data-game="chess"]')).to_be_hidden()
    search = page.get_by_label("Search the games")
    search.fill("no such game")
    expect(page.get_by_role("status")).to_have_text("No game matches that.")
    search.fill("LIARS dice")
    expect(cards).to_have_count(1)
    search.press("Enter")
    expect(page.get_by_role("dialog", name="Liar's Dice")).to_be_visible()


def test_dice_are_chosen_in_any_order_and_then_rolled_by_a_button(server, visit):
    page = visit(server.url)
    begin(page, "yacht", "At one screen")
    my_turn(page)
    path = f"/api/matches/{page.url.rsplit('/', 1)[1]}"
    [throw] = server.get(path)["moves"]
    dice = page.locator(".places [data-place]").all()[-5:]
    for at in (4, 1, 0, 1):
        dice[at].click()
    page.get_by_role("button", name=f"keep-{throw[1:4]}").click()
    at_ply(page, 3)
