"""The page that `explain` writes, in real Chromium."""

import json
import os
import shlex
import subprocess

import counterplay as cp
import pytest

CONTRAST = """([ink, ground]) => {
  const light = (colour) => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map((part) => (part / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const style = (selector) => getComputedStyle(document.querySelector(selector));
  const behind = ground === "body" ? style(ground).backgroundColor : style(ground).fill;
  const [a, b] = [light(style(ink).fill), light(behind)];
  return Math.max(a, b) / Math.min(a, b);
}"""

# Goes through about `most` steps and each that has `words`, and measures the nodes that they
# speak of. It gives the steps with a node out of sight, a node's least height, and the count of
# steps with `words`.
SIGHTS = """([most, words]) => {
  const scenes = JSON.parse(document.querySelector("#scenes").textContent);
  const slider = document.querySelector("#slider");
  const stride = Math.ceil(slider.max / most);
  const found = { hidden: [], least: Infinity, matches: 0 };
  for (let at = 0; at <= slider.max; at++) {
    const matches = scenes[0].steps[at]?.say.includes(words);
    if (at % stride > 0 && at < slider.max && !matches) continue;
    found.matches += matches;
    slider.value = at;
    slider.dispatchEvent(new Event("input"));
    document.querySelectorAll(".stage").forEach((stage, side) => {
      const { steps, map } = scenes[side];
      const { about, say } = steps[at] ?? steps.at(-1);
      const room = stage.getBoundingClientRect();
      for (const number of about) {
        const node = map
          ? stage.querySelectorAll(".node")[number]
          : stage.querySelector(`[data-node="${number}"]:not(.unseen) .shape`);
        const { left, top, right, bottom, height } = node?.getBoundingClientRect() ?? {};
        const across = left >= room.left && right <= Math.min(room.right, innerWidth);
        const down = top >= room.top && bottom <= Math.min(room.bottom, innerHeight);
        if (!across || !down) found.hidden.push(say);
        if (at < steps.length - 1) found.least = Math.min(found.least, height);
      }
    });
  }
  return found;
}"""
MANUAL = ["explain", "connect4", "--moves", "4 4", "--depth", "4"]


@pytest.fixture
def show(browser, tmp_path):
    """Opens the page of a command. Any error in it, and any request from it, fails the test."""
    faults = []

    def open_page(*arguments, scheme="light", size=(1280, 720)):
        file = tmp_path / "search.html"
        command = [os.environ["COUNTERPLAY"], *arguments, "--output", file]
        subprocess.run(command, check=True, capture_output=True)
        page = browser.new_page(color_scheme=scheme, viewport={"width": size[0], "height": size[1]})
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("request", lambda request: request.url == file.as_uri() or faults.append(request))
        page.goto(file.as_uri())
        return page

    yield open_page
    assert not faults


def looks(page):
    return page.eval_on_selector_all(
        ".node", "nodes => nodes.map(node => node.getAttribute('class') + node.textContent)"
    )


def test_steps_go_forward_and_back_by_keyboard(show):
    page = show("explain", "--tree", "[[20,10],[5,8]]")
    seen, sentences = [], []
    for _ in range(10):
        seen.append(looks(page))
        sentences.append(page.inner_text(".sentence"))
        page.keyboard.press("ArrowRight")
    assert page.inner_text("#count") == "Step 10 of 10"
    assert sentences[7].startswith("5 is already below 10, so the rest of this branch cannot")
    assert [page.locator(f".node.{mark}").count() for mark in ("best", "cut")] == [3, 1]
    for before in reversed(seen):
        assert looks(page) == before
        page.keyboard.press("ArrowLeft")
    page.keyboard.press("End")
    assert looks(page) == seen[-1]
    page.click("#first")
    assert page.locator(".node.unseen").count() == 6


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_reads_in_light_and_dark_and_without_colour(show, scheme):
    page = show("explain", "--tree", "[[20,10],[5,8]]", scheme=scheme)
    page.keyboard.press("End")
    pairs = [[f".{mark} .value", f".{mark} .shape"] for mark in ("best", "done", "cut")]
    assert all(page.evaluate(CONTRAST, pair) > 4.5 for pair in [*pairs, [".note", "body"]])
    stroke = (
        "edge => ((style) => style.strokeWidth + style.strokeDasharray)(getComputedStyle(edge))"
    )
    strokes = {page.eval_on_selector(f".{mark} .edge", stroke) for mark in ("best", "done", "cut")}
    assert len(strokes) == 3


def test_names_stay_text(show):
    name = "</script><img src=x>&\"'"
    page = show("explain", "--tree", json.dumps([{"name": name, "value": 1}, 0]))
    page.keyboard.press("ArrowRight")
    assert name in page.inner_text(".sentence")
    assert page.text_content(".label") == name
    assert page.locator("img").count() == 0


def test_a_million_nodes_fold_into_a_small_page(show, tmp_path):
    page = show("explain", "connect4:width=10", "--algorithm", "minimax:depth=6")
    assert "of the 1,111,111 nodes searched" in page.inner_text(".omission")
    assert (tmp_path / "search.html").stat().st_size < 5_000_000


def test_a_puzzle_shows_its_frontier_and_closed_set(show):
    page = show("puzzle", "jugs", "--algorithm", "bfs", "--explain")
    page.keyboard.press("ArrowRight")
    frontier, closed = page.locator(".lists li").all_inner_texts()
    assert frontier.count("g 1") == page.locator(".node.open").count() == 2
    assert closed.endswith(page.text_content(".node.done .value"))


