"""Each difficulty level against the one below it."""

import argparse
import math
import sys

from harness import print_table, run_json

WIDE_AND_NARROW = [
    *("hex:size=9", "y", "breakthrough", "amazons", "lines-of-action", "nine-mens-morris"),
    *("ultimate-tic-tac-toe", "oware", "ataxx", "tablut", "tictactoe:width=15,height=15,line=5"),
]
WELL_APART = 0.65


def player(level: int, weights: str | None) -> str:
    return f"level:{level}" + (f",weights={weights}" if weights else "") if level else "random"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", default=["connect4"], help="`library` names eleven")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, 6), choices=range(1, 6))
    parser.add_argument("--weights", help="a file, or `none`; by default the game's own")
    parser.add_argument("--random-plies", type=int, default=0, help="to vary the openings")
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    options = ["--games", str(arguments.games), "--seed", "1", "--workers", str(arguments.workers)]
    options += ["--random-plies", str(arguments.random_plies)]
    rows, close = [], []
    for game in WIDE_AND_NARROW if arguments.game == ["library"] else arguments.game:
        for level in arguments.levels:
            pair = (player(it, arguments.weights) for it in (level, level - 1))
            summary = run_json("match", game, *pair, *options)[-1]
            wins, draws, losses = summary["wins"], summary["draws"], summary["losses"]
            games = wins + draws + losses
            share = (wins + draws / 2) / games
            error = math.sqrt(((wins + draws / 4) / games - share**2) / games)
            rows.append([game, level, wins, draws, losses, f"{share:.1%} ± {1.96 * error:.1%}"])
            print(*rows[-1], file=sys.stderr, flush=True)
            if share < WELL_APART:
                close.append(f"level {level} in {game}")
    print_table(["game", "level", "wins", "draws", "losses", "score against the one below"], rows)
    if close:
        sys.exit(f"under {WELL_APART:.0%}: {', '.join(close)}")


if __name__ == "__main__":
    main()
