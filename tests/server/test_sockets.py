"""WebSockets: broadcast, presence, clocks, slow readers, and the `join` command."""

import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
from served import until
from websockets.exceptions import ConnectionClosed

ROOT = Path(__file__).parents[2]


def test_all_hear_each_move_once_however_it_is_sent(server):
    match, *tokens = server.start_match("tictactoe")
    first, second, spectator = (match.socket(token) for token in [*tokens, None])
    start = spectator.next("state")
    for sender, ply, move, answer in [
        (second, 1, "b2", "error"),  # Early.
        (first, 0, "a1", "ok"),
        (first, 0, "a1", "ok"),  # Repeated.
        (second, 1, "b2", "ok"),
        (first, 0, "c3", "error"),  # Late.
        (first, 0, "a1", "ok"),
        (first, 2, "c1", "ok"),
    ]:
        sender.send("move", id=7, ply=ply, move=move)
        reply = sender.next("ok", "error")
        assert (reply["type"], reply["id"]) == (answer, 7)
    before = start
    for ply, move in enumerate(["a1", "b2", "c1"], 1):
        heard = spectator.next("move")
        assert (heard["ply"], heard["move"], heard["seq"]) == (ply, move, before["seq"] + 1)
        assert (heard["before"], heard["legal"]) == (before["hash"], [])
        before = heard
    spectator.send("sync")
    assert spectator.next("state")["hash"] == before["hash"] == match.state()["hash"]
    spectator.send("move", ply=3, move="b1")
    assert spectator.next("error")["code"] == "bad_token"


def test_nobody_hears_a_seed_or_another_seats_token(server):
    match, *tokens = server.start_match("pig:target=15", private=True)
    listeners = [match.socket(tokens[0], board=True), match.socket(board=True)]
    state = match.state()
    while state["phase"] != "over":
        state = match.move(tokens[state["to_move"]], state["ply"], "roll")
        if state["phase"] != "over" and "hold" in state["legal"]:
            state = match.move(tokens[state["to_move"]], state["ply"], "hold")
    listeners.append(match.socket(tokens[0]))
    heard = [state, server.get(f"{match.path}/record")]
    for listener in listeners:
        listener.send("ping")
        listener.next("ok")
        heard += listener.heard
    text = json.dumps(heard)
    assert None in state["movers"]
    assert not any(secret in text for secret in [*tokens, match.invitation, "seed", "rng"])


def test_others_see_the_mover_leave_and_its_time_run_out(server):
    match = server.open("connect4", clock={"initial_ms": 1000}, grace_ms=0)
    leaver = match.socket(match.join("Leaver"))
    leaver.next("state")
    stayer = match.socket(match.join("Stayer"))
    assert stayer.next("state")["presence"]["seats"] == [0, 1]
    leaver.connection.close()
    until(lambda: stayer.next("presence")["seats"] == [1])
    result = until(lambda: match.state()["result"])
    assert (result["reason"], result["winner"]) == ("time", 1)


def test_the_other_time_out_rule_moves_for_the_absent(server):
    clock = {"initial_ms": 100, "on_timeout": "random_move"}
    match, *_ = server.start_match("connect4", clock=clock)
    until(lambda: match.state()["ply"] >= 2)
    assert match.state()["phase"] == "playing"


def test_a_bot_plays_on_through_a_reload_and_stalls_no_other_match(serve):
    server = serve("--threads", "1")
    slow, token = server.start_match("go:size=19", ["mcts:time=3s", "open"])
    slow.socket(token).connection.close()
    quick, *tokens = server.start_match("connect4")
    for ply in range(6):
        quick.move(tokens[ply % 2], ply, "1")
    assert slow.state()["ply"] == 0
    until(lambda: slow.state()["ply"] == 1)
    assert slow.socket(token).next("state")["legal"]


def test_a_reader_that_reads_nothing_is_dropped_and_the_match_goes_on(server):
    match = server.open("go:size=19")
    token, _ = (match.join("Both", seat=seat, key="k" * 16) for seat in (0, 1))
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", int(server.port)))
    sleeper = match.socket(token, board=True, sock=narrow, max_queue=1, ping_interval=None)
    sleeper.next("state")
    for undos in range(1000):
        match.move(token, 0, "D4")
        match.do("undo", token, undos=undos)
        if server.metric("slow_readers_total"):
            break
    assert server.metric("slow_readers_total") >= 1
    assert match.move(token, 0, "D4")["ply"] == 1
    with pytest.raises(ConnectionClosed):
        sleeper.next()


def test_a_message_past_the_limit_closes_its_socket_only(server):
    match, token, _ = server.start_match("pig")
    talker = match.socket(token)
    talker.send("chat", text="x" * 20_000)
    with pytest.raises(ConnectionClosed):
        talker.next()
    assert match.state()["chat"] == []


def test_a_stop_closes_the_sockets_with_a_reason(server):
    listener = server.open("pig").socket()
    listener.next("state")
    server.process.terminate()
    with pytest.raises(ConnectionClosed) as closed:
        listener.next()
    assert (closed.value.rcvd.code, server.process.wait(30)) == (1012, 0)


def join(match, *flags):
    command = [os.environ["COUNTERPLAY"], "join", f"{match.server.url}/m/{match.id}", *flags]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_bots_that_join_finish_their_game_though_the_server_dies(server):
    match = server.open("othello")
    bots = [join(match, "--player", "mcts:time=30ms", "--patience", "20s") for _ in range(2)]
    until(lambda: match.state()["ply"] > 3)
    server.kill()
    server.start()
    for bot in bots:
        bot.communicate(timeout=60)
    assert [bot.returncode for bot in bots] == [0, 0]
    assert match.state()["result"]["reason"] == "rules"


def test_a_person_joins_from_a_terminal(server):
    match = server.open("sticks", ["open", "level:5"])
    person = join(match, "--name", "North")
    shown, _ = person.communicate("9\nsay hello\n2\nresign\n", timeout=60)
    state = match.state()
    assert "legal moves" in shown
    assert (state["moves"][0], state["chat"][0]["text"]) == ("2", "hello")
    assert state["result"]["winner"] == 1


@pytest.mark.parametrize("manual", ["docs", "tests/release/manual"])
def test_the_client_in_the_manual_plays_a_whole_game(server, tmp_path, manual):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / manual / "protocol.md").read_text(), re.S)
    match = server.open("pig:target=10", ["open", "level:1"])
    (tmp_path / "client.py").write_text(code)
    address = f"ws{server.url[4:]}{match.path}/socket"
    subprocess.run(["python", tmp_path / "client.py", address], check=True, timeout=60)
    assert match.state()["result"]["reason"] == "rules"
