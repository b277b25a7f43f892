"""The hooks of `docs/game-file-interface.md`. Each takes its name, then the host's numbers."""

from collections.abc import Callable
from types import GeneratorType
from typing import Any, TypeVar

from ..._status import CHANCE, WON
from ..layout import BASE, FLOOR, GAME, INPUT, KEPT, MESSAGE, OUTPUT, PLACE, READING, SEATS
from .calls import (
    after,
    answer,
    answer_moves,
    answer_number,
    answer_numbers,
    answer_text,
    as_move,
    as_state,
    begin,
    end_item,
    game,
    given_move,
    given_state,
    has,
    keep,
    key_of,
    moves_of,
    put_position,
    status_of,
)
from .intrinsics import (
    address,
    as_integer,
    call_method,
    cast,
    construct_game,
    fail,
    fault,
    float_bits,
    float_of_bits,
    heap,
    is_out_of_fuel,
    item_at,
    note,
    noted,
    peek,
    poke,
    refuel,
    set_heap,
    truncate,
    word,
)
from .memory import allocate
from .pictures import cells, put_view
from .randomness import SplitMix
from .registry import shared
from .text import require_text
from .wire import LOW, get_utf8, put_text, put_utf8, read, write

T = TypeVar("T")
EXPORTS: dict[str, Any] = {}
MOST_GARBAGE = 256 << 10


def exports(names: str) -> Callable[[T], T]:
    def register(function: T) -> T:
        EXPORTS.update(dict.fromkeys(names.split(), function))
        return function

    return register


def _ask(hook: Any, *arguments: Any) -> Any:
    return call_method(game(), hook, *arguments)


def _viewer(number: int) -> Any:
    return None if number < 0 else number


def _answer_position(state: Any) -> int:
    kept = as_state(state)
    end = put_position(OUTPUT, kept)
    keep(peek(OUTPUT), word(kept))
    return answer(end)


def _answer_by_kind(hook: Any, result: Any) -> int:
    name = hook.text
    if result is None and name in ("bounds", "bounds_for", "remaining", "expected_payoff", "prior"):
        return answer(OUTPUT)
    if name in ("in_danger", "is_sealed", "is_noisy", "irreversible") and not isinstance(
        result, bool
    ):
        fail("TypeError: a hook must return True or False")
    if name == "margin" and abs(as_integer(result)) > 1000:
        fail("ValueError: margins are whole numbers from -1000 to 1000")
    if name in ("bounds", "bounds_for", "measures"):
        return answer_numbers(as_integer(it) for it in result)
    return answer_number(as_integer(result) if name in ("remaining", "slot") else result)


@exports("setup")
def _setup(hook: Any, size: int, extra: int, number: int) -> int:
    begin()
    if has("class"):
        poke(READING, INPUT)
        poke(GAME, note("game", construct_game()))
        poke(BASE, heap())
        poke(KEPT, heap())
    poke(SEATS, as_integer(game().seats))
    return answer_numbers((peek(SEATS), as_integer(game().repetitions or 0)))


@exports("payoff_range estimate_weights measure_names")
def _constant(hook: Any, size: int, extra: int, number: int) -> int:
    begin()
    given = _ask(hook) if hook.is_method else getattr(game(), hook.text)
    if hook.text != "measure_names":
        return answer_numbers(given)
    at = OUTPUT
    for name in tuple(given):
        at = end_item(at, put_text(at + 2, require_text(name)))
    return answer(at)


@exports("start")
def _start(hook: Any, size: int, extra: int, number: int) -> int:
    begin()
    return _answer_position(_ask(hook))


@exports("moves")
def _moves(hook: Any, size: int, extra: int, number: int) -> int:
    moves = moves_of(given_state())
    return answer_moves(address(moves), len(moves))


@exports("play")
def _play(hook: Any, size: int, extra: int, number: int) -> int:
    return _answer_position(after(given_state(), given_move(size)))


