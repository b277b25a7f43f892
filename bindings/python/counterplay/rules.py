"""The CLIPS-language rule engine. A `str` is a symbol, and a tuple or a list a multifield."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._wire import Path, source

__all__ = ["Engine", "Fact", "Instance", "InstanceName", "String"]

Strategy = Literal["depth", "breadth", "simplicity", "complexity", "lex", "mea", "random"]


class String(str):
    """A string of the language, as opposed to a symbol."""


class InstanceName(str):
    """The name of an instance, without its brackets. An instance's address arrives as one too."""


@dataclass(frozen=True, kw_only=True)
class Fact:
    """A fact. Index it by a slot's name, or by a field's position."""

    index: int
    relation: str
    text: str
    slots: list[str]
    values: tuple[Any, ...]

    def __getitem__(self, key: str | int) -> Any:
        return (
            dict(zip(self.slots, self.values, strict=False))[key]
            if isinstance(key, str)
            else self.values[key]
        )

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Instance:
    """An instance of a class, as it was when asked for. Index it by a slot's name."""

    name: InstanceName
    class_name: str
    text: str
    slots: dict[str, Any]

    def __getitem__(self, slot: str) -> Any:
        return self.slots[slot]

    def __repr__(self) -> str:
        return self.text


class Engine:
    """A program with its facts. Its rules cannot touch files or start programs."""

    def __init__(self, *, strategy: Strategy = "depth", seed: int = 0) -> None:
        self._native = _native.Rules(strategy, seed)

    def add_function(self, name: str, function: Callable[..., Any]) -> None:
        """Offers a function to the programs that are loaded afterwards."""
        self._native.add_function(name, function)

    def load(self, program: Path, *, encoding: str | None = None) -> None:
        """Adds the constructs in a text or a file."""
        self._native.load(*source(program, "program", encoding))

    def reset(self) -> None:
        """Removes all facts and instances, and carries out every `deffacts` and `definstances`."""
        self._native.reset()

    def run(self, limit: int | None = None) -> int:
        """Fires rules until none is ready, or `limit` have fired, and returns their number."""
        return self._native.run(limit)

    def eval(self, expression: str) -> Any:
        """The value of an expression such as "(+ 1 2)"."""
        return self._native.eval(expression)

    def assert_fact(self, relation: str, /, *fields: Any, **slots: Any) -> int:
        """Asserts an ordered fact by fields, or a template's by slots, and gives its index."""
        if fields and slots:
            raise TypeError("a fact has fields or slots, not both")
        return self._native.assert_fact(relation, fields, slots)

    def retract(self, index: int) -> None:
        """Retracts a fact."""
        self._native.eval(f"(retract {index:d})")

    def facts(self, relation: str | None = None) -> list[Fact]:
        """All facts, or those of one template or relation, oldest first."""
        return [
            Fact(index=index, relation=name, text=text, slots=slots, values=values)
            for index, name, text, slots, values in self._native.facts()
            if relation in (None, name)
        ]

    def instances(self) -> list[Instance]:
        """All instances, oldest first."""
        return [
            Instance(name=InstanceName(name), class_name=class_name, text=text, slots=slots)
            for name, class_name, text, slots in self._native.instances()
        ]

    def take_output(self) -> str:
        """What has been printed since the last call."""
        return self._native.take_output()

    def why(self, rule: str) -> str:
        """Explains a rule's latest firing."""
        return self._native.why(rule, True)

    def why_not(self, rule: str) -> str:
        """Explains what keeps a rule from firing."""
        return self._native.why(rule, False)
