"""Endings that take an arbiter: Go's dead stones, and a fallen flag against a bare king."""

import json

from playwright.sync_api import expect
from served import until

GO = "go:size=5,komi=0.5"
# Black leads by 4.5, unless the stone at A3 counts.
ONE_DEAD = "..XO./..XO./O.XO./..XO./..XO.:b"


def counted(server, **terms):
    match, black, white = server.start_match(GO, position=ONE_DEAD, **terms)
    match.move(black, 0, "pass")
    state = match.move(white, 1, "pass")
    assert (state["phase"], state["result"]["winner"], state["count"]["dead"]) == (
        "over",
        0,
        ["A3"],
    )
    return match, black, white


def test_a_marking_changes_only_by_agreement_and_outlasts_a_restart(serve):
    server = serve()
    match, black, white = counted(server)
    assert match.refusal("mark", white, undos=0, dead=["B3"]) == "illegal_move"
    state = match.do("mark", white, undos=0, dead=[])
    assert (state["result"]["winner"], state["count"]["proposal"]) == (
        0,
        {"seats": [1], "dead": []},
    )
    assert match.do("mark", black, undos=0, dead=["a3"])["count"]["proposal"] is None
    match.do("mark", white, undos=0, dead=[])
    assert match.do("mark", black, undos=0, dead=[])["result"]["winner"] == 1
    server.kill()
    server.start()
    assert match.state()["result"]["returns"] == [-1, 1]
    sgf = server.get(f"{match.path}/record?format=sgf")
    assert "RE[W+6.5]" in sgf and "TB[]" in sgf


def test_either_side_may_play_on_but_with_a_clock_both_must(server):
    match, black, white = counted(server)
    for _ in range(2):
        state = match.do("play_on", white, undos=0)
        assert (state["phase"], state["ply"], state["result"]) == ("playing", 0, None)
    assert match.refusal("play_on", white, undos=1) == "forbidden"

    match, black, white = counted(server, clock={"initial_ms": 60_000})
    assert match.do("play_on", white, undos=0)["phase"] == "over"
    assert match.do("play_on", black, undos=0)["legal"]


def test_the_page_marks_stones_and_plays_on(server, visit):
    match = server.open(GO, position=ONE_DEAD)
    pages = [visit(f"{server.url}/m/{match.id}") for _ in range(2)]
    for page, name in zip(pages, ["Left", "Right"], strict=True):
        page.fill("[name=name]", name)
        page.get_by_role("button", name="Take the seat").click()
        until(lambda name=name: name in json.dumps(match.state()["seats"]))
    black, white = pages
    for page in pages:
        page.locator('.move-buttons [aria-disabled="false"]').click()
    expect(black.locator(".headline")).to_have_text("You win!")
    white.get_by_role("button", name="Correct the marking").click()
    white.locator('.places [aria-label^="A3,"]').click()
    expect(black.locator(".headline")).to_have_text("The count is disputed")
    black.get_by_role("button", name="Agree").click()
    expect(white.locator(".headline")).to_have_text("You win!")
    black.get_by_role("button", name="Play on").click()
    expect(black.locator(".headline")).to_have_text("Your move")


def test_a_phone_shows_a_result_that_overrules_the_computer(server, visit):
    seats = ["level:3", "open"]
    match = server.open(GO, position=ONE_DEAD.replace(":b", ":w:pass"), seats=seats)
    page = visit(f"{server.url}/m/{match.id}", viewport={"width": 360, "height": 740})
    page.fill("[name=name]", "Left")
    page.get_by_role("button", name="Take the seat").click()
    page.locator('.move-buttons [aria-disabled="false"]').click()
    expect(page.locator(".headline")).to_have_text("The computer wins")
    expect(page.locator(".dead circle")).not_to_have_count(0)
    bar, stage = page.locator(".evaluation"), page.locator(".stage")
    expect(bar).to_have_attribute("aria-valuenow", "-1.00")
    top = stage.bounding_box()["y"]
    page.get_by_role("button", name="Correct the marking").click()
    assert stage.bounding_box()["y"] == top
    words, actions = (page.locator(f".count > {part}").bounding_box() for part in ("p", ".row"))
    assert actions["y"] > words["y"] + words["height"]
    page.locator('.places [aria-label^="A3,"]').click()
    expect(page.locator(".headline")).to_have_text("You win by your marking")
    expect(bar).to_have_attribute("aria-valuenow", "1.00")
    assert stage.bounding_box()["y"] == top


def test_a_flag_loses_only_to_a_side_that_can_mate(server):
    for black, returns in [("4k3/8", [0, 0]), ("4k3/p7", [-1, 1])]:
        position = f"{black}/8/8/8/8/8/Q3K3 w - - 0 1"
        match, _, _ = server.start_match(
            "chess", position=position, clock={"initial_ms": 100}, grace_ms=0
        )
        result = until(lambda match=match: match.state()["result"])
        assert (result["reason"], result["returns"]) == ("time", returns)


def test_the_first_download_holds_the_moves(server):
    assert server.get("/api/games/othello")["formats"] == ["jsonl", "obf"]
    assert server.get("/api/games/chess")["formats"] == ["pgn", "jsonl"]