def test_every_cut_of_the_manuals_example_is_on_the_screen(show):
    page = show(*MANUAL)
    found = page.evaluate(SIGHTS, [40, "cannot matter"])
    assert (found["matches"], found["hidden"]) == (135, []) and found["least"] > 18
    assert page.inner_text(".omission") == ""


@pytest.mark.parametrize(
    ("command", "size"),
    [
        ("explain chess --algorithm pvs --depth 4", (1280, 720)),
        ("explain go:size=9 --algorithm alphabeta --depth 2", (1280, 720)),
        ("explain pig --depth 3", (1280, 720)),
        ("explain tictactoe --algorithm mcts --nodes 5k", (1280, 720)),
        ("explain tictactoe --depth 3 --algorithm negamax --compare alphabeta", (1280, 720)),
        ("explain tictactoe --depth 4", (390, 740)),
        ("puzzle missionaries --explain", (390, 740)),
        ("puzzle hanoi:discs=4 --algorithm idastar --explain", (1280, 720)),
        ("puzzle tiles --start '1 4 7 2 0 5 3 8 6' --explain", (1280, 720)),
        ("puzzle maze:width=60,height=40,loops=0.1 --explain", (1280, 720)),
    ],
)
def test_whatever_a_step_speaks_of_is_on_the_screen(show, command, size):
    found = show(*shlex.split(command), size=size).evaluate(SIGHTS, [25, "no such words"])
    assert found["hidden"] == []
    assert found["least"] > (3 if "maze" in command else 12)


def test_a_reader_zooms_pans_and_unfolds(show):
    page = show(*MANUAL)
    page.keyboard.press("End")
    root = page.locator('[data-node="0"] .shape')
    before = root.bounding_box()
    page.mouse.move(100, 400)
    page.mouse.down()
    page.mouse.move(160, 430)
    page.mouse.up()
    assert root.bounding_box()["x"] == pytest.approx(before["x"] + 60)
    page.keyboard.press("+")
    assert root.bounding_box()["width"] == pytest.approx(1.3 * before["width"], 0.01)
    page.click("#fit")
    shown, first = page.locator(".node").count(), page.locator('[data-node="1"] .shape')
    place = first.bounding_box()
    first.click(force=True)
    assert page.locator(".node").count() == shown + 7
    assert first.bounding_box() == pytest.approx(place, abs=0.1)
    page.check("#whole")
    assert page.locator(".node.done, .node.best").count() == 869


def test_a_maze_keeps_its_solution_for_the_end_and_numbers_its_cells(show):
    page = show("puzzle", "maze", "--explain")
    for _ in range(9):
        assert not page.is_visible(".route") and "Solved" not in page.inner_text("body")
        page.keyboard.press("ArrowRight")
    # The map's own drawing of a route would be a line of another class.
    assert page.locator("polyline:not(.route)").get_attribute("points").count(",") == 2
    column, row = page.locator(".rulers .here").all()
    assert page.inner_text(".sentence").startswith(
        f"Expand {column.text_content()},{row.text_content()} "
    )
    cell, across, down = (it.bounding_box() for it in (page.locator(".focus"), column, row))
    assert cell["x"] < across["x"] + across["width"] / 2 < cell["x"] + cell["width"]
    assert cell["y"] < down["y"] + down["height"] / 2 < cell["y"] + cell["height"]
    page.keyboard.press("End")
    assert page.is_visible(".route")


def test_two_searches_in_a_notebook_step_apart(browser):
    both = cp.explain_tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]], "minimax", compare="alphabeta")
    cells = [both, cp.solve_puzzle("jugs", explain=True)]
    page = browser.new_page(viewport={"width": 900, "height": 720})
    page.set_content("".join(cell._repr_html_() for cell in cells))
    first, second = (page.frame_locator("iframe").nth(at) for at in range(2))
    first.locator("#next").click()
    page.keyboard.press("ArrowRight")
    assert (
        first.locator(".sentence").first.inner_text().startswith("MIN tries branch 1: the leaf is")
    )
    assert second.locator("#count").inner_text().startswith("Step 1 of")
    # A textbook's tree is not folded, so its cut stays in sight.
    page.keyboard.press("End")
    assert [first.locator(nodes).count() for nodes in (".node", ".node.cut")] == [26, 2]


def test_a_phone_shows_whole_hints_and_a_studys_every_controller(show, tmp_path):
    page = show(*MANUAL, size=(360, 640))
    page.keyboard.press("End")
    hint = page.locator(".hint").bounding_box()
    for span in page.locator(".hint span").all():
        assert span.bounding_box()["height"] <= hint["height"] + 1
    assert page.locator(".hint span").last.bounding_box()["y"] >= hint["y"] + hint["height"] - 1
    study = ["life", "study", "--runs", "3", "--days", "1", "--output", tmp_path]
    subprocess.run([os.environ["COUNTERPLAY"], *study], check=True, capture_output=True)
    phone = page.context.browser.new_page(viewport={"width": 360, "height": 640})
    phone.goto((tmp_path / "study.html").as_uri())
    assert (
        max(table.bounding_box()["width"] for table in phone.locator("table:visible").all()) < 340
    )
