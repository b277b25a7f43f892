"""A served life simulation, with clients in processes of their own."""

import json
import os
import subprocess
import threading

import pytest
from served import Match, until

FLAT_OUT = 1_000_000


def life(*arguments):
    command = [os.environ["COUNTERPLAY"], "life", *map(str, arguments), "--json"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return json.loads(lines[-1])


def open_world(server, **terms):
    world = Match(server, server.get("/api/worlds", {"seed": 5, **terms})["id"])
    world.path = f"/api/worlds/{world.id}"
    return world


@pytest.fixture
def start():
    """Starts `life` commands, and gathers what each prints in its `heard`."""
    processes = []

    def launch(*arguments):
        command = [os.environ["COUNTERPLAY"], "life", *map(str, arguments), "--json"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process.heard = []
        lines = map(json.loads, process.stdout)
        threading.Thread(target=lambda: process.heard.extend(lines), daemon=True).start()
        processes.append(process)
        until(lambda: process.heard)
        return process

    yield launch
    for process in processes:
        process.kill()
        process.wait()


def ending(client):
    return until(lambda: client.heard[-1].get("event") == "end" and client.heard[-1], 120)


@pytest.mark.parametrize("controller", ["utility", "rules", "planner"])
def test_the_network_changes_no_history(server, start, controller):
    terms = {"controller": controller, "speed": FLAT_OUT, "days": 1, "wait_for": ["Ada", "Cleo"]}
    link = server.url + open_world(server, **terms).path
    clients = [
        start("join", link, "--actor", name, "--controller", controller) for name in ("Ada", "Cleo")
    ]
    alone = life("run", "--seed", 5, "--days", 1, "--controller", controller)
    assert [ending(client)["hash"] for client in clients] == [alone["hash"]] * 2


def test_rules_a_planner_and_a_person_share_two_days_and_one_is_killed(server, start, tmp_path):
    terms = {"controller": "utility", "wait_for": ["Ada", "Bruno", "Cleo"], "patience_ms": 4000}
    world = open_world(server, speed=FLAT_OUT, days=2, **terms)
    link = server.url + world.path
    planner = start("join", link, "--actor", "Ada", "--controller", "planner")
    rules = start("join", link, "--actor", "Bruno", "--controller", "rules")
    person = start("join", link, "--actor", "Cleo")
    # The town cannot end before the kill, since it waits for more of these.
    person.stdin.write(b"fly\nshower\n" + b"auto\n" * 12)
    person.stdin.flush()

    until(lambda: world.state()["tick"] > 120)
    planner.kill()
    person.stdin.write(b"auto\n" * 300)
    person.stdin.flush()
    until(lambda: not world.state()["holders"][0]["present"])
    planner = start("join", link, "--token", planner.heard[0]["token"], "--controller", "planner")

    ends = [ending(client) for client in (planner, rules, person)]
    (tmp_path / "town.life").write_text(server.get(f"{world.path}/save"))
    replayed = life("run", "--resume", tmp_path / "town.life", "--days", 0)
    assert life("replay", tmp_path / "town.life", "--log", "Ada")["hash"] == replayed["hash"]
    assert {(end["ticks"], end["hash"]) for end in ends} == {(2 * 1440, replayed["hash"])}
    assert replayed["neglect"] < 0.02
    for client, words in [(planner, "plan for"), (rules, "rule `"), (person, "scores")]:
        assert any(words in line.get("detail", "") for line in client.heard)
    assert any("by hand" in line.get("reason", "") for line in person.heard)
    assert any("`fly`" in line.get("error", "") for line in person.heard)


@pytest.mark.parametrize("controller", ["utility", "rules", "planner"])
def test_nonsense_and_silence_cost_only_that_actor_a_turn(server, controller):
    terms = {"controller": controller, "wait_for": ["Ada"], "patience_ms": 100}
    world = open_world(server, speed=0, days=1, **terms)
    socket = world.socket()
    socket.send("choose", decision={"action": "wait"})
    assert socket.next("error")["code"] == "bad_token"
    socket.connection.close()

    socket = world.socket(join={"name": "North", "seat": 0})
    socket.send("resume")
    socket.connection.send("}{")
    socket.send("choose", decision={"action": "paint"})
    socket.send("choose", actor=1, decision={"action": "wait"})
    socket.send("choose", turn=9, decision={"action": "wait"})
    socket.send("pace", speed=-1)
    codes = [socket.next("error")["code"] for _ in range(5)]
    assert codes == ["bad_request", "illegal_move", "forbidden", "stale", "bad_request"]
    socket.send("pace", speed=FLAT_OUT)
    socket.connection.close()

    until(lambda: world.state()["phase"] == "over", 60)
    alone = life(
        "run", "--seed", 5, "--days", 1, "--controller", controller, "--choose", "Ada=wait"
    )
    assert world.state()["hash"] == alone["hash"]


def test_a_world_and_its_client_outlive_a_crash_of_the_server(server, start):
    world = open_world(server, speed=1000, days=1, controller="utility", wait_for=["Ada"])
    client = start("join", server.url + world.path, "--controller", "utility")
    until(lambda: world.state()["tick"] > 100)
    server.kill()
    server.start()
    assert (
        ending(client)["hash"]
        == life("run", "--seed", 5, "--days", 1, "--controller", "utility")["hash"]
    )


def test_a_person_at_the_terminal_is_hurried_only_by_others(server, start):
    world = open_world(server, speed=FLAT_OUT, wait_for=["Ada"], patience_ms=3_000)
    person = start("join", server.url + world.path, "--actor", "Ada")
    until(lambda: (state := world.state())["asked"] == [0] and state["left_ms"] is None)
    start("join", server.url + world.path, "--actor", "Bruno", "--controller", "utility")
    until(lambda: any(line.get("event") == "timed_out" for line in person.heard))
    assert any(line.get("event") == "countdown" for line in person.heard)
    person.stdin.write(b"wait\n")
    person.stdin.flush()
    until(lambda: any("by hand" in line.get("reason", "") for line in person.heard))


def test_the_town_goes_on_without_a_person_who_has_left(server):
    world = open_world(server, speed=0, patience_ms=1)
    person, watcher = world.socket(join={"name": "North", "seat": 0}), world.socket()
    person.send("resume", person=True)
    person.send("pace", speed=10)
    until(lambda: world.state()["asked"] == [0])
    watcher.send("ping")
    watcher.next("ok")
    assert world.socket(join={"name": "South", "seat": 0}).next("error")["code"] == "seat_taken"
    assert world.state()["tick"] == 0
    person.connection.close()
    until(lambda: watcher.send("ping") or world.state()["tick"] > 0)
    assert world.socket(join={"name": "South", "seat": 0}).next("seated")["seat"] == 0
