"""`cp.playtest`, and its page in real Chromium."""

import counterplay as cp
import pytest


class Auction(cp.Game):
    """Each takes two lots in turn, and the richer wins."""

    def __init__(self, head_start: int = 0):
        self.head_start = head_start

    def start(self):
        return self.head_start, 0

    def status(self, state):
        lead, taken = state
        if taken < 4:
            return cp.Status.turn(taken % 2)
        return cp.Status.won(int(lead < 0)) if lead else cp.Status.DRAWN

    def moves(self, state):
        return [1, 2]

    def play(self, state, lot):
        lead, taken = state
        return lead + (-lot if taken % 2 else lot), taken + 1

    def move_name(self, state, lot):
        return f"<img src=x>{lot}"

    def result_reason(self, state):
        return "<img src=x> no lot is left"

    def view(self, state, seat):
        return f"</script><img src=x> lead {state[0]}"


class Faulty(Auction):
    def payoff(self, state, seat):
        raise KeyError("no payoff")


def test_an_instance_is_varied_and_balanced():
    terms = {"games": 20, "nodes": 64, "seed": 1}
    result = cp.playtest(Auction(1), balance={"head_start": [-1, 0]}, **terms)
    assert [(it.kind, it.subject) for it in result.findings] == [("seat_advantage", 0)]
    assert result.figures["balance"]["value"] == 0 and result.seats[0].share == 1
    assert result.findings[0].text in str(result) and (result.plies, result.draws) == (4, 0)


def test_faults_reach_the_caller(tmp_path):
    with pytest.raises(KeyError, match="no payoff"):
        cp.playtest(Faulty(), games=1, nodes=16)
    with pytest.raises(TypeError, match="'depth'"):
        cp.playtest("pig", depth=3)
    with pytest.raises(cp.Error, match="unknown key `goal`") as kept:
        cp.playtest("pig", vary="goal=1..2", output=tmp_path / "report")
    assert kept.traceback and not list(tmp_path.iterdir())


def test_the_page_steps_through_a_game_on_a_phone(browser, tmp_path):
    file, faults = tmp_path / "report.html", []
    result = cp.playtest(Auction(1), games=4, nodes=64, seed=1, output=file)
    page = browser.new_page(viewport={"width": 340, "height": 640})
    page.on("pageerror", faults.append)
    page.on("console", faults.append)
    page.goto(file.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    page.locator("#findings .watch").click()
    assert page.locator("#moves li").all_inner_texts() == result.findings[0].example["moves"]
    assert page.inner_text("#board") == "</script><img src=x> lead 1"
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#now").startswith("Player 2 now plays <img")
    page.click("#last")
    assert page.inner_text("#now") == "Player 1 wins (<img src=x> no lot is left)."
    assert not faults and not page.locator("img").count()
