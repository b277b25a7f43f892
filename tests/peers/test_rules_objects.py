"""The object system, generic functions and batch files against CLIPS 6.4."""

import json
import os
import random
import subprocess
from pathlib import Path

import clips
import pytest
from counterplay import Error
from counterplay.rules import Engine, InstanceName

from test_rules import PROGRAMS, Capture

SCRIPTS = sorted((Path(__file__).parent / "rules").glob("*.bat"))


class Quiet(Capture):
    """Takes errors too, and drops them."""

    def query(self, name):
        return name in ("stdout", "stderr", "stdwrn")

    def write(self, name, message):
        self.text += message if name == "stdout" else ""


def theirs(script):
    environment, capture = clips.Environment(), Quiet()
    environment.add_router(capture)
    environment.batch_star(str(script))
    return capture.text


def ours(script):
    command = [os.environ["COUNTERPLAY"], "rules", script, "--allow-files", "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_scripts_print_the_same(script, monkeypatch):
    monkeypatch.chdir(script.parent)
    expected = theirs(script)
    assert expected.endswith("end\n")
    assert ours(script)["output"].splitlines() == expected.splitlines()


CLASSES = """
(defclass A (is-a USER) (slot x (default 0)) (slot y (default 1)) (multislot m))
(defclass B (is-a A) (slot z (default 2)))
(defclass C (is-a USER) (slot x (default 1)) (slot y (default 0)) (multislot m (default 1 2)))
"""


def object_program(seed):
    """Rules of one salience over objects and facts, and changes to the objects between runs."""
    source = random.Random(seed)

    def pick(*choices):
        return source.choice(choices)

    def number():
        return source.randrange(3)

    def pattern(*variables):
        slots = [
            f"({slot} {pick('?', number(), f'~{number()}', *variables)})"
            for slot in source.sample("xy", source.randrange(3))
        ]
        slots.append(pick("", "", "", "(m $?)", f"(m $? {number()} $?)"))
        kind = pick("", "(is-a A)", "(is-a B)", "(is-a A|C)", "(is-a ~B)")
        return f"(object {kind} {' '.join(slots)})"

    def rule(at):
        first = f"?o <- {pattern()}"
        rest = pick("", "", pattern(), f"(not {pattern()})", f"(n ?n) {pattern('?n')}")
        return f"(defrule r{at} {first} {rest} => (println r{at} (instance-name ?o)))"

    def change():
        name, kind = pick(("a", "A"), ("b", "B"), ("c", "C"), ("d", "B"))
        writes = pick(
            f"(send [{name}] put-{pick('x', 'y')} {number()})",
            f"(modify-instance {name} (y {number()}) (m {number()} {number()}))",
            f"(send [{name}] delete)",
        )
        made = f"(make-instance {name} of {kind} (x {number()}))"
        step = f"(if (instance-existp {name}) then {writes} else {made})"
        return pick(step, step, step, made, f"(assert (n {number()}))", "(run)")

    lines = [rule(at) for at in range(6)] + ["(reset)"] + [change() for _ in range(25)]
    return CLASSES + "\n".join(lines) + "\n(run)\n"


def test_random_object_rules_fire_in_the_same_order(tmp_path):
    script, lines = tmp_path / "random.bat", 0
    for seed in range(PROGRAMS // 2):
        script.write_text(object_program(seed))
        found = ours(script)["output"]
        assert found == theirs(script), f"seed {seed}"
        lines += found.count("\n")
    assert lines > 5 * PROGRAMS


def test_python_sees_instances_and_passes_their_names():
    engine = Engine(strategy="lex")
    engine.add_function("same", lambda value: value)
    engine.load("""
        (defclass DOG (is-a USER) (slot age) (slot friend))
        (definstances dogs (rex of DOG (age 3) (friend [tom])))
        (defrule birthday (older ?dog) => (send (same ?dog) put-age 4))
    """)
    engine.reset()
    engine.assert_fact("older", InstanceName("rex"))
    assert engine.run() == 1
    [rex] = engine.instances()
    assert (rex.name, rex.class_name, rex["age"], rex["friend"]) == ("rex", "DOG", 4, "tom")
    assert isinstance(rex["friend"], InstanceName)
    with pytest.raises(Error, match="lex, mea"):
        Engine(strategy="newest")
