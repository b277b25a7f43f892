// The actors in the picture: they walk their trails, show their moods, and speak.

/** @import { Figure, Point } from "./types.js" */
import { prefersStillness, svg } from "../dom.js";
import { CELL, centre } from "./town.js";

const COLOURS = [
  "#e4572e",
  "#2e86ab",
  "#c04cc2",
  "#e9a820",
  "#3d9970",
  "#8a5a44",
  "#6c63d9",
  "#e75a8c",
  "#17a2a2",
];
const SPEECH_MS = 3200;
/** A reply comes a moment after what it answers. */
const REPLY_MS = 1300;

/** @param {number} actor */
export function colourOf(actor) {
  return COLOURS[actor % COLOURS.length];
}

/**
 * A round face, centred on the origin, that smiles by its valence.
 * @param {number} actor
 * @param {number} valence
 */
export function face(actor, valence) {
  const bend = Math.max(-4, Math.min(6, 1 + 9 * valence));
  return svg(
    "g",
    { class: "face" },
    svg("circle", { r: 10.5, fill: colourOf(actor) }),
    svg("path", { d: `M-3.5 -3.5v1.5M3.5 -3.5v1.5M-4.5 ${4 - bend / 3}q4.5 ${bend} 9 0` }),
  );
}

export class Walker {
  #face = svg("g");
  #icon = svg("text", { class: "badge", x: 12, y: -10 });
  #title = svg("title");
  #bubble = svg("g", { class: "bubble" });
  /** Above all actors, so it is placed apart from them. */
  speech = svg("g", {}, this.#bubble);
  /** @type {{ x: number, y: number } | undefined} */
  #place;
  #speeches = 0;
  #actor;
  element;

  /**
   * @param {number} actor
   * @param {string} name
   * @param {() => void} choose
   */
  constructor(actor, name, choose) {
    this.#actor = actor;
    this.element = svg(
      "g",
      { class: "actor", "data-actor": name, click: choose },
      svg("circle", { class: "halo", r: 15 }),
      this.#face,
      svg("text", { class: "name", y: 20 }, name),
      this.#icon,
      this.#title,
    );
  }

  /**
   * @param {Figure} figure
   * @param {Point} nudge Keeps those apart who stand close.
   * @param {number} ms How long the walk takes.
   */
  update({ at, trail, doing, icon, walking, mood, valence }, nudge, ms) {
    const end = { x: centre(at).x + nudge[0], y: centre(at).y + nudge[1] };
    const way = [this.#place ?? end, ...trail.slice(0, -1).map(centre), end];
    const frames = way.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
    const hasMoved = end.x !== this.#place?.x || end.y !== this.#place?.y;
    for (const part of hasMoved ? [this.element, this.speech] : []) {
      part.animate(frames, { duration: prefersStillness() ? 0 : ms, fill: "forwards" });
    }
    this.#place = end;
    this.#face.replaceChildren(face(this.#actor, valence));
    this.#icon.textContent = icon ?? "";
    this.#icon.classList.toggle("soon", walking);
    this.#title.textContent = `${doing ?? "deciding"} (${mood})`;
  }

  /**
   * @param {string} words
   * @param {boolean} isReply
   */
  say(words, isReply) {
    const [speech, delay] = [++this.#speeches, isReply ? REPLY_MS : 0];
    const width = 16 + 6.4 * words.length;
    const { x, y } = this.#place ?? centre([0, 0]);
    const isBelow = isReply || y < 2 * CELL;
    const [left, top] = [Math.max(-width / 2, -x), isBelow ? 30 : -42];
    const bubble = [
      svg("rect", { x: left, y: top, width, height: 22, rx: 10, stroke: colourOf(this.#actor) }),
      svg("path", { d: isBelow ? "M-5 31l5-7 5 7" : "M-5 -21l5 8 5-8" }),
      svg("text", { x: left + width / 2, y: top + 11 }, words),
    ];
    /** @param {Element[]} parts */
    const show = (parts) => speech === this.#speeches && this.#bubble.replaceChildren(...parts);
    setTimeout(show, delay, bubble);
    setTimeout(show, delay + SPEECH_MS, []);
  }
}

/**
 * Spreads out those who share a cell.
 * @param {Figure[]} figures
 * @returns {Point[]}
 */
export function nudges(figures) {
  return figures.map((figure) => {
    const crowd = figures.filter(({ at }) => at[0] === figure.at[0] && at[1] === figure.at[1]);
    const angle = (2 * Math.PI * crowd.indexOf(figure)) / crowd.length;
    const reach = crowd.length > 1 ? 0.7 * CELL : 0;
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
}
