// A match, and its players.

/** @import { Game } from "./rules.js" */
import * as engine from "./built/engine.js";
import { GameFile, fromLibrary, sourceOf, startHosted } from "./file.js";
import { bytesOf, load, shippedWeights } from "./loading.js";
import { refereeOf } from "./rules.js";

/**
 * Limits on a search. The first that is reached ends it.
 * @typedef {object} Limits
 * @property {number} [depth]
 * @property {number} [nodes]
 * @property {number} [time] In seconds.
 * @property {number} [memory] In bytes; 64 MiB by default.
 */

/**
 * A player's move. Scores take the mover's view.
 * @typedef {object} Report
 * @property {string} best
 * @property {number | null} score
 * @property {"exact" | "bound" | "points" | "expected" | "unknown"} score_kind
 * @property {"win" | "loss" | "draw" | "unknown"} outcome
 * @property {number | null} plies
 * @property {boolean} proven
 * @property {string[]} line
 * @property {number} depth
 * @property {number} nodes
 * @property {number} seconds
 * @property {string} stop
 * @property {string | null} reason Why, if the player says.
 * @property {number | null} budget_reached From a level whose time ran out: the share of its
 *   budget that it reached.
 * @property {Record<string, number>} visits From a Monte Carlo search: how often it tried each move.
 */

/**
 * The solver's verdict. A finished game has no `best` and no `line`.
 * @typedef {Pick<Report, "score" | "outcome" | "plies" | "nodes" | "seconds" | "stop">
 *   & { best: string | null, line: string[] | null }} Proof
 */

/**
 * What `solve` finds in a game with secrets. After a limit it is the best so far.
 * @typedef {object} Equilibrium
 * @property {number} value For seat 0.
 * @property {number | null} exploitability The mean gain of the two best responses, if known.
 * @property {number} information_sets
 * @property {number} iterations
 * @property {string} algorithm
 * @property {number} seconds
 * @property {string} stop
 */

/** @typedef {Limits & { exploitability?: number, algorithm?: string, seed?: number }} SolveOptions */

/**
 * All that a seat or a spectator may be shown of a match, and nothing else.
 * @typedef {object} Perspective
 * @property {number | "chance" | null} toMove
 * @property {string[]} moves While there are secrets, only their mover is told of them.
 * @property {string[]} history Until the game ends, an unseen move is `?`, and what else a move
 *   told is in brackets.
 * @property {string} position
 * @property {{ by: number | "chance", move: string | null, text: string | null }[]} steps The
 *   information state. Unlike `history`, it reveals nothing when the game ends.
 * @property {any} board
 */

/**
 * What a record says besides the moves.
 * @typedef {object} Heading
 * @property {string[]} players Their names in seat order, or none.
 * @property {number[] | null} returns Each seat's payoff, which covers resignations too.
 * @property {[string, string][]} tags Names and values.
 */

/** @type {WeakMap<Match, engine.Match>} */
const natives = new WeakMap();

/** @param {Match} match */
export function nativeOf(match) {
  const native = natives.get(match);
  if (native) return native;
  throw new TypeError("make a match with `await Match.start(game)`");
}

/**
 * @param {engine.Match} native
 * @param {Pick<Match, "game" | "start" | "weights">} origin
 */
function wrap(native, { game, start, weights }) {
  const match = Object.assign(new Match(), { game, start, weights });
  natives.set(match, native);
  return match;
}

/**
 * A game in progress. Moves are named by text. In a game with secrets it knows all, as a referee
 * does, so show a seat only its `perspective`.
 */
export class Match {
  /** @type {string | GameFile | Game<any, any>} */
  game = "";
  /** @type {string | undefined} The position that it was set up in. */
  start;
  /** @type {Uint8Array | undefined} The weights that it was given. */
  weights;

  /**
   * @param {Match["game"]} game A spec such as `connect4:width=6`, a game file, or your own rules.
   * @param {object} [options]
   * @param {string} [options.position]
   * @param {(string | number)[]} [options.moves]
   * @param {URL | string | BufferSource} [options.weights] A file that `counterplay train` wrote,
   *   which the levels and the engines then judge by: its address (in Node, or its path), or its bytes.
   */
  static async start(game, { position, moves = [], weights: source } = {}) {
    await load(typeof game === "string" ? game : "");
    const file = typeof game === "string" && (await fromLibrary(game));
    const begin = () => {
      if (file) return startHosted(file);
      if (typeof game === "string") return engine.Match.bundled(game);
      if (game instanceof GameFile) return startHosted(sourceOf(game));
      const { referee, traits } = refereeOf(game);
      return engine.Match.scripted(referee, traits);
    };
    const weights = source === undefined ? undefined : await bytesOf(source);
    const shipped = file && !weights ? await shippedWeights(String(game)) : undefined;
    let native = begin();
    if (weights) native = native.withWeights(weights);
    else if (shipped) native = native.withShippedWeights(shipped);
    if (position !== undefined) native = native.at(position);
    const match = wrap(native, { game, start: position, weights });
    moves.forEach((move) => match.play(move));
    return match;
  }

