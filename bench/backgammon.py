"""Cubeless games of our network, with no look-ahead, against GNU Backgammon at 0 ply."""

import argparse
import math
import os
import random
import shutil
import statistics
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from harness import ROOT, print_table, run_json

START = "4HPwATDgc/ABMA"
TABLES = 16
"""GNU Backgammon sleeps for 10 ms in each choice of a move, so several copies share a batch."""


class Table:
    """GNU Backgammon, which also moves the checkers for both sides."""

    def __init__(self) -> None:
        program = shutil.which("gnubg", path=os.environ["PATH"] + os.pathsep + "/usr/games")
        if program is None:
            sys.exit("gnubg is missing; install Debian's gnubg")
        command = [program, "-t", "-q", "-r", "-p", str(ROOT / "bench" / "gnubg_table.py")]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        # Copies that start together race to make its folder of settings, and the losers exit.
        self.play([f"{START}:31"])

    def play(self, lines: list[str]) -> list[str]:
        """Writes on a thread of its own, so that neither pipe can fill and block the other."""
        assert self.process.stdin and self.process.stdout
        options = {"sep": "\n", "file": self.process.stdin, "flush": True}
        threading.Thread(target=print, args=lines, kwargs=options).start()
        replies = (reply[2:].strip() for reply in self.process.stdout if reply.startswith("= "))
        return [next(replies) for _ in lines]


def play_turns(tables: list[Table], lines: list[str]) -> list[str]:
    size = math.ceil(len(lines) / len(tables))
    shares = [lines[at : at + size] for at in range(0, len(lines), size)]
    with ThreadPoolExecutor(len(tables)) as pool:
        return [position for share in pool.map(Table.play, tables, shares) for position in share]


def ask(lines: list[str], *command: str) -> list[dict[str, object]]:
    return run_json(*command, "--batch", "-", stdin="\n".join(lines)) if lines else []


def play_games(
    tables: list[Table], player: str, games: int, we_begin: bool, seed: int
) -> list[float]:
    """Our points from each game. All games move in step, so that each turn is one batch."""
    rng, positions, our_turn = random.Random(seed), [START] * games, we_begin
    rolls = [rng.sample(range(1, 7), 2) for _ in positions]
    points: list[float] = []
    while positions:
        lines = [f"{position}:{a}{b}" for position, (a, b) in zip(positions, rolls, strict=True)]
        if our_turn:
            answers = ask(lines, "analyze", "backgammon", "--player", player)
            lines = [f"{line} {found['best']}" for line, found in zip(lines, answers, strict=True)]
        positions = play_turns(tables, lines)
        ends = [answer.get("returns") for answer in ask(positions, "moves", "backgammon")]
        points += [max(end) * (1 if our_turn else -1) for end in ends if isinstance(end, list)]
        positions = [position for position, end in zip(positions, ends, strict=True) if not end]
        rolls = [rng.choices(range(1, 7), k=2) for _ in positions]
        our_turn = not our_turn
    return points


def interval(values: list[float]) -> str:
    error = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.3f} ± {error:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--player", default="expectimax:depth=1")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    tables = [Table() for _ in range(TABLES)]
    with ExitStack() as running:
        for table in tables:
            running.enter_context(table.process)
        points = play_games(tables, args.player, args.games // 2, True, 2 * args.seed)
        points += play_games(tables, args.player, args.games // 2, False, 2 * args.seed + 1)
    wins = [float(won > 0) for won in points]
    header = ["games", "share won", "points a game"]
    print_table(header, [[len(points), interval(wins), interval(points)]])


if __name__ == "__main__":
    main()
