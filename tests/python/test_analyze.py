"""`analyze` with several lines and with weights, `why`, and a script's own command line."""

import json
import os
import shlex
import subprocess
import sys

import counterplay as cp
import pytest


def said(*words, stdin=None):
    return subprocess.check_output([os.environ["COUNTERPLAY"], *words], input=stdin, text=True)


@pytest.mark.parametrize("player", ["alphabeta", "minimax", "solver", "mcts:nodes=20000"])
def test_each_line_has_the_value_of_its_move(player):
    match = cp.Match("tictactoe", moves="b2 b1")
    report = match.analyze(player, lines=9)
    assert sorted(line.best for line in report.lines) == sorted(match.moves)
    assert report.best == report.lines[0].best
    assert [line.score for line in report.lines] == [1] * 6 + [0]
    for line in report.lines:
        after = match.copy()
        after.play(line.best)
        assert line.score == -after.solve().score


@pytest.mark.parametrize("game", ["connect4", "pig", "kuhn", "go:size=5"])
def test_the_command_and_python_give_the_same_lines_within_one_limit(game):
    match = cp.Match(game)
    while match.to_move == "chance" or len(match.moves) < 2:
        match.play(match.moves[-1])
    start = ["--moves", ",".join(match.history)] if match.history else []
    found = json.loads(said("analyze", game, *start, "--lines", "2", "--nodes", "600", "--json"))
    lines = match.analyze(lines=2, nodes=600).lines
    assert [(it["best"], it["score"]) for it in found["lines"]] == [
        (it.best, it.score) for it in lines
    ]
    assert lines[0].best != lines[1].best and found["nodes"] <= 600


def test_weights_choose_the_engine_and_the_judge_as_in_the_command():
    weights = os.path.join(os.path.dirname(__file__), "../formats/1/kalah.weights")
    found = json.loads(said("analyze", "kalah", "--weights", weights, "--depth", "3", "--json"))
    match = cp.Match("kalah")
    assert match.analyze(weights=weights, depth=3).score == found["score"]
    assert match.analyze(depth=3).score != found["score"]
    with pytest.raises(cp.Error, match="made for"):
        cp.Match("connect4").analyze(weights=weights)


@pytest.mark.parametrize(
    ("moves", "asked", "verdict"),
    [
        ("a1,b1,a2,b2", "why", "a3 (win in 1 move) is the best move; the next is"),
        ("b2", "why a1", "a1 is one of the best moves (draw), and so is"),
        ("a1,b2,c3,b1,b3,a3,c1", "why a2", "is a blunder; c2 (draw) is better"),
        ("b2,a1,a3,c1,b1,b3,a2,c2", "why", "c3 is the only move"),
    ],
)
def test_why_calls_moves_equal_only_when_they_are(moves, asked, verdict, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    text = said("play", "tictactoe", "human", "human", "--moves", moves, stdin=f"{asked}\nquit\n")
    assert verdict in text and "as good as any" not in text


@pytest.mark.parametrize("start", [["my game.py"], ["-m", "counterplay"]])
def test_the_hint_to_resume_starts_the_same_program(start, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my game.py").write_text("import counterplay\ncounterplay.main()\n")
    command = [sys.executable, *start, "play", "sticks", "human", "human", "--save", "game.jsonl"]
    text = subprocess.check_output(command, input="1\nquit\n", text=True)
    hint = shlex.split(text.split("To go on later: ")[1])
    assert hint == [sys.executable, *start, "play", "sticks", "--resume", "game.jsonl"]
