"""No acknowledged move is lost, whichever server dies."""

import contextlib
import fcntl
import http.client
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import termios
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from served import until

# Nobody can win on this board before it is nearly full.
ENDLESS = "tictactoe:width=19,height=19,line=19"
SQUARES = [f"{column}{row}" for column in "abcdefghijklmnopqrs" for row in range(1, 20)]


def keep_moving(match, tokens, acknowledged, stop):
    """Sends each move once, so that a lost one is not made good by a repeat."""
    while not stop.is_set() and (ply := len(acknowledged)) < len(SQUARES):
        try:
            match.move(tokens[ply % 2], ply, SQUARES[ply])
        except (OSError, http.client.HTTPException):
            return
        acknowledged.append(SQUARES[ply])


def test_kills_under_load_lose_no_acknowledged_move(any_server):
    """The full size is KILLS=1000. Eight matches move at once, and each goes through many kills."""
    server, rng, kills = any_server, random.Random(1), int(os.environ.get("KILLS", "8"))
    logs, going = [], []
    with ThreadPoolExecutor(8) as pool:
        for _ in range(kills):
            going = [log for log in going if len(log[2]) < len(SQUARES) - 100]
            while len(going) < 8:
                match, *tokens = server.start_match(ENDLESS)
                going.append((match, tokens, []))
                logs.append(going[-1])
            stop, before = threading.Event(), [(log[2], len(log[2])) for log in going]
            load = [pool.submit(keep_moving, *log, stop) for log in going]
            until(lambda before=before: all(len(now) > then for now, then in before))
            time.sleep(rng.uniform(0, 0.05))
            server.kill()
            stop.set()
            for mover in load:
                mover.result()
            server.start()
            for match, _, acknowledged in going:
                # The move that was in flight may or may not have been stored.
                moves = match.state()["moves"]
                assert moves in (acknowledged, SQUARES[: len(acknowledged) + 1])
                acknowledged[:] = moves
    assert all(match.state()["moves"] == acknowledged for match, _, acknowledged in logs)
    print(f"{kills} kills, {sum(len(log[2]) for log in logs)} moves in {len(logs)} matches")


def test_clocks_and_bots_carry_on_after_a_kill_with_nobody_asking(any_server):
    server = any_server
    timed, *_ = server.start_match("connect4", clock={"initial_ms": 2000}, grace_ms=0)
    bots = server.open("connect4", ["mcts:time=30ms"] * 2)
    until(lambda: bots.state()["ply"] > 0)
    server.kill()
    time.sleep(2.3)
    server.start()
    # The time for which no server ran is not held against the mover.
    state = timed.state()
    assert state["phase"] == "playing" and 0 < state["clocks_ms"][0] < 2000
    until(
        lambda: {timed.id, bots.id}.isdisjoint(
            m["id"] for m in server.get("/api/matches")["matches"]
        )
    )
    assert [match.state()["result"]["reason"] for match in (timed, bots)] == ["time", "rules"]


def test_a_file_serves_one_server_and_a_foreign_file_is_left_alone(server, tmp_path):
    foreign = tmp_path / "notes.txt"
    foreign.write_text("not a database\n" * 100)
    (tmp_path / "byte.txt").write_text("\n")
    for file, cause in [
        ("matches.db", "another server is using it"),
        (foreign, "not a database"),
        ("byte.txt", "not a database"),
    ]:
        command = [os.environ["COUNTERPLAY"], "serve", "--port", "0", "--db", tmp_path / file]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=30)
        assert done.returncode == 2 and cause in done.stderr
    assert foreign.read_text() == "not a database\n" * 100
    assert (tmp_path / "byte.txt").read_text() == "\n"


@pytest.mark.parametrize("kind", ["symlink", "folder", "hard link"])
def test_another_name_for_the_file_does_not_get_round_the_lock(serve, tmp_path, kind):
    real, other = tmp_path / "real.db", tmp_path / "other"
    (tmp_path / "first.db").symlink_to(real)
    server = serve(database=tmp_path / "first.db")
    if kind == "hard link":
        other.hardlink_to(real)
    else:
        other.symlink_to(tmp_path if kind == "folder" else real)
    for name in (real, other / "real.db" if kind == "folder" else other):
        command = [os.environ["COUNTERPLAY"], "serve", "--port", "0", "--db", name]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=30)
        assert done.returncode == 2 and "another server is using it" in done.stderr
    server.kill()
    serve(database=real)


