"""Searches of typed trees, and worksheets for a class."""

import json
import os
import pathlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._wire import Limits, Path, build, settings
from .results import Explanation, Picture

if TYPE_CHECKING:
    from typing_extensions import Unpack


def explanation(found: Mapping[str, Any]) -> Explanation:
    compared = explanation(found["compared"]) if "compared" in found else None
    return build(Explanation, found, compared=compared, picture=build(Picture, found["picture"]))


def explain_tree(
    tree: Sequence[Any] | Mapping[str, Any] | Path,
    algorithm: str | None = None,
    *,
    compare: str | None = None,
    width: int | None = None,
    encoding: str | None = None,
    seed: int = 0,
    **limits: "Unpack[Limits]",
) -> Explanation:
    """Pictures a search of a tree such as `[[20, 10], [5, 8]]`, and a second one to `compare`.

    The tree is nested lists and dictionaries, their JSON, or the path of a file that holds it.
    """
    if isinstance(tree, str) and tree.lstrip().startswith(("[", "{")):
        text = tree
    elif isinstance(tree, str | os.PathLike):
        text = _native.read_text(tree, encoding)
    else:
        # NumPy's arrays and numbers have `tolist`; a `Fraction` is read from its text.
        text = json.dumps(
            tree, default=lambda it: it.tolist() if hasattr(it, "tolist") else str(it)
        )
    terms = settings(
        limits, algorithm=algorithm, compare=compare, symmetry=False, width=width, seed=seed
    )
    return explanation(json.loads(_native.explain_tree(text, terms)))


@dataclass(frozen=True, kw_only=True)
class Worksheet:
    """One student's exercise. A notebook shows the blank one."""

    student: str
    exercise: dict[str, Any] = field(repr=False)
    """A tree for `explain_tree`, or a graph as the puzzle "graph" reads it from a file."""
    answers: dict[str, Any] = field(repr=False)
    blank: Picture = field(repr=False)
    key: Picture = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.blank.svg


class Worksheets(tuple[Worksheet, ...]):
    """The worksheets of a class."""

    def save(self, path: Path, key: Path | None = None, *, overwrite: bool = False) -> pathlib.Path:
        """Writes a page for each student to a .pdf or .html file, and their answer keys to `key`.

        By default that is `path` with "-key" added to its name. It returns the path of the keys.
        """
        svgs = [[sheet.blank.svg for sheet in self], [sheet.key.svg for sheet in self]]
        return pathlib.Path(_native.save_worksheets(svgs, path, key, overwrite))


def worksheets(
    algorithm: str = "alphabeta",
    students: int | Iterable[str] | None = None,
    *,
    seed: int = 0,
) -> Worksheets:
    """A different exercise for each of the `students`: their number, or their names.

    `algorithm` is "minimax", "alphabeta", "expectimax" or "astar". The first three take a depth
    from 2 to 4, as in "alphabeta:depth=4".
    """
    if students is None or isinstance(students, str):
        students = [students or ""]
    names = max(students, 0) if isinstance(students, int) else [str(name) for name in students]
    return Worksheets(
        build(Worksheet, it, blank=build(Picture, it["blank"]), key=build(Picture, it["key"]))
        for it in json.loads(_native.worksheets(algorithm, seed, names))
    )