  /**
   * @param {string} name
   * @param {number | null} [seat]
   */
  #get(name, seat) {
    return JSON.parse(nativeOf(this).get(name, seat));
  }

  /** @returns {{ side: string, tint: string }[]} Each seat's name and colour. */
  get sides() {
    return this.#get("sides");
  }

  /** The number of players. */
  get seats() {
    return this.sides.length;
  }

  /** @returns {number | "chance" | null} A seat from 0, or null at the end. */
  get toMove() {
    return this.#get("toMove");
  }

  get isOver() {
    return this.toMove === null;
  }

  /** @returns {string[]} The legal moves. */
  get moves() {
    return this.#get("moves");
  }

  /** @returns {number[] | null} The probability of each of `moves`, when chance is to move. */
  get odds() {
    return this.#get("odds");
  }

  /** @returns {number[] | null} Each seat's payoff, once the game is over. */
  get returns() {
    return this.#get("returns");
  }

  /** @returns {string} The position in the game's notation; for your own game, its JSON. */
  get position() {
    return this.#get("position");
  }

  /** @returns {string[]} The moves played. */
  get history() {
    return this.#get("history");
  }

  /** @returns {any} A spectator's board as data, as the server sends it. */
  get board() {
    return this.#get("board");
  }

  /** @returns {any} A copy of your own game's state; null for any other. */
  get state() {
    return JSON.parse(this.#get("state"));
  }

  /** @returns {boolean} Whether the game has hidden information or simultaneous moves. */
  get hasSecrets() {
    return this.#get("hasSecrets");
  }

  /**
   * @param {number | null} [seat] By default, a spectator's.
   * @returns {Perspective}
   */
  perspective(seat) {
    const { to_move: toMove, ...seen } = this.#get("perspective", seat);
    return { toMove, ...seen };
  }

  /**
   * What a seat or a spectator has learned from each move. It names the information set.
   * @param {number | null} [seat]
   * @returns {string}
   */
  informationState(seat) {
    return this.#get("informationState", seat);
  }

  /**
   * Plays a move and returns its usual name. An illegal one throws, and changes nothing.
   * @param {string | number} move
   */
  play(move) {
    return nativeOf(this).play(String(move));
  }

  /**
   * Plays a move drawn by lot; for chance, by its odds.
   * @param {() => number} [random]
   */
  playRandom(random = Math.random) {
    return nativeOf(this).playRandom(random());
  }

  /** Takes back the last move and returns its name. */
  undo() {
    return nativeOf(this).undo();
  }

  /** A copy that goes its own way. */
  copy() {
    return wrap(nativeOf(this).copy(), this);
  }

  /**
   * The match as the text of a record, which the command line and Python read too. It holds every
   * secret. Texts joined end to end make a file of many games.
   * @param {Partial<Heading> & { format?: string }} [options] The format is `jsonl`, our own, or a
   *   bundled game's: `pgn`, `sgf`, `pdn` or `obf`.
   */
  record({ format = "jsonl", players = [], returns = null, tags = [] } = {}) {
    return nativeOf(this).record(format.toLowerCase(), JSON.stringify({ players, returns, tags }));
  }

  /**
   * Asks a new player for its move: by default, the engine that fits the game.
   * @param {string} [player]
   * @param {Limits & { seed?: number }} [options]
   */
  analyze(player, { seed, ...limits } = {}) {
    const engine = new Player(this, player ?? this.#get("engine"), { seed });
    try {
      return engine.choose(this, limits);
    } finally {
      engine.free();
    }
  }

  /**
   * Proves who wins with best play, in a game of two without chance. In a game with secrets, or
   * given `exploitability` or `algorithm`, it has the fields of an equilibrium instead.
   * @param {SolveOptions} [options]
   * @returns {Proof & Equilibrium}
   */
  solve({ exploitability, algorithm, seed = 0, ...limits } = {}) {
    const [native, effort] = [nativeOf(this), JSON.stringify(limits)];
    const isProof = !this.hasSecrets && exploitability === undefined && algorithm === undefined;
    return JSON.parse(
      isProof ? native.solve(effort) : native.equilibrium(effort, algorithm, exploitability, seed),
    );
  }
}

/** An engine, which keeps its tables from move to move. */
export class Player {
  #native;

  /**
   * @param {Match} match Any match of the game.
   * @param {string} spec Such as `level:3` or `mcts:time=1s`.
   * @param {{ seed?: number }} [options]
   */
  constructor(match, spec, { seed = 0 } = {}) {
    this.#native = nativeOf(match).player(spec, seed);
  }

  /**
   * Searches on this thread, and does not play the move.
   * @param {Match} match
   * @param {Limits} [limits]
   * @returns {Report}
   */
  choose(match, limits = {}) {
    return JSON.parse(this.#native.choose(nativeOf(match), JSON.stringify(limits)));
  }

  /** Gives its tables back at once, rather than when it is collected. */
  free() {
    this.#native.free();
  }
}
