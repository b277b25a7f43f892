"""Hearts: information-set MCTS against OpenSpiel's C++ bot, and each level against the one below.

OpenSpiel 2.0.2's bot crashes while cards are being passed, so it meets only deals with no pass.
Players are limited in simulations and not by the clock, so a busy machine changes no move.
Install the package (`pip install .`) first.
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import counterplay as cp
import pyspiel

from harness import print_table

GAME = pyspiel.load_game("hearts")
# About twice the standard deviation of a payoff, which runs from 0 to 26.
PEER_EXPLORATION = 10.0
PENALTY_CARDS = 14

# Chooses a move's name, given the same position in our form and in OpenSpiel's.
Bot = Callable[[cp.Match, Any], str]
Builder = Callable[[cp.Match, int], Bot]


class Journal:
    """Results by name, kept in a file if one is given, so that a stopped run can go on."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.results = json.loads(path.read_text()) if path and path.exists() else {}

    def recall(self, name: str, compute: Callable[[], Any]) -> Any:
        if name not in self.results:
            self.results[name] = compute()
            if self.path:
                draft = self.path.with_suffix(".draft")
                draft.write_text(json.dumps(self.results))
                draft.replace(self.path)
        return self.results[name]


def ours(spec: str) -> Builder:
    def build(match: cp.Match, seed: int) -> Bot:
        player = cp.Player(match, spec, seed=seed)

        def choose(match: cp.Match, state: Any) -> str:
            report = player.choose(match)
            # A level stops after five seconds, which only a very busy machine needs.
            return choose(match, state) if report.stop == "time" else report.best

        return choose

    return build


def peer_bot(seed: int, simulations: int) -> Any:
    return pyspiel.ISMCTSBot(
        seed,
        pyspiel.RandomRolloutEvaluator(1, seed),
        PEER_EXPLORATION,
        simulations,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )


def theirs(simulations: int) -> Builder:
    def build(_: cp.Match, seed: int) -> Bot:
        bot = peer_bot(seed, simulations)
        return lambda _, state: str(state.action_to_string(bot.step(state)))

    return build


def play(match: cp.Match, state: Any, name: str) -> None:
    """Both list the four ways to pass in the same order, and name the cards alike."""
    action = state.string_to_action(name) if state.history() else match.moves.index(name)
    match.play(name)
    state.apply_action(action)


def dealt(game: str, seed: int, passes: bool) -> tuple[cp.Match, Any]:
    match, state, rng = cp.Match(game), GAME.new_initial_state(), random.Random(seed)
    play(match, state, rng.choice(match.moves) if passes else "no-pass")
    for _ in range(52):
        play(match, state, rng.choice(match.moves))
    return match, state


