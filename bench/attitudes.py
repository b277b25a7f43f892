"""How the attitudes of `players/checkers-moods.toml` differ, each held for whole games."""

import re
import statistics
import tempfile
from pathlib import Path

import counterplay as cp

from harness import ROOT, print_table

GAMES = 200


def interval(values: list[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"


def measure(player: Path) -> list[str]:
    """Captures made, and moves that leave a capture to the opponent, in a hundred moves."""
    captures, risks = [], []
    results = cp.match("checkers", [player, "alphabeta:depth=4"], GAMES, seed=1, random_plies=4)
    for game in results.played:
        seat, moves = game.seats[0], [*game.moves, ""]
        own = range(seat, len(game.moves), 2)
        captures.append(100 * sum("x" in moves[at] for at in own) / len(own))
        risks.append(100 * sum("x" in moves[at + 1] for at in own) / len(own))
    return [
        interval(captures),
        interval(risks),
        interval([len(game.moves) for game in results.played]),
    ]


def main() -> None:
    text = re.sub(r"(?m)^switch.*\n", "", (ROOT / "players/checkers-moods.toml").read_text())
    head, *attitudes = text.split("[[attitude]]")
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for attitude in attitudes[:2]:
            player = Path(folder) / "player.toml"
            player.write_text(f"{head}[[attitude]]{attitude}")
            rows.append([attitude.split('"')[1], *measure(player)])
    print_table(["attitude", "captures", "risks", "plies a game"], rows)


if __name__ == "__main__":
    main()