def stored_entries(database):
    """What a copy of the one file holds."""
    assert not list(database.parent.glob("*-wal"))
    with contextlib.closing(sqlite3.connect(shutil.copy(database, f"{database}.copy"))) as copy:
        return copy.execute("SELECT COUNT(*) FROM counterplay_entries").fetchone()[0]


def with_hangups(action):
    return lambda: signal.signal(signal.SIGHUP, action)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_stop_just_after_a_request_leaves_everything_in_the_one_file(serve, tmp_path, stop):
    for count in range(1, 6):
        server = serve(preexec_fn=with_hangups(signal.SIG_DFL))
        server.open("chess")
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
        assert stored_entries(tmp_path / "matches.db") == count


@pytest.mark.parametrize("command", [["serve"], ["life", "serve", "--no-browser"]])
def test_closing_the_terminal_is_a_clean_stop(tmp_path, command):
    terminal, inside = os.openpty()
    process = subprocess.Popen(
        [os.environ["COUNTERPLAY"], *command, "--port", "0", "--db", tmp_path / "matches.db"],
        **dict.fromkeys(["stdin", "stdout", "stderr"], inside),
        start_new_session=True,
        preexec_fn=lambda: (with_hangups(signal.SIG_DFL)(), fcntl.ioctl(0, termios.TIOCSCTTY, 0)),
    )
    try:
        os.close(inside)
        with open(terminal, "rb", buffering=0) as screen:
            assert b"Ctrl-C stops" in screen.readline()
        assert process.wait(30) == 0
    finally:
        process.kill()
    assert (stored_entries(tmp_path / "matches.db") > 0) == ("life" in command)


def test_a_hangup_that_was_ignored_stays_ignored(serve):
    server = serve(preexec_fn=with_hangups(signal.SIG_IGN))
    server.process.send_signal(signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(0.5)
    server.open("chess")


def test_players_on_two_servers_finish_a_game_while_one_dies(serve, postgres):
    one, two = serve(database=postgres), serve(database=postgres)
    here = one.open("tictactoe")
    there = here.on(two)
    tokens = [here.join("Here"), there.join("There")]
    sockets = [here.socket(tokens[0]), there.socket(tokens[1])]
    for listener in sockets:
        listener.next("state")
    until(lambda: there.state()["presence"]["seats"] == [0, 1])
    for ply, move in enumerate(["a1", "a2", "b1", "b2", "c1"]):
        if ply == 2:
            one.kill()
            sockets[0] = there.socket(tokens[0])
            assert sockets[0].next("state")["moves"] == ["a1", "a2"]
        sockets[ply % 2].send("move", ply=ply, move=move)
        assert [listener.next("move")["move"] for listener in sockets] == [move, move]
    assert there.state()["result"]["winner"] == 0


def test_the_survivor_takes_over_the_bots_of_a_dead_server(serve, postgres):
    one, two = serve(database=postgres), serve(database=postgres)
    match, _ = one.start_match("connect4", ["mcts:time=1s", "open"])
    one.kill()
    until(lambda: match.on(two).state()["ply"] == 1)


def test_of_two_racing_moves_exactly_one_lands(serve, postgres):
    servers = [serve(database=postgres), serve(database=postgres)]
    match, *tokens = servers[0].start_match(ENDLESS)
    together, landed = threading.Barrier(2), []

    def race(ply, lane):
        together.wait()
        body = {"ply": ply, "move": SQUARES[2 * ply + lane]}
        return servers[lane].ask(f"{match.path}/moves", body, tokens[ply % 2])[0]

    with ThreadPoolExecutor(2) as pool:
        for ply in range(100):
            statuses = list(pool.map(race, [ply, ply], [0, 1]))
            assert sorted(statuses) == [200, 409]
            landed.append(SQUARES[2 * ply + statuses.index(200)])
    assert [match.on(server).state()["moves"] for server in servers] == [landed, landed]
    assert sum(server.metric("conflicts_total") for server in servers) > 0


@pytest.mark.parametrize("host", ["127.0.0.1", ""])
def test_the_port_and_the_password_may_come_from_postgresqls_usual_places(
    serve, postgres, tmp_path, host
):
    port = postgres.split(":")[2].split("/")[0]
    passwords = tmp_path / ".pgpass"
    passwords.write_text(f"*:1:*:*:wrong\n127.0.0.1:{port}:*:guarded:o\\:pen\\\\\n")
    passwords.chmod(0o600)
    env = {"HOME": str(tmp_path), "PGHOST": "127.0.0.1", "PGPORT": port}
    assert serve(database=f"postgres://guarded@{host}/postgres", env=env).get("/health")["ok"]
