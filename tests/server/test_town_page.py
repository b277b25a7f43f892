"""The town's page in real Chromium, on a desktop and on a phone."""

import re

import pytest
from playwright.sync_api import expect
from served import until
from test_towns import serving
from test_world import open_world

SCREENS = {
    "desktop": {"viewport": {"width": 1400, "height": 900}},
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
}
expect.set_options(timeout=30_000)


@pytest.fixture(params=SCREENS)
def screen(request):
    return SCREENS[request.param]


def enter(visit, world, screen, actor=None):
    page = visit(f"{world.server.url}/w/{world.id}", **screen)
    if actor:
        page.get_by_label("Actor", exact=True).select_option(actor)
        press(page, f"Take over {actor}")
        expect(page.get_by_role("button", name="Stop steering")).to_be_visible()
        expect(page.locator(".portrait h2")).to_contain_text(actor)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pace(page, label):
    choice = page.get_by_label("Speed")
    choice.select_option(label=label) if choice.is_visible() else press(page, label)


def portrait(world, actor):
    return world.server.get(f"{world.path}?actor={actor}")


def is_inside(inner, outer):
    return all(
        outer[at] - 1 <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size] + 1
        for at, size in [("x", "width"), ("y", "height")]
    )


def test_rows_stay_put_and_keep_the_focus_while_the_town_runs(server, visit, screen):
    world = open_world(server, speed=0)
    page = enter(visit, world, screen)
    press(page, "Actions")
    page.locator('[data-action="nap@bed"]').focus()
    read = """() => [...document.querySelectorAll("[data-action]")].map((row) =>
        [(row.mark ??= Math.random()), row.getBoundingClientRect().top, row.ariaDisabled])"""
    before = page.evaluate(read)
    world.socket().send("pace", speed=240)
    expect(page.locator('[data-action="sleep@bed"]')).to_have_attribute("aria-disabled", "true")
    after = page.evaluate(read)
    assert [row[:2] for row in after] == [row[:2] for row in before] and after != before
    expect(page.locator('[data-action="nap@bed"]')).to_be_focused()


def test_a_newcomer_steers_on_one_screen_and_reads_why(server, visit, screen):
    world = open_world(server, speed=0, patience_ms=1)
    page = enter(visit, world, screen, "Felix")
    expect(page.locator('[data-action="paint@easel"]')).to_contain_text("Needs drawing 2")
    page.click('[data-action="paint@easel"]', force=True)
    expect(page.locator("#toasts")).to_contain_text("is locked: needs drawing 2")
    press(page, "Boredom")
    page.click('[data-action="fish@jetty"]')
    expect(page.locator(".now")).to_contain_text("Next: fishing")
    pace(page, "Fastest")

    # With no patience at all, only a town that waits for a lone player gets here and stays.
    expect(page.locator(".notice")).to_contain_text("The town waits for you")
    state = world.state()
    assert (state["asked"], state["left_ms"], state["holders"][0]["present"]) == ([5], None, True)
    page.evaluate("scrollTo(0, 0)")
    window = {"x": 0, "y": 0, **screen["viewport"]}
    for part in (".prompt", ".view", ".menu .scroller"):
        assert is_inside(page.locator(part).bounding_box(), window), part
    assert page.locator(".menu .scroller").bounding_box()["height"] > 150
    assert page.evaluate("document.documentElement.scrollWidth") == window["width"]
    felix, view = page.locator('[data-actor="Felix"] .face'), page.locator(".view")
    until(lambda: is_inside(felix.bounding_box(), view.bounding_box()))

    press(page, "Skills")
    robotics = page.locator('[data-listed-skill="robotics"] .about')
    expect(robotics).to_contain_text("needs electronics 2 and programming 2")
    expect(robotics).to_have_css("font-size", "14px")

    page.get_by_label("Actor", exact=True).select_option("Cleo")
    cleo = page.locator('[data-actor="Cleo"] .face')
    until(lambda: is_inside(cleo.bounding_box(), view.bounding_box()))
    press(page, "Diary")
    expect(page.locator(".diary h3")).to_have_text("Day 1, Mon")
    choice = page.locator(".diary .chose").first
    expect(choice).to_contain_text("My second choice was")
    expect(choice.get_by_text("scores")).to_be_hidden()
    press(page, "Numbers")
    expect(choice.get_by_text("scores")).to_be_visible()
    press(page, "Back to Felix")
    assert world.state()["tick"] == state["tick"]


