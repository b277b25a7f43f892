"""How often our dead stones give the same winner as those of GNU Go with its default flags."""

import argparse
import subprocess
from collections.abc import Sequence

from harness import counterplay, print_table, run_json

COLUMNS = "ABCDEFGHJKLMNOPQRST"
KOMI = 7.5

Point = tuple[int, int]


def point(vertex: str) -> Point:
    return COLUMNS.index(vertex[0].upper()), int(vertex[1:]) - 1


def dead_stones(engine: Sequence[str], size: int, moves: Sequence[str]) -> set[Point]:
    plays = [f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(moves)]
    script = [f"boardsize {size}", "clear_board", f"komi {KOMI}", *plays, "final_status_list dead"]
    done = subprocess.run(
        engine, input="\n".join(script) + "\n", capture_output=True, text=True, check=True
    )
    return set(map(point, done.stdout.rsplit("=", 1)[1].split()))


def black_wins(position: str, dead: set[Point]) -> bool:
    """By area, once the dead stones are off the board."""
    rows = position.split(":")[0].split("/")[::-1]
    board = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    board.update(dict.fromkeys(dead, "."))

    def reach(colour: str) -> int:
        seen = {at for at, sign in board.items() if sign == colour}
        edge = list(seen)
        for x, y in edge:
            for near in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if board.get(near) == "." and near not in seen:
                    seen.add(near)
                    edge.append(near)
        return len(seen)

    # Points that both colours reach cancel out.
    return reach("X") - reach("O") > KOMI


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=42)
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--player", default="mcts:nodes=2000")
    parser.add_argument("--gnugo", default="/usr/games/gnugo")
    parser.add_argument("--journal", help="note each game here; the same command then resumes")
    arguments = parser.parse_args()
    players = [arguments.player, f"gtp:command={arguments.gnugo},arg=--mode,arg=gtp"]
    options = ["--games", str(arguments.games), "--seed", arguments.seed]
    options += ["--journal", arguments.journal] if arguments.journal else []
    *games, _ = run_json("match", f"go:size={arguments.size},komi={KOMI}", *players, *options)
    finished = [game for game in games if game["ending"] == "rules"]
    same_winner = same_stones = with_all_alive = 0
    for game in finished:
        ours = dead_stones([counterplay(), "gtp"], arguments.size, game["moves"])
        theirs = dead_stones([arguments.gnugo, "--mode", "gtp"], arguments.size, game["moves"])
        winner = black_wins(game["position"], theirs)
        black = game["returns"][game["seats"].index(0)]
        same_winner += (black > 0) == winner
        same_stones += ours == theirs
        with_all_alive += black_wins(game["position"], set()) == winner
    print_table(
        ["finished games", "same winner", "same dead stones", "same winner with all alive"],
        [[len(finished), same_winner, same_stones, with_all_alive]],
    )


if __name__ == "__main__":
    main()
