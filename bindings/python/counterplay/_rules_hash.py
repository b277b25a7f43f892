"""A hash of a Python game's rules, by which a journal tells one edition from another.

It covers the code and the values that the game's class and attributes reach. It is the same in
every process, wherever the file lies, and whatever its comments, its docstrings and its
`result_reason` say. Installed libraries count by name alone.
"""

import copyreg
import dis
import functools
import hashlib
import inspect
import itertools
import os
import site
import sys
import sysconfig
from collections.abc import Hashable, Iterable, Iterator, Mapping
from enum import Enum
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ._hooks import is_called_by_the_rules
from ._status import Status
from .game import Game

LIBRARIES = tuple(
    os.path.join(folder, "")
    for folder in [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        os.path.dirname(__file__),
    ]
)
PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(...))
FILLERS = {"add", "append", "setdefault"}


def rules_hash(game: str | Game[Any, Any]) -> str | None:
    """None for a bundled game, whose spec says it all."""
    return None if isinstance(game, str) else _Hasher(game).digest(game)[:16]


def fingerprint(game: Game[Any, Any]) -> Hashable:
    """Within a process, equal only for games that compile alike."""
    hasher = _ExactHasher(game)
    digest = hasher.digest(game)
    return digest, tuple(value for value, _ in hasher.known.values() if isinstance(value, type))


def reached_values(game: Game[Any, Any]) -> list[object]:
    """The constants and the code that the rules reach, those with a name first."""
    collector = _Collector(game)
    collector.digest(game)
    return collector.with_names + collector.others


def compares_identity(code: CodeType) -> bool:
    """Whether it has an `is`, other than one with a literal such as None."""
    pairs = itertools.pairwise(_steps(code))
    return any(step.opname == "IS_OP" and last.opname != "LOAD_CONST" for last, step in pairs)


def nested_codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_codes(constant)


@functools.lru_cache(4096)
def _steps(code: CodeType) -> list[dis.Instruction]:
    return [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]


def _stack_heights(steps: list[dis.Instruction]) -> Iterator[int]:
    """Before each step. Only the differences within a statement are sure."""
    height, at_targets = 0, dict[int, int]()
    for step in steps:
        yield (height := at_targets.get(step.offset, height))
        if step.opcode in dis.hasjrel + dis.hasjabs:
            at_targets[step.argval] = height + dis.stack_effect(step.opcode, step.arg, jump=True)
        height += dis.stack_effect(step.opcode, step.arg, jump=False)


def _written(code: CodeType) -> Iterator[str]:
    """The globals, and the attributes of `self`, that the code assigns to or fills."""
    steps = _steps(code)
    heights = list(_stack_heights(steps))

    def is_self(at: int) -> bool:
        loaded = steps[at].argval
        return bool((loaded[-1] if isinstance(loaded, tuple) and loaded else loaded) == "self")

    def shared(at: int) -> list[str]:
        kind = steps[at].opname
        is_shared = kind in ("LOAD_GLOBAL", "LOAD_DEREF") or kind == "LOAD_ATTR" and is_self(at - 1)
        return [steps[at].argval] if is_shared else []

    for at, step in enumerate(steps):
        if step.opname == "STORE_GLOBAL":
            yield step.argval
        elif step.opname == "STORE_ATTR":
            if is_self(at - 1) or steps[at - 1].opname in ("SWAP", "ROT_TWO"):
                yield step.argval
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in FILLERS:
            yield from shared(at - 1)
        elif step.opname == "STORE_SUBSCR":
            # Beneath the container lies the value, unless the assignment is an augmented one.
            is_augmented = steps[at - 1].opname in ("SWAP", "ROT_THREE")
            beneath = heights[at] - 2 - is_augmented
            first = next((it for it in reversed(range(at)) if heights[it] <= beneath), 0)
            yield from shared(first + is_self(first))


def written_names(game: Game[Any, Any]) -> set[str]:
    """What the rules change as they run. A method depends on its arguments alone, so these are
    caches and counters, which must not make a game that has been played differ from a new one."""
    written: set[str] = set()
    seen: set[FunctionType] = set()

    def visit(names: Iterable[str], scope: Mapping[str, object]) -> None:
        for name in names:
            for found in (inspect.getattr_static(game, name, None), scope.get(name)):
                function = found.fget if isinstance(found, property) else found
                function = inspect.unwrap(function) if callable(function) else function
                if isinstance(function, FunctionType) and function not in seen:
                    seen.add(function)
                    for code in nested_codes(function.__code__):
                        written.update(_written(code))
                        visit(code.co_names, function.__globals__)
                elif isinstance(found, functools.cached_property):
                    written.add(name)

    visit((name for name in vars(Game) if not name.startswith("_")), {})
    return written


