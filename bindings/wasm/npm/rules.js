// Games written in JavaScript, and the referee through which the engine asks them.

/** @typedef {{ turn: number } | { won: number } | "chance" | "drawn"} StatusValue */
/** @typedef {null | number | string | [number, string]} Cell */

/**
 * The rules of a game. States and moves are plain data, such as JSON can hold.
 * @template State, Move
 * @typedef {object} Game
 * @property {() => State} start The first position, with whose turn it is.
 * @property {(state: State) => StatusValue} status
 * @property {(state: State) => Move[]} moves At least one, while the game goes on.
 * @property {(state: State, move: Move) => State} play It gets a copy, which it may change.
 * @property {number} [seats] 2 by default.
 * @property {number} [repetitions] A position that stands for this many times is a draw.
 * @property {(state: State, seat: number) => number} [estimate] 100 is a small but real lead.
 * @property {(state: State, move: Move) => number} [priority] Higher ones are searched first.
 * @property {(state: State, move: Move) => number} [odds] The weight of a chance move.
 * @property {(state: State, seat: number) => number} [payoff] What a finished game is worth.
 * @property {(state: State, seat: number) => number} [margin] By how much a seat has won.
 * @property {(state: State, move: Move) => string} [moveName] Unique, and without commas.
 * @property {(state: State, seat: number | null) => Cell[][]} [view] What a seat or a spectator
 *   sees: rows of nothing, a seat's disc, or a character.
 * @property {(state: State, seat: number | null, move: Move) => [number, number][]} [clicks] The
 *   cells to click for a move, each as its column and row.
 */

/** Who moves next, or how the game ended. */
export const Status = Object.freeze({
  /** @type {(seat: number) => StatusValue} */
  turn: (seat) => ({ turn: seat }),
  /** @type {(seat: number) => StatusValue} */
  won: (seat) => ({ won: seat }),
  /** @type {StatusValue} */
  CHANCE: "chance",
  /** @type {StatusValue} */
  DRAWN: "drawn",
});

const REQUIRED = ["start", "status", "moves", "play"];
const OPTIONAL = ["estimate", "priority", "odds", "payoff", "margin", "view", "clicks"];

/**
 * Other objects would come back from JSON as something else, and the game go wrong in silence.
 * @this {any}
 * @param {string} key
 * @param {unknown} value
 */
function plain(key, value) {
  const original = this[key];
  const isObject = typeof original === "object" && original !== null && !Array.isArray(original);
  const isOdd = isObject
    ? ![Object.prototype, null].includes(Object.getPrototypeOf(original))
    : typeof original === "number" && !Number.isFinite(original);
  if (isOdd)
    throw new TypeError(`states and moves are plain data, and cannot hold ${String(original)}`);
  return value;
}

/**
 * The engine's way to a game, and what it needs to know beforehand.
 * @param {Game<any, any>} game
 */
export function refereeOf(game) {
  const methods = /** @type {Record<string, any>} */ (game);
  const missing = REQUIRED.find((name) => typeof methods?.[name] !== "function");
  if (missing) throw new TypeError(`a game is a name, or an object with the method \`${missing}\``);
  const seats = game.seats ?? 2;

  /** @param {unknown} state */
  const arrive = (state) => {
    if (state === undefined) throw new TypeError("`start` and `play` must return a state");
    const text = JSON.stringify(state, plain);
    const status = /** @type {any} */ (game.status(state));
    const seat = status?.turn ?? status?.won;
    if (
      status === "chance" ||
      status === "drawn" ||
      (Number.isInteger(seat) && seat >= 0 && seat < seats)
    )
      return [text, status];
    throw new TypeError(
      `\`status\` must give a Status with a seat below ${seats}, not ${JSON.stringify(status)}`,
    );
  };

  /** @type {Record<string, (state: any, argument: any) => unknown>} */
  const answers = {
    start: () => arrive(game.start()),
    same: arrive,
    play: (state, move) => arrive(game.play(state, move)),
    moves(state) {
      const moves = Array.from(game.moves(state), (move) => JSON.stringify(move, plain));
      if (moves.length) return moves;
      throw new TypeError(
        "`moves` is empty in a game that goes on: end it in `status`, or offer a pass",
      );
    },
    moveName(state, move) {
      const parts = typeof move === "object" && move ? Object.values(move) : [move];
      return game.moveName?.(state, move) ?? parts.join("-").replace(/[,\s]+/g, "-");
    },
    clicks: (state, [seat, move]) => game.clicks?.(state, seat, move),
    view: (state, seat) =>
      game
        .view?.(state, seat)
        .map((row) =>
          row.map((cell) =>
            Array.isArray(cell) ? cell : typeof cell === "string" ? [null, cell] : [cell, null],
          ),
        ),
  };

  /** @type {(method: string, state: string, argument: string) => string} */
  const ask = (method, state, argument) => {
    const answer = (answers[method] ?? methods[method]).call(
      game,
      JSON.parse(state),
      JSON.parse(argument),
    );
    return JSON.stringify(answer ?? null);
  };
  const traits = {
    seats,
    repetitions: game.repetitions,
    methods: OPTIONAL.filter((name) => methods[name]),
  };
  return { referee: { ask }, traits: JSON.stringify(traits) };
}
