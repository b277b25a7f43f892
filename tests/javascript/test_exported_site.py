"""The site that `export` writes, below a path of a static host, in real Chromium."""

import gzip
import json
import os
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

RACE = '''"""Count up in turn, and reach the goal."""

import counterplay as cp


class Race(cp.Game):
    """Who reaches the goal wins."""

    def __init__(self, goal: int = 9) -> None:
        self.goal = goal

    def start(self):
        return 0, 0

    def status(self, state):
        total, mover = state
        return cp.Status.won(1 - mover) if total >= self.goal else cp.Status.turn(mover)

    def moves(self, state):
        return [1, 2, 3]

    def play(self, state, step):
        return state[0] + step, 1 - state[1]
'''
SLOWLY = {"timeout": 30_000}


def run(line):
    words = [os.environ["COUNTERPLAY"], *line.split(), "--json"]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def answer(line):
    ran = run(line)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return json.loads(ran.stdout.splitlines()[-1])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("race.py").write_text(RACE)


@pytest.fixture
def visit(browser, tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        page, faults = browser.new_page(reduced_motion="reduce"), []
        page.on("pageerror", faults.append)
        page.on("response", lambda it: it.ok or it.status == 304 or faults.append(it.url))
        yield lambda: (page.goto(f"http://127.0.0.1:{files.server_port}/site/"), page)[1]
        page.close()
        files.shutdown()
        assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click(**SLOWLY)


def test_a_trained_game_is_played_kept_reviewed_and_downloaded(visit):
    answer("train race.py:goal=8 --games 30 --output race.weights")
    assert answer("export race.py:goal=8 --weights race.weights")["weights"]
    files = [path for path in Path("site").rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes())) for path in files) < 1_500_000
    page, fetched = visit(), []
    page.context.on("request", lambda request: fetched.append(request.url))
    expect(page.locator(".rules")).to_contain_text("reach the goal", **SLOWLY)
    press(page, "Play")
    expect(page.get_by_label("Goal")).to_have_value("8")
    expect(page.get_by_text("A friend online")).to_be_hidden()
    page.locator("[name=opponent][value='level:5']").check(force=True)
    press(page, "Start")
    press(page, "1")
    expect(page.locator(".match")).to_have_attribute("data-ply", "2", **SLOWLY)
    press(page, "Undo")
    expect(page.locator(".match")).to_have_attribute("data-ply", "0")
    press(page, "2")
    expect(page.locator(".match")).to_have_attribute("data-ply", "2", **SLOWLY)
    assert any(url.endswith("game.weights") for url in fetched)

    visit().get_by_role("link", name="go on").click()
    press(page, "Hint")
    expect(page.locator(".advice .verdict")).to_contain_text("loss", **SLOWLY)
    press(page, "1")
    expect(page.locator(".headline")).to_have_text("The computer wins", **SLOWLY)
    press(page, "Review the game")
    expect(page.locator(".tally")).to_contain_text("no mistakes", **SLOWLY)
    with page.expect_download() as download:
        page.get_by_role("link", name="JSONL").click()
    download.value.save_as("played.jsonl")
    assert answer("replay race.py played.jsonl")["moves"] == ["2", "2", "1", "3"]
    press(page, "Rematch")
    expect(page.locator(".match")).to_have_attribute("data-ply", "1", **SLOWLY)
    # A visitor's setting replaces the site's, though it is the file's own default.
    ended = """async (spec) =>
      (await (await import("./export/game.js")).start(spec, ["3", "3", "2"])).returns"""
    assert page.evaluate(ended, "race") and not page.evaluate(ended, "race:goal=9")
    expect(page.locator("#subject strong")).to_be_visible()
    answer("export race.py")
    assert not Path("site/game.weights").exists()


def test_cards_are_dealt_and_the_bots_hands_stay_out_of_the_page(visit):
    answer("export oh-hell:tricks=2")
    page = visit()
    press(page, "Play")
    press(page, "Start")
    expect(page.locator(".match")).to_have_attribute("data-due", "true", **SLOWLY)
    key = "counterplay:site:/site/"
    [saved] = json.loads(page.evaluate("(key) => localStorage[key]", key))
    assert len(set(saved["moves"])) == 7

    def shown(deal):
        kept = json.dumps([saved | {"moves": deal.split()}])
        page.evaluate("([key, kept]) => (localStorage[key] = kept)", [key, kept])
        page.reload()
        return page.locator(".table").inner_html(**SLOWLY)

    assert shown("2C 3C 4C 5C 6C 7C 8C") == shown("2C 3H 4S 5C 6H 7S 8C")
    assert shown("2C 3C 4C 5C 6C 7C 8C") != shown("2H 3C 4C 5C 6C 7C 8C")
    press(page, "bid-0")
    expect(page.locator(".match")).to_have_attribute("data-ply", "10", **SLOWLY)


def test_what_cannot_be_exported_is_refused_and_nothing_is_lost():
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    answer("train race.py --games 5 --output race.weights")
    for line, words in [
        ("race.py", "something other than an exported site"),
        ("chess --output other", "written in Rust"),
        ("race.py:goal=5 --weights race.weights --output other", "goal=5"),
    ]:
        ran = run(f"export {line}")
        assert ran.returncode and words in ran.stdout + ran.stderr
    assert Path("site/index.html").read_text() == "mine" and not Path("other").exists()
