"""Files that the product once wrote, in `tests/formats/VERSION`. Never write them anew: every later
release must open them as they are."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def folder(tmp_path, request):
    version = getattr(request, "param", "1")
    return shutil.copytree(Path(__file__).parents[1] / "formats" / version, tmp_path / "copy")


def run(folder, arguments):
    command = [os.environ["COUNTERPLAY"], *arguments.split(), "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_records_and_a_journal(folder):
    *games, summary = run(
        folder, "match kalah:pits=3 random level:1 --games 2 --journal arena.journal"
    )
    records = run(folder, "replay kalah records.jsonl")
    assert summary["resumed"] == 2
    assert [game["moves"] for game in games] == [record["moves"] for record in records]


@pytest.mark.parametrize("folder", ["2"], indirect=True)
def test_a_journal_with_varied_openings(folder):
    _, *stored = map(json.loads, (folder / "arena.journal").read_text().splitlines())
    *games, summary = run(
        folder, "match tictactoe random random --games 200 --journal arena.journal"
    )
    assert summary["resumed"] == len(stored) == 20
    assert [game["moves"] for game in games[:20]] == [game["moves"] for game in stored]


def test_the_journal_of_a_playtest(folder):
    stored = (folder / "playtest.journal").read_text()
    [report] = run(folder, "playtest pig:target=8 --games 2 --journal playtest.journal --output r")
    assert report["resumed"] == report["games"] == len(stored.splitlines()) - 1
    assert (folder / "playtest.journal").read_text() == stored


def test_weights_a_book_a_memory_and_a_player_file(folder):
    [opening], [later] = (
        run(folder, f"analyze tictactoe --player player.toml {moves}")
        for moves in ("", "--moves a1,b2,c3,a2")
    )
    assert (opening["reason"], later["best"]) == ("it is in the book", "c2")


def test_a_life_save_with_its_world_file(folder):
    assert run(folder, "life replay town.life")[-1]["ticks"] == 2880
    [portrait] = run(folder, "life explain --resume town.life --actor Ada")
    assert portrait["reason"] and any(line.get("reason") for line in portrait["diary"])


@pytest.mark.parametrize("folder", ["2"], indirect=True)
def test_a_life_save_with_a_snapshot_a_talk_and_a_pending_choice(folder):
    *diary, replayed = run(folder, "life replay town.life")
    [resumed] = run(folder, "life run --resume town.life --days 0")
    assert (resumed["ticks"], resumed["hash"]) == (replayed["ticks"], replayed["hash"])
    assert diary[0]["text"] == "chatting with Emil"
    [portrait] = run(folder, "life explain --resume town.life --actor Ada")
    assert (portrait["action"], portrait["pending"]) == ("fish@jetty", True)
    assert portrait["diary"][0]["reason"] == "This was chosen by hand."


@pytest.mark.parametrize("folder", ["1", "2"], indirect=True)
def test_a_database_with_a_match_and_a_world(folder, serve):
    server, then = (
        serve(database=folder / "server.db"),
        json.loads((folder / "server.json").read_text()),
    )
    match = server.get(f"/api/matches/{then['match']}", token=then["token"])
    assert (match["moves"], match["you"], match["chat"][0]["text"]) == (then["moves"], [0], "hello")
    world = server.get(f"/api/worlds/{then['world']}")
    assert (world["tick"], world["hash"]) == (then["tick"], then["hash"])


@pytest.mark.parametrize("folder", ["2"], indirect=True)
def test_a_game_of_go_keeps_the_marking_that_its_players_agreed_on(folder, serve):
    name = json.loads((folder / "server.json").read_text())["go"]
    match = serve(database=folder / "server.db").get(f"/api/matches/{name}")
    # The judge took White's stone at A5 for dead, which made Black the winner.
    assert (match["ply"], match["count"]["dead"], match["result"]["winner"]) == (38, [], 1)


def test_a_game_of_go_with_a_dead_stone_keeps_the_result_that_counted_it(folder, serve):
    then = json.loads((folder / "go.json").read_text())
    server = serve(database=folder / "go.db")
    match = server.get(f"/api/matches/{then['match']}")
    assert (match["moves"], match["result"]) == (then["moves"], then["result"])
    assert "RE[W+17.5]" in server.get(f"/api/matches/{then['match']}/record?format=sgf")
    for name in ("go.jsonl", "go.sgf"):
        [record] = run(folder, f"replay go {name}")
        assert (record["moves"], record["returns"]) == (then["moves"], [-1, 1])

    # Played today, the same game is Black's.
    [*_, today] = run(folder, f"play go random random --moves {','.join(then['moves'])}")
    assert today["returns"] == [1, -1]


@pytest.mark.parametrize(
    ("game", "engine", "score", "line"),
    [
        ("kalah", "alphabeta", -16, ["6", "2", "6"]),
        ("checkers", "alphabeta", -109, ["11-16", "23-19", "16x23"]),
        ("pig", "expectimax", 0.0645647830226355, ["roll"]),
    ],
)
def test_weights_learned_from_a_view_give_the_values_that_they_gave(
    folder, game, engine, score, line
):
    found = run(folder, f"analyze {game} --player {engine}:depth=3,weights={game}.weights")[-1]
    assert (found["score"], found["line"]) == (pytest.approx(score), line)


def test_weights_from_before_the_game_gained_features(folder):
    position = "--position 64,32,8,2,16,8,4,0,4,2,0,0,2,0,512,0"
    found = run(folder, f"analyze 2048 {position} --player expectimax:depth=1,weights=2048.weights")
    assert (found[-1]["score"], found[-1]["best"]) == (pytest.approx(4288.5977), "right")


@pytest.mark.parametrize("folder", ["4"], indirect=True)
def test_a_network_on_a_tuned_estimate(folder):
    player = "alphabeta:depth=1,weights=chess.weights"
    found = run(folder, f"analyze chess --moves e4,d5,exd5 --player {player}")[-1]
    assert (found["score"], found["best"]) == (11, "d8d5")


@pytest.mark.parametrize("folder", ["3"], indirect=True)
@pytest.mark.parametrize(
    ("game", "file", "score"), [("kalah:pits=3", "kalah", 17), ("race.wasm", "race", 16)]
)
def test_a_network_gives_the_value_that_it_gave(folder, game, file, score):
    found = run(folder, f"analyze {game} --player alphabeta:depth=1,weights={file}.weights")[-1]
    assert (found["score"], found["best"]) == (score, "1")


@pytest.mark.parametrize(
    "file", sorted((Path(__file__).parents[2] / "crates/counterplay/weights/library").iterdir())
)
def test_the_weights_of_the_library_still_fit_and_beat_its_estimates(file):
    ours, theirs = "trained:nodes=200", "alphabeta:nodes=200,weights=none"
    options = "--games 20 --random-plies 4 --seed 1 --workers 1"
    assert run(".", f"match {file.stem} {ours} {theirs} {options}")[-1]["score"] > 0.6


@pytest.mark.parametrize("folder", ["2"], indirect=True)
def test_a_sealed_move_that_came_before_its_turn(folder, serve):
    then = json.loads((folder / "sealed.json").read_text())
    server, play = serve(database=folder / "sealed.db"), {"ply": 0, "move": "rock"}
    end = server.get(f"/api/matches/{then['match']}/moves", play, then["token"])
    assert (end["moves"], end["result"]["winner"]) == (["rock", "paper"], 1)


@pytest.mark.parametrize("folder", ["3"], indirect=True)
def test_matches_under_an_edition_of_a_game_file(folder, serve):
    then = json.loads((folder / "editions.json").read_text())
    server = serve(folder / "race.wasm", database=folder / "editions.db")
    going, earlier = (server.get(f"/api/matches/{then[name]}") for name in ("going", "earlier"))
    assert (going["moves"], going["rules_changed"], going["due"]) == (["2"], None, [1])
    assert (earlier["moves"], earlier["rules_changed"]) == (["1"], {"unplayed": ["3", "3"]})
    assert earlier["result"]["winner"] == 0


@pytest.mark.parametrize("folder", ["4"], indirect=True)
def test_a_players_matches_and_rating_and_a_seat_that_a_bot_took_over(folder, serve):
    then = json.loads((folder / "players.json").read_text())
    server = serve(database=folder / "players.db")
    own = server.get("/api/player", token=then["key"])
    assert [line["id"] for line in own["matches"]] == [then["going"], then["rated"]]
    assert round(own["ratings"][0]["rating"]) == 1662
    rated, going = (
        server.get(f"/api/matches/{then[name]}", token=then["key"]) for name in ("rated", "going")
    )
    assert (rated["result"]["winner"], going["moves"], going["you"]) == (0, then["moves"], [0])
    assert (going["seats"][2]["name"], going["seats"][2]["left"]) == (
        "Deleted player",
        "resignation",
    )
