"""Each difficulty level against the one below it."""

import argparse

from harness import print_table, run_json

LADDER = ["random", "level:1", "level:2", "level:3", "level:4", "level:5"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="connect4")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--random-plies", type=int, default=0, help="to vary the openings")
    arguments = parser.parse_args()
    rows = []
    for weaker, stronger in zip(LADDER, LADDER[1:], strict=False):
        options = ["--games", str(arguments.games), "--seed", "1"]
        options += ["--random-plies", str(arguments.random_plies)]
        summary = run_json("match", arguments.game, stronger, weaker, *options)[-1]
        wins, draws, losses = summary["wins"], summary["draws"], summary["losses"]
        share = (wins + draws / 2) / arguments.games
        rows.append([stronger, weaker, wins, draws, losses, f"{share:.1%}"])
    print_table(["player", "against", "wins", "draws", "losses", "score"], rows)


if __name__ == "__main__":
    main()
