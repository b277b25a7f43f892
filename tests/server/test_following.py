"""Learning and following a game on the page, in real Chromium, on a desktop and on a phone."""

import re

import pytest
from playwright.sync_api import expect
from test_guidance import SHARES
from test_page import PHONE, at_ply, begin, is_whole, my_turn, place

SIDEWAYS = PHONE | {"viewport": {"width": 760, "height": 360}}
at_both_sizes = pytest.mark.parametrize("size", [{}, PHONE], ids=["desktop", "phone"])
TALLY = (
    SHARES.replace("seats = 3", "seats = 2").replace("< 3", "< 2")
    + """
    def view(self, named, seat):
        return f"Named so far: {named}"
"""
)


@pytest.fixture
def server(shared_server):
    return shared_server


def sit(server, visit, size, game, moves="", **terms):
    """A page in the seat that is to move after `moves`, the match, and the other seat's token."""
    match, *tokens = server.start_match(game, **terms)
    for ply, move in enumerate(moves.split()):
        match.move(tokens[match.state()["to_move"]], ply, move)
    seat = match.state()["to_move"] or 0
    kept = {"name": f"counterplay:match:{match.id}", "value": f'{{"token": "{tokens[seat]}"}}'}
    storage = {"origins": [{"origin": server.url, "localStorage": [kept]}]}
    page = visit(f"{server.url}/m/{match.id}", storage_state=storage, **size)
    # It is away until its socket is open.
    page.wait_for_selector(".plates.near .plate:not(:has(.away))")
    return page, match, tokens[seat - 1]


def press(control):
    control.tap() if control.page.evaluate("navigator.maxTouchPoints") else control.click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def is_on_screen(control):
    box, screen = control.bounding_box(), control.page.viewport_size
    return all(
        0 <= box[at] <= screen[span] - box[span] for at, span in [("x", "width"), ("y", "height")]
    )


@at_both_sizes
def test_parameters_are_explained_and_the_rules_are_a_tap_from_the_board(server, visit, size):
    page = visit(server.url, **size)
    page.click('[data-game="chess"]')
    page.wait_for_selector(".setup")
    expect(page.locator(".setting:visible")).to_have_count(0)
    page.locator("summary", has_text="Advanced settings").click()
    draws = page.get_by_role("combobox", name="Draws")
    expect(draws.locator("option")).to_have_text(["Claimed", "Automatic", "Ignored"])
    expect(draws).to_have_accessible_description(re.compile("^Says when a game .* never.$"))
    page.keyboard.press("Escape")
    page.click('[data-game="oware"]')
    seeds = page.get_by_role("spinbutton", name="Seeds")
    expect(seeds).to_have_accessible_description("How many each house starts with, from 1 to 4.")
    seeds.fill("9")
    seeds.blur()
    expect(page.locator(".setup .problem")).to_contain_text("seeds must be from 1 to 4")
    page.keyboard.press("Escape")
    page.click('[data-game="pig"]')
    page.get_by_role("switch", name="Raids").check()
    button(page, "Start").click()
    expect(page.locator("#subject")).to_contain_text("raids on")
    rows = [page.locator(".board text", has_text=f"Player {n}").bounding_box() for n in (1, 2)]
    assert rows[0]["y"] > rows[1]["y"], "the row of one's own is next to one's own plate"
    assert is_on_screen(button(page, "Rules"))
    press(button(page, "Rules"))
    expect(page.get_by_role("dialog")).to_contain_text("a 1 loses them all")
    expect(page.locator("dialog figure .board")).to_be_visible()


@at_both_sizes
def test_a_roll_and_its_move_stay_in_view_and_the_points_keep_their_numbers(server, visit, size):
    start = "4HPwATDgc/ABMA:31"
    page, match, red = sit(server, visit, size, "backgammon", position=start)
    point = place(page, "Point 1").bounding_box()
    for name in (8, 5, 6, 5):
        press(place(page, f"Point {name}"))
    at_ply(page, 2)
    assert place(page, "Point 1").bounding_box() == point
    reply = match.state(red)["legal"][0]
    match.move(red, 2, reply)
    at_ply(page, 4)
    mine, theirs = page.locator(".news p").all()
    expect(theirs).to_have_text(f"Seat 1 rolled , played {reply}")
    expect(mine).to_have_text("You rolled")
    for line, roll in zip((theirs, mine), match.state()["moves"][1::2], strict=True):
        assert (
            "".join(die.get_attribute("aria-label") for die in line.get_by_role("img").all())
            == roll
        )
        assert is_on_screen(line)
    assert page.locator(".board .last").count() > 0


