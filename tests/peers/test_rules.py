"""The rule engine against CLIPS 6.4, on seeded random programs and on its functions."""

import json
import os
import random
import subprocess

import clips
import pytest

PROGRAMS = int(os.environ.get("PEER_GAMES", "100"))

STRATEGIES = ["depth", "breadth", "simplicity", "complexity", "lex", "mea"]

DECLARATIONS = """
(deftemplate item (slot kind) (slot size (default 0)) (multislot tags))
(defglobal ?*seen* = 0)
(deffunction wrap (?n) (mod (+ ?n 1) 4))
"""


class Capture(clips.Router):
    def __init__(self):
        super().__init__("capture", 50)
        self.text = ""

    def query(self, name):
        return name == "stdout"

    def write(self, name, message):
        self.text += message


def theirs(program, strategy="depth"):
    environment, capture = clips.Environment(), Capture()
    environment.add_router(capture)
    environment.eval(f"(set-strategy {strategy})")
    environment.load(str(program))
    environment.reset()
    fired = environment.run()
    facts = [" ".join(str(fact).split()) for fact in environment.facts()]
    return {"fired": fired, "output": capture.text, "facts": facts}


def ours(program, strategy="depth"):
    command = [os.environ["COUNTERPLAY"], "rules", program, "--strategy", strategy, "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {key: report[key] for key in ("fired", "output", "facts")}


class Writer:
    """Writes rules whose order of firing the manual defines.

    It leaves the order open among activations that one change makes. So each rule has its own
    salience, and of a rule's activations, each comes from a trigger fact of its own: the other
    conditions only say whether it holds. Rules that join freely come last, and only count.
    """

    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self):
        return self.random.randrange(4)

    def field(self, computed="=(wrap ?n)"):
        n, m = self.number(), self.number()
        return self.pick("?", "?n", "?n", "~?n", f"{n}", f"{n}|{m}", f"~{n}&~?n", computed)

    def pattern(self):
        return self.pick(
            f"(pair {self.field()} {self.field()})",
            f"(list $? {self.field()} $?)",
            f"(list {self.field()} $?rest&:(> (length$ ?rest) 1))",
            f"(item (kind {self.pick('a', 'b', '~a')}) (size {self.field()}))",
            f"(item (tags {self.field()} $?))",
            # CLIPS crashes, or matches at random, if a slot's last field is computed after `$?`.
            f"(item (tags $? {self.field(computed='~?n')}))",
        )

    def guard(self):
        one, other = self.pattern(), self.pattern()
        return self.pick(
            f"(not {one})",
            f"(exists {one})",
            f"(exists {one} {other})",
            f"(exists (or {one} {other}))",
            f"(not (and {one} {other}))",
            f"(forall (pair ?n ?x) (list $? ?x $?) (test (<> ?x {self.number()})))",
            f"(test ({self.pick('>', '<=', '<>')} ?n {self.number()}))",
        )

    def fact(self, value):
        values = " ".join(str(value()) for _ in range(self.random.randrange(4)))
        item = f"(item (kind {self.pick('a', 'b')}) (size {value()}) (tags {values}))"
        return self.pick(f"(pair {value()} {value()})", f"(list {values})", item)

    def action(self):
        fact = self.fact(lambda: self.pick("?n", "(wrap ?n)", self.number()))
        return self.pick(
            f"(assert {fact})",
            f"(assert {fact})",
            "(bind ?*seen* (+ ?*seen* ?n))",
            "(do-for-fact ((?i item)) (= ?i:size ?n) (retract ?i))",
            "(do-for-fact ((?i item)) (= ?i:size ?n) (modify ?i (size (wrap ?n))))",
        )

    def program(self):
        facts = " ".join(self.fact(self.number) for _ in range(10))
        rules = []
        for at in range(5):
            guards = " ".join(self.guard() for _ in range(self.random.randrange(3)))
            actions = " ".join(self.action() for _ in range(2))
            rules.append(
                f"(defrule step{at} (declare (salience {10 + at})) ?t <- (turn ?id ?n) {guards}"
                f" => (println step{at} ?id ?n ?*seen*) (retract ?t) {actions})"
            )
            rules.append(
                f"(defrule count{at} (declare (salience {-10 - at})) (pair ?n ?) {self.guard()}"
                f" (or {self.pattern()} {self.pattern()}) => (print {at}))"
            )
        rules.append(
            "(defrule deal ?d <- (deal ?id&:(< ?id 30)) => (retract ?d)"
            " (do-for-all-facts ((?t turn)) TRUE (retract ?t))"
            " (assert (turn ?id (mod (* ?id 7) 4)) (deal (+ ?id 1))))"
        )
        # The order of facts decides the order of these activations, by the strategy.
        rules.append("(defrule show (declare (salience -50)) (list $?all) => (println ?all))")
        return DECLARATIONS + f"(deffacts start {facts} (deal 0))\n" + "\n".join(rules)


