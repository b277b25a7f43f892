"""Othello and checkers: exact endgames, playouts, and matches against OpenSpiel's MCTS."""

import argparse
import sys
import time
from collections import Counter

import pyspiel

from harness import counterplay, data, print_table, run_json

PROBLEMS = [("1 to 19", "fforum-1-19.obf", 19), ("40 to 44", "fforum-40-59.obf", 5)]
MOVE_SECONDS = 0.1
PLAYOUT_SECONDS = 3


def solve() -> None:
    """Times the whole process, from its start to its exit."""
    rows = []
    for title, file, count in PROBLEMS:
        lines = data(f"othello/{file}").read_text().splitlines()[:count]
        started = time.perf_counter()
        answers = run_json("solve", "othello", "--batch", "-", stdin="\n".join(lines))
        seconds = time.perf_counter() - started
        for line, answer in zip(lines, answers, strict=True):
            if answer["score"] != int(line.split(";")[1].split(":")[1]):
                sys.exit(f"the margin {answer['score']} is wrong for {line}")
        nodes = sum(answer["nodes"] for answer in answers)
        rows.append([title, "all right", f"{seconds:.2f}", f"{nodes / 1e6:.2f}M"])
    print_table(["problems", "margins", "seconds", "nodes"], rows)


def peer_bot(game: pyspiel.Game, seconds: float, seed: int) -> pyspiel.MCTSBot:
    """OpenSpiel's C++ bot: UCT with one random playout a leaf, and proven wins."""
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(
        game, playouts, 2.0, 10**9, 1000, True, seed, False, max_wall_clock_time=seconds
    )


def playouts(name: str) -> None:
    game = pyspiel.load_game(name)
    bot, started = peer_bot(game, PLAYOUT_SECONDS, 1), time.perf_counter()
    theirs = bot.mcts_search(game.new_initial_state()).explore_count
    theirs /= time.perf_counter() - started
    player = f"mcts:playouts=random,time={PLAYOUT_SECONDS}s"
    (answer,) = run_json("analyze", name, "--player", player)
    ours = answer["nodes"] / answer["seconds"]
    row = [f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}"]
    print_table(["our playouts a second", "OpenSpiel's", "ratio"], [row])


def checkers_square(text: str) -> int:
    """OpenSpiel seats the first player at row 1, so its board is ours turned round."""
    return 4 * (int(text[1]) - 1) + (ord("h") - ord(text[0])) // 2 + 1


def turns(name: str, state: pyspiel.State) -> dict[tuple[int, ...], str]:
    """Our name for each turn, by OpenSpiel's actions. It takes a checkers jump at a time."""
    found: dict[tuple[int, ...], str] = {}
    for action in state.legal_actions():
        text, after = state.action_to_string(action), state.child(action)
        if name == "othello":
            found[action,] = text
            continue
        start, sign = checkers_square(text), "x" if abs(int(text[1]) - int(text[3])) == 2 else "-"
        goes_on = after.current_player() == state.current_player()
        rests = turns(name, after) if goes_on else {(): str(checkers_square(text[2:]))}
        found |= {(action, *actions): f"{start}{sign}{rest}" for actions, rest in rests.items()}
    return found


def play(name: str, number: int) -> float:
    """Our payoff. Either program's draw rules end the game, and neither thinks on a forced move."""
    game, our_seat = pyspiel.load_game(name), number % 2
    state, bot = game.new_initial_state(), peer_bot(game, MOVE_SECONDS, number)
    history: list[str] = []
    while not state.is_terminal():
        position = [name, "--moves", " ".join(history)]
        if run_json("moves", *position)[0]["to_move"] is None:
            return 0.0
        options = turns(name, state)
        chosen: tuple[int, ...] = ()
        if state.current_player() == our_seat and len(options) > 1:
            (answer,) = run_json(
                "analyze", *position, "--player", f"alphabeta:time={MOVE_SECONDS}s"
            )
            (chosen,) = (actions for actions, move in options.items() if move == answer["best"])
            for action in chosen:
                state.apply_action(action)
        while chosen not in options:
            legal = state.legal_actions()
            chosen += (bot.step(state) if len(legal) > 1 else legal[0],)
            state.apply_action(chosen[-1])
        history.append(options[chosen])
    return float(state.returns()[our_seat])


def match(name: str, first: int, games: int) -> None:
    tally = Counter(play(name, number) for number in range(first, first + games))
    score = (tally[1.0] + tally[0.0] / 2) / games
    row = [tally[1.0], tally[0.0], tally[-1.0], f"{score:.1%}"]
    print_table(["wins", "draws", "losses", "score"], [row])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["solve", "playouts", "match"])
    parser.add_argument("game", nargs="?", default="othello", choices=["othello", "checkers"])
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument(
        "--first", type=int, default=0, help="the number, and seed, of a match's first game"
    )
    arguments = parser.parse_args()
    counterplay()
    match arguments.part:
        case "solve" if arguments.game == "othello":
            solve()
        case "solve":
            parser.error("only Othello has problems to solve")
        case "playouts":
            playouts(arguments.game)
        case "match":
            match(arguments.game, arguments.first, arguments.games)


if __name__ == "__main__":
    main()