def test_a_roll_and_a_win_are_told_of_whoever_made_them(server, visit):
    page = visit(server.url)
    told = page.evaluate(
        """async (games) => {
          const { News } = await import("/web/match/news.js");
          const seats = ["Ann", "Bo"].map((name) => ({ name, side: name, tint: "red" }));
          return games.map(([moves, movers, to_move, surface]) => {
            const [news, board] = [new News(), { surface, cells: [] }];
            news.update({ moves, movers, to_move, seats, you: [], board }, moves.length);
            for (const die of news.element.querySelectorAll(".roll"))
              die.replaceWith(die.ariaLabel);
            return [...news.element.children].map((line) => line.textContent);
          });
        }""",
        [
            [["roll", "4", "roll", "1"], [0, None, 0, None], 1, "grid"],
            [["21", "8/5", "66", "pass", "43"], [None, 0, None, 1, None], 0, "points"],
            [["a-b", "5", "end", "c-d", "12"], [0, None, 0, 1, None], 0, "grid"],
        ],
    )
    assert told == [
        ["Ann rolled 4 1, which ended the turn"],
        ["Ann rolled 43", "Bo rolled 66, and made no move"],
        ["Bo played c-d, rolled 12", "Ann played a-b, rolled 5, played end"],
    ]
    told = page.evaluate(
        """async (cases) => {
          const { headline } = await import("/web/words.js");
          return cases.map(([left, result]) => {
            const seats = [{ name: "Ann", left }, { name: "Bo" }, { name: "Cy" }];
            result &&= { reason: "rules", loser: null, ...result };
            return headline({ seats, result, you: [0], to_move: 0 });
          });
        }""",
        [
            ["resignation", None],
            ["resignation", {"winner": 0}],
            ["absence", {"winner": 0}],
            ["time", {"winner": None, "returns": [1, 1, 0]}],
        ],
    )
    assert told == [
        "The computer plays in your seat",
        *["The computer wins in your seat"] * 2,
        "The computer in your seat and Bo share the win",
    ]


def test_a_phone_shows_a_tall_board_with_its_name_and_the_last_turn(server, visit):
    page, match, other = sit(server, visit, PHONE, "ur")
    match.do("chat", other, text="psst")
    assert is_on_screen(button(page, "Chat: 1 unread"))
    assert is_whole(page, "#subject")
    news = page.locator(".news").bounding_box()
    assert news["height"] > 50 and news["y"] + news["height"] <= PHONE["viewport"]["height"]


def test_passes_and_forced_captures_are_announced(server, visit):
    page, *_ = sit(server, visit, PHONE, "checkers", "11-15 22-18")
    expect(page.locator(".headline")).to_have_text("You must capture")
    page, *_ = sit(server, visit, PHONE, "othello", "d3 c3 b3 b2 f5 a3 a1 c1")
    expect(page.locator(".headline")).to_have_text("You cannot move, and must pass")
    press(button(page, "pass"))
    expect(page.locator(".news p").first).to_have_text("You passed")


@at_both_sizes
def test_a_promotion_is_chosen_and_written_in_numbered_san(server, visit, size):
    page, match, _ = sit(server, visit, size, "chess", "a4 b5 axb5 h6 b6 h5 bxc7 h4")
    expect(page.locator(".move-buttons button")).to_have_count(0)
    for _ in range(2):
        page.keyboard.press("Escape")
        press(place(page, "c7"))
        press(place(page, "b8"))
        expect(page.locator(".chooser .board")).to_have_count(4)
    assert match.state()["ply"] == 8
    button(page, "cxb8=N, knight").press("Enter")
    expect(place(page, "b8")).to_have_attribute("aria-label", "b8, White knight")
    rows = ["1.a4b5", "2.axb5h6", "3.b6h5", "4.bxc7h4", "5.cxb8=N"]
    expect(page.locator(".moves li")).to_have_text(rows)
    page.locator(".headline").click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".headline")).to_have_text("After 4… h4")


@at_both_sizes
def test_a_review_marks_the_blunder_and_draws_the_better_move(server, visit, size):
    position = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1"
    page, *_ = sit(server, visit, size, "chess", "Rd7 Ra1+ Rd1 Rxd1#", position=position)
    expect(page.locator(".ending")).to_have_text("Checkmate")
    press(button(page, "Review the game"))
    expect(page.locator(".graph circle.blunder")).to_have_count(1)
    expect(page.locator(".moves .blunder")).to_have_text("Rd7??")
    expect(page.locator(".tally p")).to_have_text(
        [re.compile("1 blunder"), re.compile("no mistakes")]
    )
    press(button(page, "Next mistake ›"))
    expect(page.locator(".review .verdict")).to_contain_text("1. Rd7 is a blunder")
    expect(page.locator(".pointer.played .arrow, .pointer.better .arrow")).to_have_count(2)
    assert is_on_screen(page.locator(".stage"))
    page.keyboard.press("ArrowRight")
    expect(page.locator(".pointer")).to_have_count(0)
    press(button(page, "Hint"))
    words = "Best is Ra1+: the rook from a8 to a1. For Black: win in 3 moves"
    expect(page.locator(".advice .verdict")).to_contain_text(words)
    expect(page.locator(".pointer.hint .arrow")).to_be_in_viewport()


def test_north_has_its_own_row_next_to_its_name(server, visit):
    page, *_ = sit(server, visit, PHONE, "kalah", "1")
    middle = page.locator(".stage").bounding_box()
    middle = middle["y"] + middle["height"] / 2
    expect(page.locator(".plates.near")).to_contain_text("North")
    pits = [pit.bounding_box() for pit in page.locator('.places [aria-disabled="false"]').all()]
    assert len(pits) == 6 and all(pit["y"] >= middle - 1 for pit in pits)


