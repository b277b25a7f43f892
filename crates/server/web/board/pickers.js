// From clicks to a move. A picker lasts for one position.

/** @import { Board } from "../types.js" */
import { isCard } from "./cards.js";
import { canLeave, stackAt, withStep } from "./points.js";
import { isLoose, zoneOf } from "./zones.js";

/** @typedef {{ name: string, cells: number[], places: number[] }} Option A legal move. */
/** @typedef {[number, number]} Step */

/**
 * The picker that suits a board and its legal moves.
 * @param {Board} board
 * @param {string[]} legal
 * @param {(cell: number) => number} place
 */
export function pickerFor(board, legal, place) {
  const options = legal.flatMap((name, at) => {
    const cells = board.clicks[at] ?? [];
    return cells.length ? [{ name, cells, places: cells.map(place) }] : [];
  });
  const Usual = DicePicker.fits(board, options) ? DicePicker : PathPicker;
  const Picker = board.surface === "points" ? StepPicker : Usual;
  return new Picker(board, [...options, ...twins(board, options)]);
}

/** Takes each move's clicks in their order. */
class PathPicker {
  /** @type {number[]} */
  #path = [];

  /**
   * @param {Board} board
   * @param {Option[]} options
   */
  constructor(board, options) {
    this.board = board;
    this.options = options;
  }

  get isBegun() {
    return this.#path.length > 0;
  }

  /** The cell of the piece in hand. */
  get held() {
    return this.#path.at(-1);
  }

  /** The moves that the clicks so far would make, were no more to follow. */
  get ready() {
    return this.#following(this.#path).filter(({ places }) => places.length === this.#path.length);
  }

  /** The places that can be clicked next, each with the cell to mark. */
  targets() {
    const next = this.#path.length;
    const longer = this.#following(this.#path).filter(({ places }) => places.length > next);
    return new Map(longer.map(({ places, cells }) => [places[next], cells[next]]));
  }

  /** The board with the piece in hand where it has got to. */
  preview() {
    const [from, to] = [this.#path[0], this.held];
    if (to === undefined || to === from || !this.board.cells[from].figure) return this.board;
    if (isCard(this.board.cells[from])) return this.board;
    const cells = [...this.board.cells];
    cells[to] = { ...cells[from], label: cells[to].label };
    cells[from] = { label: cells[from].label };
    return { ...this.board, cells, last: [] };
  }

  /**
   * @param {number} place
   * @returns {string | undefined} The move, once only one can be meant and it is complete.
   */
  click(place) {
    const path = this.#path;
    const endingThere = this.#following(path).filter(({ places }) => places.at(-1) === place);
    if (this.targets().has(place)) {
      this.#path = [...path, place];
    } else if (this.isBegun && !path.includes(place) && endingThere.length === 1) {
      this.#path = endingThere[0].places;
    } else {
      this.#path = [];
      return path.length && place !== path[0] ? this.click(place) : undefined;
    }
    return this.#following(this.#path).length === 1 ? this.ready[0]?.name : undefined;
  }

  /** @param {number[]} path */
  #following(path) {
    return this.options.filter(({ places }) => path.every((place, at) => places[at] === place));
  }
}

/** Takes any of a row's dice, in any order; a button then makes the move. Other moves are paths. */
export class DicePicker {
  /** @type {number[]} */
  chosen = [];
  #board;
  #sets;
  #paths;

  /**
   * Whether some moves are several dice, whose order tells no two apart.
   * @param {Board} board
   * @param {Option[]} options
   */
  static fits(board, options) {
    const sets = options.filter(({ cells }) => isLooseDie(board, cells[0]));
    return (
      sets.some(({ cells }) => cells.length > 1) &&
      sets.every(({ cells }) => cells.every((cell) => isLooseDie(board, cell))) &&
      new Set(sets.map(({ cells }) => faces(board, cells))).size === sets.length
    );
  }

  /**
   * @param {Board} board
   * @param {Option[]} options
   */
  constructor(board, options) {
    this.#board = board;
    this.#sets = options.filter(({ cells }) => isLooseDie(board, cells[0]));
    this.#paths = new PathPicker(
      board,
      options.filter((option) => !this.#sets.includes(option)),
    );
  }

  get isBegun() {
    return this.chosen.length > 0 || this.#paths.isBegun;
  }

  get held() {
    return this.#paths.held;
  }

