"""Nothing replaces a file of another kind without `overwrite=True`."""

from pathlib import Path

import counterplay as cp
import pytest
from counterplay.life import Town


def contest(path, **more):
    cp.match("chess", ["random", "random"], games=2, output=path, **more)


def record(path, **more):
    cp.Match("chess").save(path, **more)


def picture(path, **more):
    cp.Match("tictactoe").explain(depth=1).picture.save(path, **more)


def town(path, **more):
    Town().save(path, **more)


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("write", "name"),
    [(write, name) for write in (contest, record) for name in ("notes.txt", "a.pgn")]
    + [(picture, name) for name in ("index.html", "a.svg", "a.png", "a.pdf", "notes.txt")]
    + [(town, "d.csv")],
)
def test_a_file_replaces_only_its_own_kind(write, name):
    theirs = "1. e4 {best by test} e5 *\n"
    Path(name).write_text(theirs)
    with pytest.raises(cp.Error, match="overwrite=True"):
        write(name)
    assert Path(name).read_text() == theirs
    write(name, overwrite=True)
    assert Path(name).read_bytes() != theirs.encode()
    write(name)
    assert [path.name for path in Path().iterdir()] == [name]


def test_weights_outlast_a_match_and_a_second_training():
    cp.Match("kalah").train("p.w", games=5)
    weights = Path("p.w").read_bytes()
    with pytest.raises(cp.Error, match="overwrite=True"):
        cp.match("kalah", ["alphabeta:depth=2,weights=p.w", "random"], games=2, output="p.w")
    with pytest.raises(FileExistsError):
        cp.Match("kalah").train("p.w", games=5)
    assert Path("p.w").read_bytes() == weights


def test_weights_change_the_solvers_work_and_not_its_verdict():
    match = cp.Match("kalah:pits=4,seeds=3")
    match.train("p.w", "ntuple", games=50)
    plain, guided = match.solve(), match.solve(weights=Path("p.w"))
    assert guided.score == plain.score and guided.nodes != plain.nodes
    assert match.analyze("solver:weights=p.w").nodes == guided.nodes
    with pytest.raises(cp.Error, match="made for"):
        cp.Match("kalah").solve(weights="p.w")


def test_a_picture_in_text_replaces_that_of_another_search():
    picture("tree.txt")
    other = cp.Match("connect4").explain("mcts", nodes=20).picture
    other.save("tree.txt")
    assert Path("tree.txt").read_text() == other.text
