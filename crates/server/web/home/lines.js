// Matches as lines of a list.

/** @import { Summary } from "../types.js" */
import { fill, html } from "../dom.js";
import { playerName, settings, timeControl, title } from "../words.js";

/** It is hidden while it has no lines, and stays scrolled where it is when they change. */
export class List {
  #lines = html("ul");
  element;

  /**
   * @param {string} heading
   * @param {string} [kind] Its class.
   */
  constructor(heading, kind) {
    const parts = [html("h2", {}, heading), this.#lines];
    this.element = html("section", { class: kind, hidden: true }, ...parts);
  }

  /** @param {HTMLElement[]} lines */
  show(lines) {
    const { scrollTop } = this.#lines;
    fill(this.#lines, ...lines);
    this.#lines.scrollTop = scrollTop;
    this.element.hidden = !lines.length;
  }
}

/**
 * @param {Summary} match
 * @param {string} verdict What stands at the end of the line.
 * @param {{ you?: number[], note?: string, kind?: string }} [more]
 */
export function matchLine({ id, game, seats, clock }, verdict, { you = [], note, kind } = {}) {
  const players = seats.filter((seat, at) => seat.name !== null && !you.includes(at));
  const details = [
    ...new Set(players.map(playerName)),
    settings(game),
    clock && timeControl(clock),
  ];
  const parts = [
    html("strong", {}, title(game)),
    html("span", { class: "about" }, details.filter(Boolean).join(" · ")),
    html("span", { class: "verb" }, verdict),
    note && html("small", {}, note),
  ];
  return html("li", { class: kind }, html("a", { href: `m/${id}` }, ...parts));
}