  get ready() {
    const wanted = faces(this.#board, this.chosen);
    const sets = this.#sets.filter(({ cells }) => faces(this.#board, cells) === wanted);
    return this.#paths.isBegun ? this.#paths.ready : sets;
  }

  targets() {
    const dice = this.#paths.isBegun ? [] : this.#dice();
    return new Map([...this.#paths.targets(), ...dice.map((at) => /** @type {Step} */ ([at, at]))]);
  }

  preview() {
    return this.#paths.preview();
  }

  /** @param {number} place */
  click(place) {
    if (this.#paths.isBegun || !this.#dice().includes(place)) {
      if (this.#paths.targets().has(place)) this.chosen = [];
      return this.#paths.click(place);
    }
    const others = this.chosen.filter((at) => at !== place);
    this.chosen = others.length < this.chosen.length ? others : [...others, place];
    return undefined;
  }

  /** Those that a move names, and those just like them. */
  #dice() {
    const board = this.#board;
    const named = new Set(this.#sets.flatMap(({ cells }) => cells.map((at) => faces(board, [at]))));
    return [...board.cells.keys()].filter((at) => named.has(faces(board, [at])));
  }
}

/**
 * @param {Board} board
 * @param {number} cell
 */
export function isLooseDie(board, cell) {
  return board.cells[cell].figure === "die" && isLoose(zoneOf(board, cell));
}

/**
 * The same for dice that look the same and lie in the same zones.
 * @param {Board} board
 * @param {number[]} cells
 */
function faces(board, cells) {
  const looks = cells.map((at) => JSON.stringify([zoneOf(board, at)?.first, board.cells[at]]));
  return looks.sort().join();
}

/**
 * Takes a move's steps, each from one stack to another, in any order. A game lists one way to each
 * result, so a last step is also taken if it completes what some move achieves by another route.
 */
class StepPicker {
  /** @type {Step[]} */
  #steps = [];
  /** @type {number | undefined} */
  #from;
  /** @type {Option[]} */
  ready = [];

  /**
   * @param {Board} board
   * @param {Option[]} options
   */
  constructor(board, options) {
    this.board = board;
    this.moves = options.map(({ name, places }) => ({ name, steps: stepsOf(places) }));
    this.seat = stackAt(board, options[0]?.places[0] ?? board.columns).owner ?? 0;
  }

  get isBegun() {
    return this.#steps.length > 0;
  }

  get held() {
    return this.#from === undefined ? undefined : stackAt(this.preview(), this.#from).top;
  }

  targets() {
    const board = this.preview();
    const from = this.#from;
    if (from === undefined) {
      return new Map(this.#next(this.#steps).map(([at]) => [at, stackAt(board, at).top]));
    }
    const ends = [...this.#routes(from).keys()];
    return new Map(ends.map((to) => [to, stackAt(withStep(board, from, to), to).top]));
  }

  preview(steps = this.#steps) {
    return steps.reduce((board, [from, to]) => withStep(board, from, to), this.board);
  }

  /** @param {number} place */
  click(place) {
    const from = this.#from;
    const route = from === undefined ? undefined : this.#routes(from).get(place);
    this.#from = undefined;
    if (!route) {
      if (place !== from && this.targets().has(place)) this.#from = place;
      return undefined;
    }
    this.#steps = route;
    const asLong = this.moves.filter(({ steps }) => steps.length === route.length);
    const exact = asLong.find(({ steps }) => without(steps, route));
    if (exact || this.#next(route).length) return exact?.name;
    return asLong.find(({ steps }) => shortfall(steps, route).length === 0)?.name;
  }

  /**
   * The steps that can follow those `done`.
   * @param {Step[]} done
   */
  #next(done) {
    const board = this.preview(done);
    const steps = this.moves.flatMap(({ steps }) => {
      const missing = steps.length === done.length + 1 ? shortfall(steps, done) : [];
      return without(steps, done) ?? (missing.length === 1 ? missing : []);
    });
    const distinct = new Map(steps.map((step) => [String(step), step]));
    return [...distinct.values()].filter(([from]) => canLeave(board, from, this.seat));
  }

  /**
   * Where one disc can go in one step or several, each with all the steps made by then.
   * @param {number} start
   */
  #routes(start) {
    const routes = new Map([[start, this.#steps]]);
    for (const [at, done] of routes) {
      for (const step of this.#next(done)) {
        if (step[0] === at && !routes.has(step[1])) routes.set(step[1], [...done, step]);
      }
    }
    routes.delete(start);
    return routes;
  }
}

/**
 * @param {number[]} places
 * @returns {Step[]}
 */
export function stepsOf(places) {
  return places.flatMap((to, at) => (at % 2 ? [/** @type {Step} */ ([places[at - 1], to])] : []));
}

/**
 * The steps that are left; nothing unless all that are `done` are among them.
 * @param {Step[]} steps
 * @param {Step[]} done
 */
function without(steps, done) {
  const rest = [...steps];
  for (const [from, to] of done) {
    const at = rest.findIndex((step) => step[0] === from && step[1] === to);
    if (at < 0) return undefined;
    rest.splice(at, 1);
  }
  return rest;
}

/**
 * The fewest steps that would give those `done` the effect of `steps`.
 * @param {Step[]} steps
 * @param {Step[]} done
 * @returns {Step[]}
 */
function shortfall(steps, done) {
  const leaving = [...steps.map(([from]) => from), ...done.map(([, to]) => to)];
  const arriving = [...steps.map(([, to]) => to), ...done.map(([from]) => from)];
  const net = leaving.filter((place) => {
    const at = arriving.indexOf(place);
    if (at >= 0) arriving.splice(at, 1);
    return at < 0;
  });
  return net.map((from, at) => [from, arriving[at]]);
}

/**
 * A move names one card, and a card just like it in the same zone does as well.
 * @param {Board} board
 * @param {Option[]} options
 * @returns {Option[]}
 */
function twins(board, options) {
  const taken = new Set(options.map(({ cells }) => cells[0]));
  return options.flatMap(({ name, cells: [first, ...rest], places }) => {
    const [zone, looks] = [zoneOf(board, first), JSON.stringify(board.cells[first])];
    if (!board.cells[first].card || !isLoose(zone)) return [];
    return board.cells.flatMap((cell, at) =>
      !taken.has(at) && zoneOf(board, at) === zone && JSON.stringify(cell) === looks
        ? [{ name, cells: [at, ...rest], places: [at, ...places.slice(1)] }]
        : [],
    );
  });
}
