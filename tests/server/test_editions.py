"""A game's file that is edited while it is served, and between two runs of the server."""

import json
import os
import subprocess

import pytest
from playwright.sync_api import expect
from served import Match, run

RACE = '''"""Add to the total in turn:

- `1` is a step, and
  `{most}` the <b>longest</b>.
- Who reaches the goal wins.
"""

import counterplay as cp


class Race(cp.Game):
    """Be the first to {goal}."""

    seats = {seats}

    def __init__(self, {goal_key}: int = {goal}, notes: str = ""):
        self.goal = {goal_key}
        if notes:
            open(notes, "w").close()

    def start(self):
        return 0, 0

    def status(self, state):
        total, ply = state
        if total >= self.goal:
            return cp.Status.won((ply - 1) % self.seats)
        return cp.Status.turn(ply % self.seats)

    def moves(self, state):
        return list(range(1, {most} + 1))

    def play(self, state, step):
        return state[0] + step, state[1] + 1
'''


@pytest.fixture
def save(tmp_path):
    def write(most=3, goal=7, seats=2, goal_key="goal", more=""):
        path = tmp_path / "race.py"
        path.write_text(RACE.format(most=most, goal=goal, seats=seats, goal_key=goal_key) + more)
        return path

    return write


def played(server, moves, game="race", seats=("open", "open")):
    match, *tokens = server.start_match(game, seats)
    for ply, move in enumerate(moves):
        match.move(tokens[ply % len(tokens)], ply, move)
    return match, tokens


def restart(server):
    server.kill()
    server.start()


def test_an_edit_holds_for_new_matches_and_rematches_alone(serve, save):
    server = serve(save())
    old, tokens = played(server, "33")
    save(most=2, goal=20)
    new, [token, _] = played(server, "")
    assert new.state(token)["legal"] == ["1", "2"]
    assert new.state()["rules_hash"] != old.state()["rules_hash"]
    assert "`2` the" in server.get(f"{new.path}/rules")["rules"]
    assert "`3` the" in server.get(f"{old.path}/rules")["rules"]
    assert old.move(tokens[0], 2, "3")["result"]["winner"] == 0
    rematch = [old.do("rematch", token) for token in tokens][-1]["rematch"]
    assert Match(server, rematch).state(tokens[1])["legal"] == ["1", "2"]


def test_weights_that_an_edit_leaves_behind_are_told_of_once(serve, save, tmp_path):
    weights, log = tmp_path / "race.weights", tmp_path / "log"
    assert run("train", save(), "--games", "5", "--output", weights).returncode == 0
    with log.open("w") as stderr:
        server = serve(save(), "--weights", weights, stderr=stderr)
    for most, warnings in [(3, 0), (2, 1), (2, 1)]:
        save(most=most)
        server.open("race")
        assert log.read_text().count("new matches do without the weights") == warnings


def test_a_match_that_has_left_memory_keeps_its_rules_though_the_file_is_broken(serve, save):
    # The random games that are tried at the start do not meet this fault.
    fault = "\n    def view(self, state, seat):\n        return str(1 // (state != (44, 15)))\n"
    server = serve(save(goal=50, more=fault))
    match, tokens = played(server, "3" * 14)
    socket = match.socket(board=True)
    socket.next("state")
    save(more="def broken(:\n")
    # A fault in the rules costs the room its state, which it then reads from the log again.
    assert server.ask(f"{match.path}/moves", {"ply": 14, "move": "2"}, tokens[0])[0] == 503
    assert match.move(tokens[0], 14, "3")["rules_changed"] is None

    status, refusal = server.ask("/api/matches", {"game": "race"})
    assert status == 400 and "SyntaxError" in refusal["error"]
    assert "race" in [game["name"] for game in server.get("/api/titles")["games"]]
    save(most=1)
    assert server.get("/api/games/race")["description"] == "Be the first to 7."


