"""Checkers agrees with pydraughts and OpenSpiel over random games, and PDN goes both ways."""

import json
import os
import random
import subprocess

import draughts
import pyspiel
import pytest
from draughts.PDN import PDNReader, PDNWriter

GAMES = int(os.environ.get("PEER_GAMES", "200"))
# pydraughts is far slower than OpenSpiel.
SLOW_GAMES = max(GAMES // 40, 4)
# Random games from the last of these often end in a draw of either kind.
STARTS = ["startpos", "W:W17,21,22,25,K11:B1,5,6,12,K26", "B:WK32:BK4"]
RETURNS = {draughts.BLACK: [1, -1], draughts.WHITE: [-1, 1], 0: [0, 0]}


def run(*arguments, lines=()):
    command = [os.environ["COUNTERPLAY"], *map(str, arguments), "--json"]
    printed = subprocess.check_output(command, input="\n".join(lines), text=True)
    return list(map(json.loads, printed.splitlines()))


def pieces(fen):
    mover, *sides = fen.split(":")
    return mover, {side[0]: sorted(filter(None, side[1:].split(","))) for side in sides}


def name(squares, jumps):
    return ("x" if jumps else "-").join(map(str, squares))


def name_of(move):
    return name(move.steps_move, move.captures)


@pytest.mark.parametrize("start", STARTS)
def test_moves_results_and_saved_games_of_pydraughts_agree(start, tmp_path):
    rng, path = random.Random(1), tmp_path / "games.pdn"
    fens, legal, games = [], [], []
    for _ in range(SLOW_GAMES):
        board, played = draughts.Board("english", start), []
        while not board.is_over():
            moves = board.legal_moves()
            fens.append(board.fen)
            legal.append(sorted(map(name_of, moves)))
            played.append(rng.choice(moves))
            board.push(played[-1])
        # The file states no result, so the one that is replayed comes from our rules.
        PDNWriter(str(path), board=board, replay_moves_from_board=False)
        games.append(
            ("checkers", list(map(name_of, played)), pieces(board.fen), RETURNS[board.winner()])
        )

    answers = run("moves", "checkers", "--batch", "-", lines=fens)
    for fen, ours, wanted in zip(fens, answers, legal, strict=True):
        assert sorted(ours["moves"]) == wanted, fen
    for ours, wanted in zip(run("replay", "checkers", path), games, strict=True):
        assert (ours["game"], ours["moves"], pieces(ours["position"]), ours["returns"]) == wanted


@pytest.mark.parametrize("start", STARTS)
def test_pydraughts_reads_our_games(start, tmp_path):
    path = tmp_path / "games.pdn"
    options = ["--games", 4, "--seed", 1, "--output", path]
    set_up = [] if start == "startpos" else ["--position", start]
    *games, _ = run("match", "checkers", "random", "random", *options, *set_up)
    for ours, read in zip(games, PDNReader(filename=str(path)).games, strict=True):
        board = draughts.Board(read.variant, read.tags.get("FEN", "startpos"))
        # After a set-up with Black to move, pydraughts lists the first move of any file twice.
        doubled = start.startswith("B") and read.moves[0] == read.moves[1]
        for move in read.moves[doubled:]:
            board.push(draughts.Move(board, pdn_move=move))
        assert pieces(board.fen) == pieces(ours["position"])
        ending = {draughts.BLACK: "1-0", draughts.WHITE: "0-1", 0: "1/2-1/2"}[board.winner()]
        assert (read.game_ending, read.tags["Result"]) == ("*", ending)


def number(column, row):
    """OpenSpiel seats the first player at row 0, so its board is ours turned round."""
    return 4 * row + (7 - column) // 2 + 1


def whole_turns(state, squares=()):
    """Each turn's name and the state after it. OpenSpiel takes a jump at a time."""
    for action in state.legal_actions():
        text = state.action_to_string(action)
        ends = [number(ord(text[at]) - ord("a"), int(text[at + 1]) - 1) for at in (0, 2)]
        path, after = [*(squares or ends[:1]), ends[1]], state.child(action)
        if after.current_player() == state.current_player():
            yield from whole_turns(after, path)
        else:
            yield name(path, abs(int(text[1]) - int(text[3])) == 2), after


def fen_of(state, mover):
    rows = [line[1:] for line in reversed(str(state).splitlines()[:8])]
    sides = {"B": [], "W": []}
    marks = {"o": ("B", ""), "8": ("B", "K"), "+": ("W", ""), "*": ("W", "K")}
    for row, line in enumerate(rows):
        for column, mark in enumerate(line):
            if mark in marks:
                side, crown = marks[mark]
                sides[side].append(f"{crown}{number(column, row)}")
    return f"{'BW'[mover]}:W{','.join(sides['W'])}:B{','.join(sides['B'])}"


def test_moves_and_wins_agree_with_open_spiel():
    rng, game = random.Random(1), pyspiel.load_game("checkers")
    fens, expected = [], []
    for _ in range(GAMES):
        state, mover = game.new_initial_state(), 0
        while not state.is_terminal():
            turns = dict(whole_turns(state))
            fens.append(fen_of(state, mover))
            expected.append((sorted(turns), None))
            state, mover = turns[rng.choice(sorted(turns))], 1 - mover
        # OpenSpiel has a draw rule of its own: 20 moves each without a capture.
        if any(state.returns()):
            fens.append(fen_of(state, mover))
            expected.append(([], state.returns()))
    answers = run("moves", "checkers", "--batch", "-", lines=fens)
    for fen, ours, wanted in zip(fens, answers, expected, strict=True):
        assert (sorted(ours["moves"]), ours.get("returns")) == wanted, fen
