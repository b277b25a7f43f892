// Shows moves one at a time, at a pace that the eye can follow, however fast they arrive.

/** @import { Match } from "../types.js" */
import { DIRECTIONS } from "../board/motion.js";
import { prefersStillness } from "../dom.js";

/** A longer queue is skipped. */
const LONGEST_QUEUE = 40;

export class Pacer {
  /** @type {{ match: Match, move?: string }[]} */
  #queue = [];
  #isResting = false;
  #show;
  #isHurried;

  /**
   * @param {(match: Match, move?: string) => void} show
   * @param {() => boolean} isHurried Whether the player is already ahead of the picture.
   */
  constructor(show, isHurried = () => false) {
    this.#isHurried = isHurried;
    this.#show = show;
  }

  /**
   * @param {Match} match
   * @param {string} [move] The move that led to it.
   */
  add(match, move) {
    // A deal is shown whole, and not card by card.
    const isDealing = match.secrets && match.to_move === "chance" && match.movers.at(-1) === null;
    if (isDealing && !match.observations.at(-1)) return;
    if (this.#queue.length >= LONGEST_QUEUE || document.hidden) this.#queue = [];
    this.#queue.push({ match, move });
    if (!this.#isResting) this.#advance();
  }

  #advance() {
    this.#isResting = false;
    for (let next; !this.#isResting && (next = this.#queue.shift());) {
      this.#show(next.match, next.move);
      if (this.#isHurried()) continue;
      // A card that has left the table cannot be looked at again, so these pauses are no ornament.
      if (next.move !== undefined && (next.match.secrets || !prefersStillness())) {
        this.#isResting = true;
        setTimeout(() => this.#advance(), rest(next.match, next.move));
      }
    }
  }
}

/**
 * How long a move stays in view before the next, in milliseconds.
 * @param {Match} match
 * @param {string} move
 */
function rest({ legal, clock, to_move, secrets, observations, movers, seats }, move) {
  if (legal.length) return 0;
  // A player's clock runs while they wait for the picture.
  // Once round a table of three or more, a trick is likely to be complete.
  const turns = () => movers.filter((mover) => mover !== null).length;
  const isRound = secrets && seats.length > 2 && move !== "?" && turns() % seats.length === 0;
  if (isRound || observations.at(-1)) return clock ? 600 : 1400;
  if (clock || move === "?" || Object.hasOwn(DIRECTIONS, move)) return 130;
  if (to_move === "chance") return 280;
  // A roll has to be read before the move that uses it.
  return movers.at(-1) === null ? 800 : 520;
}
