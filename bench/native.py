"""The usual build's search time as a multiple of that of a build for this processor."""

import argparse

from harness import counterplay, print_table, run_json

RUNS = 7
SEARCHES = [
    ("connect4", "solver:nodes=5M"),
    ("chess", "alphabeta:nodes=1M"),
    ("othello", "alphabeta:nodes=2M"),
    ("othello", "alphabeta:nodes=2M,weights=none"),
    ("go", "mcts:nodes=15k"),
]


def seconds(program: str, game: str, player: str) -> float:
    return float(run_json("analyze", game, "--player", player, program=program)[0]["seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", help="a build made with RUSTFLAGS='-C target-cpu=native'")
    programs, rows = [counterplay(), parser.parse_args().native], []
    for search in SEARCHES:
        runs = [[seconds(program, *search) for program in programs] for _ in range(RUNS)]
        usual, native = map(min, zip(*runs, strict=True))
        rows.append([*search, f"{usual:.2f} s", f"{native:.2f} s", f"{usual / native:.2f}"])
    print_table(["game", "search", "usual", "native", "ratio"], rows)


if __name__ == "__main__":
    main()
