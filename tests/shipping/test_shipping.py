"""The C library, from C and from Godot. `scripts/check-shipping` adds Mono, Windows and macOS."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
COMMAND = Path(os.environ.get("COUNTERPLAY", ROOT / "target/debug/counterplay"))
LIBRARY = Path(os.environ.get("COUNTERPLAY_C", COMMAND.with_name("libcounterplay_c.so")))
HEADER = ROOT / "bindings/c/include/counterplay.h"
BUNDLED = ROOT / "crates/counterplay"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it links and confines as on Linux")


def run(*command, folder, code=0, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done


def compiled(folder, name, *sources):
    flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{HEADER.parent}"]
    run("cc", *flags, *sources, LIBRARY, f"-Wl,-rpath,{LIBRARY.parent}", "-o", name, folder=folder)
    return folder / name


def replayed(record, game, folder):
    """The record, which the command must accept as a finished game."""
    (folder / "game.jsonl").write_text(record)
    run(COMMAND, "replay", game, "game.jsonl", folder=folder)
    assert json.loads(record)["returns"]
    return json.loads(record)


def test_the_header_is_current_and_csharp_declares_the_same():
    run(ROOT / "scripts/build-header", "--check", folder=ROOT)

    def arities(path):
        found = re.findall(r"\w[ *]+(counterplay_\w+)\(([^)]*)\);", path.read_text())
        return {name: given.count(",") + (given not in ("", "void")) for name, given in found}

    assert arities(HEADER)["counterplay_match_load"] == 3
    assert arities(ROOT / "bindings/csharp/Native.cs") == arities(HEADER)


def test_bundled_games(tmp_path):
    run(compiled(tmp_path, "library", HERE / "library.c"), "bundled", folder=tmp_path)


def test_game_files_play_alike_with_no_executable_memory(tmp_path):
    run(COMMAND, "build", HERE / "brittle.py", "--output", "brittle.wasm", folder=tmp_path)
    shutil.copy(BUNDLED / "library/breakthrough.wasm", tmp_path)
    shutil.copytree(BUNDLED / "weights/library", tmp_path, dirs_exist_ok=True)
    free = compiled(tmp_path, "free", HERE / "library.c")
    confined = compiled(tmp_path, "confined", HERE / "library.c", HERE / "deny_exec.c")

    assert "executable" in run(confined, "files", folder=tmp_path, code=1).stderr
    report = run(free, "files", folder=tmp_path).stdout
    assert '"depth":2' in report
    assert run(confined, "files-without-jit", folder=tmp_path).stdout == report


def test_the_example_plays_a_game_with_dice(tmp_path):
    example = compiled(tmp_path, "play", ROOT / "bindings/c/examples/play.c")
    replayed(run(example, BUNDLED / "library/ur.wasm", folder=tmp_path).stdout, "ur", tmp_path)


@pytest.mark.skipif(not shutil.which("godot3-server"), reason="godot3-server is not installed")
def test_godot_plays_hornets(tmp_path):
    build = ROOT / "scripts/build-godot"
    run(build, "project", folder=tmp_path, COUNTERPLAY=COMMAND, COUNTERPLAY_C=LIBRARY)
    shutil.copy(HERE / "click_through.gd", tmp_path / "project")
    godot = ["godot3-server", "--path", "project", "--script", "click_through.gd"]
    done = run(*godot, folder=tmp_path, XDG_DATA_HOME=tmp_path)

    assert "SCRIPT ERROR" not in done.stderr, done.stderr
    said = dict(re.findall(r"^(RECORD|RESUMED|STATUS) (.*)", done.stdout, re.M))
    assert (said["RESUMED"], said["STATUS"]) == ("True", "You lose."), said
    assert replayed(said["RECORD"], "project/hornets.wasm", tmp_path)["returns"] == [-1, 1]
