"""Go agrees with OpenSpiel over random games, and GNU Go reads the SGF that we write."""

import json
import os
import random
import subprocess

import pyspiel
import pytest

GAMES = int(os.environ.get("PEER_GAMES", "100"))
GNUGO = "/usr/games/gnugo"
COLUMNS = "ABCDEFGHJKLMNOPQRST"


def run(*arguments, stdin=None):
    command = [os.environ["COUNTERPLAY"], *map(str, arguments), "--json"]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def vertex(action, size):
    return "pass" if action == size * size else f"{COLUMNS[action % size]}{action // size + 1}"


def sgf_point(action, size):
    if action == size * size:
        return ""
    return chr(ord("a") + action % size) + chr(ord("a") + size - 1 - action // size)


def rows(state, size):
    lines = [line.split() for line in str(state).splitlines()]
    board = [words[1] for words in lines if len(words) == 2 and words[0].isdigit()]
    assert len(board) == size
    return "/".join(board).replace("+", ".")


def random_game(size, komi, rng):
    """Each prefix of a game as SGF, with what OpenSpiel says of it."""
    state = pyspiel.load_game(f"go(board_size={size},komi={komi})").new_initial_state()
    sgf, passes = f"(;SZ[{size}]KM[{komi}]", 0
    while not state.is_terminal():
        action = rng.choice(state.legal_actions())
        sgf += f";{'BW'[state.current_player()]}[{sgf_point(action, size)}]"
        state.apply_action(action)
        passes = passes + 1 if action == size * size else 0
        # OpenSpiel also ends a game at a move cap and at a repetition, which our rules do not.
        if passes == 2:
            yield sgf + ")", (rows(state, size), None, [], state.returns())
        elif not state.is_terminal():
            moves = sorted(vertex(legal, size) for legal in state.legal_actions())
            yield sgf + ")", (rows(state, size), state.current_player(), moves, None)


@pytest.mark.parametrize(("size", "komi", "share"), [(5, 0.0, 2), (9, 7.5, 4), (19, 6.5, 100)])
def test_moves_and_results_agree_with_openspiel(size, komi, share, tmp_path):
    rng, path, finished = random.Random(size), tmp_path / "prefixes.sgf", 0
    for _ in range(max(1, GAMES // share)):
        records, expected = zip(*random_game(size, komi, rng), strict=True)
        path.write_text("\n".join(records))
        positions = [game["position"] for game in run("replay", "go:dead=none", path)]
        spec = f"go:size={size},komi={komi},dead=none"
        answers = run("moves", spec, "--batch", "-", stdin="\n".join(positions))
        for record, answer, wanted in zip(records, answers, expected, strict=True):
            board, moves = answer["position"].split(":")[0], sorted(answer["moves"])
            assert (board, answer["to_move"], moves, answer.get("returns")) == wanted, record
        finished += expected[-1][1] is None
    assert finished > 0 or size == 19


def test_gnugo_reads_what_we_write(tmp_path):
    source, written = tmp_path / "source.sgf", tmp_path / "written.sgf"
    source.write_text("(;SZ[13]KM[0.5]HA[2]PB[李\\]]AB[dj][jd]AW[aa];W[cc];B[ab];W[];B[ba];W[kk])")
    (game,) = run("replay", "go", source, "--output", written)
    commands = f"loadsgf {written}\nlist_stones black\nlist_stones white\nget_komi\nquit\n"
    done = subprocess.run(
        [GNUGO, "--mode", "gtp"], input=commands, capture_output=True, text=True, check=True
    )
    mover, black, white, komi = (reply.split()[1:] for reply in done.stdout.split("\n\n")[:4])
    board = game["position"].split(":")[0].split("/")
    for sign, theirs in (("X", black), ("O", white)):
        points = [(x, y) for y, row in enumerate(board) for x, at in enumerate(row) if at == sign]
        assert sorted(theirs) == sorted(f"{COLUMNS[x]}{13 - y}" for x, y in points)
    assert (mover, komi, len(black), len(white)) == (["black"], ["0.5"], 4, 2)
