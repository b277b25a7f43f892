"""Players across matches: their lists, their ratings, and deleting their data."""

import pytest
from served import Match, run, until

ANN, BOB = "the key of Ann, say", "the key of Bob, say"
FIRST_WINS = ["a1", "a2", "b1", "b2", "c1"]


def profile(server, key, skip=0):
    return server.get(f"/api/player?skip={skip}", token=key)


def between(server, *keys, game="tictactoe", **terms):
    match = server.open(game, **terms)
    for key in keys:
        match.join({ANN: "Annabel", BOB: "Roberto"}[key], player=key)
    return match


def test_a_key_holds_every_seat_and_lists_every_match(server):
    won, going = between(server, ANN, BOB), between(server, BOB, ANN, private=True)
    won.play([ANN, BOB], *FIRST_WINS)
    going.play([BOB, ANN], "b2")
    first, second = profile(server, ANN)["matches"]
    assert (first["id"], first["you"], first["due"], first["result"]) == (going.id, [1], [1], None)
    assert (second["id"], second["you"], second["result"]["winner"]) == (won.id, [0], 0)
    assert first["played_ms"] >= second["played_ms"] > 0

    won.do("rematch", ANN)
    rematch = won.do("rematch", BOB)["rematch"]
    assert profile(server, ANN)["matches"][0]["id"] == rematch
    assert Match(server, rematch).state(ANN)["you"] == [1]

    for _ in range(49):
        between(server, ANN)
    pages = [profile(server, ANN, skip) for skip in (0, 50)]
    assert [(len(page["matches"]), page["more"]) for page in pages] == [(50, True), (2, False)]
    assert server.open("pig").refusal("join", name="Short", player="key") == "bad_request"


def test_a_token_is_claimed_and_a_seat_moves_to_another_player(server):
    match, token, _ = server.start_match("connect4")
    assert match.refusal("claim", ANN, player=ANN) == "bad_token"
    assert match.do("claim", token, player=ANN)["you"] == [0]
    assert [line["id"] for line in profile(server, ANN)["matches"]] == [match.id]
    match.do("claim", ANN, player=BOB)
    assert (profile(server, ANN)["matches"], match.state(token)["you"]) == ([], [0])
    assert match.move(BOB, 0, "4")["ply"] == 1


def test_a_result_is_rated_once(any_server):
    server, keys = any_server, [f"{key} {any_server.port}" for key in (ANN, BOB)]
    match = server.open("tictactoe")
    for key in keys:
        match.join("Guest", player=key)
    match.play(keys, *FIRST_WINS)
    until(lambda: profile(server, keys[0])["ratings"])
    match.do("chat", keys[0], text="well played")
    server.kill()
    server.start()
    # What Glicko-2 gives two newcomers.
    for key, after in zip(keys, [1662.3, 1337.7], strict=True):
        [rating], [line] = (profile(server, key)[part] for part in ("ratings", "matches"))
        assert (rating["game"], rating["games"]) == ("tictactoe", 1)
        assert rating["rating"] == line["rating"]["after"] == pytest.approx(after, abs=0.1)


def test_the_levels_are_anchors_and_help_spoils_a_rating(server):
    def against(level, key):
        match = server.open("connect4", ["open", f"level:{level}"])
        match.join("Guest", player=key)
        match.move(key, 0, "4")
        assert until(lambda: (state := match.state())["ply"] == 2 and state)["rated"]
        return match

    hinted, undone = against(1, ANN), against(1, ANN)
    hinted.do("analysis", ANN, quick=True)
    assert hinted.state()["rated"]
    hinted.do("explanation", ANN)
    undone.do("undo", ANN, undos=0)
    assert not any(match.do("resign", ANN)["rated"] for match in (hinted, undone))
    assert not between(server, ANN, BOB, position="X../.../...").state()["rated"]
    between(server, ANN, BOB).do("resign", ANN)

    against(1, ANN).do("resign", ANN)
    against(3, BOB).do("resign", BOB)
    [weak], [strong] = (until(lambda k=key: profile(server, k)["ratings"]) for key in (ANN, BOB))
    assert weak["games"] == strong["games"] == 1
    assert weak["rating"] < 1000 < 1300 < strong["rating"] < 1350


def test_deleting_a_player_leaves_the_others_their_matches(server, tmp_path):
    over, going = between(server, ANN, BOB), between(server, BOB, ANN)
    alone = between(server, ANN, seats=["open", "random"])
    visited = between(server, BOB, ANN, game="pig:players=3")
    for match in (over, going, visited):
        match.do("chat", ANN, text="a private remark")
        match.do("chat", BOB, text="an answer")
    visited.do("resign", ANN)
    over.play([ANN, BOB], *FIRST_WINS)
    until(lambda: profile(server, ANN)["ratings"])
    watcher = going.socket(BOB)
    watcher.next("state")

    assert server.get("/api/player/delete", {}, ANN) == {"matches": 4}
    until(lambda: watcher.next("state")["seats"][1]["name"] == "Deleted player")
    for _ in range(2):
        assert profile(server, ANN) == {"matches": [], "more": False, "ratings": []}
        assert (server.ask(alone.path)[0], server.ask(over.path, token=ANN)[0]) == (404, 401)
        assert (over.state()["moves"], going.state()["result"]["winner"]) == (FIRST_WINS, 0)
        assert [line["text"] for line in over.state()["chat"]] == ["an answer"]
        assert len(profile(server, BOB)["matches"]) == 3 and profile(server, BOB)["ratings"]
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("matches.db*"))
        assert b"Roberto" in stored and b"Annabel" not in stored and b"private rem" not in stored
        server.kill()
        server.start()


def test_the_operator_deletes_a_player_under_running_servers(serve, postgres):
    server, key = serve(database=postgres), "a key that is deleted"
    matches = [server.open("tictactoe") for _ in range(2)]
    for match in matches:
        match.join("Annabel", player=key)
        match.join("Roberto")
    watcher = matches[1].socket()
    watcher.next("state")
    link = f"{server.url}/m/{matches[0].id}"
    assert run("db", "delete-player", link, "--seat", "0", "--db", postgres).returncode == 0
    assert watcher.next("state")["seats"][0]["name"] == "Deleted player"
    assert "Annabel" not in str([server.get("/api/matches"), profile(server, key)])
    assert "no person" in run("db", "delete-player", link, "--seat", "0", "--db", postgres).stderr
    run("db", "delete-player", link, "--seat", "1", "--db", postgres)
    assert [server.ask(match.path)[0] for match in matches] == [404, 200]
