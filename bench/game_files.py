"""Games written in Python: their speed under search, and the wait for a first move."""

import argparse
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import counterplay as cp
import pyspiel

from harness import ROOT, counterplay, print_table, run_json
from python_games import game_in

SHARED = ROOT.parent / "shared" / "games"
ROUNDS = 3
PLAIN = "playouts=random,rave=0,priors=0"
FOUR = """\
[package]
name = "four"
edition = "2024"

[dependencies]
counterplay = {{ path = "{0}/counterplay", default-features = false, features = ["players"] }}
counterplay-cli = {{ path = "{0}/cli", default-features = false }}

[profile.release]
codegen-units = 1

[profile.release.package]
"*".opt-level = 0
counterplay-core.opt-level = 3
counterplay-search.opt-level = 3
"""


def opening(game: str) -> str:
    """Random moves up to the first seat's turn, where a search can begin."""
    match, rng = cp.Match(game_in(Path(game))), random.Random(1)
    while match.to_move == "chance":
        match.play(rng.choice(match.moves))
    return ",".join(match.history)


def search_rate(
    game: str, engine: str = "mcts", more: str = "", program: str | None = None
) -> float:
    """Playouts a second by the search's own clock: a small game is solved before its time is up,
    and in less time than the start-up varies by."""
    moves = ["--moves", it] if game.endswith(".py") and (it := opening(game)) else []
    player = f"{engine}:time=3s,{PLAIN if engine == 'mcts' else 'playouts=random'}{more}"
    (answer,) = run_json("analyze", game, "--player", player, *moves, program=program)
    return float(answer["nodes"] / answer["seconds"])


def loop_rate(game: cp.Game[Any, Any]) -> float:
    """Random games a second in plain CPython, from where the search begins."""
    start = game.start()
    rng = random.Random(1)
    while game.status(start) == cp.Status.CHANCE:
        start = game.play(start, rng.choice(list(game.moves(start))))
    over = {cp.Status.DRAWN, *map(cp.Status.won, range(game.seats))}
    began, games = time.process_time(), 0
    while time.process_time() - began < 1:
        state, games = start, games + 1
        while game.status(state) not in over:
            state = game.play(state, rng.choice(list(game.moves(state))))
    return games / (time.process_time() - began)


def peer_rate(name: str) -> float:
    """Whole random games a second in C++, with next to no tree."""
    game = pyspiel.load_game(name)
    evaluator = pyspiel.RandomRolloutEvaluator(1_000, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 1.4, 10, 1000, False, 1, False)
    began = time.process_time()
    bot.step(game.new_initial_state())
    return 10_000 / (time.process_time() - began)


def race(name: str, ours: Callable[[], float], theirs: Callable[[], float]) -> list[str]:
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    own, other = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    return [name, f"{own:,.0f}", f"{other:,.0f}", f"{own / other:.2f}"]


def against_cpython() -> None:
    rows = []
    for path in sorted(SHARED.glob("*.py")) + [ROOT / "examples/python/masquerade.py"]:
        game = game_in(path)
        engine = "ismcts" if hasattr(game, "observe") else "mcts"
        for more in ("", ",depth=1"):
            ours = partial(search_rate, str(path), engine, more)
            rows.append(race(f"{path.name}, {engine}{more}", ours, partial(loop_rate, game)))
    print_table(["game", "playouts a second", "in a CPython loop", "ratio"], rows)


def against_openspiel() -> None:
    rows = [
        race(name, partial(search_rate, f"{ROOT}/games/{name}.py"), partial(peer_rate, name))
        for name in ("hex", "breakthrough", "amazons", "oware")
    ]
    print_table(["game", "playouts a second", "OpenSpiel's random games", "ratio"], rows)


def build_four() -> str:
    """The command of a crate whose Connect Four has four methods and no hooks."""
    crate = ROOT / "target" / "four"
    (crate / "src").mkdir(parents=True, exist_ok=True)
    shutil.copy(SHARED / "four.rs", crate / "src" / "main.rs")
    shutil.copy(ROOT / "Cargo.lock", crate)
    (crate / "Cargo.toml").write_text(FOUR.format(ROOT / "crates") + "\n[workspace]\n")
    subprocess.run(
        ["cargo", "build", "--release", "--quiet", "--target-dir", "."], cwd=crate, check=True
    )
    return f"{crate}/release/four"


def against_rust() -> None:
    ours = partial(search_rate, f"{ROOT}/examples/python/four.py")
    row = race("Connect Four", ours, partial(search_rate, "four", program=build_four()))
    print_table(["game", "playouts a second", "in Rust", "ratio"], [row])


def first_move() -> None:
    """From saving an edit to the computer's first move."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for source in [
            *sorted(SHARED.glob("*.py")),
            ROOT / "games/draughts.py",
            ROOT / "games/gin_rummy.py",
        ]:
            path, text, times = Path(folder) / source.name, source.read_text(), []
            moves = ["--moves", it] if (it := opening(str(source))) else []
            for edit in range(ROUNDS):
                path.write_text(f"{text}\nEDITION = {time.time() + edit}\n")
                began = time.monotonic()
                run_json("analyze", str(path), "--player", "level:1", *moves)
                times.append(time.monotonic() - began)
            rows.append([path.name, text.count("\n"), f"{statistics.median(times):.2f} s"])
    print_table(["file", "lines", "to the first move"], rows)


def main() -> None:
    parts = {
        it.__name__: it for it in (against_cpython, against_openspiel, against_rust, first_move)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=list(parts))
    counterplay()
    parts[parser.parse_args().part]()


if __name__ == "__main__":
    main()