class _Hasher:
    def __init__(self, game: Game[Any, Any]) -> None:
        self.ignored = written_names(game)
        if not is_called_by_the_rules(game, "result_reason"):
            self.ignored.add("result_reason")
        # The game's own module is read even if it is installed.
        self.package = type(game).__module__.partition(".")[0]
        # Each value stays beside its digest, so that no other takes its id.
        self.known: dict[int, tuple[object, str]] = {}

    def digest(self, value: Any) -> str:
        if type(value) in PLAIN:
            return repr(value)
        if id(value) not in self.known:
            self.known[id(value)] = value, "itself"
            text = repr(self.parts(value)).encode()
            self.known[id(value)] = value, hashlib.sha256(text).hexdigest()
        return self.known[id(value)][1]

    def each(self, values: Iterable[object]) -> list[str]:
        return [self.digest(value) for value in values]

    def named(self, values: Mapping[str, object]) -> list[object]:
        return [(name, self.digest(values[name])) for name in sorted(values.keys() - self.ignored)]

    def is_library(self, module: str | None) -> bool:
        if module is not None and module.partition(".")[0] == self.package:
            return False
        path = getattr(sys.modules.get(module or ""), "__file__", None)
        return path.startswith(LIBRARIES) if path else module in sys.builtin_module_names

    def parts(self, value: Any) -> object:
        match value:
            case CodeType():
                steps = [(step.opname, self.digest(step.argval)) for step in _steps(value)]
                return value.co_varnames, steps
            case ModuleType():
                return value.__name__
            case FunctionType():
                return self.function(value)
            case type():
                return self.kind(value)
            case MethodType():
                return self.each([value.__func__, value.__self__])
            case property():
                return self.digest(value.fget)
            case functools.cached_property():
                return self.digest(value.func)
            case functools.partial() | functools.partialmethod():
                return self.each([value.func, value.args, value.keywords])
            case Status():
                return self.digest(Status), repr(value)
            case Enum():
                return self.each([type(value), value.name, value.value])
            case set() | frozenset():
                return sorted(self.each(value))
            case Mapping():
                # A table that was built from a set has another order in each process.
                return sorted(self.each(item) for item in value.items())
            case list() | tuple():
                return self.digest(type(value)), self.each(value)
        if callable(value) and hasattr(value, "__wrapped__") or isinstance(value, classmethod):
            return self.digest(value.__wrapped__)
        return self.instance(value)

    def function(self, function: FunctionType) -> object:
        if self.is_library(function.__globals__.get("__name__")):
            return function.__qualname__, self.digest(getattr(function, "__wrapped__", None))
        code, scope = function.__code__, function.__globals__
        steps = [step for inner in nested_codes(code) for step in _steps(inner)]
        loaded = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        reached = {name: scope[name] for name in loaded & scope.keys() - {"__file__", "__name__"}}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            try:
                reached[name] = cell.cell_contents
            except ValueError:
                continue
        attributes = {name for inner in nested_codes(code) for name in inner.co_names}
        modules = list(reached.values())
        for module in modules:
            if isinstance(module, ModuleType) and not self.is_library(module.__name__):
                for name in attributes & vars(module).keys():
                    if (path := f"{module.__name__}.{name}") not in reached:
                        reached[path] = vars(module)[name]
                        modules.append(reached[path])
        defaults = [function.__defaults__, function.__kwdefaults__]
        return self.each([code, *defaults]), self.named(reached)

    def kind(self, kind: type) -> object:
        if self.is_library(kind.__module__):
            return kind.__qualname__
        # Python's own bookkeeping holds paths, line numbers and docstrings.
        members = {
            name: member
            for name, member in vars(kind).items()
            if isinstance(member, FunctionType)
            or not name.startswith(("__", "_abc_"))
            and not (issubclass(kind, Enum) and name.startswith("_"))
        }
        return kind.__name__, self.each(kind.__bases__), self.named(members)

    def instance(self, value: Any) -> object:
        kind = self.digest(type(value))
        try:
            reduce: Any = copyreg.dispatch_table.get(type(value), lambda it: it.__reduce_ex__(2))
            _, arguments, *rest = reduce(value)
        except (TypeError, ValueError):
            # It cannot be pickled, as a lock or a built-in function cannot.
            return kind, getattr(value, "__name__", "")
        state, *items = rest or [None]
        fields = state if isinstance(state, tuple) else (state,)
        return (
            kind,
            self.digest(arguments),
            [self.named(part) if isinstance(part, dict) else self.digest(part) for part in fields],
            [self.each(part or ()) for part in items[:2]],
        )


class _ExactHasher(_Hasher):
    """Leaves out no value and no order."""

    def __init__(self, game: Game[Any, Any]) -> None:
        super().__init__(game)
        self.ignored = set()

    def parts(self, value: Any) -> object:
        match value:
            case set() | frozenset():
                return self.digest(type(value)), self.each(value)
            case Mapping():
                missing = getattr(value, "default_factory", None)
                return self.each([type(value), missing, *value.items()])
        return super().parts(value)


class _Collector(_Hasher):
    def __init__(self, game: Game[Any, Any]) -> None:
        super().__init__(game)
        self.with_names: list[object] = []
        self.others: list[object] = []

    def digest(self, value: Any) -> str:
        if id(value) not in self.known:
            self.others.append(value)
        return super().digest(value)

    def named(self, values: Mapping[str, object]) -> list[object]:
        self.with_names += values.values()
        return super().named(values)
