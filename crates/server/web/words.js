// How games, players, clocks and results are put into words.

/** @import { Clock, Match, Seat } from "./types.js" */

/** Names whose spelling a spec cannot hold. */
const TITLES = new Map([
  ["tictactoe", "Tic-tac-toe"],
  ["connect4", "Connect Four"],
  ["liars-dice", "Liar's Dice"],
  ["nine-mens-morris", "Nine Men's Morris"],
  ["ultimate-tic-tac-toe", "Ultimate Tic-tac-toe"],
  ["ur", "The Royal Game of Ur"],
]);
const SMALL_WORDS = ["a", "and", "in", "of", "the"];

export const LEVELS = ["Beginner", "Casual", "Steady", "Strong", "Master"];

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} spec */
export function title(spec) {
  const [name] = spec.split(":");
  const words = name.split(/[-_ ]/);
  const cased = words.map((word) => (SMALL_WORDS.includes(word) ? word : capitalised(word)));
  return TITLES.get(words.join("-")) ?? capitalised(cased.join(" "));
}

/**
 * A spec's settings, as in "size 13, komi 6.5".
 * @param {string} spec
 */
export function settings(spec) {
  const text = (spec.split(":")[1] ?? "").replace(/=true\b/g, " on").replace(/=false\b/g, " off");
  return text.replaceAll("=", " ").replaceAll("_", " ").replaceAll(",", ", ");
}

/** @param {Seat} seat */
export function playerName({ name, bot }) {
  const level = bot && /^level:(\d)$/.exec(name ?? "");
  return level ? `Computer, level ${level[1]}` : (name ?? "Open seat");
}

/**
 * Whether its holder has left for good. One who only stays away may come back.
 * @param {Seat} seat
 */
export function isGone({ left }) {
  return left !== undefined && left !== "absence";
}

/** @param {Clock} clock */
export function timeControl({ initial_ms, increment_ms }) {
  const initial = initial_ms % 60_000 ? `${initial_ms / 1000} s` : `${initial_ms / 60_000} min`;
  return increment_ms ? `${initial} + ${increment_ms / 1000} s` : initial;
}

/** @param {number} ms */
export function timeLeft(ms) {
  const seconds = Math.floor(ms / 1000);
  /** @param {number} part */
  const padded = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  if (seconds >= 3600)
    return `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}:${padded(seconds)}`;
  const tenths = seconds < 10 ? `.${Math.floor(ms / 100) % 10}` : "";
  return `${Math.floor(seconds / 60)}:${padded(seconds)}${tenths}`;
}

/** @type {Record<string, { sign: string, named: string, plural: string }>} */
export const FAULTS = {
  inaccuracy: { sign: "?!", named: "an inaccuracy", plural: "inaccuracies" },
  mistake: { sign: "?", named: "a mistake", plural: "mistakes" },
  blunder: { sign: "??", named: "a blunder", plural: "blunders" },
};

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
export function counted(count, one, several) {
  return `${count} ${count === 1 ? one : several}`;
}

/** @param {string} move */
export function isPass(move) {
  return move.toLowerCase() === "pass";
}

/**
 * A move of a match as people write it.
 * @param {Match} match
 * @param {number} at
 */
export function moveText({ moves, notation }, at) {
  return notation?.[at] ?? moves[at];
}

/**
 * Each move's number, where two seats take turns in the open. A number covers a turn of each, with
 * their dice, and `half` tells the two apart.
 * @param {Match} match
 */
export function moveNumbers({ movers, seats, secrets, notation, to_move }) {
  if (seats.length !== 2 || secrets) return undefined;
  const leader = notation ? 0 : (movers.find((mover) => mover !== null) ?? to_move);
  const opensTurns = movers[0] === null;
  let [number, half] = [1, 0];
  return movers.map((mover, at) => {
    const seat = mover ?? (opensTurns ? (movers[at + 1] ?? to_move) : null);
    const isOwn = mover !== null || movers[at + 1] !== null;
    const now = typeof seat === "number" && isOwn ? Number(seat !== leader) : half;
    if (now < half) number++;
    half = now;
    return { number, half };
  });
}

