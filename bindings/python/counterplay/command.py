"""The `counterplay` command."""

import functools
import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from . import _native
from ._description import arguments_of, described, unusual_arguments
from ._rules import rules_of
from ._rules_hash import rules_hash
from .game import Game, hooks_of

_COMMANDS = ("counterplay", "counterplay.exe")


def offer(game: Game[Any, Any]) -> tuple[str, str, str, Callable[[str], dict[str, Any]]]:
    hooks, own = hooks_of(game), arguments_of(game)
    kind: Callable[..., Game[Any, Any]] = type(game)

    @functools.lru_cache(32)
    def rules_for(arguments: str) -> dict[str, Any]:
        changed = {name: it for name, it in json.loads(arguments).items() if it != own[name]}
        if not changed:
            return rules_of(game)
        unusual = unusual_arguments(game)
        if (edition := rules_hash(game)) != rules_hash(kind(**unusual)):
            raise ValueError(
                "it takes no keys, since the instance that `main` was given cannot be made again:"
                " keep each of the constructor's arguments in an attribute of the same name"
            )
        # The spec holds the parameters, so the hash need not.
        return rules_of(kind(**unusual | changed)) | {"hash": edition}

    parameters = json.dumps([described(type(game), name, it) for name, it in own.items()])
    return hooks["name"], hooks["description"], parameters, rules_for


def _invocation() -> list[str]:
    """The words that started this program, up to its own arguments."""
    python, script = (*sys.orig_argv, sys.executable)[0], (*sys.argv, "")[0]
    module = getattr(sys.modules.get("__main__"), "__spec__", None)
    if module and module.name != "__main__":
        return [python, "-m", module.name.removesuffix(".__main__")]
    if script in ("", "-", "-c"):
        return [python, "-m", "counterplay"]
    # What pip installs as a command names its own interpreter.
    return [script] if os.path.basename(script) in _COMMANDS else [python, script]


def main(games: Iterable[Game[Any, Any]] = (), arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, with `games` beside the bundled ones, and returns its exit code.

    It takes over Ctrl-C for good, so call it as the last thing that a script does.
    """
    offers = [offer(game) for game in games]
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout.flush()
    words = ["counterplay", *(sys.argv[1:] if arguments is None else arguments)]
    folder = os.path.dirname(os.path.dirname(__file__))
    return _native.main(_invocation(), words, offers, sys.executable, folder)


def run() -> None:
    sys.exit(main())


def run_uci() -> None:
    sys.exit(main(arguments=["uci", *sys.argv[1:]]))
