"""A game's methods as the hooks of `docs/game-file-interface.md`, run by CPython.

It stands in wherever compiled rules cannot go on, and is what `check` compares them with.
"""

import json
import operator
import struct
from collections.abc import Iterable
from typing import Any

from ._codec import Codec
from ._identity import KeepingCodec
from ._status import Status
from ._watchdog import watch
from .game import Game, hooks_of

HEADER = 10
LONGEST_ITEM = 65_535
MOST_REMEMBERED = 4_096
MARGIN = 1_000

CONSTANTS = {"payoff_range", "estimate_weights", "measure_names"}
OF_STATE = {"bounds", "in_danger", "remaining", "is_sealed"}
OF_NUMBER = {
    "bounds_for",
    "payoff",
    "margin",
    "estimate",
    "expected_payoff",
    "payoff_so_far",
    "measures",
}
OF_MOVE = {"odds", "priority", "prior", "is_noisy", "slot", "irreversible"}
FLAGS = {"in_danger", "is_sealed", "is_noisy", "irreversible"}
WHOLE = {"bounds", "bounds_for", "remaining", "slot", "measures", "estimate_weights"}
SEVERAL = {"bounds", "bounds_for", "measures", "payoff_range", "estimate_weights"}
MAY_BE_NONE = {"bounds", "bounds_for", "remaining", "expected_payoff", "prior"}
NO_HOOKS = {"name", "description", "seats", "repetitions", "status", "key"}


class Interpreter:
    """Answers a game's hooks. `codec` is the one that its rules were compiled with."""

    def __init__(self, game: Game[Any, Any], codec: Codec) -> None:
        self._methods, self._codec = hooks_of(game), KeepingCodec(codec, game)
        self._states: dict[bytes, Any] = {}
        written = [name for name, method in self._methods.items() if method is not None]
        self.hooks = ["setup", "symbols", *(name for name in written if name not in NO_HOOKS)]
        watch(Interpreter.call)

    def call(self, hook: str, position: bytes, extra: bytes, number: int) -> bytes:
        """The hook's answer. What a method raises passes through."""
        method = self._methods.get(hook, NotImplemented)
        state = self.state(position) if position else None
        seat = None if number < 0 else number
        match hook:
            case "moves":
                return self._list(map(self._codec.encode, self._moves(state)))
            case "play":
                return self._position(self._play(state, self._codec.decode(extra), position))
            case _ if hook in OF_STATE:
                return _numbers(hook, method(state))
            case _ if hook in OF_NUMBER:
                return _numbers(hook, method(state, number))
            case _ if hook in OF_MOVE:
                return _numbers(hook, method(state, self._codec.decode(extra)))
            case "move_name":
                return _text(hook, method(state, self._codec.decode(extra)))
            case "observe":
                return _observation(method(state, self._codec.decode(extra), seat))
            case "priority_after":
                move = self._codec.decode(extra)
                return _numbers(hook, method(state, move, self._play(state, move, position)))
            case "estimate_with":
                weights = [int(weight) for (weight,) in struct.iter_unpack("<d", extra)]
                return _numbers(hook, method(state, number, weights))
            case "candidates" | "noisy_moves":
                return self._list(self._legal(hook, state, method(state)))
            case "random_move" | "playout_move" | "chance_move":
                return self._legal(hook, state, [method(state, _seed(extra))])[0]
            case "symmetric_key" | "repetition_key":
                return struct.pack("<Q", self._codec.key(method(state)))
            case "null_move":
                return b"" if (after := method(state)) is None else self._position(after)
            case "redeal":
                if (dealt := method(state, number, _seed(extra))) is None:
                    raise TypeError("`redeal` must return a state")
                return self._position(dealt)
            case "view":
                return _view(method(state, seat)).encode()
            case "clicks":
                keys = method(state, seat, self._codec.decode(extra))
                cells = _cells(self._methods["view"](state, seat), keys)
                return struct.pack(f"<{len(cells)}d", *cells)
            case "position_text" | "result_reason":
                return _text(hook, method(state))
            case "parse_position":
                return self._position(method(extra.decode()))
            case "parse_move":
                return self._as_listed(state, method(state, extra.decode()))
            case "start":
                return self._position(method())
            case "setup":
                seats, times = self._methods["seats"], self._methods["repetitions"]
                return struct.pack("<2d", operator.index(seats), operator.index(times or 0))
            case "symbols":
                return self._codec.symbol_table()
            case "measure_names":
                return self._list(_text(hook, name) for name in method)
            case _ if hook in CONSTANTS:
                return _numbers(hook, method)
        raise ValueError(f"there is no hook `{hook}`")

    def state(self, position: bytes) -> Any:
        """The state in a position's bytes."""
        state = self._states.get(position)
        if state is None:
            self._remember(position, state := self._codec.decode(position[HEADER:]))
        return state

    def _remember(self, position: bytes, state: Any) -> None:
        # With a `key` method, a state may be an object that changes.
        if self._methods["key"] is None:
            if len(self._states) >= MOST_REMEMBERED:
                self._states = {}
            self._states[position] = state

    def _key(self, state: Any) -> bytes:
        key = self._methods["key"]
        return struct.pack("<Q", self._codec.key(state if key is None else key(state)))

    def _position(self, state: Any) -> bytes:
        key, status, seats = (
            self._key(state),
            self._methods["status"](state),
            self._methods["seats"],
        )
        if not isinstance(status, Status):
            raise TypeError(f"`status` must return a counterplay.Status, not {status!r}")
        if status._code >> 8 >= seats:
            raise ValueError(f"`status` returned {status!r}, and the seats are 0 to {seats - 1}")
        position = key + struct.pack("<H", status._code) + self._codec.encode(state)
        self._remember(position, state)
        return position

    def _play(self, state: Any, move: Any, position: bytes) -> Any:
        after = self._methods["play"](state, move)
        if after is None:
            raise TypeError("`play` must return the next state")
        if self._methods["key"] is not None and not position.startswith(self._key(state)):
            raise ValueError("`play` changed the state that it was given; it must return a new one")
        return after

    def _moves(self, state: Any) -> list[Any]:
        if (given := self._methods["moves"](state)) is None:
            raise TypeError("`moves` must return the legal moves")
        # Not `list`, which could not be interrupted if there were no end to them.
        moves = [move for move in given]  # noqa: C416
        if not moves:
            raise ValueError(
                "`moves` is empty in a game that goes on: end it in `status`, or offer a pass"
            )
        for move in moves:
            if type(move) not in (int, str):
                # This refuses what is no value.
                self._codec.key(move)
        return moves

    def _legal(self, hook: str, state: Any, moves: Iterable[Any]) -> list[bytes]:
        listed, found = set(map(self._codec.encode, self._moves(state))), []
        for move in moves:
            found.append(self._as_listed(state, move, listed))
            if found[-1] not in listed:
                raise ValueError(f"`{hook}` gave {move!r}, which `moves` does not list")
        return found

    def _as_listed(self, state: Any, move: Any, listed: Iterable[bytes] = ()) -> bytes:
        """The bytes of the legal move that has this one's key, as -0.0 has that of 0.0."""
        encoded = self._codec.encode(move)
        if encoded in listed:
            return encoded
        key = self._codec.key(move)
        alike = (other for other in self._moves(state) if self._codec.key(other) == key)
        return self._codec.encode(next(alike, move))

    @staticmethod
    def _list(items: Iterable[bytes]) -> bytes:
        out = bytearray()
        for item in items:
            if len(item) > LONGEST_ITEM:
                raise ValueError(f"a move takes at most {LONGEST_ITEM} bytes")
            out += len(item).to_bytes(2, "little") + item
        return bytes(out)


