"""Python and JavaScript against the command, and a Python game against easyAI.

Install the package (`pip install .`) and run `scripts/build-npm` first.
"""

import gzip
import json
import subprocess
import time
from collections.abc import Callable
from typing import Any

import counterplay as cp
import easyAI

from harness import ROOT, print_table, run_json

RUNS = 5
MEMORY = 64 << 20
SEARCHES = [
    ("connect4", "solver", 3_000_000),
    ("chess", "alphabeta", 1_000_000),
    ("othello", "alphabeta", 2_000_000),
    ("go", "mcts", 15_000),
]
IN_NODE = """
import { Match } from "counterplay";
const [game, engine, nodes] = JSON.parse(process.argv[1]);
const match = await Match.start(game);
const search = () => match.analyze(engine, { nodes }).seconds;
search();
console.log(search());
"""

# Connect Four as two bitboards with seven bits a column: the first seat's, then the second's.
State = tuple[int, int]
WORTH = [(sum(0x3F << 7 * column for column in range(edge, 7 - edge))) for edge in range(4)]
OPENINGS = ["", "3", "33", "32", "3324", "0615"]
DEPTH = 8


def mover(state: State) -> int:
    return (state[0] | state[1]).bit_count() % 2


def has_four(discs: int) -> bool:
    return any((pairs := discs & discs >> step) & pairs >> 2 * step for step in (1, 6, 7, 8))


class ConnectFour(cp.Game[State, int]):
    def start(self) -> State:
        return 0, 0

    def status(self, state: State) -> cp.Status:
        seat = mover(state)
        if has_four(state[1 - seat]):
            return cp.Status.won(1 - seat)
        return cp.Status.DRAWN if state[0] | state[1] == WORTH[0] else cp.Status.turn(seat)

    def moves(self, state: State) -> list[int]:
        return [column for column in range(7) if not (state[0] | state[1]) >> 7 * column + 5 & 1]

    def play(self, state: State, move: int) -> State:
        disc = (state[0] | state[1]) + (1 << 7 * move) & 0x3F << 7 * move
        return (state[0], state[1] | disc) if mover(state) else (state[0] | disc, state[1])

    def estimate(self, state: State, seat: int) -> float:
        return sum(
            (state[seat] & band).bit_count() - (state[1 - seat] & band).bit_count()
            for band in WORTH
        )


class ForEasyAI(easyAI.TwoPlayerGame):  # type: ignore[misc]
    """The same rules, in easyAI's fastest form: with `unmake_move`, and one look at each state."""

    rules = ConnectFour()

    def __init__(self, state: State) -> None:
        self.states, self.current_player = [state], mover(state) + 1

    def possible_moves(self) -> list[int]:
        return self.rules.moves(self.states[-1])

    def make_move(self, move: int) -> None:
        self.states.append(self.rules.play(self.states[-1], move))

    def unmake_move(self, move: int) -> None:
        self.states.pop()

    def is_over(self) -> bool:
        state = self.states[-1]
        return has_four(state[2 - self.current_player]) or state[0] | state[1] == WORTH[0]

    def scoring(self) -> float:
        state, seat = self.states[-1], self.current_player - 1
        return -10_000 if has_four(state[1 - seat]) else self.rules.estimate(state, seat)

    def ttentry(self) -> State:
        return self.states[-1]


def timed(work: Callable[..., Any], *arguments: object) -> tuple[float, Any]:
    began = time.process_time()
    value = work(*arguments)
    return time.process_time() - began, value


def our_value(opening: str) -> object:
    report = cp.Match(ConnectFour(), moves=list(opening)).analyze(
        "alphabeta", depth=DEPTH, memory=4 << 20
    )
    return report.outcome if report.proven else report.score


def their_value(opening: str) -> object:
    search = easyAI.Negamax(DEPTH, tt=easyAI.TranspositionTable())
    search(ForEasyAI(cp.Match(ConnectFour(), moves=list(opening)).state))
    value = search.alpha
    return ("win" if value > 0 else "loss") if abs(value) >= 10_000 else value


def against_easyai() -> None:
    compiling, _ = timed(cp.Match, ConnectFour())
    ours, theirs = (
        [timed(value, opening) for opening in OPENINGS] for value in (our_value, their_value)
    )
    same = [value for _, value in ours] == [value for _, value in theirs]
    we, they = (sum(seconds for seconds, _ in runs) for runs in (ours, theirs))
    rows = [
        [name, f"{seconds:.2f} s", f"{they:.2f} s", f"{they / seconds:.1f}", same]
        for name, seconds in [("the searches", we), ("with compiling", we + compiling)]
    ]
    print_table([f"depth {DEPTH}", "Counterplay", "easyAI", "times as fast", "same values"], rows)


def seconds_of(game: str, engine: str, nodes: int) -> list[float]:
    limits = ["--nodes", str(nodes), "--memory", f"{MEMORY >> 20}MiB"]
    node = ["node", "--input-type=module", "-e", IN_NODE, json.dumps([game, engine, nodes])]
    return [
        run_json("analyze", game, "--player", engine, *limits)[0]["seconds"],
        cp.Match(game).analyze(engine, nodes=nodes, memory=MEMORY).seconds,
        float(subprocess.run(node, cwd=ROOT, capture_output=True, check=True).stdout),
    ]


def main() -> None:
    rows = []
    for search in SEARCHES:
        runs = [seconds_of(*search) for _ in range(RUNS)]
        command, python, wasm = map(min, zip(*runs, strict=True))
        rows.append(
            [
                " ".join(search[:2]),
                f"{command:.2f} s",
                f"{command / python:.2f}",
                f"{command / wasm:.2f}",
            ]
        )
    print_table(["search", "the command", "Python's speed", "WebAssembly's speed"], rows)
    module = (ROOT / "bindings/wasm/npm/built/engine_bg.wasm").read_bytes()
    print(f"WebAssembly: {len(module):,} bytes, {len(gzip.compress(module)):,} with gzip")
    against_easyai()


if __name__ == "__main__":
    main()