def test_2048_keeps_keys_that_come_before_the_answer(server, visit):
    page = visit(server.url, reduced_motion="no-preference")
    begin(page, "2048")
    my_turn(page)
    ways = ["Left", "Down", "Right", "Up"] * 3
    page.evaluate(
        "keys => keys.forEach((key) => dispatchEvent(new KeyboardEvent('keydown', { key })))",
        [f"Arrow{way}" for way in ways],
    )
    # A key that moves no tile is no move, and of these twelve at least six do.
    page.wait_for_selector(".moves li:nth-child(14)")
    played = server.get(f"/api/matches/{page.url.rsplit('/', 1)[1]}")["moves"][2::2]
    pressed = iter(way.lower() for way in ways)
    assert all(move in pressed for move in played)


def test_finished_sticks_still_shows_its_table(server, visit):
    page, *_ = sit(server, visit, PHONE, "sticks", "2 2")
    table = page.locator(".stage").bounding_box()
    press(page.locator('.places [aria-disabled="false"]'))
    expect(page.locator(".ending")).to_have_text("Player 1 took the last stick")
    expect(page.locator(".board .taken")).to_have_count(5)
    assert page.locator(".stage").bounding_box() == table


@at_both_sizes
def test_a_text_view_has_its_bar_and_a_draw_shows_its_scores(serve, visit, size, tmp_path):
    (tmp_path / "shares.py").write_text(TALLY)
    page = visit(serve(tmp_path / "shares.py").url, **size)
    begin(page, "shares", "At one screen")
    press(button(page, "9"))
    expect(page.locator(".stage .sheet")).to_have_text("Named so far: (9,)")
    bar, sheet = (page.locator(part).bounding_box() for part in (".evaluation", ".sheet"))
    assert bar["height"] == sheet["height"] > 100 and 0 <= bar["x"] < sheet["x"]
    page.get_by_label("9").press("Enter")
    expect(page.locator(".headline")).to_have_text("A draw")
    expect(page.locator(".ending")).to_have_text("Player 1: 9, Player 2: 9")
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "0.00")


@at_both_sizes
def test_one_screen_has_names_ignores_a_double_tap_and_asks_about_a_draw(server, visit, size):
    page = visit(server.url, **size)
    page.click('[data-game="connect4"]')
    page.get_by_text("At one screen").click()
    page.get_by_label("Red's name").fill("Ann")
    page.get_by_label("Yellow's name").fill("Bo")
    button(page, "Start").click()
    expect(page.locator(".headline")).to_have_text("Ann to move")

    def column(number):
        return page.get_by_role("button", name=f"Column {number}")

    page.clock.set_fixed_time(100)
    for _ in range(2):
        press(column(4))
        expect(page.locator(".headline")).to_have_text("Bo to move")
    press(column(5))
    at_ply(page, 2)
    page.clock.set_fixed_time(101)
    press(column(5))
    at_ply(page, 3)
    assert server.get(f"/api/matches/{page.url.rsplit('/', 1)[1]}")["moves"] == ["4", "5", "5"]
    for answer, headline in [("Decline", "Bo to move"), ("Accept", "Drawn by agreement")]:
        press(button(page, "Offer a draw"))
        press(button(page, answer))
        expect(page.locator(".headline")).to_have_text(headline)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_nothing_shifts_a_phones_board(server, visit, size):
    clock = {"initial_ms": 600_000}
    page, match, black = sit(server, visit, size, "chess", "f3 e5", clock=clock)
    board = page.locator(".stage .board")
    box = board.bounding_box()
    assert box["width"] > 340 and is_on_screen(board)
    assert all(is_on_screen(clock) for clock in page.get_by_role("timer").all())
    match.do("draw", black, ply=2, agree=True)
    expect(button(page, "Accept")).to_be_visible()
    assert board.bounding_box() == box
    press(place(page, "g2"))
    press(place(page, "g4"))
    at_ply(page, 3)
    assert board.bounding_box() == box
    match.move(black, 3, "Qh4")
    expect(page.locator(".ending")).to_have_text("Checkmate")
    assert board.bounding_box() == box and is_on_screen(page.locator(".ending"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_finger_confirms_a_small_cell_and_a_mouse_does_not(server, visit):
    page, match, white = sit(server, visit, PHONE, "go:size=19")
    for point in ("D4", "E4"):
        place(page, point).tap()
        expect(page.locator(".unconfirmed")).to_have_count(1)
    assert match.state()["moves"] == []
    place(page, "E4").tap()
    at_ply(page, 1)
    match.move(white, 1, "Q16")
    my_turn(page)
    place(page, "C3").tap()
    button(page, "Confirm").tap()
    at_ply(page, 3)
    match.move(white, 3, "Q4")
    my_turn(page)
    place(page, "K10").click()
    at_ply(page, 5)
    assert match.state()["moves"][::2] == ["E4", "C3", "K10"]
