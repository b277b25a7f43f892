"""Compiles a `Game` to a game file: WebAssembly that means what the Python does.

`docs/python-subset.md` says what is compiled, and `ARCHITECTURE.md` how.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from .._codec import Codec
from .._description import description_of
from ..game import Game, hooks_of
from .errors import CompileError, Refusal
from .linker import Linker, deep_recursion
from .runtime.exports import EXPORTS

__all__ = ["CompileError", "Compiled", "build_game", "compile_game"]

REQUIRED = ("setup", "moves", "play")
CONSTANTS = ("payoff_range", "estimate_weights", "measure_names")
FOR_PEOPLE = (
    "start",
    "view",
    "clicks",
    "position_text",
    "parse_position",
    "parse_move",
    "result_reason",
)
"""No search waits on these, so they are left to the interpreter where there is one."""


class Compiled(NamedTuple):
    module: bytes | None
    notice: str | None = None
    """What stays in the interpreter, and why."""
    hooks: tuple[str, ...] = ()


def _methods(game: Game[Any, Any]) -> dict[str, bool]:
    return {name: True for name, hook in hooks_of(game).items() if callable(hook)}


def _shortcuts(methods: dict[str, bool]) -> list[str]:
    """The hooks that do the work of many calls."""
    return ["priorities"] * ("priority" in methods) + ["playout"]


def compile_game(game: Game[Any, Any], codec: Codec) -> Compiled:
    """For an interpreter that stands by. The game's attributes become constants."""
    methods = _methods(game)
    try:
        start = game.start()
    except Exception:
        # The interpreter raises it again, where its caller expects that.
        return Compiled(None)
    optional = [it for it in methods if it in EXPORTS and it not in REQUIRED + FOR_PEOPLE]
    optional += _shortcuts(methods)
    with deep_recursion():
        linker, notice = Linker(game, codec, is_hosted=True, **methods), None
        try:
            linker.program.cells["state"].grow(linker.program.constants.value(start).type)
            linker.require(REQUIRED, optional)
            for name in optional:
                if refusal := linker.refusal(name):
                    del linker.hooks[name]
                    if name != "move_name":
                        notice = notice or f"`{name}` is interpreted, which is slower: {refusal}"
            return Compiled(linker.module(), notice, tuple(linker.hooks))
        except Refusal as refusal:
            return Compiled(None, f"the rules are interpreted, which is slower: {refusal}")


def build_game(
    kind: type[Game[Any, Any]], arguments: dict[str, object], warn: Callable[[str], None]
) -> bytes:
    """A whole game file, with `arguments` as its defaults.

    If it compiles only with its attributes as constants, its parameters are fixed, with a warning.
    """
    game = kind(**arguments)
    description = description_of(game)
    defaults = {it["name"]: it["default"] for it in description["parameters"]}
    if settings := {key: it for key, it in arguments.items() if it != defaults.get(key)}:
        usual = description_of(kind())["hash"]
        description["origin"] = {"hash": usual, "defaults": defaults, "settings": settings}
    for parameter in description["parameters"]:
        parameter["default"] = arguments.get(parameter["name"], parameter["default"])
    parameters = [(it["name"], it["default"]) for it in description["parameters"]]
    constants = [name for name in CONSTANTS if getattr(game, name, None) is not None]
    methods = _methods(game)
    names = ["setup", *(it for it in methods if it in EXPORTS), *constants, *_shortcuts(methods)]
    description["hooks"] = [it for it in names if it not in (*REQUIRED, "start", "move_name")]

    def link(**settings: object) -> bytes:
        linker = Linker(game, Codec(), **methods, **settings)
        linker.require(names, [])
        return linker.module(description)

    with deep_recursion():
        try:
            try:
                return link(**{"class": kind}, parameters=parameters) if parameters else link()
            except Refusal as refusal:
                description["parameters"] = []
                module = link()
                warn(f"the game file has no parameters, only their defaults: {refusal}")
                return module
        except Refusal as refusal:
            raise CompileError(str(refusal)) from None
