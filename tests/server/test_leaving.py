"""Matches that do not start, players who leave, and offers that come to nothing."""

import json
import os
import subprocess

import pytest
from served import Match, run, until
from websockets.exceptions import ConnectionClosed

PIG = "pig:players=3,target=20"
MINUTE = {"initial_ms": 60_000, "increment_ms": 1000}


def lobby(server):
    return [line["id"] for line in server.get("/api/matches")["matches"]]


def play_pig(match, tokens, is_done):
    """Plays for the seats that have tokens."""

    def step():
        state = match.state()
        if not is_done(state) and (token := tokens.get(state["to_move"])):
            match.move(token, state["ply"], match.state(token)["legal"][-1])
        return is_done(state) and state

    return until(step, 120)


def test_clocks_start_once_both_have_moved(server):
    match, *tokens = server.start_match("connect4", clock=MINUTE)
    for state in (match.state(), match.play(tokens, "4")):
        assert (state["clocks_ms"], state.get("running")) == ([60_000] * 2, None)
        assert 0 < state["grace_ms"] <= 60_000
    state = match.play(tokens, "4")
    assert (state["running"], state["clocks_ms"][1], state.get("grace_ms")) == ([0], 60_000, None)
    until(lambda: match.state()["clocks_ms"][0] < 60_000)
    assert match.refusal("abort", tokens[0]) == "forbidden"


@pytest.mark.parametrize("clock", [MINUTE, None])
def test_a_game_that_never_starts_is_called_off_with_nobody_asking(server, clock):
    match, *tokens = server.start_match("connect4", clock=clock, grace_ms=200)
    until(lambda: match.id not in lobby(server))
    result = match.state()["result"]
    assert (result["reason"], result["loser"]) == ("called_off", None)
    match.do("rematch", tokens[0])
    assert match.do("rematch", tokens[1])["rematch"]


def test_either_may_call_off_until_both_have_moved(server):
    match, *tokens = server.start_match("connect4")
    match.play(tokens, "4")
    assert [match.do("abort", token)["result"]["reason"] for token in tokens] == ["called_off"] * 2


def test_a_guest_leaves_and_hears_nothing_of_the_next_ones_hand(server):
    match = server.open("hearts", ["open", "open", "open", "random"])
    _, guest = match.join("Host"), match.join("Guest")
    match.do("chat", guest, text="not the next one's words")
    stale = match.socket(guest)
    stale.next("state")
    for _ in range(2):
        state = match.do("resign", guest)
        assert (state["phase"], state["seats"][1]["name"], state["you"]) == ("waiting", None, [])
    match.join("Next"), match.join("Last")
    assert (match.state()["phase"], match.state()["chat"]) == ("playing", [])
    with pytest.raises(ConnectionClosed):
        stale.next("state", "move")
    assert match.do("resign", guest)["phase"] == "playing"


def test_a_bot_takes_over_for_one_who_resigns_and_the_rest_finish(server):
    match, leaver, *stayers = server.start_match(PIG, ["open"] * 3)
    for _ in range(2):
        state = match.do("resign", leaver)
        assert (state["phase"], state["seats"][0]["left"]) == ("playing", "resignation")
        assert state["legal"] == []
    assert match.refusal("moves", leaver, ply=state["ply"], move="roll") == "not_your_turn"
    server.kill()
    server.start()
    end = play_pig(match, dict(enumerate(stayers, 1)), lambda state: state["result"])
    assert end["result"]["reason"] == "rules" and 0 in end["movers"]
    match.do("rematch", stayers[0])
    again = Match(server, match.do("rematch", stayers[1])["rematch"])
    assert [seat["bot"] for seat in again.state()["seats"]] == [False, True, False]
    again.do("resign", stayers[0])
    assert again.do("resign", stayers[1])["result"]["reason"] == "resignation"


def test_a_bot_takes_over_for_each_who_times_out_but_the_last(server):
    terms = {"clock": {"initial_ms": 100}, "grace_ms": 0}
    match, *_ = server.start_match("pig:players=3", ["open"] * 3, **terms)
    state = until(lambda: (state := match.state())["result"] and state)
    assert [seat.get("left") for seat in state["seats"]] == ["time", "time", None]
    assert (state["result"]["reason"], state["result"]["loser"]) == ("time", 2)


def test_a_bot_steps_in_for_one_who_stays_away_until_they_return(server):
    match, away, *others = server.start_match("pig:players=3", ["open"] * 3, away_ms=0)
    waiting, gone = match.socket(others[0]), match.socket(away)
    gone.next("state")
    gone.connection.close()
    until(lambda: waiting.next("state")["seats"][0].get("left") == "absence")
    until(lambda: match.state()["to_move"] == 1)
    back = match.socket(away)
    until(lambda: "left" not in back.next("state")["seats"][0])
    play_pig(match, dict(enumerate(others, 1)), lambda state: state["to_move"] == 0)
    assert match.state(away)["legal"]


def test_the_lobby_lists_only_hosts_who_are_there(serve, postgres):
    here, there = serve(database=postgres), serve(database=postgres)
    match = here.open("kalah")
    token = match.join("Host")
    for _ in range(2):
        host = match.socket(token)
        host.next("state")
        until(lambda: match.id in lobby(there))
        host.connection.close()
        until(lambda: match.id not in lobby(there))


def test_offers_are_withdrawn_and_declines_are_told(server):
    match, first, second = server.start_match("connect4")
    match.do("draw", first, ply=0, agree=True)
    assert match.do("draw", first, ply=0, agree=False)["declined"] == {"seat": 0, "withdrawn": True}
    match.do("draw", second, ply=0, agree=True)
    assert match.move(first, 0, "4")["declined"] == {"seat": 0, "withdrawn": False}
    assert "declined" not in match.do("resign", second)
    for token, declined in [(first, [0, True]), (second, [1, False])]:
        assert match.do("rematch", first)["rematch_offers"] == [0]
        for _ in range(2):
            state = match.do("rematch", token, agree=False)
            assert (state["rematch_offers"], [*state["declined"].values()]) == ([], declined)
    assert match.do("rematch", second)["rematch"] is None


def test_join_names_the_players_shows_earlier_chat_and_plays_a_rematch(server):
    match = server.open("sticks", ["open", "level:1"])
    token = match.join("North")
    match.do("chat", token, text="said before")
    script = "say and after\nresign\nrematch\nresign\n"
    shown = run("join", f"{server.url}/m/{match.id}", "--token", token, input=script).stdout
    assert "Players: North (" in shown and "level:1 (" in shown
    assert [shown.count(text) for text in ("said before", "and after", "resigned")] == [1, 1, 2]
    assert Match(server, match.state()["rematch"]).state()["result"]["loser"] == 1


def test_a_bot_that_joins_asks_for_rematches_until_one_is_declined(server):
    match = server.open("sticks")
    token = match.join("North")
    command = [os.environ["COUNTERPLAY"], "join", f"{server.url}/m/{match.id}", "--json"]
    with subprocess.Popen([*command, "--player", "random", "--rematch"], stdout=-1) as bot:
        try:
            for agree in (True, False):
                until(lambda match=match: match.state()["presence"]["seats"])
                match.do("resign", token)
                until(lambda match=match: match.state()["rematch_offers"])
                match = Match(server, match.do("rematch", token, agree=agree)["rematch"])
            events = [
                json.loads(line)["event"] for line in bot.communicate(timeout=60)[0].splitlines()
            ]
        finally:
            bot.kill()
    assert (events.count("end"), events[-1], bot.returncode) == (2, "declined", 0)