def test_random_programs_fire_print_and_end_alike(tmp_path):
    program, counts = tmp_path / "random.clp", []
    for seed in range(PROGRAMS):
        program.write_text(Writer(seed).program())
        strategy = STRATEGIES[seed % len(STRATEGIES)]
        found = ours(program, strategy)
        assert found == theirs(program, strategy), f"seed {seed}"
        counts.append(found["fired"])
    assert sum(counts) > 50 * PROGRAMS


@pytest.mark.parametrize("strategy", STRATEGIES[2:])
def test_strategies_order_rules_of_one_salience_alike(tmp_path, strategy):
    """Each rule begins with a fact of its own, so the order of matching decides nothing."""
    program = tmp_path / "ties.clp"
    for seed in range(PROGRAMS // 10):
        pick = random.Random(seed)
        extras = [
            "(n ?)",
            "(n 1)",
            "(n ~1&~2)",
            "(n 0|1)",
            "(n ?k)",
            "(n =(wrap ?k))",
            "(n ?j&:(> ?j -1))",
            "(not (n 7))",
            "(exists (n ?))",
            "(not (and (n 7) (n 8)))",
            "(item (kind a))",
            "(item (kind ?) (tags $? 1 $?))",
            "(test (and (< ?k 9) (numberp (+ ?k 1))))",
        ]
        rules = [
            f"(defrule r{at} (own{at} ?k) {' '.join(pick.sample(extras, pick.randrange(4)))}"
            f" => (print {at}))"
            for at in range(8)
        ]
        shared = ["(n 0)", "(n 1)", "(item (kind a) (tags 1))"]
        own = [f"(own{at} {pick.randrange(2)})" for at in pick.sample(range(8), 8)]
        facts = " ".join(shared + own)
        program.write_text(f"{DECLARATIONS} (deffacts start {facts}) {' '.join(rules)}")
        assert ours(program, strategy) == theirs(program, strategy), f"seed {seed}"


@pytest.mark.parametrize(
    "calls",
    [
        "(/ 7 2) (/ 4 2) (div -7 2) (mod -7 3) (mod 7.5 2) (** 2 10) (round 2.5) (round -2.5)",
        "(max 1 2.0) (min 1 1.0) (abs -3) (integer 3.9) (float 3) (sqrt 2) (exp 1) (* 1e10 1e10)",
        '(eq 1 1.0) (= 1 1.0) (neq a b a) (<> 1 2 1) (and 1 nil) (not 0) (type "a") (oddp -3)',
        '(str-cat a 1 2.0 "x") (sub-string 2 9 "hello") (str-index "l" "hello") (upcase aB)',
        '(str-compare "a" "b") (str-length "héllo") (string-to-field "3.5 x") (sym-cat a 1)',
        '(explode$ "a \\"b c\\" 1") (implode$ (create$ a "b")) (member$ (create$ b c) ?abc)',
        "(nth$ 9 ?abc) (subseq$ ?abc 2 9) (insert$ ?abc 2 x y) (replace$ ?abc 1 2 z) (rest$ ?abc)",
        "(delete$ ?abc 1 1) (subsetp (create$ c a) ?abc) (sort > 3 1 2) (delete-member$ ?abc b)",
        '(format nil "%5.2f|%-4d|%04d|%s|%e|%g" 3.14159 7 7 x 1500.0 0.5)',
        "(union$ ?abc (create$ d a)) (intersection$ ?abc (create$ c a)) (difference$ ?abc ?abc)",
        '(format nil "%+d|% d|%+06.1f" 1 2 3) (sech 1) (acot 2) (str-byte-length "é") (upcase [a])',
        "(str-cat [a]) (symbolp [a]) (instancep [a]) (eq [a] a) (instance-name-to-symbol [a])",
        "(switch 2 (case 1 then a) (default b)) (if FALSE then 1) (foreach ?x ?abc (print ?x))",
    ],
)
def test_functions_give_the_same_values(tmp_path, calls):
    program = tmp_path / "calls.clp"
    program.write_text(f"(defrule r => (bind ?abc (create$ a b c)) (println {calls}))")
    assert ours(program) == theirs(program)
