"""GTP both ways: `counterplay gtp` as a controller sees it, and other engines as our players."""

import json
import os
import subprocess
import sys

import pytest

GNUGO = "/usr/games/gnugo"
WALLS = [f"play b C{row}\nplay w D{row}" for row in range(1, 6)]


def talk(*commands, engine=None):
    engine = engine or [os.environ["COUNTERPLAY"], "gtp", "--nodes", "1000", "--seed", "1"]
    lines = [line if isinstance(line, bytes) else line.encode() for line in commands]
    done = subprocess.run(engine, input=b"\n".join(lines) + b"\n", capture_output=True, check=True)
    return [reply.strip() for reply in done.stdout.decode().split("\n\n")[:-1]]


def match(game, *arguments):
    command = [os.environ["COUNTERPLAY"], "match", game, *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_ids_comments_and_quit():
    replies = talk("1 protocol_version\r", "", " # a note", "2\tknown_command  undo # yes", "3 x")
    assert replies == ["=1 2", "=2 true", "?3 unknown command"]
    assert talk("quit", "name") == ["="]
    listed = talk("list_commands")[0].split()[1:]
    required = "protocol_version name version known_command list_commands quit boardsize"
    assert set(listed) >= {*required.split(), "clear_board", "komi", "play", "genmove"}


def test_bad_input_is_survived():
    expected = {
        "boardsize 25": "unacceptable size",
        "boardsize nine": "syntax error",
        "komi nan": "komi is from",
        "play": "syntax error",
        "play green D4": "syntax error",
        "play b é4": "syntax error",
        "play b T19": "illegal move",
        "genmove": "syntax error",
        "undo": "cannot undo",
        "fixed_handicap 10": "invalid number of stones",
        "set_free_handicap A1 A1": "bad vertex list",
        "set_free_handicap A1 pass": "bad vertex list",
        "time_settings nan 0 0": "syntax error",
        "loadsgf -": "cannot load file",
        "final_status_list sleepy": "syntax error",
        b"\x01\x00\xff": "",
        "x" * (2 << 20): "",
    }
    *replies, last = talk(*expected, "name")
    for reply, cause in zip(replies, expected.values(), strict=True):
        assert reply.startswith(f"? {cause}")
    assert last == "= Counterplay"


def test_either_colour_moves_at_any_time_and_undo_goes_back():
    moves = ["play w A1", "play w B1", "play b pass", "play w pass", "genmove w", "genmove w"]
    replies = talk("showboard", *moves, "showboard", *["undo"] * 6, "showboard", "undo")
    assert all(reply.startswith("=") for reply in replies[:-1])
    assert replies[7].count("O") == 4
    assert (replies[-2], replies[-1]) == (replies[0], "? cannot undo")


def test_superko_holds_across_moves_out_of_turn():
    ko = [f"play b {at}" for at in ("B5", "A4", "B3")] + [f"play w {at}" for at in ("C5", "D4")]
    retake = ["play w C3", "play w B4", "play b C4", "play b pass", "play w B4"]
    assert talk("boardsize 5", *ko, *retake)[-2:] == ["=", "? illegal move"]


def test_dead_stones_are_named_and_left_out_of_the_score():
    black = [f"play b {column}{row}" for column in "CD" for row in range(1, 8)]
    white = [f"play w E{row}" for row in range(1, 8)]
    white += [f"play w {at}" for at in ("F2", "G2", "F4", "G4", "F6", "G6", "A4")]
    black += ["play b A2", "play b B2", "play b A6", "play b B6"]
    replies = talk(
        "boardsize 7", "komi 0.5", *black, *white, "final_status_list dead", "final_score"
    )
    assert replies[-2:] == ["= A4", "= B+6.5"]


@pytest.mark.parametrize("stones", [2, 3])
def test_white_gets_a_point_for_each_handicap_stone(stones):
    points = ["C3", "C5", "C1"][:stones]
    walls = [f"play b C{row}" for row in range(1, 8) if f"C{row}" not in points]
    walls += [f"play b D{row}\nplay w E{row}" for row in range(1, 8)]

    def score(*opening):
        return talk("boardsize 7", "komi 0.5", *opening, *walls, "final_score")[-1]

    # Black has four columns of the seven.
    assert score(*(f"play b {point}" for point in points)) == "= B+6.5"
    assert score(f"set_free_handicap {' '.join(points)}") == f"= B+{6.5 - stones}"


def test_the_rules_of_the_controller_decide_the_count_and_outlast_a_new_board():
    extra = ["play b A1", "play b A3", "final_score"]
    for rules, score in [("chinese", "B+4.5"), ("japanese", "B+2.5")]:
        assert (
            talk(f"kgs-rules {rules}", "boardsize 5", "komi 0.5", *WALLS, *extra)[-1]
            == f"= {score}"
        )


def test_passes_back_when_that_wins_and_captures_first_when_it_must():
    start = ["boardsize 5", "komi 0.5", *WALLS]
    assert talk(*start, "play w pass", "genmove b")[-1] == "= pass"
    assert talk(*start, "play w A3", "play w pass", "genmove b")[-1] != "= pass"


def test_neither_side_fills_its_own_territory():
    # Both territories are two points wide, which is too narrow to invade.
    black = [f"play b {column}{row}" for column in "CDEF" for row in range(1, 10)]
    white = [f"play w G{row}" for row in range(1, 10)]
    for colour in "bw":
        assert talk(*black, *white, f"genmove {colour}")[-1] == "= pass"


def test_handicap_stones_stand_on_the_third_line_below_size_13():
    # So says the protocol's specification; GNU Go takes the fourth line from size 12.
    assert sorted(talk("boardsize 12", "fixed_handicap 2")[-1].split()) == ["=", "C3", "K10"]


@pytest.mark.parametrize("size", [7, 9, 10, 13, 14, 19])
def test_fixed_handicaps_are_those_of_gnugo(size):
    commands = [f"boardsize {size}"] + [f"clear_board\nfixed_handicap {n}" for n in range(2, 10)]
    ours, theirs = talk(*commands), talk(*commands, engine=[GNUGO, "--mode", "gtp"])
    for mine, other in zip(ours, theirs, strict=True):
        assert mine[0] == other[0] == "?" or sorted(mine.split()) == sorted(other.split())


def test_free_handicap_and_clocks():
    clock = ["time_settings 0 1 100", "time_left w 0 1", "genmove w"]
    replies = talk("place_free_handicap 11", "fixed_handicap 2", *clock)
    assert len(set(replies[0].split()[1:])) == 11
    assert replies[1] == "? board not empty"
    assert replies[-1].startswith("= ")


def test_loadsgf_stops_before_a_move(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[5]KM[3];B[aa];W[bb];B[cc])")
    loaded = talk(f"loadsgf {path} 3", "showboard", "undo", "undo", "undo")
    assert loaded[1] == talk("boardsize 5", "komi 3", "play b A5", "play w B4", "showboard")[-1]
    assert loaded[2:] == ["=", "=", "? cannot undo"]


def test_gnugo_and_our_own_engine_play_whole_games():
    gnugo = f"gtp:command={GNUGO},arg=--mode,arg=gtp,arg=--level,arg=1,arg=--capture-all-dead"
    ours = f"gtp:command={os.environ['COUNTERPLAY']},arg=gtp,arg=--nodes,arg=300"
    for engine in (f"{gnugo},arg=--chinese-rules,arg=--positional-superko", ours):
        assert match("go:size=7", engine, "random", "--games", "2")[-1]["wins"] == 2


@pytest.mark.parametrize(
    ("on_genmove", "reason"),
    [
        ("print('= Resign\\n')", "resign"),
        ("print('= Z99\\n')", "illegal move"),
        ("print('? no idea\\n')", "no idea"),
        ("sys.exit(3)", "3"),
        ("pass", "sent no answer"),
    ],
)
def test_an_engine_that_gives_up_or_fails_loses_with_a_reason(on_genmove, reason, tmp_path):
    script = tmp_path / "engine.py"
    script.write_text(
        "import sys\nprint('A banner')\nfor line in sys.stdin:\n"
        f"    if line.startswith('genmove'): {on_genmove}\n    else: print('=\\n')\n"
    )
    engine = f"gtp:command={sys.executable},arg=-u,arg={script},timeout=3s"
    *games, summary = match("go", "random", engine, "--games", "2")
    assert summary["wins"] == 2
    assert all(reason in json.dumps(game) for game in games)
