"""MCTS with a model in Python, and the arrays that it gets."""

import enum
import os
import pickle
import random
import runpy
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import counterplay as cp
import numpy as np
import pytest
from counterplay import puct
from samples import Race, assert_actions_name_their_moves, playouts, whole_moves

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"
NOUGHTS = puct.Encoder("tictactoe")


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"


class Hand(NamedTuple):
    taken: frozenset[str]
    last: Colour | None
    bits: int


class Picking(cp.Game):
    """It draws nothing, and lists its moves in an order that differs between processes."""

    def start(self):
        return Hand(frozenset(), None, 0)

    def status(self, state):
        return cp.Status.DRAWN if len(state.taken) == 4 else cp.Status.turn(len(state.taken) % 2)

    def moves(self, state):
        return list({f"{letter}{state.bits % 1500}" for letter in "abcde"} - state.taken)

    def play(self, state, move):
        colour = Colour.RED if move < "c" else Colour.BLUE
        return Hand(state.taken | {move}, colour, state.bits * 37 + ord(move[0]))


class Words(cp.Game):
    """Far too many moves to list. Some begin others, and the last turn's are never the same."""

    def start(self):
        return 0, 1

    def status(self, state):
        return cp.Status.won(state[1] % 2) if state[0] == 5 else cp.Status.turn(state[0] % 2)

    def moves(self, state):
        turn, total = state
        if turn == 4:
            return [f"x{total}", f"x{total}0"]
        numbers = [(total + step * step) % 997 for step in range(4)]
        return [f"{a} {b}" for a in numbers for b in numbers] + [str(numbers[0])]

    def play(self, state, move):
        return state[0] + 1, state[1] * 31 + sum(at * ord(it) for at, it in enumerate(move))

    def move_name(self, state, move):
        return move


class Heaps(cp.Game):
    def start(self):
        return Hand(frozenset(), None, 0), (3, 2, 12), -1

    def status(self, state):
        return cp.Status.turn(state[2] % 2) if any(state[1]) else cp.Status.won(state[2] % 2)

    def moves(self, state):
        return [at for at in range(3) if state[1][at]]

    def play(self, state, move):
        hand, heaps, count = state
        colour = Colour.RED if move else Colour.BLUE
        left = tuple(heaps[at] - int(at == move) for at in range(3))
        return Hand(hand.taken | {"xyz"[move]}, colour, 1 << move), left, count - 1


@pytest.mark.parametrize(
    "game", ["2048", "pig:players=8,target=6", "kalah", "go:size=5", "ur", "backgammon", Race()]
)
@pytest.mark.parametrize("gumbel", [False, True])
def test_self_play_gives_the_arrays_of_any_game(game, gumbel):
    encoder = puct.Encoder(game)

    def model(observations, masks):
        assert observations.shape == (len(masks), encoder.observation_size) and len(masks) <= 4
        return masks, np.full((len(masks), encoder.seats), 0.25)

    seen = puct.self_play(encoder, model, 5, simulations=6, batch=4, max_plies=30, gumbel=gumbel)
    assert set(seen.games) == set(range(5)) and seen.values.shape == (len(seen), encoder.seats)
    assert np.allclose(seen.policies.sum(axis=1), 1) and not seen.policies[~seen.masks].any()
    assert seen.masks[np.arange(len(seen)), seen.actions].all()
    assert (seen.values[seen.truncated] == 0.25).all()


@pytest.mark.parametrize("simulations", [0, 3, 200])
def test_a_move_of_several_actions_is_chosen_whole(simulations):
    encoder, match = (
        puct.Encoder("backgammon"),
        cp.Match("backgammon", moves=["31", "8/5 6/5", "66"]),
    )
    wanted = [encoder.actions.index("13/7")]

    def model(observations, masks):
        policies = masks * 1e-4
        policies[:, wanted] = 1
        return policies, np.zeros(len(masks))

    report = puct.Player(encoder, model).choose(match, nodes=simulations)
    assert report.best == "13/7 13/7 13/7 13/7" and report.nodes == simulations
    assert report.visits.keys() <= set(match.moves)


def test_moves_too_many_to_list_are_split_or_spelled():
    encoder = puct.Encoder(Words())
    assert_actions_name_their_moves(encoder, 8)
    stored = pickle.loads(pickle.dumps(encoder))
    assert_actions_name_their_moves(stored, 8)
    assert dict(whole_moves(encoder, encoder.start))["1"] == ["1", "move,end"]
    assert len(puct.self_play(encoder, playouts, 2, simulations=4)) >= 12


