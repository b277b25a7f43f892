// The chosen actor's last 24 hours, the latest first.

/** @import { Line } from "./types.js" */
import { html } from "../dom.js";
import { capitalised } from "../words.js";

export class Diary {
  element = html("div", { class: "diary scroller", tabindex: 0, "aria-label": "Diary" });
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /**
   * Lines that stay keep their elements, so that the browser holds the reader's place.
   * @param {Line[]} lines
   */
  update(lines) {
    /** @type {Map<string, HTMLElement>} */
    const wanted = new Map();
    /**
     * @param {string} key
     * @param {() => HTMLElement} make
     */
    const want = (key, make) => wanted.set(key, this.#shown.get(key) ?? make());
    for (const line of lines.toReversed()) {
      const day = capitalised(line.date.slice(0, -" 07:00".length));
      if (!wanted.has(day)) want(day, () => html("h3", {}, day));
      want(`${line.actor} ${line.tick} ${line.text}`, () => entry(line));
    }
    for (const [key, element] of this.#shown) if (!wanted.has(key)) element.remove();
    let next = this.element.firstChild;
    for (const element of wanted.values()) {
      if (element === next) next = element.nextSibling;
      else this.element.insertBefore(element, next);
    }
    this.#shown = wanted;
  }
}

/** @param {Line} line */
function entry({ date, kind, text, reason, detail }) {
  return html(
    "p",
    { class: `entry ${kind}` },
    html("time", {}, date.slice(-5)),
    html(
      "span",
      {},
      capitalised(text),
      reason && html("span", { class: "about" }, reason),
      detail && html("span", { class: "about numbers" }, detail),
    ),
  );
}
