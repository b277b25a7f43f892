// What cannot wait: an unsent move, an offer, the time left for a first move. It lies over the
// masthead, so that it neither moves the board nor covers it.

/** @import { Match } from "../types.js" */
import { button, fill, html } from "../dom.js";
import { playerName } from "../words.js";

const TICK_MS = 250;
/** @type {Record<string, string>} The requests that wait for the server only while the page is open. */
const UNSENT = {
  resign: "resignation",
  draw: "word on a draw",
  rematch: "word on a rematch",
  undo: "undo",
  abort: "calling off",
};

export class Banner {
  element = html("div", { class: "offer", role: "status" });
  /** @type {Match | undefined} */
  #match;
  #answer;

  /** @param {(agree: boolean) => void} answer To the offer that is open. */
  constructor(answer) {
    this.#answer = answer;
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {Match} match */
  update(match) {
    this.#match = match;
    const unsent = unsentMove(match);
    this.element.classList.toggle("unsent", Boolean(unsent));
    fill(this.element, ...(unsent ?? this.#offer(match) ?? firstMove(match) ?? []));
    this.#tick();
  }

  /** @param {Match} match */
  #offer({ result, rematch, rematch_offers, draw_offers, seats, you }) {
    const [kind, offers] = result ? ["rematch", rematch_offers] : ["draw", draw_offers];
    if (rematch || !offers.length || !you.length) return undefined;
    const isOwn = offers.includes(you[0]);
    const who = isOwn ? "You offer" : `${playerName(seats[offers[0]])} offers`;
    return [
      html("p", {}, `${who} a ${kind}.`),
      !isOwn && button("Accept", () => this.#answer(true), { class: "primary" }),
      button(isOwn ? "Withdraw" : "Decline", () => this.#answer(false)),
    ];
  }

  #tick() {
    const [face, match] = [this.element.querySelector("[role=timer]"), this.#match];
    if (!face || !match) return;
    const left = Math.max(0, (match.grace_ms ?? 0) - (performance.now() - match.received)) / 1000;
    fill(face, left > 120 ? `${Math.round(left / 60)} min` : `${Math.ceil(left)} s`);
  }
}

/** @param {Match} match */
function unsentMove({ unsent, secrets, you, legal, board }) {
  const move = unsent?.find(({ type }) => type === "move")?.move;
  const other = unsent?.find(({ type }) => Object.hasOwn(UNSENT, type));
  if (other)
    return [html("p", {}, `Your ${UNSENT[other.type]} is not sent yet. Reload to drop it.`)];
  if (move === undefined) return undefined;
  const name = secrets && you.length > 1 ? "" : ` ${board.written?.[legal.indexOf(move)] ?? move}`;
  return [html("p", {}, `Your move${name} is not sent yet. It goes once you are back online.`)];
}

/** @param {Match} match */
function firstMove({ grace_ms, legal }) {
  if (grace_ms === undefined || !legal.length) return undefined;
  const face = html("span", { role: "timer" });
  return [html("p", {}, "Move within ", face, ". The clocks start once everyone has moved.")];
}
