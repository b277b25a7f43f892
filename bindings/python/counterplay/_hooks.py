"""The hooks of the Rust trait that a Python game may add, besides those that `Game` lists."""

import inspect
import math
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from ._random import SplitMix

HONOURED = {
    "payoff_range": "",
    "repetition_key": "state",
    "expected_payoff": "state, seat",
    "payoff_so_far": "state, seat",
    "estimate_weights": "",
    "estimate_with": "state, seat, weights",
    "measure_names": "",
    "measures": "state, seat",
    "noisy_moves": "state",
    "is_noisy": "state, move",
    "in_danger": "state",
    "null_move": "state",
    "prior": "state, move",
    "playout_move": "state, rng",
    "random_move": "state, rng",
    "chance_move": "state, rng",
    "priority_after": "state, move, after",
    "bounds": "state",
    "bounds_for": "state, goal",
    "candidates": "state",
    "symmetric_key": "state",
    "remaining": "state",
    "slot": "state, move",
    "irreversible": "state, move",
    "parse_move": "state, text",
    "result_reason": "state",
    "observe": "state, move, seat",
    "is_sealed": "state",
    "redeal": "state, seat, rng",
}
REFUSED = {
    "repetition": "set `repetitions` for a draw, or leave banned moves out of `moves`",
    "feature_layout": "learners take their features from the state or the `view`",
    "features": "learners take their features from the state or the `view`",
    "continuations": "`perft` follows `moves`",
    "count_continuations": "`perft` follows `moves`",
    "position_in_line": "a batch's line begins with the position",
    "side": "seats are numbered",
}
EVERYDAY_WORDS = {"bounds", "candidates", "features", "measures", "remaining", "side", "slot"}
"""A game may well use these names for something else."""
SECRETS = {"observe", "is_sealed", "redeal"}
"""To overlook one of these would show all, so it is a helper only if it cannot be the hook."""


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def is_called_by_the_rules(game: object, name: str) -> bool:
    members = (member for kind in type(game).__mro__ for member in vars(kind).values())
    functions = (inspect.unwrap(getattr(member, "fget", member)) for member in members)
    return any(name in _names_in(each.__code__) for each in functions if inspect.isfunction(each))


def _takes(method: Callable[..., Any], arguments: str) -> bool:
    try:
        inspect.signature(method).bind(*arguments.split())
    except TypeError:
        return False
    return True


def _hook(game: object, name: str) -> Any:
    """The game's method of this name, unless it has none or that is a helper of its own."""
    if isinstance(inspect.getattr_static(game, name, None), property):
        return None
    method = getattr(game, name, None)
    if not callable(method):
        return None
    fits = name in REFUSED or _takes(method, HONOURED[name])
    if name in EVERYDAY_WORDS and (not fits or is_called_by_the_rules(game, name)):
        return None
    if name in SECRETS and not fits and is_called_by_the_rules(game, name):
        return None
    if name in REFUSED:
        raise TypeError(f"a Python game cannot have the hook `{name}`: {REFUSED[name]}")
    if not fits:
        raise TypeError(f"`{name}` is a hook, which is called as `{name}({HONOURED[name]})`")
    return method


def _seeded(method: Callable[..., Any]) -> Callable[..., Any]:
    """The method, with a seed in place of its last argument."""
    return lambda *given: method(*given[:-1], SplitMix(given[-1]))


def further_hooks(game: object, *, has_payoff: bool) -> dict[str, Any]:
    """Each hook as the native module takes it. Those with no arguments are asked once, here."""
    hooks = {name: _hook(game, name) for name in HONOURED | REFUSED}
    for name in ["playout_move", "random_move", "chance_move", "redeal"]:
        hooks[name] = hooks[name] and _seeded(hooks[name])
    constants = {
        "payoff_range": (-math.inf, math.inf) if has_payoff else (-1, 1),
        "estimate_weights": (),
        "measure_names": (),
    }
    for name, default in constants.items():
        given = hooks[name]() if hooks[name] else getattr(game, name, None)
        hooks[name] = default if given is None else tuple(given)
    return hooks
