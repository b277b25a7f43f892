"""Nobody is charged for the server's delays, and it gets over them."""

import resource
import signal
import time

import pytest
from relay import Relay
from served import until
from test_world import open_world

TIMED = {"clock": {"initial_ms": 2000}, "grace_ms": 0}
LONGER_THAN_THE_CLOCK = 2.5


@pytest.fixture
def relay(postgres):
    relay = Relay(postgres)
    yield relay
    relay.close()


def becomes(server, status):
    until(lambda: server.ask("/health")[0] == status)


def assert_uncharged(match, token):
    """The mover has most of its time, and after that the clocks run again."""
    state = match.state()
    assert state["phase"] == "playing" and 1000 < state["clocks_ms"][0] <= 2000
    match.move(token, 0, "4")
    result = until(lambda: match.state()["result"])
    assert (result["reason"], result["loser"]) == ("time", 1)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_frozen_server_stops_the_clocks(serve, request, database):
    server = serve(database=request.getfixturevalue(database) if database == "postgres" else None)
    match, token, _ = server.start_match("connect4", **TIMED)
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(LONGER_THAN_THE_CLOCK)
    server.process.send_signal(signal.SIGCONT)
    assert_uncharged(match, token)


def test_short_freezes_add_up_to_nothing_and_the_log_agrees(server):
    match, token, _ = server.start_match("connect4", **TIMED)
    for _ in range(6):
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(0.4)
        server.process.send_signal(signal.SIGCONT)
        match.state()
    server.kill()
    server.start()
    assert_uncharged(match, token)


def test_a_frozen_server_does_not_use_up_a_worlds_patience(server):
    world = open_world(server, wait_for=["Ada"], patience_ms=2000, speed=1000)
    socket = world.socket(join={"name": "North", "seat": 0})
    socket.send("resume")
    tick = until(lambda: (state := world.state())["asked"] and state)["tick"]
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(LONGER_THAN_THE_CLOCK)
    server.process.send_signal(signal.SIGCONT)
    assert (world.state()["asked"], world.state()["tick"]) == ([0], tick)


@pytest.mark.parametrize("mode", ["refuse", "ignore"])
def test_clocks_stop_and_health_fails_while_postgres_is_away(serve, relay, mode):
    server = serve(database=relay.url)
    match, token, _ = server.start_match("connect4", **TIMED)
    relay.mode = mode
    relay.cut() if mode == "refuse" else relay.silence()
    assert server.ask("/health")[0] == 503
    time.sleep(LONGER_THAN_THE_CLOCK if mode == "refuse" else 0.5)
    relay.mode = "pass"
    becomes(server, 200)
    assert_uncharged(match, token)


def test_a_connection_that_falls_silent_in_a_commit_is_given_up(serve, relay):
    server = serve(database=relay.url)
    match, token, _ = server.start_match("connect4", **TIMED)
    relay.trigger = b'"moved"'
    assert server.ask(f"{match.path}/moves", {"ply": 0, "move": "4"}, token)[0] == 503
    assert_uncharged(match, token)


def test_word_of_other_servers_is_heard_again_after_all_connections_fall_silent(
    serve, relay, postgres
):
    here, there = serve(database=relay.url), serve(database=postgres)
    match, first, second = there.start_match("connect4")
    socket = match.on(here).socket(second)
    socket.next("state")
    relay.silence()
    match.move(first, 0, "4")
    assert socket.next("move")["move"] == "4"
    assert match.on(here).move(second, 1, "3")["ply"] == 2


def test_a_disk_without_room_fails_health_stops_clocks_and_loses_nothing(serve, tmp_path):
    # Python ignores SIGXFSZ, and a server that inherits that gets an error for each such write.
    server = serve(restore_signals=False)
    match, token, _ = server.start_match("connect4", **TIMED)
    size, unlimited = (tmp_path / "matches.db-wal").stat().st_size, resource.RLIM_INFINITY
    # This leaves room for a pulse, but not for a move.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 9000, unlimited))
    assert server.ask(f"{match.path}/moves", {"ply": 0, "move": "1"}, token)[0] == 503
    assert server.ask("/health")[0] == 503
    time.sleep(LONGER_THAN_THE_CLOCK)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert server.ask("/health")[0] == 200
    assert_uncharged(match, token)
    server.kill()
    server.start()
    assert match.state()["moves"] == ["4"]


def test_a_bot_is_not_charged_for_its_wait_for_a_thread(serve):
    server = serve("--threads", "1")
    server.start_match("tictactoe:width=15,height=15,line=5", ["mcts:time=2s", "open"])
    match, _ = server.start_match(
        "connect4", ["level:1", "open"], clock={"initial_ms": 500}, grace_ms=0
    )
    # Nobody asks about the match until its clock would have run out.
    until(lambda: server.metric("searches") == 0)
    state = until(lambda: (state := match.state())["ply"] and state)
    assert state["clocks_ms"][0] > 300
