"""What the server and `replay` tell a player: rules, reasons, notation, choices and reviews."""

import json
import os
import random
import runpy
import subprocess

import counterplay as cp
import pytest

SHARES = '''
import counterplay as cp


class Shares(cp.Game):
    """Each names a number, and the highest wins."""

    seats = 3

    def start(self):
        return ()

    def status(self, named):
        if len(named) < 3:
            return cp.Status.turn(len(named))
        is_tied = named.count(max(named)) > 1
        return cp.Status.DRAWN if is_tied else cp.Status.won(named.index(max(named)))

    def moves(self, named):
        return [5, 9]

    def play(self, named, number):
        return (*named, number)

    def payoff(self, named, seat):
        return named[seat]
'''
REASON = """
    def result_reason(self, named):
        return f"the highest was {max(named)}"
"""


def command(*words, stdin=""):
    program = os.environ["COUNTERPLAY"]
    ran = subprocess.run([program, *words], input=stdin, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


GAMES = {it["name"]: it for it in map(json.loads, command("games", "--json").splitlines())}


def record(game, moves):
    return json.dumps({"format": "counterplay-record", "version": 1, "game": game, "moves": moves})


def played(server, game, moves, **terms):
    """A match of two after these moves, and the tokens of its seats."""
    match, *tokens = server.start_match(game, **terms)
    for ply, move in enumerate(moves.split()):
        match.move(tokens[match.state()["to_move"]], ply, move)
    return match, tokens


def board(match, token=None):
    return match.server.get(f"{match.path}?board=true", token=token)["board"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_rules_that_explain_its_parameters_and_a_reason_for_its_result(game):
    hidden = {"redeal", "ships"}
    for key in GAMES[game]["parameters"].keys() - hidden:
        assert f"`{key}`" in GAMES[game]["rules"]
    assert len(GAMES[game]["rules"]) > 150
    match, rng = cp.Match(game), random.Random(1)
    while not match.is_over:
        match.play(rng.choice(match.moves))
    told = json.loads(command("replay", game, "-", "--json", stdin=record(game, match.history)))
    assert told["reason"] and "result_reason" not in told["reason"]


@pytest.mark.parametrize(
    ("game", "moves", "result"),
    [
        ("chess", "f3 e5 g4 Qh4", "Black wins (checkmate)"),
        ("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "drawn by repetition"),
        ("kalah:pits=1,seeds=4", "1 1", "North wins (South has 3 seeds, and North 5)"),
        ("kuhn", "K J bet call", "(the higher card at the showdown; Player 1: 2, Player 2: -2)"),
        ("rock-paper-scissors", "rock paper", "Player 2 wins (paper wraps rock)"),
    ],
)
def test_replay_gives_the_reason(game, moves, result):
    assert f"{result}\n" in command("replay", game, "-", stdin=record(game, moves.split()))


def test_a_drawn_game_shows_its_scores_and_a_reason_is_no_change_of_the_rules(tmp_path):
    path, hashes = tmp_path / "shares.py", set()
    scores = "Player 1: 9, Player 2: 5, Player 3: 9"
    for source, details in [(SHARES, scores), (SHARES + REASON, f"the highest was 9; {scores}")]:
        path.write_text(source)
        copy = tmp_path / f"{len(source)}.jsonl"
        shown = command("replay", path, "-", stdin=record("shares", [*"959"]))
        assert f"drawn ({details})" in shown
        cp.Match(runpy.run_path(path)["Shares"](), compiled=False).save(copy)
        hashes.add(json.loads(copy.read_text())["rules_hash"])
    assert len(hashes) == 1


@pytest.mark.parametrize(
    ("position", "ending"),
    [
        # White has one checker left. Red has borne off one; none; none, and has one on the bar.
        ("4P8HAIAAAAAAAA", ["White has borne off every checker"]),
        ("4P8PAAABAAAAAA", ["a gammon: Red has borne off none", "White: 2, Red: -2"]),
        (
            "4P8HAEABAAAAAA",
            ["a backgammon: Red has borne off none, and left one behind", "White: 3, Red: -3"],
        ),
    ],
)
def test_a_gammon_is_named(server, position, ending):
    match, white, _ = server.start_match("backgammon", position=f"{position}:65")
    match.move(white, 0, match.state(white)["legal"][0])
    assert board(match)["ending"] == ending


def test_a_literal_is_offered_as_a_choice_and_free_text_is_not(serve, tmp_path):
    constructor = """
    def __init__(self, mood: Literal["calm", "wild"] = "wild", motto: str = "") -> None:
        self.seats = 3 if mood == "wild" else 4
"""
    (tmp_path / "shares.py").write_text(f"from typing import Literal\n{SHARES}{constructor}")
    server = serve(tmp_path / "shares.py")
    offered = {"key": "mood", "default": "wild", "allowed": "one of calm, wild"}
    assert server.get("/api/games/shares")["parameters"] == [offered]
    assert len(server.get("/api/games/shares:mood=Calm")["seats"]) == 4
    status, reply = server.ask("/api/games/shares:mood=other")
    assert status == 400 and "one of calm, wild" in reply["error"]


def test_only_moves_that_all_capture_are_called_forced(server):
    for game, moves, is_forced in [
        ("checkers", "11-15 22-18", True),
        ("checkers", "11-15 23-19", False),
        ("draughts", "32-28 19-23", True),
        ("chess", "e4 d5", False),
        ("othello", "", False),
    ]:
        match, tokens = played(server, game, moves)
        assert board(match, tokens[0]).get("must_capture", False) == is_forced, game
        assert "must_capture" not in board(match, tokens[1])
    # The one move covers the dot that marks where another seat enters.
    match, token, *_ = server.start_match("ludo", ["open"] * 4, position="6,enter,6,1-7,6,7-13,1")
    assert match.state(token)["legal"] == ["13-14"] and "must_capture" not in board(match, token)


def test_a_board_is_upside_down_only_for_a_seat_that_begins_at_the_top(server):
    for game, turned in [
        *((it, [None, True]) for it in ("kalah", "oware", "breakthrough", "chinese-checkers")),
        *((it, [None, None]) for it in ("chess", "checkers", "pig", "backgammon", "ur", "ataxx")),
    ]:
        match, tokens = played(server, game, "")
        assert [board(match, token).get("upside_down") for token in tokens] == turned, game
        assert board(match)["cells"] == board(match, tokens[0])["cells"]


def test_a_review_waits_for_the_end_and_finds_the_blunder(server):
    match, tokens = played(server, "tictactoe", "b2 a2 a1 c3 c1 b1")
    assert match.refusal("review", tokens[0]) == "forbidden"
    match.move(tokens[0], 6, "a3")
    moves, start = [], 0
    while start is not None:
        part = match.do("review", **{"from": start})
        moves, start = moves + part["moves"], part["next"]
    assert [it["ply"] for it in moves] == list(range(7))
    [blunder] = [it for it in moves if it["fault"]]
    assert (blunder["ply"], blunder["fault"], blunder["worth"]) == (1, "blunder", -1)
    assert blunder["played"]["cells"] == [3] and blunder["better"]["cells"][0] in (0, 2, 6, 8)
    assert match.refusal("review", **{"from": 8}) == "bad_request"
