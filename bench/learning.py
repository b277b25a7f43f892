"""What each kind of learning adds: a player with it against the same player without it."""

import argparse
import tempfile
from pathlib import Path

from harness import Json, print_table, run_json

SHALLOW = "alphabeta:depth=2"
# The game, our depth, the random moves that open it, and the opponent.
FALLIBLE = [
    ("tictactoe", 9, 1, "level:2"),
    ("tictactoe", 9, 1, SHALLOW),
    ("connect4", 4, 4, "level:2"),
    ("connect4", 4, 4, SHALLOW),
    ("kalah", 4, 4, "level:2"),
    ("kalah", 4, 4, SHALLOW),
]


def match(game: str, ours: str, theirs: str, games: int, random_plies: int) -> Json:
    options = ["--games", str(games), "--random-plies", str(random_plies), "--workers", "1"]
    return run_json("match", game, ours, theirs, *options, "--seed", "2")[-1]


def tally(summary: Json) -> str:
    return f"+{summary['wins']} ={summary['draws']} -{summary['losses']}"


def describe(summary: Json) -> list[str]:
    elo, low, high = (summary[key] for key in ("elo", "elo_low", "elo_high"))
    return [tally(summary), f"{summary['score']:.1%}", f"{elo:+.0f} ({low:+.0f} to {high:+.0f})"]


def trained() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for method, game, games in [("evolution", "kalah", 20_000), ("memory", "kalah", 20_000)]:
            file = str(Path(folder) / method)
            options = ["--games", str(games), "--threads", "1", "--seed", "1", "--output", file]
            run_json("train", game, "--method", method, *options)
            summary = match(game, f"{SHALLOW},weights={file}", SHALLOW, 1000, 3)
            rows.append([method, game, f"{games:,}", *describe(summary)])
    print_table(["method", "game", "training games", "games", "score", "Elo"], rows)


def mean_and_variance(summary: Json) -> tuple[float, float]:
    """A match's score, and the variance of that mean."""
    games = summary["wins"] + summary["draws"] + summary["losses"]
    squares = (summary["wins"] + summary["draws"] / 4) / games
    return summary["score"], (squares - summary["score"] ** 2) / games


def opponent() -> None:
    """The model needs an opponent with faults, so both players meet the same third one."""
    rows = []
    for game, depth, random_plies, fallible in FALLIBLE:
        players = [f"alphabeta:depth={depth},exploit={exploit}" for exploit in ("true", "false")]
        both = [match(game, player, fallible, 1500, random_plies) for player in players]
        (ours, spread), (theirs, other) = map(mean_and_variance, both)
        gain = f"{ours - theirs:+.1%} ± {1.96 * (spread + other) ** 0.5:.1%}"
        rows.append([game, depth, fallible, f"{ours:.1%}", f"{theirs:.1%}", gain])
    print_table(["game", "our depth", "opponent", "with the model", "without", "gain"], rows)


def othello() -> None:
    rows = []
    for time in ("5ms", "20ms"):
        ours = f"alphabeta:time={time}"
        rows.append([time, *describe(match("othello", ours, f"{ours},weights=none", 300, 6))])
    print_table(["a move", "games", "score", "Elo"], rows)


def main() -> None:
    parts = {part.__name__: part for part in (trained, opponent, othello)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=list(parts))
    parts[parser.parse_args().part]()


if __name__ == "__main__":
    main()
