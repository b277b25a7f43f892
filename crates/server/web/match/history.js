// The list of moves, in which any position can be looked at again.

/** @import { Finding, Match } from "../types.js" */
import { button, fill, html, isForThePage } from "../dom.js";
import { FAULTS, moveNumbers, moveText } from "../words.js";
import { swatch } from "./plates.js";

/** The moves listed on either side of the one in view. */
const REACH = 120;
/** A deal that showed more cards than this is not spelt out. */
const SHORT_DEAL = 5;

export class History {
  #list = html("ol", { class: "moves" });
  #steps = html("div", { class: "steps" });
  #seats = html("div", { class: "row seen-by" });
  element = html(
    "section",
    { class: "card history" },
    html("header", {}, html("h2", {}, "Moves"), this.#steps),
    this.#list,
    this.#seats,
  );
  #ply = 0;
  #played = 0;
  #visit;
  #judge;

  /**
   * @param {(ply: number, seat?: number) => void} visit
   * @param {(ply: number) => void} judge Shows a mistake.
   */
  constructor(visit, judge) {
    this.#visit = visit;
    this.#judge = judge;
    addEventListener("keydown", (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const ply = this.#ply + (way ?? 0);
      const isFree = !event.defaultPrevented && isForThePage(event);
      if (way && isFree && ply >= 0 && ply <= this.#played) visit(ply);
    });
  }

  /**
   * @param {Match} match
   * @param {number} ply The position in view.
   * @param {number | null} seenBy The seat whose view of it that is.
   * @param {Map<number, Finding>} findings A review's.
   */
  update(match, ply, seenBy, findings) {
    const { moves, movers, seats, secrets, result } = match;
    const hasMoved = ply !== this.#ply;
    [this.#ply, this.#played] = [ply, moves.length];
    const numbers = moveNumbers(match);
    // A mistake is shown on the position before it.
    const current = findings.get(ply)?.fault ? ply : ply - 1;
    /** @type {HTMLElement[]} */
    const rows = [];
    const first = Math.max(0, ply - REACH);
    for (let at = first; at < Math.min(ply + REACH, moves.length); at++) {
      const [mover, fault] = [movers[at], findings.get(at)?.fault];
      if (secrets && mover === null && movers[at + 1] === null) continue;
      const attributes = {
        type: "button",
        class: mover === null ? "chance" : fault,
        title: [mover === null ? "Chance" : seats[mover].side, fault].filter(Boolean).join(", "),
        "aria-current": at === current && "step",
        click: () => (fault ? this.#judge(at) : this.#visit(at + 1)),
      };
      const disc = mover !== null && !numbers && seats.length > 1 && swatch(seats[mover].tint);
      const entry = html("button", attributes, disc, label(match, at), fault && FAULTS[fault].sign);
      if (!numbers) {
        rows.push(html("li", {}, entry));
        continue;
      }
      const { number, half } = numbers[at];
      if (at === first || number !== numbers[at - 1].number) rows.push(round(number));
      rows.at(-1)?.children[1 + half].append(entry);
    }
    fill(this.#list, ...rows);
    const viewpoints = seats.map(({ side }, seat) =>
      button(side, () => this.#visit(this.#ply, seat), { "aria-pressed": String(seat === seenBy) }),
    );
    fill(this.#seats, ...(secrets && result ? [html("span", {}, "Seen by"), ...viewpoints] : []));
    /** @type {(sign: string, name: string, target: () => number) => HTMLElement} */
    const step = (sign, name, target) => {
      const bounded = () => Math.min(Math.max(target(), 0), this.#played);
      return button(sign, () => this.#visit(bounded()), {
        "aria-label": name,
        title: name,
        "aria-disabled": String(bounded() === ply),
      });
    };
    fill(
      this.#steps,
      step("«", "First position", () => 0),
      step("‹", "Previous position", () => this.#ply - 1),
      step("›", "Next position", () => this.#ply + 1),
      step("»", "Present position", () => this.#played),
    );
    if (hasMoved) requestAnimationFrame(() => this.#scroll());
  }

  /** Unlike `scrollIntoView`, it leaves the page itself where it is. */
  #scroll() {
    const current = this.#list.querySelector("[aria-current]");
    const top = current instanceof HTMLElement ? current.offsetTop : 0;
    this.#list.scrollTop = top - this.#list.clientHeight / 2;
  }
}

/**
 * A row for a turn of each of two seats.
 * @param {number} number
 */
function round(number) {
  const halves = [html("span"), html("span")];
  return html("li", { class: "round" }, html("span", { class: "about" }, `${number}.`), ...halves);
}

/**
 * A move's name and what it told. With secrets, the last of a run of chance's moves stands for all.
 * @param {Match} match
 * @param {number} at
 */
function label(match, at) {
  const { secrets, moves, movers, observations } = match;
  if (!secrets) return moveText(match, at);
  const isDeal = movers[at] === null;
  const first = isDeal ? movers.slice(0, at).findLastIndex((mover) => mover !== null) + 1 : at;
  const seen = moves.slice(first, at + 1).filter((name) => !isDeal || name !== "?");
  const name = seen.length && seen.length <= SHORT_DEAL ? seen.join(" ") : "deal";
  const told = observations.slice(first, at + 1).filter(Boolean);
  return told.length ? `${name} (${told.join("; ")})` : name;
}
