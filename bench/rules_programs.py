"""Runs every CLIPS program under a folder in clipspy and in `counterplay rules`, and compares.

A program is a `.clp` file. It is loaded, reset and run; one that holds commands is run as a batch
file. It counts if CLIPS reads it without an error, and it ends and prints or fires something.
Both sides run in a copy of the program's folder, and get the same things from here:

- answers to its questions, drawn from the words of each question while CLIPS runs;
- `random` and `time` as expressions that repeat, and `depth` for the `random` strategy;
- in CLIPS alone, the new words for those that it had until 6.3, such as `member` and `nth`.

A program that names `system`, `remove`, `rename` or `chdir`, or that writes files and holds a path
that leaves its folder, is not run.
"""

import argparse
import difflib
import json
import os
import random
import re
import resource
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import clips

from harness import Json, counterplay, print_table

SECONDS = 2
MOST_ANSWERS = 150
MOST_FIRINGS = 50_000
LONGEST_OUTPUT = 1 << 20
ATTEMPTS = 4

OLD_NAMES = {
    "member": "member$",
    "length": "length$",
    "nth": "nth$",
    "str-explode": "explode$",
    "str-implode": "implode$",
    "single-slot": "slot",
}
RANDOM = re.compile(r"\(\s*random((?:\s(?:[^()]|\((?:[^()]|\([^()]*\))*\))*)?)\)")
DRAW = "(integer (* 2e9 (abs (sin (string-to-field (sub-string 4 99 (gensym)))))))"
UNSAFE = re.compile(r"\(\s*(system|remove|rename|chdir)[\s)]")
WRITES = re.compile(r"\(\s*(open|b?save[a-z-]*|dribble-on|with-open-file|constructs-to-c)\s")
READS = re.compile(r"\(\s*(open|load|batch|restore-instances)")
OUTSIDE = re.compile(r'["\s](/\w|\.\./)')
TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|;.*|\(\s*([^\s()";]*)|\)')


def commands_in(text: str) -> set[str]:
    """The functions that a text calls outside any construct."""
    commands, depth = set(), 0
    for token in TOKEN.finditer(text):
        if depth == 0 and token[1] and not token[1].startswith("def"):
            commands.add(token[1])
        depth = max(0, depth + (token[0][0] == "(") - (token[0] == ")"))
    return commands


def repeatable(text: str) -> str:
    """The program with nothing left to chance or to the clock."""

    def drawn(call: re.Match[str]) -> str:
        low, high = (f"(nth$ {at} (create$ {call[1]} 0 2147483646))" for at in (1, 2))
        return f"(+ {low} (mod {DRAW} (+ 1 (- {high} {low}))))"

    text = re.sub(r"\(\s*(set-strategy\s+)random", r"(\1depth", text)
    return RANDOM.sub(drawn, re.sub(r"\(\s*time\s*\)", "(float 0)", text))


def in_new_names(text: str) -> str:
    """The program as CLIPS 6.4 can read it, unless it uses the old names for things of its own."""
    for old, new in OLD_NAMES.items():
        if not re.search(rf"(slot|deftemplate|deffunction|defmethod)\s+{old}[\s)]", text):
            text = re.sub(rf"\({old}(?=\s)", f"({new}", text)
    return text


class Person(clips.Router):  # type: ignore[misc]
    """Reads what CLIPS prints, and answers it. It lives in a child process, and ends that."""

    def __init__(self, seed: int, report: Path) -> None:
        super().__init__("person", 50)
        self.random, self.report = random.Random(seed), report
        self.is_loading = True
        self.printed: list[str] = []
        self.answers: list[str] = []
        self.errors, self.typed, self.size, self.asked = "", b"", 0, 0

    def query(self, name: str) -> bool:
        return name in ("stdin", "stdout", "stderr", "stdwrn")

    def write(self, name: str, message: str) -> None:
        if name == "stdout":
            self.printed.append(message)
        elif name == "stderr":
            self.errors += message
        self.size += len(message)
        if self.size > LONGEST_OUTPUT:
            self.finish(skipped="does not end")

    def answer(self) -> str:
        question, self.asked = "".join(self.printed[self.asked :]), len(self.printed)
        offered = re.findall(r"\w[\w-]*", " ".join(re.findall(r"[(\[](.*?)[)\]]", question)[-1:]))
        numbers = re.findall(r"\d+", question)
        guesses = ["yes", "no", "y", "n", "si", "1", "2", "3", "0", "5", "20", "100"]
        pools = [offered] * 8 + [numbers] * 4 + [["1", "2", "3", "4"]] * 2 + [guesses]
        pools.append(re.findall(r"\w+", question[-200:]))
        return str(self.random.choice(self.random.choice([pool for pool in pools if pool])))

    def read(self, name: str) -> int:
        if not self.typed:
            if len(self.answers) == MOST_ANSWERS:
                self.finish(skipped="does not end")
            self.answers.append(self.answer())
            self.typed = f"{self.answers[-1]}\n".encode()
        byte, self.typed = self.typed[0], self.typed[1:]
        return byte

    def unread(self, name: str, char: int) -> int:
        self.typed = bytes([char]) + self.typed
        return char

    def exit(self, exitcode: int) -> None:
        self.check_loading()
        self.finish()

    def check_loading(self) -> None:
        if self.is_loading and self.errors:
            self.finish(skipped="CLIPS refuses it")

    def finish(self, **more: object) -> NoReturn:
        found = {"output": "".join(self.printed), "answers": self.answers, "errors": self.errors}
        self.report.write_text(json.dumps(found | more))
        os._exit(0)


def attend(program: Path, person: Person) -> NoReturn:
    """Runs a program in CLIPS."""
    os.chdir(program.parent)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    commands, environment = commands_in(program.read_text()), clips.Environment()
    environment.add_router(person)
    with suppress(clips.CLIPSError):
        environment.eval(f'({"batch*" if commands else "load*"} "{program.name}")')
    person.check_loading()
    person.is_loading = False
    if "run" in commands:
        person.finish()
    with suppress(clips.CLIPSError):
        environment.reset()
    fired = environment.run(MOST_FIRINGS)
    if fired == MOST_FIRINGS:
        person.finish(skipped="does not end")
    person.finish(fired=fired)


@contextmanager
def copied(program: Path, text: str) -> Iterator[Path]:
    """The program, with this text, in a copy of the files beside it."""
    with tempfile.TemporaryDirectory() as folder:
        if READS.search(text):
            shutil.copytree(program.parent, folder, dirs_exist_ok=True)
        for other in Path(folder).rglob("*.clp"):
            other.write_text(repeatable(text_of(other)))
        copy = Path(folder) / "program-under-test.clp"
        copy.write_text(text)
        yield copy


def attempt(program: Path, text: str, seed: int) -> Json:
    """One run in CLIPS, in a child process, since `exit` ends the one that it is called in."""
    with copied(program, text) as copy:
        report = copy.with_suffix(".json")
        if (child := os.fork()) == 0:
            try:
                attend(copy, Person(seed, report))
            finally:
                os._exit(1)
        os.waitpid(child, 0)
        return json.loads(report.read_text()) if report.exists() else {"skipped": "does not end"}


def theirs(program: Path, text: str) -> Json:
    """What CLIPS does: with the first answers that lead to no error, or else with any that end."""
    beside = filter(Path.is_file, program.parent.rglob("*")) if READS.search(text) else []
    reach = text + "".join(path.read_text(errors="replace") for path in beside)
    if UNSAFE.search(reach) or (WRITES.search(reach) and OUTSIDE.search(reach)):
        return {"skipped": "not safe to run"}
    best = attempt(program, text, 0)
    if best.get("skipped") == "CLIPS refuses it" and in_new_names(text) != text:
        text = in_new_names(text)
        best = attempt(program, text, 0)
    for seed in range(1, ATTEMPTS):
        if best.get("answers") and (best.get("skipped") or best["errors"]):
            other = attempt(program, text, seed)
            best = best if "skipped" in other else other
    if "skipped" not in best and not best["output"] and not best.get("fired"):
        return {"skipped": "does nothing"}
    return best


def ours(program: Path, text: str, answers: list[str]) -> Json:
    """The command's report, or its refusal."""
    with copied(program, text) as copy:
        command = [counterplay(), "rules", copy.name, "--allow-files", "--json"]
        command += ["--limit", str(20 * MOST_FIRINGS)]
        typed = "".join(f"{answer}\n" for answer in answers)
        try:
            done = subprocess.run(
                command,
                cwd=copy.parent,
                input=typed.encode(),
                capture_output=True,
                timeout=10 * SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return {"error": "it does not end"}
    return json.loads(done.stdout) if done.stdout else {"error": done.stderr.decode()}


def difference(expected: Json, found: Json) -> str:
    """The first lines at which the outputs part, and the errors of both sides."""
    old, new = (side.get("output", "").split("\n")[:5_000] for side in (expected, found))
    changes = list(difflib.unified_diff(old, new, lineterm="", n=1))[2:10]
    errors = [expected["errors"].strip()[:300], found.get("error") or ""]
    return "\n".join(f"    {line[:200]}" for line in changes + "\n".join(errors).splitlines())


def text_of(program: Path) -> str:
    """A program's text. The outputs are compared as text, so any 8-bit code page does as well."""
    data = program.read_bytes()
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        return data.decode("cp437").replace("\r\n", "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keep", type=Path, help="a file that keeps CLIPS's side between runs")
    parser.add_argument("--quiet", action="store_true", help="show no differences")
    options = parser.parse_args()
    kept = json.loads(options.keep.read_text()) if options.keep and options.keep.exists() else {}
    counts: Counter[str] = Counter()
    for program in sorted(options.folder.rglob("*.clp")):
        name, text = str(program.relative_to(options.folder)), repeatable(text_of(program))
        expected = kept[name] = kept.get(name) or theirs(program, text)
        if "skipped" in expected:
            counts[f"left out: {expected['skipped']}"] += 1
            continue
        found = ours(program, text, expected["answers"])
        if found.get("output") != expected["output"]:
            verdict = "another output"
        elif expected.get("fired", found["fired"]) != found["fired"]:
            verdict = "the same output, by another number of firings"
        else:
            verdict = "the same output"
        counts[verdict] += 1
        if verdict != "the same output" and not options.quiet:
            print(f"{name}: {verdict}\n{difference(expected, found)}")
    if options.keep:
        options.keep.write_text(json.dumps(kept))
    print_table(["result", "programs"], sorted(counts.items(), reverse=True))


if __name__ == "__main__":
    main()
