// The latest turns, each with who made it. They stay in view while the next is thought over. The
// newest is on top, since a phone may have room below its board for no more than two.

/** @import { Board, Match } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { die } from "../board/figures.js";
import { fill, html, svg } from "../dom.js";
import { capitalised, isPass, moveText, nameOf } from "../words.js";
import { swatch } from "./plates.js";

/** The moves that are searched for the latest turns, and the most that one turn shows. */
const REACH = 80;
const LONGEST_TURN = 12;
/** A move of this name only calls for the dice. */
const ROLL = /^(re-?)?(roll|throw)$/i;

export class News {
  element = html("div", { class: "news", "aria-live": "polite" });
  /** Once a board has shown dice, a roll such as 65 is two of them, and not a number. */
  #hasDice = false;

  /**
   * @param {Match} match
   * @param {number} ply The position in view.
   */
  update(match, ply) {
    this.#hasDice ||= hasDice(match.board);
    const lines = match.secrets ? tidings(match, ply) : this.#turns(match, ply);
    this.element.hidden = match.seats.length === 1 && !this.#hasDice;
    this.element.style.setProperty("--lines", String(room(match)));
    fill(this.element, ...lines.slice(-room(match)).reverse());
  }

  /**
   * @param {Match} match
   * @param {number} ply
   */
  #turns(match, ply) {
    /** @type {{ seat: number, plies: number[] }[]} */
    const turns = [];
    for (const [at, seat] of actors(match, ply)) {
      if (turns.at(-1)?.seat !== seat) turns.push({ seat, plies: [] });
      turns.at(-1)?.plies.push(at);
    }
    return turns.slice(-room(match)).flatMap(({ seat, plies }) => {
      const deeds = this.#deeds(match, plies.slice(-LONGEST_TURN));
      const end = isBust(match, plies.at(-1) ?? 0) && ", which ended the turn";
      return deeds.length ? line(match, seat, ...deeds, end) : [];
    });
  }

  /**
   * As in "rolled ⚃ ⚁, played 13/9 6/4".
   * @param {Match} match
   * @param {number[]} plies
   * @returns {Child[]}
   */
  #deeds(match, plies) {
    const { moves, movers } = match;
    let previous = "";
    return plies.flatMap((at) => {
      const [isChance, text, before] = [movers[at] === null, moveText(match, at), previous];
      if (!isChance && ROLL.test(moves[at])) return [];
      const comma = before && ", ";
      if (!isChance && isPass(moves[at])) {
        previous = "passed";
        return [comma, html("strong", {}, before === "rolled" ? "and made no move" : "passed")];
      }
      previous = !isChance ? "played" : /^\d+$/.test(text) ? "rolled" : "got";
      const isDice = isChance && (this.#hasDice ? /^[1-6]+$/ : /^[1-6]$/).test(text);
      const shown = isDice ? [...text].map(dieFace) : [html("strong", {}, text)];
      return [previous === before ? " " : `${comma}${previous} `, ...shown];
    });
  }
}

/**
 * The number of lines: a round of the table.
 * @param {Match} match
 */
function room({ seats }) {
  return Math.min(Math.max(seats.length, 2), 4);
}

/**
 * Whether this move is a roll that a seat called for, and after which another is to move.
 * @param {Match} match
 * @param {number} at
 */
function isBust({ moves, movers, to_move }, at) {
  const next = at + 1 < movers.length ? movers[at + 1] : to_move;
  const isCalled = movers[at] === null && ROLL.test(moves[at - 1] ?? "");
  return isCalled && typeof next === "number" && next !== movers[at - 1];
}

/**
 * The latest moves, each with the seat whose turn it belongs to. The rules do not say who rolls. A
 * roll between two seats opens the second's turn if the turn before began so too, as in backgammon.
 * Otherwise it ends the first's, as in Pig.
 * @param {Match} match
 * @param {number} ply
 */
function actors({ moves, movers, to_move }, ply) {
  /** @type {[number, number][]} */
  const found = [];
  /** @type {number[]} */
  let rolls = [];
  /** @type {number | undefined} */
  let last;
  let opensTurns = true;
  for (let at = Math.max(0, ply - REACH); at <= movers.length; at++) {
    const seat = at < movers.length ? movers[at] : to_move;
    if (typeof seat !== "number" && at < movers.length) {
      rolls.push(at);
      continue;
    }
    const next = typeof seat === "number" ? seat : undefined;
    const isOpening = last === undefined || (opensTurns && !ROLL.test(moves[rolls[0] - 1] ?? ""));
    const roller = isOpening ? next : last;
    if (roller !== undefined) for (const roll of rolls) found.push([roll, roller]);
    if (last !== undefined && next !== last) opensTurns = rolls.length > 0;
    if (next === undefined || at >= ply) break;
    found.push([at, next]);
    [last, rolls] = [next, []];
  }
  return found.filter(([at]) => at < ply);
}

/**
 * In a game with secrets: the moves that were seen and what they told, from the viewer's own last
 * one on. While that is sealed, the board may not show it yet.
 * @param {Match} match
 * @param {number} ply
 */
function tidings(match, ply) {
  const { moves, movers, observations, seen_by, legal, result } = match;
  const own = movers.slice(0, ply).findLastIndex((mover) => mover !== null && mover === seen_by);
  const lines = movers.slice(0, ply).flatMap((mover, at) => {
    const told = observations[at];
    if (at < own || (at === own && !told)) return [];
    if (mover === null || moves[at] === "?") return told ? html("p", {}, capitalised(told)) : [];
    const deed = html("strong", {}, isPass(moves[at]) ? "passed" : moves[at]);
    return line(match, mover, !isPass(moves[at]) && "played ", deed, told && `: ${told}`);
  });
  const isWaiting = !result && !legal.length && ply === moves.length && own >= 0;
  const isLast = isWaiting && !lines.length && moves.slice(own + 1).every((name) => name === "?");
  return isLast ? [html("p", {}, `Your move was ${moves[own]}.`)] : lines;
}

/**
 * @param {Match} match
 * @param {number} seat
 * @param {Child[]} deeds
 */
function line(match, seat, ...deeds) {
  return html("p", {}, swatch(match.seats[seat].tint), `${nameOf(match, seat)} `, ...deeds);
}

/** @param {string} face */
function dieFace(face) {
  const attributes = { class: "roll", viewBox: "-46 -46 92 92", role: "img", "aria-label": face };
  return svg("svg", attributes, die(Number(face)));
}

/** @param {Board} board */
function hasDice({ surface, cells }) {
  return surface === "points" || cells.some((cell) => cell.figure === "die");
}
