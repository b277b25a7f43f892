// Runs one match in the browser, as a server's room does: the dice, the bots and the endings.

/** @import { Board, Match as State } from "../../../crates/server/web/types.js" */
/** @import { Match } from "../npm/match.js" */
/** @import { Saved } from "./shelf.js" */
import { nativeOf } from "../npm/match.js";
import { start } from "./game.js";
import { create, find, save } from "./shelf.js";
import { Thinker } from "./thinker.js";

const [bots, adviser] = [new Thinker(), new Thinker()];
/** @type {Map<string, Promise<Referee>>} */
const referees = new Map();

/** @param {string} id */
export function refereeOf(id) {
  const open = async (saved = find(id)) => new Referee(saved, await start(saved.spec, saved.moves));
  const referee = referees.get(id) ?? open();
  referees.set(id, referee);
  return referee;
}

export class Referee {
  /** @type {(move?: string) => void} */
  changed = () => {};
  /** @type {(error: Error) => void} */
  failed = () => {};
  #seq = 0;
  #saved;
  #match;

  /**
   * @param {Saved} saved
   * @param {Match} match
   */
  constructor(saved, match) {
    this.#saved = saved;
    this.#match = match;
  }

  get #people() {
    return this.#saved.chairs.flatMap(({ bot }, seat) => (bot ? [] : [seat]));
  }

  /** @returns {(number | null)[]} */
  get #movers() {
    return this.#match.perspective().steps.map(moverOf);
  }

  /** With secrets, the page has one person's eyes at a time: the mover's, or the last to move. */
  get #viewer() {
    const [people, { toMove, hasSecrets }] = [this.#people, this.#match];
    const turns = hasSecrets ? [...this.#movers, toMove] : [];
    return Number(turns.findLast((seat) => people.some((own) => own === seat)) ?? people[0]);
  }

  /**
   * @param {boolean} isSeated Or else it is what a spectator may know.
   * @returns {State}
   */
  state(isSeated = true) {
    const { id, spec, chairs, result, undos, rematch } = this.#saved;
    const { hasSecrets, history, sides } = this.#match;
    const viewer = isSeated ? this.#viewer : null;
    const { toMove, moves, steps, board } = this.#match.perspective(viewer);
    const due = typeof toMove === "number" && !result ? [toMove] : [];
    const isDue = isSeated && due.some((seat) => this.#people.includes(seat));
    return {
      id,
      game: spec,
      seq: this.#seq,
      phase: result ? "over" : "playing",
      ply: history.length,
      to_move: result ? null : toMove,
      due,
      hash: String(history.length),
      legal: isDue ? moves : [],
      moves: hasSecrets && !result ? steps.map(({ move }) => move ?? "?") : history,
      movers: steps.map(moverOf),
      observations: hasSecrets ? steps.map(({ text }) => text) : [],
      secrets: hasSecrets,
      seen_by: viewer,
      board,
      seats: sides.map((side, at) => ({ ...side, name: chairs[at].name, bot: !!chairs[at].bot })),
      you: isSeated ? this.#people : [],
      presence: { seats: this.#people, spectators: 0 },
      result,
      undos,
      rematch,
      received: performance.now(),
      ...ONLINE_ONLY,
    };
  }

  /**
   * @param {number} ply
   * @param {number | null} seat
   * @returns {Board}
   */
  boardAt(ply, seat) {
    const past = this.#match.copy();
    for (let left = past.history.length - ply; left > 0; left--) past.undo();
    return past.perspective(seat).board;
  }

  record() {
    const { chairs, result } = this.#saved;
    const players = chairs.map(({ name }) => name ?? "?");
    /** @type {[string, string][]} */
    const tags = result ? [["Termination", result.reason]] : [];
    return this.#match.record({ players, returns: result?.returns, tags });
  }

  /**
   * @param {string} route
   * @param {{ ply?: number, from?: number, quick?: boolean }} wishes
   * @param {AbortSignal} [signal]
   */
  advise(route, { ply, from, quick }, signal) {
    const [{ spec, moves }, turns] = [
      this.#saved,
      this.#movers.filter((seat) => seat !== null).length,
    ];
    const advice = { route, ply: from ?? ply ?? moves.length, viewer: this.#viewer, turns, quick };
    return adviser.ask({ spec, moves, advice }, signal);
  }

  /**
   * Carries out what the page would send over its socket.
   * @param {string} type
   * @param {{ ply?: number, move?: string, undos?: number, seat?: number, agree?: boolean }} fields
   */
  obey(type, { ply, move, undos, seat, agree }) {
    const { id, moves, chairs, result } = this.#saved;
    const isStale =
      (ply ?? moves.length) !== moves.length || (undos ?? this.#saved.undos) !== this.#saved.undos;
    if (String(find(id).moves) !== String(moves))
      throw new Error("this game has gone on in another tab; reload the page");
    if (isStale || (result && type !== "undo" && type !== "rematch"))
      throw new Error("the game has moved on");
    if (type === "move") this.#played(this.#match.play(String(move)));
    else if (type === "undo") this.#undo();
    else if (type === "resign") this.#resign(seat ?? this.#viewer);
    else if (type === "draw" && agree)
      this.#change({
        result: { reason: "agreement", winner: null, loser: null, returns: chairs.map(() => 0) },
      });
    else if (type === "rematch" && agree)
      this.#change({
        rematch: create(this.#saved.spec, [...chairs.slice(-1), ...chairs.slice(0, -1)]),
      });
    this.goOn();
  }

  /** Lets chance and the bots move, until it is a person's turn. */
  async goOn() {
    try {
      while (!this.#saved.result) {
        const [{ toMove }, { spec, moves, chairs }, seq] = [this.#match, this.#saved, this.#seq];
        const player = typeof toMove === "number" ? chairs[toMove].bot : undefined;
        if (toMove !== "chance" && !player) return;
        const report = player && (await bots.ask({ spec, moves, player }));
        // Whatever changed the match meanwhile has called this again.
        if (seq !== this.#seq) return;
        this.#played(report ? this.#match.play(report.best) : this.#match.playRandom());
      }
    } catch (error) {
      this.failed(/** @type {Error} */ (error));
    }
  }

  /** @param {string | undefined} move */
  #played(move) {
    const { returns, history: moves } = this.#match;
    const winner = /** @type {any} */ (nativeOf(this.#match)).winner() ?? null;
    this.#change(
      { moves, result: returns && { reason: "rules", winner, loser: null, returns } },
      move,
    );
  }

  /** Goes back to before a person's last move. */
  #undo() {
    const [movers, people] = [this.#movers, this.#people];
    const ply = movers.findLastIndex((seat) => seat !== null && people.includes(seat));
    if (ply < 0) return;
    movers.slice(ply).forEach(() => this.#match.undo());
    this.#change({ moves: this.#match.history, result: null, undos: this.#saved.undos + 1 });
  }

  /** @param {number} loser */
  #resign(loser) {
    const { chairs } = this.#saved;
    const returns = [.../** @type {any} */ (nativeOf(this.#match)).forfeit(loser)];
    const winner = chairs.length === 2 ? 1 - loser : null;
    this.#change({ result: { reason: "resignation", winner, loser, returns } });
  }

  /**
   * @param {Partial<Saved>} changes
   * @param {string} [move]
   */
  #change(changes, move) {
    save((this.#saved = { ...this.#saved, ...changes }));
    this.#seq++;
    this.changed(move);
  }
}

/** @param {{ by: number | "chance" }} step */
function moverOf({ by }) {
  return by === "chance" ? null : by;
}

const ONLINE_ONLY = {
  rules_changed: null,
  clock: null,
  clocks_ms: null,
  draw_offers: [],
  reason: null,
  count: null,
  host: null,
  rated: false,
  private: true,
  rematch_offers: [],
  chat: [],
};
