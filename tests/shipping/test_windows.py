"""The command and the C library for Windows, under Wine. `scripts/check-shipping` builds them."""

import json
import os
import shutil
import subprocess
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
BUILT = Path(os.environ.get("COUNTERPLAY_WINDOWS", ""))
COMMAND = BUILT / "counterplay.exe"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

pytestmark = pytest.mark.skipif(
    "COUNTERPLAY_WINDOWS" not in os.environ, reason="scripts/check-shipping runs these"
)


def compiled(name, *arguments):
    include = f"-I{ROOT}/bindings/c/include"
    subprocess.run(["x86_64-w64-mingw32-gcc", include, *arguments, "-o", BUILT / name], check=True)
    return BUILT / name


@pytest.fixture(scope="module", autouse=True)
def wine():
    """A Wine of our own, which offers no downloads, and stays up between commands."""
    with pytest.MonkeyPatch.context() as patch:
        (BUILT / "wine").mkdir(exist_ok=True)
        patch.setenv("WINEPREFIX", str(BUILT / "wine"))
        patch.setenv("WINEDEBUG", "-all")
        patch.setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
        patch.setenv("LC_ALL", "C.UTF-8")
        compiled("bcryptprimitives.dll", "-shared", HERE / "process_prng.c")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
        try:
            subprocess.run(["wine", "wineboot"], check=True, **quiet)
            yield
        finally:
            subprocess.run(["wineserver", "--kill"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*command, keys="", code=0):
    done = subprocess.run(["wine", *command], input=keys, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done


def lines(words, **options):
    output = run(COMMAND, *words.split(), "--json", **options).stdout
    return [json.loads(line) for line in output.splitlines()]


def timeless(found):
    return [{key: line[key] for key in line if "second" not in key} for line in found]


@contextmanager
def running(words):
    """The command's first line. It is then killed."""
    command = ["wine", COMMAND, *words.split(), "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


@pytest.mark.parametrize(
    "words",
    [
        "games",
        "solve tictactoe",
        "perft chess --depth 3",
        "check kalah --games 5",
        "analyze chess --player alphabeta:nodes=5k",
        "analyze go --player mcts:nodes=50 --seed 1",
        "explain tictactoe --depth 2 --output search.html",
        "tournament tictactoe level:1 level:2 random --games 4 --seed 1",
        "puzzle hanoi:discs=4",
        "life run --days 1 --save town.save",
    ],
)
def test_a_command_answers_as_on_linux(words):
    on_wine = lines(words)
    command = [os.environ["COUNTERPLAY"], *words.split(), "--json", "--overwrite"]
    on_linux = subprocess.check_output(command, text=True).splitlines()
    assert on_wine and timeless(on_wine) == timeless(map(json.loads, on_linux))


def test_a_game_file_is_played_with_weights_from_linux():
    for name in ["hornets.wasm", "hornets.weights"]:
        shutil.copy(BUILT / name, ".")
    folder = "Z:" + str(Path.cwd()).replace("/", "\\")
    player = f"alphabeta:depth=2,weights={folder}\\hornets.weights"
    assert lines(f"analyze {folder}\\hornets.wasm --player {player}")[-1]["depth"] == 2


def test_a_game_is_saved_after_each_move_and_resumed():
    lines("play tictactoe human human --save Grüße.jsonl", keys="a1\r\nb1\r\na2\r\n")
    lines("play --resume Grüße.jsonl --save Grüße.jsonl", keys="b2\r\na3\r\n")
    assert json.loads(Path("Grüße.jsonl").read_text())["returns"] == [1, -1]
    assert os.listdir() == ["Grüße.jsonl"]


def test_two_runs_do_not_write_one_file():
    words = "play tictactoe human human --save game.jsonl"
    with running(words):
        assert "another run" in run(COMMAND, *words.split(), code=2).stderr


@pytest.mark.parametrize(
    "words",
    [
        "match tictactoe level:1 random --games 6 --seed 1 --workers 2",
        "playtest tictactoe --games 8 --nodes 20 --seed 1 --workers 1 --output report.html",
    ],
)
def test_a_torn_journal_is_replaced_and_resumed(words):
    journal = Path("journal.jsonl")
    games = lines(f"{words} --journal {journal}")[-1]["games"]
    whole = journal.read_text()
    journal.write_text(whole[:-20])
    assert lines(f"{words} --journal {journal}")[-1]["games"] == games
    before, after = (map(json.loads, text.splitlines()) for text in [whole, journal.read_text()])
    assert timeless(after) == timeless(before)


def test_training_resumes():
    words = "train tictactoe --method ntuple --threads 2 --output small.weights"
    lines(f"{words} --games 100")
    assert lines(f"{words} --games 200 --resume")[-1]["games"] == 200
    assert lines("analyze tictactoe --player trained:weights=small.weights,depth=2")[-1]["best"]


def test_the_planner_and_the_rule_engine_read_files_with_windows_line_ends():
    texts = {
        "domain.pddl": "(define (domain d) (:predicates (on))\n(:action flip :effect (on)))",
        "problem.pddl": "(define (problem p) (:domain d) (:init)\n(:goal (on)))",
        "sum.clp": "(defrule sum =>\n(printout t (+ 20 22) crlf))",
    }
    for name, text in texts.items():
        Path(name).write_text(text, newline="\r\n")
    assert lines("plan domain.pddl problem.pddl")[-1]["steps"] == ["(flip)"]
    assert "42" in run(COMMAND, "rules", "sum.clp").stdout


def test_an_outside_engine_is_started():
    player = f"uci:command=Z:{COMMAND},arg=uci,depth=2"
    assert lines(f"analyze chess --player {player}")[-1]["best"]


def ask(url, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    with DIRECT.open(urllib.request.Request(url, data, headers), timeout=60) as reply:
        return json.load(reply)


def test_a_served_move_outlasts_a_kill():
    words = "serve --port 0 --log off --db matches.db"
    with running(words) as server:
        assert b"<html" in DIRECT.open(server["url"]).read()
        made = ask(f"{server['url']}/api/matches", {"game": "connect4", "seats": ["open"] * 2})
        path = f"/api/matches/{made['id']}"
        seats = [ask(f"{server['url']}{path}/join", {"name": name}) for name in ["A", "B"]]
        first = next(seat["token"] for seat in seats if seat["seat"] == 0)
        ask(f"{server['url']}{path}/moves", {"ply": 0, "move": "4"}, first)
        assert "another server" in run(COMMAND, *words.split(), code=2).stderr
    with running(words) as server:
        assert ask(server["url"] + path)["moves"] == ["4"]


def test_the_c_library():
    bundled = ROOT / "crates/counterplay"
    build = [os.environ["COUNTERPLAY"], "build", HERE / "brittle.py", "--output", "brittle.wasm"]
    subprocess.run(build, check=True)
    shutil.copy(bundled / "library/breakthrough.wasm", ".")
    shutil.copytree(bundled / "weights/library", ".", dirs_exist_ok=True)
    program = compiled("library.exe", HERE / "library.c", BUILT / "counterplay_c.dll")
    run(program, "bundled")
    assert run(program, "files").stdout == run(program, "files-without-jit").stdout != ""
    run(compiled("unload.exe", HERE / "unload.c"))