def test_actions_and_observations_are_the_same_in_another_process():
    program = """
import counterplay as cp, test_puct
match = cp.Match(test_puct.Picking(), moves="a0 d97", compiled=False)
encoder = test_puct.puct.Encoder(match)
print(encoder.actions, encoder.observe(match).nonzero()[0].tolist())
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            cwd=Path(__file__).parent,
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(outputs) == 1 and b"'a0'" in outputs.pop()


def test_a_state_is_observed_alike_whether_compiled_or_not():
    twins = [cp.Match(Heaps(), compiled=compiled) for compiled in (True, False)]
    encoders, rng, seen = [puct.Encoder(twin) for twin in twins], random.Random(1), set()
    assert twins[0].is_compiled
    while not twins[0].is_over:
        rows = {encoder.observe(twin).tobytes() for encoder in encoders for twin in twins}
        assert len(rows) == 1 and not rows & seen
        seen |= rows
        twins[1].play(twins[0].play_random(rng))


def test_the_state_shows_what_the_board_does_not():
    def differ(view):
        encoder = pickle.loads(pickle.dumps(puct.Encoder("chess", ["e2e4"], view=view)))
        rooks = ["r3k3/8/8/8/8/8/8/R3K3 w Qq - 0 1", "r3k3/8/8/8/8/8/8/R3K3 w - - 0 1"]
        return len({encoder.observe(cp.Match("chess", it)).tobytes() for it in rooks}) == 2

    assert differ(view=False) and not differ(view=True)


def test_each_player_of_a_contest_has_its_own_model():
    def liking(name):
        order = np.array([2.0 ** -name.index(each) for each in NOUGHTS.actions])
        return lambda observations, masks: (masks * order, np.zeros(len(masks)))

    good, bad = "a1 a2 a3 b1 b2 b3 c1 c2 c3", "c1 b2 c3 b1 b3 c2 a2 a1 a3"
    players = [puct.Player(NOUGHTS, liking(it.split()), simulations=0) for it in (good, bad)]
    result = cp.match("tictactoe", players, 2, random_plies=0)
    assert (result.first.wins, result.first.losses) == (2, 0)


def test_noise_and_temperature_each_vary_the_games():
    def openings(**options):
        def model(observations, masks):
            return masks, np.zeros(len(masks))

        return set(puct.self_play(NOUGHTS, model, 20, max_plies=1, seed=1, **options).actions)

    assert len(openings(noise=0, temperature=0)) == len(openings(noise=0, gumbel=True)) == 1
    assert len(openings(noise=0, temperature_plies=0)) == 1
    assert all(
        len(openings(**it)) > 4 for it in [{"noise": 0}, {"temperature": 0}, {"gumbel": True}]
    )


class Broken(Exception):
    pass


def raising(observations, masks):
    raise Broken("out of memory")


@pytest.mark.parametrize(
    "model, kind, fault",
    [
        (raising, Broken, "out of memory"),
        (lambda _, masks: masks, cp.Error, "not a pair"),
        (lambda _, masks: (masks[:, 1:], None), cp.Error, r"policies of shape \(\d, 8\)"),
        (lambda _, masks: (masks, masks), cp.Error, r"values of shape \(\d, 9\), not \(\d, 2\)"),
        (lambda _, masks: (masks * np.nan, None), cp.Error, "NaN as the probability of `a1`"),
        (lambda _, masks: (None, np.full(len(masks), np.inf)), cp.Error, "inf as a value"),
    ],
)
def test_a_bad_model_ends_the_work_with_its_fault(model, kind, fault):
    player = puct.Player(NOUGHTS, model)
    for work in (
        lambda: player.choose(NOUGHTS.start),
        lambda: puct.self_play(NOUGHTS, model, 3),
        lambda: cp.match("tictactoe", [player, "random"], 2, random_plies=0),
    ):
        with pytest.raises(kind, match=fault):
            work()


def test_what_does_not_fit_is_refused():
    kuhn, few = puct.Encoder("kuhn"), puct.Encoder("tictactoe", ["a1"])
    wider = cp.Match("tictactoe:width=4")
    for work, fault in [
        (lambda: puct.self_play(kuhn, playouts, 1), "secrets"),
        (lambda: puct.Player(kuhn, playouts).choose(cp.Match("kuhn", moves="K J")), "secrets"),
        (lambda: puct.Player(NOUGHTS, playouts).choose(cp.Match("kalah")), "this is kalah"),
        (lambda: NOUGHTS.observe(cp.Match("pig:players=3"), 0), "2 seats"),
        (lambda: puct.self_play(NOUGHTS, playouts, 1, start=wider), "width=4"),
        (lambda: puct.Player(NOUGHTS, playouts, noise=2), "`noise` is from 0 to 1"),
        (lambda: puct.Player(NOUGHTS, playouts, batch=2.5), "`batch` is a whole number"),
        (lambda: puct.Encoder("kuhn", view=False), "secrets"),
        (lambda: puct.self_play(few, playouts, 1), "list every move"),
        (lambda: puct.Encoder("tictactoe", ["a1", "a1"]), "twice"),
    ]:
        with pytest.raises(cp.Error, match=fault):
            work()


@pytest.mark.parametrize(
    "game, moves, player", [("connect4", "", "mcts:threads=2"), ("kuhn", "K J", "ismcts")]
)
def test_reports_give_the_visits_at_the_root(game, moves, player):
    report = cp.Match(game, moves=moves).analyze(player, nodes=300)
    assert sum(report.visits.values()) == report.nodes
    assert report.visits[report.best] == max(report.visits.values())


def test_the_example_learns():
    example = runpy.run_path(str(EXAMPLES / "alphazero.py"))
    network = example["Network"](NOUGHTS, [64])
    player = puct.Player(NOUGHTS, network, simulations=0)

    def losses():
        return cp.match("tictactoe", [player, "random"], 100, random_plies=0, seed=1).first.losses

    before = losses()
    example["train"](NOUGHTS, network, 6)
    assert losses() < before / 2
