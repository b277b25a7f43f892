// Each seat's name, presence and clock, above and below the board.

/** @import { Match } from "../types.js" */
import { ORIGIN, circle, gloss } from "../board/paint.js";
import { fill, html, svg } from "../dom.js";
import { nameOf, playerName, timeLeft } from "../words.js";

const TICK_MS = 100;
const LOW_MS = 10_000;

export class Plates {
  far = html("div", { class: "plates far" });
  near = html("div", { class: "plates near" });
  /** @type {Match | undefined} */
  #timed;

  constructor() {
    setInterval(() => this.#tick(), TICK_MS);
  }

  /**
   * @param {Match} shown
   * @param {Match} latest It has the true clocks, and may be ahead of the board.
   */
  update(shown, latest) {
    const nearest = shown.seen_by ?? 0;
    const plates = shown.seats.map((_, at) => plate(shown, latest, at));
    fill(this.far, ...plates.filter((_, at) => at !== nearest));
    fill(this.near, plates[nearest]);
    this.#timed = latest;
    this.#tick();
  }

  #tick() {
    const match = this.#timed;
    for (const [seat, left] of match?.clocks_ms?.entries() ?? []) {
      const ms = Math.max(
        0,
        left - (match?.running?.includes(seat) ? performance.now() - match.received : 0),
      );
      const face =
        this.near.querySelector(`#clock-${seat}`) ?? this.far.querySelector(`#clock-${seat}`);
      if (face && face.textContent !== timeLeft(ms)) face.textContent = timeLeft(ms);
      face?.classList.toggle("low", ms < LOW_MS);
    }
  }
}

/**
 * @param {Match} shown
 * @param {Match} latest
 * @param {number} at
 */
function plate(shown, latest, at) {
  const { seats, presence, you, clock } = latest;
  const seat = seats[at];
  const isAway = seat.name !== null && !seat.bot && !presence.seats.includes(at);
  const isDue = shown.due.includes(at);
  const given = you.length > 1 && !seat.bot ? nameOf(latest, at) : playerName(seat);
  // Plates that share a row are narrow, so a bot's level goes on the second line.
  const [name, level] = seat.bot && seats.length > 2 ? given.split(", ") : [given];
  const side = seats.length > 1 && name !== seat.side && seat.side;
  const details = html(
    "span",
    { class: "about" },
    (seat.left || isAway) && html("span", { class: "tag away" }, seat.left ? "computer" : "away"),
    shown.result?.winner === at && !seat.left && html("span", { class: "tag" }, "winner"),
    [side, level].filter(Boolean).join(", "),
    shown.reason &&
      shown.movers.at(-1) === at &&
      html("span", { class: "reason", title: shown.reason }, shown.reason),
  );
  return html(
    "div",
    { class: isDue ? "plate due" : "plate", "data-seat": at },
    swatch(seat.tint),
    html("strong", { title: name }, name),
    details,
    clock && html("span", { class: "clock", id: `clock-${at}`, role: "timer" }),
  );
}

/**
 * A small disc in a side's colour.
 * @param {string} tint
 */
export function swatch(tint) {
  const disc = circle(ORIGIN, 9, { fill: gloss(tint), stroke: "#8888", "stroke-width": 1.5 });
  return svg("svg", { class: "swatch", viewBox: "-10 -10 20 20", "aria-hidden": "true" }, disc);
}
