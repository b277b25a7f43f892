"""Gumbel AlphaZero as a baseline: trains for some processor time, then plays any player.

The network is the example's multilayer perceptron, on one thread. Both sides get the same time for
a move. Build the Python package with optimisation, or the baseline is at a disadvantage.
"""

import os
import sys

from harness import ROOT, print_table

# NumPy reads this when it is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.append(str(ROOT / "examples" / "python"))

import argparse
import time
from itertools import product
from pathlib import Path

import counterplay as cp
import numpy as np
from alphazero import Floats, Masks, Network
from counterplay import puct

from python_games import game_in

MINIBATCH = 256
RULES = ["gumbel", "puct"]


def train(encoder: puct.Encoder, terms: argparse.Namespace) -> Network:
    """Alternates self-play and learning from the latest rounds, at a rate that falls to 0."""
    network, rng = Network(encoder, terms.hidden, terms.seed), np.random.default_rng(terms.seed)
    recent: list[puct.Examples] = []
    began, games, positions, judging, learning = time.process_time(), 0, 0, 0.0, 0.0

    def model(observations: Floats, masks: Masks) -> tuple[Floats, Floats]:
        nonlocal judging, positions
        called, answer = time.thread_time(), network(observations, masks)
        judging, positions = judging + time.thread_time() - called, positions + len(masks)
        return answer

    spent = last_round = 0.0
    # It stops at the round that ends nearest to the time.
    while spent + last_round / 2 < terms.seconds:
        seen = puct.self_play(
            encoder,
            model,
            terms.parallel,
            batch=terms.parallel,
            simulations=terms.simulations,
            gumbel=True,
            value_scale=terms.value_scale,
            max_plies=2_000,
            seed=int(rng.integers(2**63)),
        )
        played, games = time.process_time(), games + terms.parallel
        # The search's value has less variance than the game's result.
        shift = terms.bootstrap * (seen.search_values - seen.values[:, 0])
        seen.values[:, 0] += shift
        seen.values[:, 1:] -= shift[:, None] / max(encoder.seats - 1, 1)
        recent = [*recent, seen][-terms.window :]
        observations, masks, policies, values = (
            np.concatenate([getattr(it, name) for it in recent])
            for name in ("observations", "masks", "policies", "values")
        )
        rate = terms.rate * (1 - spent / terms.seconds)
        steps = 1 + int(terms.reuse * len(seen)) // MINIBATCH
        for rows in rng.integers(len(masks), size=(steps, MINIBATCH)):
            network.learn(observations[rows], masks[rows], policies[rows], values[rows], rate)
        now = time.process_time()
        learning, last_round, spent = learning + now - played, now - began - spent, now - began
    print(
        f"{games:,} games and {positions:,} positions judged in {spent:.1f} s:",
        f"{1 - (judging + learning) / spent:.0%} search, {judging / spent:.0%} network,",
        f"{learning / spent:.0%} learning",
    )
    return network


def verdict(own: cp.Standing, seats: int) -> str:
    """The share of the points in a game of two, and else the mean payoff."""
    if seats != 2:
        return f"{own.mean:.3f} ({own.mean_low or 0:.3f} to {own.mean_high or 0:.3f})"
    low, high = (
        end if elo is None else 1 / (1 + 10 ** (-elo / 400))
        for elo, end in [(own.elo_low, 0), (own.elo_high, 1)]
    )
    return f"{own.score:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("game", help="a spec, a Python file or a game file")
    add("seconds", type=float, help="of processor time, for training")
    add("opponents", nargs="+", help="players' specs, such as trained:weights=F")
    add("--games", type=int, default=200, help="against each opponent")
    add("--milliseconds", type=float, default=10, help="for each move")
    add("--state", action="store_true", help="observe the state, as views in game files are slow")
    add("--hidden", type=int, nargs="+", default=[256], help="the layers' widths")
    add("--simulations", type=int, default=12, help="for each move of self-play")
    add("--parallel", type=int, default=256, help="games in a round, all at once")
    add("--window", type=int, default=8, help="the rounds that are learned from")
    add("--reuse", type=float, default=4, help="how often a position is learned, on average")
    add("--rate", type=float, default=0.01, help="Adam's first learning rate")
    add("--bootstrap", type=float, default=0.5, help="the search's share in the value target")
    add("--value-scale", type=float, default=0.1, help="the paper's c_scale")
    add("--batch", type=int, default=16, help="the most positions in a call, in play")
    add("--play", nargs="+", choices=RULES, default=RULES, help="how the baseline searches in play")
    add("--seed", type=int, default=0, help="of the training and the openings")
    terms = parser.parse_args()
    game = game_in(Path(terms.game)) if terms.game.endswith(".py") else terms.game
    encoder = puct.Encoder(game, view=not terms.state)
    network, rows = train(encoder, terms), []
    for opponent, rule in product(terms.opponents, terms.play):
        player = puct.Player(
            encoder, network, batch=terms.batch, gumbel=rule == "gumbel", value_scale=0.3
        )
        players = [player, *[opponent] * (encoder.seats - 1)]
        seconds = terms.milliseconds / 1000
        own = cp.match(game, players, terms.games, time=seconds, seed=terms.seed).first
        assert own is not None
        rows.append([opponent, rule, own.wins, own.draws, own.losses, verdict(own, encoder.seats)])
    print_table(["opponent", "search", "won", "drawn", "lost", "the baseline's score (95%)"], rows)


if __name__ == "__main__":
    main()