def _seed(extra: bytes) -> int:
    return int.from_bytes(extra, "little")


def _text(hook: str, answer: object) -> bytes:
    if not isinstance(answer, str):
        raise TypeError(f"`{hook}` must give text, not {answer!r}")
    return answer.encode()


def _is_bool(answer: object) -> bool:
    kind = type(answer)
    return kind is bool or kind.__module__ == "numpy" and kind.__name__ in ("bool", "bool_")


def _numbers(hook: str, answer: Any) -> bytes:
    if answer is None and hook in MAY_BE_NONE:
        return b""
    if hook in FLAGS and not _is_bool(answer):
        raise TypeError(f"`{hook}` must return True or False, not {answer!r}")
    if hook == "margin" and not (hasattr(answer, "__index__") and abs(answer) <= MARGIN):
        raise ValueError(
            f"`margin` gave {answer!r}, and margins are whole numbers from -{MARGIN} to {MARGIN}"
        )
    try:
        numbers = list(answer) if hook in SEVERAL else [answer]
        numbers = list(map(operator.index, numbers)) if hook in WHOLE else numbers
        return struct.pack(f"<{len(numbers)}d", *numbers)
    except (TypeError, struct.error):
        what = ("whole " if hook in WHOLE else "") + ("numbers" if hook in SEVERAL else "number")
        wanted = what if hook in SEVERAL else f"a {what}"
        raise TypeError(f"`{hook}` must give {wanted}, not {answer!r}") from None


def _observation(answer: Any) -> bytes:
    match answer:
        case str():
            return b"\2" + answer.encode()
        case (sees, str(text)) if _is_bool(sees):
            return bytes([2 + bool(sees)]) + text.encode()
        case _ if _is_bool(answer):
            return bytes([bool(answer)])
    raise TypeError(
        "`observe` must return True (the seat sees the move), False (it does not), text that it"
        f" learns in place of the move, or (True, text), not {answer!r}"
    )


def _plain_cell(cell: Any) -> object:
    match cell:
        case None | str():
            return cell
        case (seat, str(sign)) if hasattr(seat, "__index__"):
            return operator.index(seat), sign
        case _ if hasattr(cell, "__index__"):
            return operator.index(cell)
    raise TypeError(
        "`view` must return what `counterplay.views` makes, text, or rows of cells that are None,"
        " a seat, a character, or (seat, character)"
    )


def _view(view: Any) -> str:
    if hasattr(view, "_json"):
        return str(view._json())
    return json.dumps(view if isinstance(view, str) else [list(map(_plain_cell, r)) for r in view])


def _cells(view: Any, keys: Iterable[Any]) -> list[int]:
    """The indices of the cells that `clicks` gave by their keys."""
    if hasattr(view, "_index"):
        return [view._index(key) for key in keys]
    rows = [] if isinstance(view, str) else view
    columns = max((len(list(row)) for row in rows), default=0)
    return [row * columns + column for column, row in keys]
