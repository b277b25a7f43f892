"""The HTTP routes, and the checks in front of them."""

import hashlib
import json
import os
import subprocess

import pytest
from served import Match, until


def test_the_core_routes_play_a_bot(server):
    assert server.url.startswith("http://127.0.0.1:")
    match = server.open("connect4", ["open", "level:3"])
    seated = match.do("join", name="North")
    after = match.move(seated["token"], 0, "4")
    assert (seated["seat"], after["ply"], after["moves"], after["to_move"]) == (0, 1, ["4"], 1)
    digest = hashlib.sha256(f"1 {after['position']}".encode()).hexdigest()
    assert after["hash"] == digest[:16]
    until(lambda: match.state()["ply"] == 2)
    assert match.move(seated["token"], 0, "4")["ply"] == match.state()["ply"] == 2


def test_each_refusal_has_its_own_reason_and_changes_nothing(server):
    match = server.open("tictactoe")
    first = match.join("X")
    assert match.refusal("moves", first, ply=0, move="a1") == "not_started"
    second = match.join("O")
    before = match.move(first, 0, "a1")
    for token, body, code in [
        (first, {"ply": 1, "move": "b2"}, "not_your_turn"),
        (second, {"ply": 1, "move": "a1"}, "illegal_move"),
        (second, {"ply": 1, "move": ""}, "illegal_move"),
        (second, {"ply": 1, "move": "pass"}, "illegal_move"),
        (second, {"ply": 1, "move": 4}, "bad_request"),
        (second, {"ply": 1}, "bad_request"),
        (second, {"ply": 2, "move": "b2"}, "stale"),
        (first, {"ply": 0, "move": "b2"}, "stale"),
        (second, {"ply": 1, "move": "b2", "hash": "0"}, "stale"),
        ("guess", {"ply": 1, "move": "b2"}, "bad_token"),
        (None, {"ply": 1, "move": "b2"}, "bad_token"),
    ]:
        assert match.refusal("moves", token, **body) == code
    assert match.refusal("join", name="Third") == "seat_taken"
    assert match.state(first) == before


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"game": "chess", "seats": ["open", "uci:command=/bin/true"]}, "cannot sit on a server"),
        ({"game": "chess", "seats": ["open", "player.toml"]}, "cannot sit on a server"),
        ({"game": "othello", "seats": ["open", "alphabeta:time=1s,weights=w"]}, "weights"),
        ({"game": "othello", "seats": ["open", "level:3,weights=w"]}, "weights"),
        ({"game": "connect4", "seats": ["open", "solver"]}, "needs a time"),
        ({"game": "connect4", "seats": ["open", "mcts:time=60s"]}, "needs a time"),
        ({"game": "connect4", "seats": ["open", "mcts:time=1s,threads=64"]}, "threads"),
        ({"game": "connect4", "seats": ["open"] * 5}, "2 seats, not 5"),
        ({"game": "go:size=1000"}, "size"),
        ({"game": "bridge"}, "connect4"),
    ],
)
def test_a_request_names_no_program_file_or_unbounded_search(server, wish, cause):
    status, reply = server.ask("/api/matches", wish)
    assert status == 400 and cause in reply["error"]


def test_the_operator_may_name_a_player_whose_spec_stays_private(serve, tmp_path):
    file = tmp_path / "sage.toml"
    file.write_text('game = "connect4"\n[book]\nlines = ["1"]\n[engine]\nplayer = "level:1"\n')
    server = serve("--player", f"Sage={file}")
    match, _ = server.start_match("connect4", ["Sage", "open"])
    assert until(lambda: match.state()["moves"]) in (["1"], ["7"])
    assert "sage.toml" not in json.dumps([match.state(), server.get("/api/games")])