@pytest.mark.parametrize(
    ("edit", "shown"),
    [({"most": 2}, 1), ({"most": 4}, 4), ({"goal_key": "end"}, 0), ({"seats": 1}, 0)],
)
def test_after_a_restart_a_match_has_its_moves_and_result_under_any_rules(serve, save, edit, shown):
    server = serve(save())
    match, tokens = played(server, "2313", "race:goal=9")
    then, record = match.state(), server.get(f"{match.path}/record")
    save(**edit)
    restart(server)
    for token in [None, *tokens]:
        now = server.get(f"{match.path}?board=true", token=token)
        assert (now["ply"], now["moves"] + now["rules_changed"]["unplayed"]) == (shown, [*"2313"])
        assert (now["result"], now["seats"]) == (then["result"], then["seats"])
    assert then["result"]["winner"] == 1 and server.get(f"{match.path}/record") == record


def test_an_unfinished_match_waits_for_its_rules_or_is_called_off(serve, save):
    server = serve(save(goal=30))
    (match, tokens), (other, [token, _]) = played(server, "33"), played(server, "1")
    undone, [lone] = played(server, "3", seats=("open", "random"))
    undone.do("undo", lone, undos=0)
    # Under these rules the first match would be won.
    save(goal=5, most=3)
    restart(server)
    state = match.state(tokens[0])
    assert (state["phase"], state["result"], state["due"], state["legal"]) == (
        "playing",
        None,
        [],
        [],
    )
    assert match.refusal("moves", tokens[0], ply=2, move="1") == "forbidden"
    assert json.loads(server.get(f"{match.path}/record"))["returns"] is None
    assert undone.state()["moves"] == []
    assert other.do("resign", token)["result"]["reason"] == "called_off"
    join = [os.environ["COUNTERPLAY"], "join", f"{server.url}/m/{match.id}", "--watch"]
    assert "rules have changed" in subprocess.run(join, capture_output=True, text=True).stderr

    save(goal=30, more="# A comment is no change.\n")
    restart(server)
    assert match.move(tokens[0], 2, "1")["rules_changed"] is None


def test_a_request_names_no_file(serve, save, tmp_path):
    mark, other = tmp_path / "mark", tmp_path / "other.py"
    other.write_text(f"open({str(mark)!r}, 'w').close()\n")
    server = serve(save(), cwd=tmp_path)
    for spec in ["other.py", str(other), "race.py", "race:notes=mark"]:
        assert server.ask("/api/matches", {"game": spec})[0] == 400
        assert server.ask(f"/api/games/{spec.replace('/', '%2F')}")[0] == 400
    assert [parameter["key"] for parameter in server.get("/api/games/race")["parameters"]] == [
        "goal"
    ]
    assert not mark.exists()


def test_the_page_shows_the_rules_as_text_and_says_when_they_have_changed(serve, save, visit):
    server = serve(save())
    page = visit(server.url)
    # A game of one's own comes first.
    page.locator("[data-game]").first.click()
    page.get_by_text("How to play").click()
    items = ["1 is a step, and 3 the <b>longest</b>.", "Who reaches the goal wins."]
    expect(page.locator(".rules li")).to_have_text(items)
    page.get_by_text("At one screen").click()
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="3", exact=True).click()
    page.wait_for_selector('.match[data-ply="1"]')
    save(most=2)
    page.reload()
    page.get_by_role("button", name="Rules").click()
    expect(page.locator(".rules li")).to_have_text(items)
    restart(server)
    page.reload()
    expect(page.locator(".headline")).to_have_text("The rules have changed")
    expect(page.locator(".status")).to_contain_text("its last moves: 3")
    page.get_by_role("button", name="Call off").click()
    expect(page.locator(".headline")).to_have_text("The match was called off")

    save(more="def broken(:\n")
    page.goto(server.url)
    page.click('[data-game="race"]')
    expect(page.get_by_role("dialog")).to_contain_text("SyntaxError")
