"""Typed trees, comparisons and worksheets. The answer keys are checked by plain algorithms."""

import json
import math
import os
import re
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import counterplay as cp
import pytest

ALGORITHMS = ["minimax", "alphabeta", "expectimax", "astar"]


def texts(picture):
    found = ElementTree.fromstring(picture.svg).iter("{http://www.w3.org/2000/svg}text")
    return [text.text or "" for text in found]


def leaves(node):
    if "value" in node:
        return [node["value"]]
    return [leaf for child in node["children"] for leaf in leaves(child)]


def search(node, seen, prunes, alpha=-math.inf, beta=math.inf):
    """Notes in `seen` each visited leaf, and each node's value, α and β."""
    if "value" in node:
        seen[node["value"]] = None
        return node["value"]
    values = []
    for child in node["children"]:
        values.append(search(child, seen, prunes, alpha, beta))
        if node["type"] == "max":
            alpha = max(alpha, values[-1])
        elif node["type"] == "min":
            beta = min(beta, values[-1])
        if prunes and alpha >= beta:
            break
    if node["type"] == "chance":
        odds = [Fraction(child["probability"]) for child in node["children"]]
        value = sum(share * value for share, value in zip(odds, values, strict=True))
    else:
        value = max(values) if node["type"] == "max" else min(values)
    seen[node["name"]] = value, alpha, beta
    return value


@pytest.mark.parametrize("depth", [2, 3, 4])
@pytest.mark.parametrize("algorithm", ALGORITHMS[:3])
def test_a_trees_key_agrees_with_a_plain_search(algorithm, depth):
    prunes = algorithm == "alphabeta"
    for sheet in cp.worksheets(f"{algorithm}:depth={depth}", 12, seed=depth):
        tree, answers, seen = sheet.exercise, sheet.answers, {}
        value = search(tree, seen, prunes)
        (best,) = (it["name"] for it in tree["children"] if search(it, {}, False) == value)
        pruned = [leaf for leaf in leaves(tree) if leaf not in seen]
        assert (answers["value"], answers["best"], answers["pruned"]) == (value, best, pruned)
        assert bool(pruned) == prunes
        key, blank = texts(sheet.key), texts(sheet.blank)
        for name, given in answers["values"].items():
            expected, alpha, beta = seen.get(name) or (None, 0, 0)
            # On a sheet a node's name comes before its value and its note.
            at = next(at for at, text in enumerate(key) if re.fullmatch(rf"{name}( \(.*)?", text))
            assert given == expected and key[at + 1].lstrip("≤≥") == str(expected or "")
            window = f"α {alpha}, β {beta}".replace("-", "−").replace("inf", "∞")
            assert key[at + 2] == (window if prunes and expected else "")
        assert [int(text) for text in blank if text.isdigit()] == leaves(tree)
        assert not re.search("node (best|cut)|seed", sheet.blank.svg + sheet.blank.text)


def a_star(graph):
    """Each node that is taken with its g, the route, and the frontier after each step."""
    h, ways, closed, frontiers = graph["estimate"], {"S": (0, ["S"])}, {}, []
    while "G" not in closed:
        waiting = sorted((g + h[node], node) for node, (g, _) in ways.items() if node not in closed)
        assert len(waiting) == 1 or waiting[0][0] < waiting[1][0]
        node = waiting[0][1]
        closed[node], route = ways[node]
        for *ends, cost in graph["edges"] if node != "G" else []:
            for other in {*ends} - {node} if node in ends else []:
                if closed[node] + cost < ways.get(other, [math.inf])[0]:
                    assert other not in closed
                    ways[other] = closed[node] + cost, [*route, other]
        waiting = sorted((g + h[node], node) for node, (g, _) in ways.items() if node not in closed)
        frontiers.append(", ".join(f"{node} {f}" for f, node in waiting))
    return closed, route, frontiers


def test_a_routes_key_agrees_with_plain_a_star_and_with_the_puzzle_solver(tmp_path):
    for sheet in cp.worksheets("astar", 40, seed=5):
        graph, h = sheet.exercise, sheet.exercise["estimate"]
        assert all(abs(h[one] - h[other]) <= cost for one, other, cost in graph["edges"])
        closed, route, frontiers = a_star(graph)
        assert sheet.answers == {"taken": list(closed), "route": route, "cost": closed["G"]}
        for step, ((node, g), frontier) in enumerate(zip(closed.items(), frontiers, strict=True)):
            row = "|".join(map(str, [step + 1, node, g, h[node], g + h[node], frontier]))
            assert row in "|".join(texts(sheet.key)) and row not in "|".join(texts(sheet.blank))
        (tmp_path / "graph.json").write_text(json.dumps(graph))
        solved = cp.solve_puzzle("graph", "branch-and-bound", file=tmp_path / "graph.json")
        assert (solved.steps, solved.cost) == (route, closed["G"])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_worksheet_depends_on_the_seed_and_the_student_alone(algorithm):
    sheets = cp.worksheets(algorithm, 30, seed=7)
    assert sheets == cp.worksheets(algorithm, 30, seed=7)
    assert cp.worksheets(algorithm, ["Ada", "12"], seed=7)[1] == sheets[11]
    others = cp.worksheets(algorithm, 30, seed=8)
    assert len({json.dumps(sheet.exercise) for sheet in sheets + others}) == 60


def test_python_writes_the_worksheets_that_the_command_does(tmp_path):
    key = cp.worksheets("expectimax", 2, seed=3).save(tmp_path / "a.pdf")
    arguments = "explain --worksheet --algorithm expectimax --students 2 --seed 3 --output b.pdf"
    subprocess.run([os.environ["COUNTERPLAY"], *arguments.split()], cwd=tmp_path, check=True)
    assert key.read_bytes() == (tmp_path / "b-key.pdf").read_bytes()
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_a_tree_is_lists_or_text_or_a_file(tmp_path):
    (tmp_path / "tree.json").write_text("\ufeff[[20, 10],\r\n[5, 8]]", encoding="utf-8")
    for tree in ([[20, 10], (5, 8)], "[[20,10],[5,8]]", tmp_path / "tree.json"):
        found = cp.explain_tree(tree)
        assert (found.value, found.best, found.leaves) == (10, "1", [20, 10, 5])
    assert "5 is already below 10" in found.picture.steps
    outcomes = [{"value": 6 * at, "probability": Fraction(at, 3)} for at in (1, 2)]
    assert cp.explain_tree([4, {"type": "chance", "children": outcomes}]).value == pytest.approx(10)
    with pytest.raises(cp.Error, match="node 2: it needs a value"):
        cp.explain_tree([1, []])


def test_a_comparison_has_both_searches():
    found = cp.Match("tictactoe").explain("minimax", compare="alphabeta", symmetry=True, depth=2)
    assert (found.nodes, found.value) == (16, found.compared.value)
    assert found.nodes_saved == 16 - found.compared.nodes > 0
    assert f"saves {found.nodes_saved} of 16 nodes" in found.picture.svg
    assert "saves" not in found.compared.picture.svg
    assert cp.explain_tree([[4, 3], [2, 1]], "minimax", compare="alphabeta").nodes_saved == 1
