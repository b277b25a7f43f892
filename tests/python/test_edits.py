"""What was stored for a game in Python, after its file is edited."""

import json
import runpy
import shlex
from pathlib import Path

import counterplay as cp
import pytest
from test_paths import RACE, answer, folder, refusal, run  # noqa: F401


def edit(old="[1, 2, 3]", new="[1, 2]"):
    Path("race.py").write_text(RACE.replace(old, new))


def race():
    return runpy.run_path("race.py")["Race"]()


def test_games_prints_the_rules_of_a_game_that_is_named():
    assert "Count up in turn." in run("games race.py").stdout
    assert "Count up in turn." in answer("games race.py")["rules"]


def test_a_saved_game_is_resumed_by_the_command_that_it_prints_also_after_an_edit():
    said = run("play race.py:goal=20 human human", "1\n3\nquit\n").stdout
    _, *words = shlex.split(said.split("To go on later: ")[1])
    assert words[:2] == ["play", "race.py"]
    stored = Path(words[-1]).read_text()
    edit("Count up", "Add up")
    assert not run(" ".join(words), "quit\n").stderr
    edit()
    ran = run(" ".join(words), "2\nquit\n")
    assert ran.returncode == 0 and "refuse it from move 2" in ran.stderr
    assert Path(words[-1]).read_text() == stored
    shown = answer(f"replay race.py {words[-1]}")
    assert (shown["moves"], shown["replayed"]) == (["1", "3"], 1)


def test_weights_go_with_their_rules_in_every_form_until_they_are_adopted():
    answer("train race.py --games 5 --output race.weights")
    answer("build race.py")
    player = "alphabeta:depth=2,weights=race.weights"
    assert (
        answer(f"analyze race.wasm --player {player}")["best"]
        == cp.Match(race()).analyze(player).best
    )
    edit()
    assert "have changed" in refusal(f"analyze race.py --player {player}")
    with pytest.raises(cp.Error, match="have changed"):
        cp.Match(race()).analyze(player)
    cp.Match(race()).adopt("race.weights")
    answer(f"analyze race.py --player {player}")
    assert "have changed" in refusal(f"analyze race.wasm --player {player}")
    answer("adopt race.wasm race.weights")
    answer(f"analyze race.wasm --player {player}")


def test_weights_go_with_their_parameters_whether_a_spec_or_an_instance_has_them():
    shorter = cp.Match(runpy.run_path("race.py")["Race"](goal=20))
    answer("train race.py:goal=20 --games 5 --output command.weights")
    shorter.analyze("trained:weights=command.weights", nodes=10)
    shorter.train("python.weights", games=5)
    answer("analyze race.py:goal=20 --player trained:weights=python.weights --nodes 10")
    answer("build race.py:goal=20")
    answer("analyze race.wasm --player trained:weights=command.weights --nodes 10")
    assert "goal=20" in refusal("adopt race.py python.weights")
    answer("train race.py --games 5 --output usual.weights")
    with pytest.raises(cp.Error, match="goal=20"):
        shorter.adopt("usual.weights")


def test_a_journal_is_refused_after_an_edit():
    contest = "match race.py random random --games 2 --journal race.journal"
    answer(contest)
    assert answer(contest)["resumed"] == 2
    edit()
    assert "rules" in refusal(contest)


def test_a_record_from_python_has_the_commands_hash():
    cp.Match(race()).save("game.jsonl")
    assert json.loads(Path("game.jsonl").read_text())["rules_hash"]
    assert "rules_changed" not in answer("replay race.py game.jsonl")


def test_check_takes_limits():
    found = cp.Match(race()).check(nodes=20)
    assert found and (found.stop, found.positions) == ("nodes", 20)
