"""A Python game as the native module takes it: compiled, where that is possible."""

import sys
import threading
import warnings
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from . import _compiling, _native
from ._codec import Codec
from ._description import origin_of, rules_page
from ._interpreter import Interpreter
from ._rules_hash import fingerprint, rules_hash
from ._watchdog import PACKAGE, watch
from .game import Game, hooks_of

MOST_REMEMBERED = 64
T = TypeVar("T")

_compiled: dict[Hashable, tuple[_native.Compiled, Codec]] = {}
_interpreted: dict[Hashable, None] = {}
_lock = threading.RLock()


class InterpretedWarning(UserWarning):
    """Some of a game's rules run in the interpreter, which is slower."""


def warn(message: str) -> None:
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InterpretedWarning, stacklevel=level)


def _remember(table: dict[Hashable, Any], key: Hashable, value: object) -> None:
    table[key] = value
    if len(table) > MOST_REMEMBERED:
        del table[next(iter(table))]


def _compile(game: Game[Any, Any]) -> tuple[tuple[_native.Compiled, Codec] | None, str | None]:
    codec, module, notice = _compiling.attempt(game)
    if module is None:
        return None, notice
    try:
        compiled = _native.Compiled(module, notice is not None)
    except _native.Error as error:
        return None, f"the rules are interpreted, since {error}"
    try:
        start = Interpreter(game, codec).call("start", b"", b"", 0)
    except Exception:
        # The match raises it again, where its caller expects that.
        return None, None
    notice = compiled.try_out(start) or notice
    return (compiled, codec) if compiled.is_useful() else None, notice


def _hashed(hasher: Callable[[Game[Any, Any]], T], game: Game[Any, Any]) -> T | None:
    try:
        return hasher(game)
    except Exception:
        # A game may hold anything, such as a structure that nests too deep.
        return None


def _compiled_for(game: Game[Any, Any], edition: Hashable) -> tuple[_native.Compiled, Codec] | None:
    """Compiles once for each edition of the rules."""
    with _lock:
        if edition in _interpreted:
            return None
        exact, notice = _hashed(fingerprint, game) or object(), None
        if (found := _compiled.get(exact)) is None:
            found, notice = _compile(game)
            if found is None:
                _remember(_interpreted, edition, None)
            else:
                _remember(_compiled, exact, found)
    if notice:
        warn(notice)
    return found if found and found[0].is_useful() else None


def rules_of(game: Game[Any, Any], compiled: bool = True) -> dict[str, Any]:
    """The game's hooks, with its hash, its rules page and what was compiled of it."""
    rules = hooks_of(game)
    for name in rules:
        if callable(rules[name]):
            watch(getattr(game, name), name)
    rules |= {
        "hash": _hashed(rules_hash, game) or "",
        "origin": _hashed(origin_of, game),
        "page": rules_page(type(game)),
        "compiled": None,
    }
    is_wanted = compiled and _compiling.is_wanted(game)
    if is_wanted and (found := _compiled_for(game, (type(game), rules["hash"]))):
        rules["compiled"] = found[0], Interpreter(game, found[1]), warn
    return rules