@exports("move_name")
def _move_name(hook: Any, size: int, extra: int, number: int) -> int:
    return answer_text(_ask(hook, given_state(), given_move(size)))


@exports("bounds in_danger remaining is_sealed")
def _of_state(hook: Any, size: int, extra: int, number: int) -> int:
    return _answer_by_kind(hook, _ask(hook, given_state()))


@exports("bounds_for payoff margin estimate expected_payoff payoff_so_far measures")
def _of_number(hook: Any, size: int, extra: int, number: int) -> int:
    return _answer_by_kind(hook, _ask(hook, given_state(), number))


@exports("odds priority prior is_noisy slot irreversible")
def _of_move(hook: Any, size: int, extra: int, number: int) -> int:
    return _answer_by_kind(hook, _ask(hook, given_state(), given_move(size)))


@exports("priorities")
def _priorities(hook: Any, size: int, extra: int, number: int) -> int:
    state = given_state()
    return answer_numbers(_ask("priority", state, as_move(it)) for it in moves_of(state))


@exports("priority_after")
def _priority_after(hook: Any, size: int, extra: int, number: int) -> int:
    state, move = given_state(), given_move(size)
    return answer_number(_ask(hook, state, move, after(state, move)))


@exports("estimate_with")
def _estimate_with(hook: Any, size: int, extra: int, number: int) -> int:
    state = given_state()
    weights = [truncate(float_of_bits(peek(INPUT + size + at))) for at in range(0, extra, 8)]
    return answer_number(_ask(hook, state, number, weights))


@shared
def _as_listed(moves: Any, move: Any) -> Any:
    for listed in moves:
        if listed == move and key_of(listed) == key_of(move):
            return listed
    fail("ValueError: a hook gave a move that `moves` does not list")


@exports("candidates noisy_moves")
def _some_moves(hook: Any, size: int, extra: int, number: int) -> int:
    state = given_state()
    legal = moves_of(state)
    moves = tuple([_as_listed(legal, as_move(move)) for move in _ask(hook, state)])
    return answer_moves(address(moves), len(moves))


@exports("random_move playout_move chance_move")
def _one_move(hook: Any, size: int, extra: int, number: int) -> int:
    state = given_state()
    move = as_move(_ask(hook, state, SplitMix(peek(INPUT + size))))
    return answer(write(OUTPUT, word(_as_listed(moves_of(state), move)), 0))


@exports("symmetric_key repetition_key")
def _key(hook: Any, size: int, extra: int, number: int) -> int:
    poke(OUTPUT, key_of(_ask(hook, given_state())))
    return answer(OUTPUT + 8)


@exports("null_move")
def _null_move(hook: Any, size: int, extra: int, number: int) -> int:
    made = _ask(hook, given_state())
    return answer(OUTPUT) if made is None else _answer_position(made)


@exports("redeal")
def _redeal(hook: Any, size: int, extra: int, number: int) -> int:
    made = _ask(hook, given_state(), number, SplitMix(peek(INPUT + size)))
    if made is None:
        fail("TypeError: `redeal` must return a state")
    return _answer_position(made)


@exports("observe")
def _observe(hook: Any, size: int, extra: int, number: int) -> int:
    seen = _ask(hook, given_state(), given_move(size), _viewer(number))
    if isinstance(seen, bool):
        poke(OUTPUT, int(seen), 1)
        return answer(OUTPUT + 1)
    sees, text = (False, seen) if isinstance(seen, str) else seen
    if not isinstance(sees, bool):
        fail("TypeError: `observe` must return True, False, text, or (True, text)")
    poke(OUTPUT, 2 + int(sees), 1)
    return answer(put_text(OUTPUT + 1, require_text(text)))


@exports("position_text result_reason")
def _text_of_state(hook: Any, size: int, extra: int, number: int) -> int:
    return answer_text(_ask(hook, given_state()))


