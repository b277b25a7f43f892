"""Chess against python-chess and Stockfish: the rules, PGN, and UCI both ways."""

import io
import json
import os
import random
import shutil
import subprocess
import time

import chess
import chess.engine
import chess.pgn
import pytest

COUNTERPLAY = os.environ["COUNTERPLAY"]
GAMES = int(os.environ.get("PEER_GAMES", "40"))
STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/1p1p1p1p/8/P1P1P1P1/p1p1p1p1/8/1P1P1P1P/R3K2R b KQkq - 3 20",
]
RETURNS = {"1-0": [1, -1], "0-1": [-1, 1], "1/2-1/2": [0, 0]}


def run(*arguments, stdin=None):
    command = [COUNTERPLAY, *map(str, arguments), "--json"]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def result(board):
    """The result once a draw can be claimed on the board as it stands, or else None."""
    if outcome := board.outcome():
        return outcome.result()
    return "1/2-1/2" if board.halfmove_clock >= 100 or board.is_repetition(3) else None


def shuffled(rng):
    """A start of Chess960 with few pieces, so that castling comes often."""
    board = chess.Board.from_chess960_pos(rng.randrange(960))
    for square in chess.SquareSet(board.knights | board.bishops | board.queens | board.pawns):
        if rng.random() < 0.8:
            board.remove_piece_at(square)
    return board if board.is_valid() else shuffled(rng)


def random_game(seed, chess960):
    """A finished game, and each of its positions with the legal moves."""
    rng, seen = random.Random(seed), []
    board = shuffled(rng) if chess960 else chess.Board(STARTS[seed % 3])
    while not result(board):
        moves = list(board.legal_moves)
        seen.append((board.fen(), sorted(move.uci() for move in moves)))
        # Every fourth game likes to take moves back, so that repetitions occur.
        if seed % 4 == 0 and len(board.move_stack) > 30 and rng.random() < 0.4:
            last = board.move_stack[-2]
            moves = [m for m in moves if m == chess.Move(last.to_square, last.from_square)] or moves
        if chess960 and rng.random() < 0.5:
            moves = list(filter(board.is_castling, moves)) or moves
        board.push(rng.choice(moves))
    return board, seen


@pytest.mark.parametrize("first", range(0, GAMES, 200))
@pytest.mark.parametrize("chess960", [False, True])
def test_moves_results_and_pgn_agree_in_random_games(first, chess960, tmp_path):
    seeds = range(first, min(first + 200, GAMES), 4 if chess960 else 1)
    games, spec = [random_game(seed, chess960) for seed in seeds], f"chess:chess960={chess960}"
    positions = [position for _, seen in games for position in seen]
    answers = run("moves", spec, "--batch", "-", stdin="\n".join(fen for fen, _ in positions))
    assert [(answer["position"], sorted(answer["moves"])) for answer in answers] == positions

    theirs, ours = tmp_path / "theirs.pgn", tmp_path / "ours.pgn"
    records = [chess.pgn.Game.from_board(board) for board, _ in games]
    for record in records:
        # With no result stated, ours has to come from the rules.
        record.headers["Result"] = "*"
    theirs.write_text("\n\n".join(map(str, records)))
    replayed = run("replay", "chess", theirs, "--output", ours)
    written = io.StringIO(ours.read_text())
    for (board, _), answer in zip(games, replayed, strict=True):
        assert (answer["position"], answer["returns"]) == (board.fen(), RETURNS[result(board)])
        copy = chess.pgn.read_game(written)
        assert not copy.errors
        assert list(copy.mainline_moves()) == board.move_stack
        assert copy.headers["Result"] == result(board)


@pytest.fixture
def engine():
    with chess.engine.SimpleEngine.popen_uci([COUNTERPLAY, "uci"], timeout=60) as started:
        yield started


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({}, chess.engine.Limit(depth=3)),
        ({"Threads": 2, "Hash": 1}, chess.engine.Limit(nodes=4000)),
        ({}, chess.engine.Limit(white_clock=0.15, black_clock=0.15)),
        ({"Level": 1}, chess.engine.Limit(time=0.005)),
    ],
)
def test_python_chess_plays_a_whole_game_against_us(engine, options, limit):
    engine.configure(options)
    board = chess.Board()
    while not board.is_game_over():
        board.push(engine.play(board, limit, info=chess.engine.INFO_ALL).move)
    assert board.is_valid()


