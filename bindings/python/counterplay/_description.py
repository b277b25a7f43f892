"""What a game says of itself: its rules in words, and its parameters."""

import inspect
import math
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, Literal, get_args, get_origin, get_type_hints

from ._rules_hash import rules_hash
from .game import Game, hooks_of

Value = bool | int | float | str
WORD = re.compile(r"[\w.-]([\w. -]{0,62}[\w.-])?")


def _is_value(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return type(value) in (bool, str) or type(value) is int and abs(value) < 1 << 63


def parameters_of(kind: type) -> Iterator[tuple[str, Value]]:
    """The constructor's arguments that a spec can give, with their defaults."""
    for name, argument in inspect.signature(kind).parameters.items():
        if argument.kind is not argument.POSITIONAL_ONLY and _is_value(argument.default):
            is_fraction = argument.annotation in (float, "float") and type(argument.default) is int
            yield name, float(argument.default) if is_fraction else argument.default


def described(kind: type[object], name: str, default: Value) -> dict[str, object]:
    """A parameter as a description lists it. A `Literal` of plain words gives its choices."""
    try:
        hint = get_type_hints(kind.__init__).get(name)
    except Exception:
        # An annotation may name what only a type checker can see.
        hint = None
    choices = get_args(hint) if get_origin(hint) is Literal else ()
    are_words = all(isinstance(it, str) and WORD.fullmatch(it) for it in choices)
    listed = {"choices": list(choices)} if default in choices and are_words else {}
    return {"name": name, "default": default, **listed}


def arguments_of(game: Game[Any, Any]) -> dict[str, Value]:
    """What the instance seems to have been made with: its attributes, or else the defaults."""
    try:
        inspect.signature(type(game)).bind()
    except (TypeError, ValueError):
        return {}
    found = {}
    for name, default in parameters_of(type(game)):
        held: Any = inspect.getattr_static(game, name, default)
        fits = type(held) is type(default) or (type(held), type(default)) == (int, float)
        found[name] = type(default)(held) if fits else default
    return found


def unusual_arguments(game: Game[Any, Any]) -> dict[str, Value]:
    own = arguments_of(game)
    return {name: own[name] for name, it in parameters_of(type(game)) if own.get(name, it) != it}


def origin_of(game: Game[Any, Any]) -> tuple[list[tuple[str, str]], str | None] | None:
    """The settings and the hash that an unusual instance would have if a spec named it."""
    kind: Callable[..., Game[Any, Any]] = type(game)
    if not (unusual := unusual_arguments(game)) or rules_hash(game) != rules_hash(kind(**unusual)):
        return None
    return [(name, str(value)) for name, value in unusual.items()], rules_hash(kind())


def rules_page(kind: type) -> str:
    """The docstrings of the class's module and of the class, but for the class's first line."""
    module = getattr(sys.modules.get(kind.__module__), "__doc__", None) or ""
    own = inspect.cleandoc(kind.__doc__ or "").partition("\n")[2]
    return "\n\n".join(part for part in (inspect.cleandoc(module), own.strip()) if part)


def description_of(game: Game[Any, Any]) -> dict[str, Any]:
    """The description of `docs/game-file-interface.md`."""
    hooks = hooks_of(game)
    parameters = parameters_of(type(game))
    return {
        "version": 1,
        "name": hooks["name"],
        "description": hooks["description"],
        "rules": rules_page(type(game)),
        "hash": rules_hash(game),
        "parameters": [described(type(game), name, default) for name, default in parameters],
        "seats": hooks["seats"],
        "hooks": [name for name, hook in hooks.items() if callable(hook)],
    }