@exports("parse_position")
def _parse_position(hook: Any, size: int, extra: int, number: int) -> int:
    begin()
    return _answer_position(_ask(hook, get_utf8(INPUT + size, extra)))


@exports("parse_move")
def _parse_move(hook: Any, size: int, extra: int, number: int) -> int:
    move = _ask(hook, given_state(), get_utf8(INPUT + size, extra))
    return answer(write(OUTPUT, note("move", move), 0))


@shared
def _view_of(state: Any, number: int) -> Any:
    view = _ask("view", state, _viewer(number))
    return tuple(view) if isinstance(view, GeneratorType) else view


@exports("view")
def _view(hook: Any, size: int, extra: int, number: int) -> int:
    return answer(put_view(OUTPUT, _view_of(given_state(), number)))


@exports("clicks")
def _clicks(hook: Any, size: int, extra: int, number: int) -> int:
    state = given_state()
    keys = tuple(_ask(hook, state, _viewer(number), given_move(size)))
    return answer_numbers(cells(_view_of(state, number), keys))


def _by_odds(state: Any, moves: Any, rng: SplitMix) -> Any:
    sums, total = allocate(len(moves)), 0.0
    for at, move in enumerate(moves):
        weight = float(_ask("odds", state, as_move(move)))
        if not 0.0 <= weight < 1e300:
            fail("ValueError: odds are numbers from 0 up")
        total += weight
        poke(sums + 8 * at, float_bits(total))
    # Floats from 0 up are in the order of their bits.
    drawn, passed = float_bits(rng.random() * total), 0
    for at in range(len(moves)):
        passed += int(peek(sums + 8 * at) <= drawn)
    if passed == len(moves):
        fail("ValueError: some move of chance must have odds above 0")
    return item_at(moves, passed)


def _random_move(state: Any, is_chance: bool, is_guided: bool, rng: SplitMix) -> Any:
    if has("chance_move") and is_chance:
        return _ask("chance_move", state, rng)
    if has("playout_move") and is_guided and not is_chance:
        return _ask("playout_move", state, rng)
    if has("random_move") and not is_chance:
        return _ask("random_move", state, rng)
    moves = moves_of(state)
    if has("odds") and is_chance:
        return _by_odds(state, moves, rng)
    return item_at(moves, rng._randbelow(len(moves)))


@exports("playout")
def _playout(hook: Any, size: int, extra: int, number: int) -> int:
    state, rng, plies = given_state(), SplitMix(peek(INPUT + size)), 0
    start = limit = heap()
    limit += MOST_GARBAGE
    while (status := status_of(state) & 255) < WON and plies < number >> 1:
        poke(FLOOR, heap())
        refuel()
        move = as_move(_random_move(state, status == CHANCE, number & 1 == 1, rng))
        # To check every move would undo the gain of a hook that picks one.
        if (has("chance_move") or has("playout_move") or has("random_move")) and not plies:
            _as_listed(moves_of(state), move)
        state, plies = after(state, move), plies + 1
        if heap() > limit:
            write(OUTPUT, word(state), 0)
            set_heap(start)
            state = cast(read(OUTPUT), noted("state"))
            poke(FLOOR, heap())
            limit = 2 * heap() - start + MOST_GARBAGE
    end = put_position(OUTPUT + 8, state)
    poke(OUTPUT, plies)
    return answer(end)


def _put_until_zero(at: int, source: int) -> int:
    while byte := peek(source, 1):
        poke(at, byte, 1)
        at, source = at + 1, source + 1
    return at


def last_fault() -> int:
    if is_out_of_fuel():
        refuel()
        return answer_text("Limit: time")
    refuel()
    if not fault():
        return answer(OUTPUT)
    message, place = peek(MESSAGE), peek(fault() + 8) or peek(PLACE)
    at = put_utf8(_put_until_zero(OUTPUT, peek(fault())), message & LOW, message >> 32)
    return answer(_put_until_zero(at, place))
