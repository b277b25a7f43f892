"""`life serve` resumes its towns, and `life towns` lists and deletes them."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from served import DIRECT, until
from test_world import open_world

PROGRAM = [os.path.abspath(os.environ["COUNTERPLAY"]), "life"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def life(*arguments):
    return subprocess.run(
        [*PROGRAM, *arguments], capture_output=True, text=True, check=False, timeout=60
    )


def towns(*flags):
    done = life("towns", "--json", *flags)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@contextmanager
def serving(*flags):
    """Gives a function that reads the town's state, with its `id` and whether it was `resumed`."""
    command = [*PROGRAM, "serve", "--json", "--port", "0", "--log", "warn", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            told = json.loads(process.stdout.readline())
            address = told["url"].replace("/w/", "/api/worlds/")
            yield lambda: told | json.load(DIRECT.open(address, timeout=30))
        finally:
            process.terminate()
    assert process.returncode == 0


def served(*flags):
    with serving("--speed", "0", *flags) as state:
        return state()


def test_a_restart_goes_on_with_the_same_town():
    with serving("--speed", "100") as state:
        before = until(lambda: state()["tick"] > 30 and state())
    [listed] = towns()
    after = served()
    assert (before["resumed"], after["resumed"]) == (False, True)
    assert before["id"] == after["id"] == listed["id"]
    assert before["tick"] <= listed["tick"] <= after["tick"] and after["speed"] == 0
    with serving() as state:
        assert (state()["hash"], state()["speed"]) == (after["hash"], 0)


def test_each_world_file_has_its_town_and_an_edit_is_not_ignored(tmp_path):
    text = life("export", "world").stdout
    for name in ("a.toml", "b.toml"):
        Path(name).write_text(text)
    # Each differs from an earlier one in a single way.
    starts = ["a.toml --seed 1", "b.toml --seed 1", "a.toml", "", "--population 12"]
    ids = [served(*start.split())["id"] for start in [*starts, "--population 12 --wait-for Ada"]]
    assert len(set(ids)) == len(ids)
    assert served("--population", "12", "--wait-for", "ada")["id"] == ids[-1]
    Path("link.toml").symlink_to("a.toml")
    Path("a.toml").write_text(text, newline="\r\n")
    assert served(str(tmp_path / "link.toml"), "--seed", "1")["id"] == ids[0]
    Path("a.toml").write_text(text.replace("Ada", "Ida"))
    assert "Ida" in json.dumps(served("a.toml")["layout"])
    assert served("--town", ids[2])["id"] == ids[2]


def test_a_town_that_is_over_is_followed_by_a_new_one():
    with serving("--speed", "1000000", "--days", "1") as state:
        until(lambda: state()["phase"] == "over")
    assert served("--days", "1")["tick"] == 0
    assert [(town["tick"], town["over"]) for town in towns()] == [(0, False), (1440, True)]


def test_new_towns_are_not_limited_and_can_be_deleted():
    ids = [served("--new", "--max-worlds", "2")["id"] for _ in range(4)]
    assert [town["id"] for town in towns()] == ids[::-1]
    with serving() as state:
        assert state()["id"] == towns()[0]["id"] == ids[3]
        assert "stop that first" in life("towns", "--delete", ids[0]).stderr
        link = state()["url"]
    assert "there is no town `nowhere`" in life("towns", "--delete", ids[0], "nowhere").stderr
    assert towns("--delete", link, ids[1]) == [{"deleted": ids[3]}, {"deleted": ids[1]}]
    assert [town["id"] for town in towns()] == [ids[2], ids[0]]
    assert served()["id"] == ids[2]
    assert life("serve", "--port", "0", "--town", ids[3]).returncode == 2
    assert not list(Path().glob("*-wal"))


def test_a_town_that_runs_on_postgres_stays_deleted(serve, postgres):
    server = serve(database=postgres)
    world = open_world(server, speed=100)
    until(lambda: world.state()["tick"] > 0)
    towns("--db", postgres, "--delete", world.id)
    assert server.ask(world.path)[0] == 404
    assert world.id not in [town["id"] for town in towns("--db", postgres)]


def test_listing_makes_no_database_and_changes_no_foreign_one():
    assert life("towns").returncode == 2 and not os.listdir()
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE notes (text)")
    before = Path("other.db").read_bytes()
    assert life("towns", "--db", "other.db").returncode == 2
    assert Path("other.db").read_bytes() == before


def test_a_town_of_the_first_format_is_listed_and_resumed():
    folder = Path(__file__).parents[1] / "formats" / "1"
    shutil.copy(folder / "server.db", "counterplay.db")
    then = json.loads((folder / "server.json").read_text())
    assert [(town["id"], town["tick"]) for town in towns()] == [(then["world"], then["tick"])]
    now = served("--town", then["world"])
    assert (now["tick"], now["hash"]) == (then["tick"], then["hash"])


def test_an_old_town_reopens_from_its_checkpoint_and_is_saved_whole():
    folder = Path(__file__).parents[1] / "formats" / "3"
    then = json.loads((folder / "town.json").read_text())
    shutil.copy(folder / "town.db", "counterplay.db")
    with serving("--town", then["world"]) as state:
        address = state()["url"].replace("/w/", "/api/worlds/")
        assert json.load(DIRECT.open(f"{address}?actor=0"))["diary"] == then["diary"]
        Path("town.life").write_bytes(DIRECT.open(f"{address}/save").read())
    assert then["hash"] in life("replay", "town.life").stdout
    portrait = json.loads(
        life("explain", "--resume", "town.life", "--actor", "Ada", "--json").stdout
    )
    assert (portrait["action"], portrait["diary"]) == (then["action"], then["diary"])

    # Without its first entries, only the checkpoint can lead to the same state.
    shutil.copy(folder / "town.db", "cut.db")
    with closing(sqlite3.connect("cut.db")) as database, database:
        database.execute("UPDATE entries SET body = 'cut' WHERE number BETWEEN 1 AND 200")
    now = served("--town", then["world"], "--db", "cut.db")
    assert (now["hash"], now["holders"][0]["name"]) == (then["hash"], "North")
    assert towns("--db", "cut.db")[0]["tick"] == then["tick"]


def test_a_running_town_leaves_a_checkpoint(serve, postgres):
    server = serve(database=postgres)
    world = open_world(server, speed=1_000_000, population=1, controller="utility")
    socket = world.socket(join={"name": "North", "seat": 0})
    for _ in range(260):
        socket.send("pace", speed=0)
        socket.next("ok")
    count = f"SELECT COUNT(*) FROM counterplay_entries WHERE room = '{world.id}' AND number < 0"
    until(lambda: subprocess.check_output(["psql", "-XAtc", count, postgres]).strip() == b"1")
    before = world.state()
    server.kill()
    server.start()
    assert [world.state()[key] for key in ("seq", "hash")] == [before["seq"], before["hash"]]


def test_a_choice_made_while_paused_is_saved_and_served(server):
    world = open_world(server, speed=0, seed=0)
    socket = world.socket(join={"name": "North", "seat": 0})
    socket.send("choose", decision={"action": "fish"})
    socket.next("ok")
    Path("paused.life").write_text(server.get(f"{world.path}/save"))
    assert (
        "Ada    fishing"
        in life("run", "--resume", "paused.life", "--days", "0.01", "--log", "Ada").stdout
    )
    assert served()["id"] != served("--resume", "paused.life")["id"]
    assert served("--resume", "paused.life")["resumed"]
