"""Hidden hands and simultaneous moves. The server crate's own tests compare twin matches."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from served import until
from test_page import OFFERED, PHONE, begin, my_turn

RPS = "rock-paper-scissors"


def passing_hearts(server, seats):
    """A match of Hearts in which cards are passed, as in three deals out of four."""

    def deal():
        match, *tokens = server.start_match("hearts", seats)
        return match.state()["moves"][0] != "no-pass" and (match, tokens)

    return until(deal)


@pytest.mark.parametrize("first", [0, 1])
def test_sealed_moves_land_in_either_order_and_outlast_a_crash(server, first):
    match, *tokens = server.start_match(RPS)
    signs, second = ["rock", "paper"], 1 - first
    assert match.state()["due"] == [0, 1]
    for _ in range(2):
        own = match.move(tokens[first], 0, signs[first])
    assert (own["moves"][-1], own["legal"], own["due"]) == (signs[first], [], [second])
    assert match.refusal("moves", tokens[first], ply=0, move="scissors") == "stale"
    server.kill()
    server.start()
    for token in (tokens[second], None):
        assert set(match.state(token)["moves"]) <= {"?"}
    end = match.move(tokens[second], match.state(tokens[second])["ply"], signs[second])
    assert (end["moves"], end["result"]["winner"]) == (signs, 1)


def test_four_seats_pass_their_cards_at_the_same_time(server):
    match, tokens = passing_hearts(server, ["open"] * 4)

    def pass_three(token):
        state, passed = match.state(token), []
        for _ in range(3):
            passed.append(state["legal"][0])
            state = match.do("moves", token, ply=state["ply"], move=passed[-1], hash=state["hash"])
        return passed

    early = pass_three(tokens[3])
    assert (match.state()["ply"], match.state()["due"]) == (53, [0, 1, 2])
    with ThreadPoolExecutor(3) as pool:
        passed = [card for three in pool.map(pass_three, tokens[:3]) for card in three]
    assert match.state()["moves"][1:] == ["?"] * 64
    *_, end = (match.do("resign", token) for token in tokens)
    assert end["moves"][53:65] == passed + early


def test_in_a_round_the_clocks_run_of_those_who_have_not_moved(server):
    clock = {"initial_ms": 60_000, "increment_ms": 5000}
    match, first, second = server.start_match("goofspiel", clock=clock, grace_ms=0)
    time.sleep(0.3)
    before = match.move(second, 1, "3")["clocks_ms"]
    time.sleep(0.3)
    after = match.state()["clocks_ms"]
    assert after[0] < before[0] < 60_000 < before[1] == after[1] < 65_000
    assert 65_000 > match.move(first, 0, "4")["clocks_ms"][1] > 60_000


def test_only_a_seat_that_is_late_loses_on_time(server):
    match, _, second = server.start_match(RPS, clock={"initial_ms": 1500}, grace_ms=0)
    idle, *_ = server.start_match(RPS, clock={"initial_ms": 200}, grace_ms=0)
    forgiving, *_ = server.start_match(RPS, clock={"initial_ms": 200, "on_timeout": "random_move"})
    match.move(second, 1, "rock")
    results = [until(lambda one=one: one.state()["result"]) for one in (match, idle, forgiving)]
    ends = [(result["reason"], result["loser"]) for result in results]
    assert ends == [("time", 0), ("time", None), ("rules", None)]


@pytest.mark.parametrize(("game", "returns"), [("leduc", [-13, 13]), ("hearts", [0, 26, 26, 26])])
def test_a_resignation_pays_the_least_that_the_game_can(server, game, returns):
    match, token = server.start_match(game, ["open"] + ["random"] * (len(returns) - 1))
    assert match.do("resign", token)["result"]["returns"] == returns
    server.kill()
    server.start()
    assert match.state()["result"]["returns"] == returns


def test_the_page_is_not_offered_what_only_tunes_the_bots(server):
    assert server.get("/api/games/hearts")["parameters"] == []
    assert server.get("/api/games/battleship")["parameters"]


def test_what_would_give_a_secret_away_is_refused_until_the_end(server):
    status, reply = server.ask("/api/matches", {"game": "kuhn", "position": "K,J"})
    assert status == 400 and "secrets" in reply["error"]
    match, token = server.start_match("leduc", ["open", "ismcts:nodes=50"])
    assert match.do("analysis", token, quick=True)["best"] in match.state(token)["legal"]
    for path in ("record", "board?seat=1"):
        assert server.ask(f"{match.path}/{path}", token=token)[0] == 403
    assert match.refusal("undo", token, undos=0) == "forbidden"
    moves = match.do("resign", token)["moves"]
    assert "?" not in moves and json.loads(server.get(f"{match.path}/record"))["moves"] == moves
    assert server.get(f"{match.path}/board?seat=1") != server.get(f"{match.path}/board?seat=0")

    bots, *_ = server.start_match("battleship", ["pimc:nodes=200,deals=2", "random"])
    assert bots.refusal("analysis", ply=0) == "forbidden"
    status, reply = server.ask("/api/matches", {"game": "kuhn", "seats": ["open", "mcts:nodes=9"]})
    assert status == 400 and "cheat" in reply["error"]


@pytest.mark.parametrize(
    ("game", "seats"), [("hearts", ["random", "open", "random", "open"]), ("goofspiel", None)]
)
def test_join_plays_as_a_bot(server, game, seats):
    match = server.open(game, seats)
    command = [os.environ["COUNTERPLAY"], "join", f"{server.url}/m/{match.id}", "--json"]
    command += ["--player", "ismcts:nodes=20"]
    bots = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    try:
        told = [list(map(json.loads, bot.communicate(timeout=90)[0].splitlines())) for bot in bots]
    finally:
        for bot in bots:
            bot.kill()
    for events in told:
        assert (events[-1]["reason"], events[-1]["moves"]) == ("rules", match.state()["moves"])
        assert not [event for event in events if event["event"] == "error"]


def test_join_shows_a_person_the_table_and_what_each_move_told(server):
    match = server.open("goofspiel:cards=4", ["random", "open"])
    command = [os.environ["COUNTERPLAY"], "join", f"{server.url}/m/{match.id}"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as join:
        join.stdin.write("4\n3\n2\n")
        join.stdin.flush()
        screen = join.stdout.read()
    assert match.state()["moves"][1::2] == ["4", "3", "2"]
    assert "Prize" in screen and ("bids more" in screen or "a tie" in screen)


def play_any(page):
    """Taps the last card on offer, which no other covers, and waits for the page to move on."""
    my_turn(page)
    ply = page.locator(".match").get_attribute("data-ply")
    page.locator(OFFERED).last.tap()
    page.wait_for_selector(f'.match:not([data-ply="{ply}"])')


def test_hearts_on_a_phone_against_three_bots(server, visit):
    page = visit(server.url, **PHONE)
    page.clock.install()
    begin(page, "hearts")
    table = page.locator(".match")
    expect(page.get_by_role("link", name="JSONL")).to_be_hidden()
    while table.get_attribute("data-phase") != "over":
        if table.get_attribute("data-due") == "true":
            play_any(page)
        else:
            page.clock.run_for(1500)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    # The deal is one entry in the list.
    assert page.locator(".moves li").count() in (1 + 52, 1 + 12 + 52)
    expect(page.get_by_role("link", name="JSONL")).to_be_visible()


def test_a_curtain_hides_each_hand_at_one_screen(server, visit):
    page = visit(server.url, **PHONE)
    begin(page, "kuhn", "At one screen")
    path = f"/api/matches/{page.url.rsplit('/', 1)[1]}"
    spectator, shown = visit(page.url), []
    for side in (seat["side"] for seat in server.get(path)["seats"]):
        lift = page.get_by_role("button", name=f"I am {side}")
        expect(lift).to_be_visible()
        for part in (".stage .board", ".moves", ".notes"):
            until(lambda part=part: page.text_content(part) == spectator.text_content(part))
        assert page.locator(".move-buttons").count() == page.locator(OFFERED).count() == 0
        assert page.locator(".evaluation[aria-valuenow]").count() == 0
        lift.tap()
        my_turn(page)
        shown.append(page.text_content(".moves .chance"))
        page.locator(OFFERED).first.tap()
    page.wait_for_selector('.match[data-phase="over"]')
    assert shown == server.get(path)["moves"][:2]


def test_two_browsers_bid_at_the_same_time(server, visit):
    host = visit(server.url, **PHONE)
    begin(host, "goofspiel", "A friend online")
    guest = visit(host.get_by_label("Invitation link").input_value(), **PHONE)
    guest.get_by_role("button", name="Take the seat").click()
    my_turn(host)
    play_any(guest)
    expect(guest.locator(".news")).to_have_text("Your move was 13.")
    guest.reload()
    expect(guest.locator(".mark.sealed")).to_have_count(1)
    expect(host.locator(".mark.sealed")).to_have_count(0)
    expect(host.locator(".moves li")).to_have_count(0)
    play_any(host)
    for page in (host, guest):
        expect(page.locator(".news")).to_contain_text("tie")
        expect(page.locator(".mark.sealed")).to_have_count(0)
        my_turn(page)