/**
 * As in "12… Nf6".
 * @param {Match} match
 * @param {number} at
 */
export function numbered(match, at) {
  const { number, half } = moveNumbers(match)?.[at] ?? {};
  return `${number ? `${number}${half ? "…" : "."} ` : ""}${moveText(match, at)}`;
}

/**
 * What a sentence calls a seat. At one screen, one that was given no name goes by its side.
 * @param {Match} match
 * @param {number} seat
 */
export function nameOf({ seats, you }, seat) {
  if (you.length === 1 && you[0] === seat) return "You";
  const { name, side } = seats[seat];
  const isShared = seats.filter((other) => other.name === name).length > 1;
  if (isShared || (you.length > 1 && name === "Guest")) return side;
  return playerName(seats[seat]).replace(/^Computer, level \d$/, "The computer");
}

/**
 * Why the rules ended a match, and its scores. The headline gives any other reason.
 * @param {Match} match
 */
export function ending(match) {
  const { result, board, moves, rules_changed } = match;
  if (result?.reason !== "rules" || rules_changed) return [];
  const last = moves.length
    ? [`ended by the rules, after ${numbered(match, moves.length - 1)}`]
    : [];
  return (board.ending ?? last).map(capitalised);
}

/**
 * One sentence on how a match stands, for its viewer.
 * @param {Match} match
 */
export function headline(match) {
  const { phase, result, to_move, due, seats, you, count, secrets } = match;
  /** @param {number} seat */
  const isYou = (seat) => you.length === 1 && you[0] === seat;
  const name = (/** @type {number} */ seat) => nameOf(match, seat);
  const inSeat = (/** @type {number} */ seat) =>
    `in ${isYou(seat) ? "your" : `${name(seat)}'s`} seat`;
  if (match.rules_changed && !result) return "The rules have changed";
  if (phase === "waiting") return "Waiting for players";
  if (!result) {
    if (typeof to_move !== "number") return "…";
    if (seats[to_move].left) return `The computer plays ${inSeat(to_move)}`;
    const isStuck = match.legal.length === 1 && isPass(match.legal[0]);
    if (isStuck) return `${name(to_move)} cannot move, and must pass`;
    if (match.board.must_capture) return `${name(to_move)} must capture`;
    if (isYou(to_move)) return "Your move";
    if (due.length > 1) return `Waiting for ${due.map((seat) => seats[seat].side).join(", ")}`;
    return `${name(to_move)} ${seats[to_move].bot ? "is thinking" : "to move"}`;
  }
  const { reason, winner, loser, returns } = result;
  if (reason === "called_off") return "The match was called off";
  // The board and its score already show what is proposed.
  if (count?.proposal?.dead) return "The count is disputed";
  if (count?.overruled && seats.some((seat) => seat.bot)) {
    const outcome =
      winner === null ? "A draw" : `${name(winner)} ${isYou(winner) ? "win" : "wins"}`;
    return `${outcome} by ${you.length ? "your" : "the player's"} marking`;
  }
  const cause =
    loser === null ? "" : `${name(loser)} ${reason === "time" ? "ran out of time" : "resigned"}. `;
  if (winner !== null && seats[winner].left) return `The computer wins ${inSeat(winner)}`;
  if (winner !== null) return `${cause}${name(winner)} ${isYou(winner) ? "win!" : "wins"}`;
  if (!cause && seats.length > 2 && returns && new Set(returns).size > 1) {
    const best = returns.flatMap((paid, seat) => (paid === Math.max(...returns) ? [seat] : []));
    const names = best.map((at) => (seats[at].left ? `the computer ${inSeat(at)}` : name(at)));
    if (best.length > 1) return capitalised(`${names.join(" and ")} share the win`);
  }
  if (reason === "max_plies") return "Drawn at the limit of moves";
  if (cause || seats.length === 1 || new Set(returns).size > 1) return `${cause}Game over`;
  if (reason === "time" && secrets) return "A draw: time ran out";
  if (reason === "time") return "A draw: time ran out, but the other side could not have won";
  return reason === "agreement" ? "Drawn by agreement" : "A draw";
}