def test_other_origins_and_hosts_are_refused(serve):
    server = serve("--origin", "https://games.example")
    for headers, status in [
        ({"Origin": server.url}, 200),
        ({"Origin": "https://games.example"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
    ]:
        assert server.ask("/api/matches", {"game": "pig"}, headers=headers)[0] == status


def test_sizes_and_numbers_have_limits(serve):
    server = serve("--max-matches", "2")
    match, token, _ = server.start_match("pig")
    assert server.ask("/api/matches", b" " * 20_000)[0] == 413
    assert server.ask("/api/matches", b"[" * 10_000)[0] == 400
    assert server.open("pig").refusal("join", name="n" * 41) == "bad_request"
    assert server.ask("/api/matches", {"game": "pig"})[0] == 429
    assert match.refusal("chat", token, text="x" * 501) in ("bad_request", "too_large")
    for _ in range(10):
        match.do("chat", token, text="again")
    assert match.refusal("chat", token, text="again") == "too_many"


def test_a_client_that_asks_too_often_is_told_to_wait(serve):
    server = serve("--rate", "1")
    statuses = [server.ask("/health")[0] for _ in range(40)]
    assert statuses[:10] == [200] * 10 and 429 in statuses


def test_the_lobby_lists_public_matches_and_a_private_one_takes_its_invitation(server):
    public, private = server.open("kalah"), server.open("kalah", private=True)
    assert [line["id"] for line in server.get("/api/matches")["matches"]] == [public.id]
    assert private.refusal("join", name="Stranger") == "forbidden"
    assert private.state(private.join("Friend"))["you"] == [0]


def test_a_join_with_a_key_may_be_repeated(server):
    match = server.open("kalah")
    assert match.join("North", key="k" * 20) == match.join("North", key="k" * 20)
    assert match.state()["phase"] == "waiting"


def test_tokens_and_invitations_are_stored_only_as_hashes(server, tmp_path):
    match, *tokens = server.start_match("pig", private=True)
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("matches.db*"))
    assert match.id.encode() in stored
    assert all(len(s) >= 32 and s.encode() not in stored for s in [*tokens, match.invitation])


def test_a_draw_a_rematch_and_a_resignation(server):
    match, white, black = server.start_match("chess")
    match.do("draw", white, ply=0, agree=True)
    assert match.do("draw", black, ply=0, agree=False)["draw_offers"] == []
    match.move(white, 0, "e4")
    match.do("draw", white, ply=1, agree=True)
    assert match.do("draw", black, ply=1, agree=True)["result"]["reason"] == "agreement"
    assert match.do("rematch", white)["rematch"] is None
    again = Match(server, match.do("rematch", black)["rematch"])
    assert again.state(black)["you"] == [0]
    assert again.do("resign", white)["result"]["returns"] == [1, -1]
    assert again.refusal("moves", black, ply=0, move="e4") == "over"


@pytest.mark.parametrize("game, seats", [("chess", 2), ("pig:players=3", 3)])
def test_a_called_off_match_has_no_result_and_takes_nobody(server, game, seats):
    match = server.open(game)
    token = match.join("North", key="0123456789abcdef")
    result = {"reason": "called_off", "winner": None, "loser": None, "returns": [0] * seats}
    assert [match.do("resign", token)["result"] for _ in range(2)] == [result] * 2
    assert match.refusal("join", name="South") == "over"
    assert match.socket(join={"name": "South"}).next("error")["code"] == "over"
    assert match.join("North", key="0123456789abcdef") == token
    assert match.refusal("rematch", token) == "forbidden"
    server.kill()
    server.start()
    assert match.state()["result"] == result
    assert json.loads(server.get(f"{match.path}/record")).get("returns") is None
    if game == "chess":
        assert '[Result "*"]' in server.get(f"{match.path}/record?format=pgn")


@pytest.mark.parametrize("form", ["jsonl", "pgn"])
def test_a_downloaded_record_replays(server, tmp_path, form):
    match = server.open("chess")
    name = 'A "quoted" ] name'
    tokens = [match.join(name), match.join("B")]
    for ply, move in enumerate(["f3", "e5", "g4", "Qh4#"]):
        match.move(tokens[ply % 2], ply, move)
    file = tmp_path / f"game.{form}"
    file.write_text(server.get(f"{match.path}/record?format={form}"))
    command = [os.environ["COUNTERPLAY"], "replay", "chess", file, "--json"]
    game = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (game["moves"], game["returns"]) == (match.state()["moves"], [-1, 1])
    assert game["players"] == [name, "B"]
    assert game["tags"]["Termination"] == {"jsonl": "rules", "pgn": "normal"}[form]
    assert game["tags"]["Date"].replace(".", "").isdigit()


def test_help_and_undo_are_for_games_against_the_computer(server):
    match, token = server.start_match("tictactoe", ["open", "level:1"], position="XX./OO./...")
    assert match.do("analysis", token)["best"] == "c3"
    assert "The best move is c3" in match.do("explanation", token)["summary"]
    assert match.move(token, 0, "c3")["phase"] == "over"
    for _ in range(2):
        state = match.do("undo", token, undos=0)
        assert (state["ply"], state["undos"], state["phase"]) == (0, 1, "playing")

    match, token, _ = server.start_match("tictactoe")
    match.move(token, 0, "a1")
    for route, body in [("analysis", {}), ("explanation", {}), ("undo", {"undos": 0})]:
        assert match.refusal(route, token, **body) == "forbidden"


def test_the_openapi_document_names_routes_that_exist_and_schemas_that_it_holds(server):
    document = server.get("/openapi.json")
    match, token = server.start_match("tictactoe", ["open", "random"])
    world = server.get("/api/worlds", {"speed": 0})["id"]
    for path, item in document["paths"].items():
        for method in set(item) & {"get", "post"}:
            filled = path.format(id=world if "worlds" in path else match.id, spec="pig")
            assert server.ask(filled, {} if method == "post" else None, token)[0] not in (404, 405)
    references = json.dumps(document).split('"#/components/schemas/')[1:]
    assert {text.split('"')[0] for text in references} <= set(document["components"]["schemas"])
    assert {"ClientMessage", "ServerMessage"} <= set(document["components"]["schemas"])