def test_two_players_talk_get_a_countdown_and_one_leaves(server, visit):
    world = open_world(server, speed=0, patience_ms=3_600_000)
    ada = enter(visit, world, SCREENS["desktop"], "Ada")
    emil = enter(visit, world, SCREENS["phone"], "Emil")
    expect(ada.locator('[data-action="chat@Bruno"]')).to_contain_text("Bruno is elsewhere")
    ada.click('[data-action="chat@Emil"]')
    pace(ada, "Fast")
    expect(emil.locator(".notice")).to_contain_text(re.compile(r"Others are waiting: \d+ s left"))
    expect(ada.locator(".notice")).to_contain_text(
        re.compile(r"Waiting for Emil to choose: \d+ s left")
    )
    emil.click('[data-action="chat@Ada"]')
    expect(ada.locator(".news")).to_contain_text("Emil talked to Ada about")
    expect(ada.locator(".news")).to_contain_text("Ada talked to Emil about")

    third = enter(visit, world, SCREENS["phone"])
    expect(third.get_by_role("button", name="Take over Bruno")).to_be_visible()
    third.get_by_label("Actor", exact=True).select_option("Ada")
    expect(third.locator(".notice")).to_contain_text("Ada has a player. Pick somebody else")
    expect(third.get_by_role("button", name="Take over Ada")).to_have_count(0)
    ada.goto("about:blank")
    expect(third.locator(".notice")).to_contain_text("Ada's player has left")
    press(third, "Take over Ada")
    expect(third.locator(".notice")).to_contain_text("Your turn")
    ada.go_back()
    expect(ada.locator("#toasts")).to_contain_text("You no longer steer Ada")
    expect(ada.locator(".date")).to_contain_text("Day 1")


def test_a_player_who_is_late_is_told_and_steers_again(server, visit):
    world = open_world(server, speed=0, patience_ms=1)
    page = enter(visit, world, SCREENS["phone"], "Ada")
    other = world.socket(join={"name": "a program", "seat": 1})
    other.send("resume")
    other.next("ok")
    pace(page, "Normal")
    expect(page.locator(".notice")).to_contain_text("Time ran out, so the computer steers Ada")
    press(page, "Steer Ada again")
    expect(page.locator(".notice")).to_contain_text("The town waits for you")
    page.click('[data-action="drink@sink"]')
    until(lambda: any("drinking" in line["text"] for line in portrait(world, 0)["diary"]))


def test_one_command_opens_a_town_to_watch_and_steer(visit, tmp_path):
    with serving("--db", tmp_path / "db", "--speed", "0") as state:
        watch_and_steer(visit(state()["url"], viewport={"width": 1280, "height": 720}))


def watch_and_steer(page):
    expect(page.locator(".date")).to_have_text("Day 1, Mon 07:00")
    assert page.locator(".bar").bounding_box()["height"] < 50
    expect(page.locator(".actor")).to_have_count(9)

    page.click('[data-actor="Felix"] .face')
    expect(page.locator(".portrait h2")).to_contain_text("Felix")
    expect(page.locator('[data-skill="robotics"]')).to_contain_text("needs electronics 2")

    page.get_by_role("button", name="Take over Felix").click()
    page.click('[data-action="fish@jetty"]')
    expect(page.locator(".now")).to_contain_text("chosen by hand")
    before = page.locator('[data-actor="Felix"]').bounding_box()
    pace(page, "Fastest")
    until(lambda: page.locator('[data-actor="Felix"]').bounding_box() != before)
    expect(page.locator(".notice")).to_contain_text("Your turn")
    page.get_by_role("button", name="Stop steering").click()
    expect(page.locator(".why")).to_contain_text("rule `")
    page.wait_for_selector(".bubble text")
    pace(page, "Pause")
    expect(page.get_by_role("button", name="Pause")).to_have_attribute("aria-pressed", "true")


def test_a_visitor_returns_to_their_town(serve, visit):
    def open_town(page):
        # Scrolling to its card would have the server compile every game on the way.
        page.get_by_label("Search the games").fill("living town")
        page.locator("[data-town]").click()

    server = serve("--max-worlds", "1")
    page, towns_seen = visit(server.url, **SCREENS["phone"]), set()
    for _ in range(2):
        open_town(page)
        page.wait_for_url("**/w/*")
        towns_seen.add(page.url)
        page.goto(server.url)
    assert len(towns_seen) == 1
    page.evaluate("localStorage.clear()")
    open_town(page)
    page.get_by_text("unfinished towns; visit one of those").wait_for()
