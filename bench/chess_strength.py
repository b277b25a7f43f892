"""Chess against Stockfish and the standard suites.

perft    every count in perft.epd, and the speed as a ratio to Stockfish's
tactics  how many positions of wac.epd are solved
match    games against Stockfish at a limited strength
"""

import argparse
import shutil
import subprocess
import sys
import time
from collections.abc import Callable

import chess

from harness import counterplay, data, print_table, processor_time, run_json

STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"


def perft_suite() -> list[tuple[str, int, int]]:
    """Each position that can occur, with its deepest count: FEN, depth, nodes."""
    suite = []
    for line in data("chess/perft.epd").read_text().splitlines():
        fen, *counts = line.split(";D")
        if chess.Board(fen).is_valid():
            depth, nodes = counts[-1].split()
            suite.append((fen.strip(), int(depth), int(nodes)))
    return suite


def processor_seconds(work: Callable[[], object]) -> float:
    """The processor time that `work` and the programs it runs take."""
    started = processor_time()
    work()
    return processor_time() - started


def our_perft(suite: list[tuple[str, int, int]]) -> None:
    """Counts the suite, and exits on a wrong count."""
    for depth in sorted({depth for _, depth, _ in suite}):
        part = [(fen, nodes) for fen, at, nodes in suite if at == depth]
        fens = "".join(f"{fen}\n" for fen, _ in part)
        answers = run_json("perft", "chess", "--depth", str(depth), "--batch", "-", stdin=fens)
        for (fen, nodes), answer in zip(part, answers, strict=True):
            if answer["nodes"] != nodes:
                sys.exit(f"{fen}: {answer['nodes']} nodes at depth {depth}, not {nodes}")


def stockfish_perft(suite: list[tuple[str, int, int]]) -> None:
    """Has Stockfish count the suite, and exits on a wrong count."""
    script = "".join(f"position fen {fen}\ngo perft {depth}\n" for fen, depth, _ in suite)
    done = subprocess.run([STOCKFISH], input=script, capture_output=True, text=True, check=True)
    totals = [line for line in done.stdout.splitlines() if line.startswith("Nodes searched")]
    if [int(line.split()[-1]) for line in totals] != [nodes for _, _, nodes in suite]:
        sys.exit("Stockfish's counts differ from the suite's")


def perft(_: argparse.Namespace) -> None:
    """Prints both programs' speed. Stockfish's start-up is not held against it."""
    counterplay()
    whole = perft_suite()
    start_up = processor_seconds(lambda: stockfish_perft([]))

    def row(name: str, suite: list[tuple[str, int, int]]) -> list[str]:
        ours = processor_seconds(lambda: our_perft(suite))
        theirs = processor_seconds(lambda: stockfish_perft(suite)) - start_up
        nodes = sum(nodes for _, _, nodes in suite)
        return [name, f"{nodes:,}", f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"]

    parts = {"start": whole[:1], "Kiwipete": whole[1:2], f"all {len(whole)}": whole}
    header = ["positions", "nodes", "ours (s)", "Stockfish (s)", "ratio"]
    print_table(header, [row(name, suite) for name, suite in parts.items()])


def tactics(options: argparse.Namespace) -> None:
    """Prints how many best moves are found, and which are not."""
    lines = data("chess/wac.epd").read_text().splitlines()[options.skip :][: options.count]
    began = time.monotonic()
    command = ["analyze", "chess", "--player", options.player, "--batch", "-"]
    answers = run_json(*command, stdin="\n".join(lines))
    missed = []
    for line, answer in zip(lines, answers, strict=True):
        _, operations = chess.Board.from_epd(line)
        best = operations["bm"]
        if not isinstance(best, list) or chess.Move.from_uci(answer["best"]) not in best:
            missed.append(str(operations["id"]))
    speed = sum(answer["nodes"] for answer in answers) / sum(a["seconds"] for a in answers)
    row = [f"{len(lines) - len(missed)} of {len(lines)}", f"{speed:,.0f}"]
    print_table(["solved", "nodes a second", "seconds"], [[*row, int(time.monotonic() - began)]])
    print("missed:", *missed)


def match(options: argparse.Namespace) -> None:
    """Plays the match and prints its result."""
    limited = f"option.UCI_LimitStrength=true,option.UCI_Elo={options.elo}"
    command = ["match", "chess", "alphabeta", f"uci:command={STOCKFISH},{limited}", "--seed", "1"]
    command += ["--clock", "10s+0.1s", "--games", str(options.games)]
    command += ["--workers", str(options.workers)]
    command += ["--journal", options.journal] if options.journal else []
    summary = run_json(*command)[-1]
    columns = ["wins", "draws", "losses", "forfeits", "score", "elo", "elo_low", "elo_high"]
    cells = [summary[name] for name in columns]
    print_table(columns, [[round(cell, 3) if isinstance(cell, float) else cell for cell in cells]])


def main() -> None:
    """Runs the benchmark that the arguments name."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    commands.add_parser("perft").set_defaults(run=perft)
    suite = commands.add_parser("tactics")
    suite.add_argument("--player", default="alphabeta:time=1s")
    suite.add_argument("--skip", type=int, default=0, help="leave out the first positions")
    suite.add_argument("--count", type=int, help="stop after this many positions")
    suite.set_defaults(run=tactics)
    games = commands.add_parser("match")
    games.add_argument("--elo", type=int, default=2500)
    games.add_argument("--games", type=int, default=100)
    games.add_argument("--workers", type=int, default=1, help="games to play at once")
    games.add_argument("--journal", help="a file from which an interrupted match resumes")
    games.set_defaults(run=match)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
