"""Matches, and games written in Python."""

import copy
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import urllib.request
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from xml.etree import ElementTree

import counterplay as cp
import pytest
from samples import Doubling, Guess, Race

ENGINES = [
    "minimax",
    "negamax",
    "alphabeta",
    "alphabeta:threads=2",
    "solver",
    "solver:threads=2",
    "expectimax",
    "maxn",
    "mcts:nodes=2000",
    "mcts:nodes=2000,threads=2",
    "level:5",
]


class Boom(Exception):
    pass


def test_a_bundled_game_answers_as_the_command_does():
    arguments = [
        "analyze",
        "othello",
        "--moves",
        "d3",
        "--player",
        "alphabeta:nodes=3000",
        "--json",
    ]
    printed = json.loads(
        subprocess.run(
            [os.environ["COUNTERPLAY"], *arguments], capture_output=True, check=True
        ).stdout
    )
    report = cp.Match("othello", moves="d3").analyze("alphabeta", nodes=3000)
    assert vars(report) == printed | {"seconds": report.seconds, "lines": None}


def test_an_illegal_move_changes_nothing_and_a_copy_goes_its_own_way():
    match = cp.Match("tictactoe", moves=["b2"])
    with pytest.raises(cp.IllegalMove, match="b2"):
        match.play("b2")
    for other in [copy.deepcopy(match), pickle.loads(pickle.dumps(match))]:
        assert other.undo() == "b2"
    assert (match.history, match.to_move, str(match)) == (
        ["b2"],
        1,
        ". . . 3\n. X . 2\n. . . 1\na b c",
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_plays_a_python_game(engine):
    assert cp.Match(Race(), moves=[3] * 5).analyze(engine).best == "2"


@pytest.mark.parametrize("engine", ENGINES)
def test_an_exception_in_the_rules_arrives_as_itself(engine):
    class Faulty(Race):
        fault = None

        def play(self, state, step):
            if self.fault and state[0] > 16:
                raise self.fault
            return super().play(state, step)

    game = Faulty()
    match = cp.Match(game, moves=[3] * 5)
    player = cp.Player(match, engine)
    game.fault = Boom()
    # What was played before is remembered, and not asked for again.
    fresh = cp.Match(game, moves=[3] * 5)
    with pytest.raises(Boom) as caught:
        fresh.analyze(engine)
    assert caught.value is game.fault
    game.fault = None
    assert player.choose(match).best == fresh.analyze(engine).best == "2"


def test_an_exception_comes_through_what_catches_panics():
    class Faulty(Race):
        def status(self, state):
            return super().status(state) if state[0] < 9 else {}[state]

    for attempt in [
        cp.Match(Faulty()).check,
        cp.Match(Faulty()).explain,
        lambda: cp.match(Faulty(), ["random"] * 2),
    ]:
        with pytest.raises(KeyError):
            attempt()


@pytest.mark.parametrize(
    "method, answer, words",
    [
        ("status", "won", "must return a counterplay.Status"),
        ("status", cp.Status.won(5), "seats are 0 to 1"),
        ("moves", [], "is empty"),
        ("play", None, "next state"),
        ("start", [0, 0], "cannot hold a list"),
    ],
)
def test_an_answer_of_the_wrong_shape_is_refused(method, answer, words):
    game = Race()
    setattr(game, method, lambda *_: answer)
    with pytest.raises((TypeError, ValueError), match=words):
        cp.Match(game).solve()


def test_states_that_python_hashes_alike_are_told_apart():
    Side = Enum("Side", "LEFT RIGHT")

    @dataclass(frozen=True)
    class State:
        number: int
        marks: frozenset

    class Pick(cp.Game):
        start = lambda self: State(0, frozenset())  # noqa: E731
        moves = lambda self, state: list(Side)  # noqa: E731
        play = lambda self, state, side: State(-side.value, frozenset("x"))  # noqa: E731

        def status(self, state):
            return cp.Status.won(int(state.number == -1)) if state.number else cp.Status.turn(0)

    assert hash(-1) == hash(-2) and cp.Match(Pick()).solve().best == "RIGHT"


def test_a_match_never_copies_its_players_or_its_rules():
    class Heavy(Race):
        def __reduce_ex__(self, protocol):
            raise Boom

    match = cp.Match(Heavy())
    cp.Player(match, "alphabeta").choose(match, depth=6)
    assert copy.deepcopy(match).game is match.game


def test_the_checker_finds_rules_that_do_not_repeat():
    class Drifting(Race):
        calls = 0

        def play(self, state, step):
            self.calls += 1
            return state[0] + 1 + self.calls % 3, 1 - state[1]

    assert cp.Match(Race()).check(5) and cp.Match(Guess()).check(5)
    assert cp.Match(Drifting()).check(5).hook == "play"


def test_chance_follows_its_odds():
    report = cp.Match(Guess()).analyze("expectimax")
    assert (report.best, report.score) == ("6", pytest.approx(0))


def test_boards_and_searches_draw_themselves():
    shown = [cp.Match(name) for name in cp.games()]
    shown += [
        cp.Match(Race(), moves=[2]),
        cp.Match(Race(), moves=[3] * 6).explain(),
        cp.solve_puzzle(Doubling(), explain=True),
    ]
    assert all(ElementTree.fromstring(each._repr_svg_()).tag.endswith("svg") for each in shown)


@pytest.mark.parametrize(
    "algorithm",
    [
        "bfs",
        "iddfs",
        "best-first",
        "branch-and-bound",
        "astar",
        "idastar",
        "dfs",
        "beam",
        "exhaustive",
    ],
)
def test_every_search_solves_a_python_puzzle(algorithm):
    answer = cp.solve_puzzle(Doubling(), algorithm)
    assert (answer.path[0], answer.path[-1]) == (1, 20)
    assert answer.cost == 8 if answer.optimal else answer.cost >= 8


@pytest.mark.parametrize(
    "work",
    [
        lambda: cp.Match("connect4:width=9").solve(),
        lambda: cp.match("go", ["mcts:time=1h"] * 2),
        lambda: cp.Match("chess").perft(20),
    ],
)
def test_other_threads_run_during_a_search_and_ctrl_c_stops_it(work):
    # The timer can fire only if the search has released the interpreter.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_a_python_game_is_served(tmp_path):
    script = "import counterplay, samples; raise SystemExit(counterplay.main([samples.Race()]))"
    command = [
        sys.executable,
        "-c",
        script,
        "serve",
        "--port",
        "0",
        "--db",
        tmp_path / "db",
        "--json",
        "--log",
        "warn",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parent) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            created = json.load(
                opener.open(f"{url}/api/matches", b'{"game": "race", "seats": ["level:5", "open"]}')
            )
            joined = [
                sys.executable,
                "-c",
                script,
                "join",
                f"{url}/m/{created['id']}",
                "--player",
                "random",
            ]
            subprocess.run(
                joined, check=True, cwd=Path(__file__).parent, timeout=60, capture_output=True
            )
            end = json.load(opener.open(f"{url}/api/matches/{created['id']}?board=true"))
            assert (end["result"]["winner"], len(end["board"]["cells"])) == (0, 21)
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