def hand(game: str, pair: list[Builder], deal: int, shift: int, passes: bool) -> list[list[float]]:
    """Plays one deal. Gives each side's points a seat, processor seconds and choices."""
    match, state = dealt(game, deal, passes)
    sides = [(seat + shift) % 2 for seat in range(4)]
    bots = [pair[side](match, 4 * deal + seat) for seat, side in enumerate(sides)]
    points, seconds, choices = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    names: list[str] = []
    while not state.is_terminal():
        mover, moves, began = state.current_player(), match.moves, time.process_time()
        # Once the last point has been taken, no card matters.
        tricks = names[: len(names) // 4 * 4]
        is_settled = sum(name == "QS" or name[1] == "H" for name in tricks) == PENALTY_CARDS
        name = moves[0]
        if moves[1:] and not is_settled:
            name = bots[mover](match, state)
            seconds[sides[mover]] += time.process_time() - began
            choices[sides[mover]] += 1
        if names or moves == ["2C"]:
            names.append(name)
        play(match, state, name)
    for side, payoff in zip(sides, state.returns(), strict=True):
        points[side] += (26 - payoff) / 2
    return [points, seconds, choices]


def calibrated(game: str, builder: Callable[[int], Builder], seconds: float) -> int:
    """The simulations that take `seconds` of processor time on the mean move."""
    simulations = 1_000
    for deals in [range(1), range(1, 4)]:
        hands = [hand(game, [builder(simulations)] * 2, deal, 0, passes=False) for deal in deals]
        spent, choices = (sum(sum(it[part]) for it in hands) for part in (1, 2))
        simulations = round(simulations * seconds * choices / spent)
    return simulations


def contest(
    name: str, pair: list[Builder], options: argparse.Namespace, journal: Journal
) -> list[str]:
    """Each takes two opposite seats, and plays every deal from both sides or from one in turn."""
    hands, leads = [], []
    for deal in range(options.deals):
        played = [
            journal.recall(
                f"{options.game}, {name}, deal {deal}, side {shift}",
                partial(hand, options.game, pair, deal, shift, options.part == "levels"),
            )
            for shift in ([deal % 2] if options.once else [0, 1])
        ]
        hands += played
        leads.append(statistics.mean(points[1] - points[0] for points, *_ in played))
    points, seconds, choices = (
        [statistics.mean(it[part][side] for it in hands) for side in range(2)] for part in range(3)
    )
    margin = 1.96 * statistics.stdev(leads) / len(leads) ** 0.5
    return [
        name,
        *(f"{side:.2f}" for side in points),
        f"{statistics.mean(leads):+.2f} ± {margin:.2f}",
        " and ".join(f"{1000 * seconds[side] / choices[side]:.1f}" for side in range(2)),
    ]


def against_peer(options: argparse.Namespace, journal: Journal) -> list[str]:
    builders = [lambda simulations: ours(f"ismcts:nodes={simulations}"), theirs]
    own, peer = (
        journal.recall(
            f"{options.game}, {options.milliseconds} ms, simulations of side {side}",
            partial(calibrated, options.game, builder, options.milliseconds / 1000),
        )
        for side, builder in enumerate(builders)
    )
    name = f"{own:,} simulations against OpenSpiel's {peer:,}"
    return contest(name, [builders[0](own), builders[1](peer)], options, journal)


def against_level_below(level: int, options: argparse.Namespace, journal: Journal) -> list[str]:
    pair = [ours(f"level:{level}"), ours(f"level:{level - 1}")]
    return contest(f"level {level} against {level - 1}", pair, options, journal)


def speed() -> None:
    """Simulations for each second of processor time, at the first choice of eight deals."""
    rows = []
    for game, playouts in [
        ("hearts", "policy"),
        ("hearts", "random"),
        ("hearts:redeal=false", "policy"),
    ]:
        seconds = [0.0, 0.0]
        for seed in range(8):
            match, state = dealt(game, seed, passes=False)
            while not match.moves[1:]:
                play(match, state, match.moves[0])
            began = time.process_time()
            match.analyze(f"ismcts:nodes=50k,playouts={playouts}")
            between = time.process_time()
            peer_bot(seed, 5_000).step(state)
            seconds = [seconds[0] + between - began, seconds[1] + time.process_time() - between]
        own, peer = 8 * 50_000 / seconds[0], 8 * 5_000 / seconds[1]
        rows.append([game, playouts, f"{own:,.0f}", f"{peer:,.0f}", f"{own / peer:.1f}"])
    print_table(["game", "playouts", "Counterplay", "OpenSpiel", "ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["speed", "peer", "levels"])
    parser.add_argument("--game", default="hearts", help="or hearts:redeal=false")
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--milliseconds", type=int, default=10, help="for a move against the peer")
    parser.add_argument("--levels", type=int, nargs="+", default=[2, 3, 4, 5])
    parser.add_argument("--once", action="store_true", help="play each deal from one side only")
    parser.add_argument("--journal", type=Path, help="keep results here, and go on from them")
    options = parser.parse_args()
    if options.part == "speed":
        return speed()
    journal = Journal(options.journal)
    if options.part == "peer":
        rows = [against_peer(options, journal)]
    else:
        rows = [against_level_below(level, options, journal) for level in options.levels]
    print_table(["players", "points", "the other's", "fewer by", "processor ms a move"], rows)


if __name__ == "__main__":
    main()
