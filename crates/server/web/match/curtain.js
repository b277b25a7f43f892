// "Pass the device": between two people's turns at one screen, the page holds only what is public.

/** @import { Match } from "../types.js" */
import { request } from "../api.js";
import { button, fill, html } from "../dom.js";
import { nameOf } from "../words.js";

const RETRY_MS = 1000;

export class Curtain {
  element = html("div", { class: "curtain", role: "status", hidden: true });
  /** @type {number | null} The seat whose person has the device. */
  #holder = null;
  /** @type {{ seq: number, match?: Match } | undefined} A spectator's match, once it has come. */
  #public;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get isDrawn() {
    return !this.element.hidden;
  }

  /**
   * What the page may show of a match; nothing until a spectator's view of it has been fetched.
   * @param {Match} match
   * @returns {Match | undefined}
   */
  filter(match) {
    const { secrets, result, phase, you, seen_by, seq } = match;
    const isShared = secrets && !result && phase === "playing" && you.length > 1;
    if (!isShared || seen_by === null || seen_by === this.#holder) {
      this.element.hidden = true;
      return match;
    }
    if (this.#public?.seq !== seq) this.#fetch(match);
    const seen = this.#public?.match;
    if (!seen) return undefined;
    const name = nameOf(match, seen_by);
    const lift = () => {
      this.#holder = seen_by;
      this.#changed();
    };
    this.#holder = null;
    this.element.hidden = false;
    fill(
      this.element,
      html("p", {}, `Pass the device to ${name}.`),
      button(`I am ${name}`, lift, { class: "primary", "data-seat": seen_by }),
    );
    return { ...seen, you, received: match.received };
  }

  /** @param {Match} match */
  #fetch({ id, seq }) {
    /** @type {{ seq: number, match?: Match }} */
    const wanted = (this.#public = { seq });
    request(`matches/${id}?board=true`).then(
      (match) => {
        wanted.match = match;
        this.#changed();
      },
      () => {
        this.#public = undefined;
        setTimeout(this.#changed, RETRY_MS);
      },
    );
  }
}