def test_an_infinite_analysis_reports_and_stops(engine):
    board = chess.Board("k7/8/2K5/8/8/8/8/7R w - - 0 1")
    with engine.analysis(board) as analysis:
        mate = next(info for info in analysis if info["score"].is_mate())
        time.sleep(0.05)
    assert mate["score"].white() == chess.engine.Mate(2)
    assert analysis.wait().move in board.legal_moves


def test_the_search_keeps_to_the_moves_that_it_is_given_and_reports_each_depth(engine):
    board = chess.Board("k7/8/8/3q4/8/8/8/K2R4 w - - 0 1")
    moves = [chess.Move.from_uci(name) for name in ["d1d4", "d1d8", "d1c1"]]
    with engine.analysis(board, chess.engine.Limit(depth=4), root_moves=moves) as analysis:
        depths = {info["depth"] for info in analysis if "depth" in info}
    assert (analysis.wait().move, depths) == (moves[2], {1, 2, 3, 4})


def test_multipv_ranks_different_moves_at_one_depth(engine):
    board = chess.Board("k7/8/1K6/8/8/7n/8/7R w - - 0 1")
    lines = engine.analyse(board, chess.engine.Limit(depth=4), multipv=3)
    scores = [line["score"].white() for line in lines]
    assert lines[0]["pv"][0].uci() == "h1h3" and scores == sorted(scores, reverse=True)
    assert len({line["pv"][0] for line in lines}) == 3
    assert {line["depth"] for line in lines} == {4}
    few = engine.analyse(
        board, chess.engine.Limit(nodes=1), multipv=9, root_moves=lines[1]["pv"][:1]
    )
    assert [line["pv"][0] for line in few] == lines[1]["pv"][:1]


def test_python_chess_plays_chess960_and_lets_us_ponder(engine):
    engine.configure({"Move Overhead": 100})
    board = chess.Board("rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1", chess960=True)
    castling = [chess.Move.from_uci("b1a1")]
    board.push(engine.play(board, chess.engine.Limit(depth=2), root_moves=castling).move)
    assert board.king(chess.WHITE) == chess.C1
    for _ in range(4):
        answer = engine.play(board, chess.engine.Limit(depth=3), ponder=True)
        board.push(answer.move)
        board.push(answer.ponder)
    assert board.is_valid()


def test_the_clock_of_a_search_that_ponders_starts_at_the_hit():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([f"{COUNTERPLAY}-uci"], **pipes) as engine:

        def reaches(commands, awaited):
            print(commands, file=engine.stdin)
            return next(it for it in engine.stdout if it.startswith((awaited, "bestmove")))

        # A millisecond is far too little for this depth.
        assert "info" in reaches("position startpos\ngo ponder movetime 1", "info depth 7")
        assert "bestmove" in reaches("ponderhit", "bestmove")
        assert "info" in reaches("go ponder movetime 600000\nponderhit", "info depth 9")
        assert "bestmove" in reaches("stop", "bestmove")


def test_the_engine_plays_on_past_a_draw_and_after_a_null_move():
    for moves in ["g1f3 g8f6 f3g1 f6g8 " * 5, "e2e4 0000"]:
        commands = f"position startpos moves {moves}\ngo depth 2\n"
        said = subprocess.check_output([COUNTERPLAY, "uci"], input=commands, text=True)
        assert said.split("bestmove ")[1][1] in "12", said


@pytest.mark.skipif(not os.path.exists(STOCKFISH), reason="Stockfish is not installed")
@pytest.mark.parametrize("spec", ["chess", "chess:start=708"])
def test_stockfish_is_a_player_and_python_chess_reads_the_games(spec, tmp_path):
    players = [f"uci:command={STOCKFISH},depth=4,option.Hash=1", "level:1"]
    record = tmp_path / "games.pgn"
    *games, summary = run("match", spec, *players, "--games", 2, "--output", record)
    assert (summary["wins"], summary["forfeits"]) == (2, 0)
    written = io.StringIO(record.read_text())
    for game in games:
        copy = chess.pgn.read_game(written)
        assert copy.end().board().fen() == game["position"]
        assert time.strptime(copy.headers["Date"], "%Y.%m.%d")
