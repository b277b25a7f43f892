// The line that says who steers, whose turn it is, and how long the town will wait.

/** @import { Status } from "./types.js" */
import { html } from "../dom.js";
import { write } from "./text.js";

/** @typedef {"take" | "resume" | "show" | "leave"} Offer */

const TICK_MS = 250;

export class Prompt {
  #text = html("span", { role: "status" });
  #timer = html("strong", { role: "timer" });
  #button = html("button", { type: "button" });
  element = html(
    "div",
    { class: "prompt" },
    html("p", { class: "notice" }, this.#text, " ", this.#timer),
    this.#button,
  );
  /** @type {Offer | undefined} */
  #offer;
  /** @type {number | undefined} By this page's clock. */
  #deadline;
  /** @type {Status | undefined} */
  #timed;
  #names;

  /**
   * @param {string[]} names
   * @param {(offer: Offer) => void} accept
   */
  constructor(names, accept) {
    this.#names = names;
    this.#button.onclick = () => this.#offer && accept(this.#offer);
    setInterval(() => this.#count(), TICK_MS);
  }

  offline() {
    this.#deadline = undefined;
    write(this.#text, "Reconnecting…");
  }

  /**
   * @param {Status} status
   * @param {number[]} connected The actors whose players are there.
   * @param {number} chosen
   * @param {number | undefined} own
   */
  update(status, connected, chosen, own) {
    const { phase, asked, holders, left_ms: left } = status;
    if (status !== this.#timed)
      this.#deadline = left == null ? undefined : performance.now() + left;
    this.#timed = status;
    const isLate = holders.some(({ actor, present }) => actor === own && !present);
    const isAsked = own !== undefined && asked.includes(own);
    const isHeld = holders.some(({ actor }) => actor === chosen) && connected.includes(chosen);
    const [name, ownName] = [this.#names[chosen], this.#names[own ?? chosen]];
    /** @type {[Offer, string] | []} */
    let offer = [];
    if (phase === "over") offer = [];
    else if (isLate) offer = ["resume", `Steer ${ownName} again`];
    else if (chosen === own) offer = ["leave", "Stop steering"];
    else if (isAsked) offer = ["show", `Back to ${ownName}`];
    else if (!isHeld) offer = ["take", `Take over ${name}`];
    this.#offer = offer[0];
    write(this.#button, offer[1] ?? "");
    this.#button.hidden = !this.#offer;
    this.#button.classList.toggle("primary", this.#offer !== "leave");
    this.element.classList.toggle("urgent", isAsked || isLate);
    write(this.#text, this.#words(status, connected, chosen, own, isLate));
    this.#count();
  }

  /**
   * @param {Status} status
   * @param {number[]} connected
   * @param {number} chosen
   * @param {number | undefined} own
   * @param {boolean} isLate
   */
  #words({ phase, speed, asked, awaited, holders, left_ms: left }, connected, chosen, own, isLate) {
    const [name, ownName] = [this.#names[chosen], this.#names[own ?? chosen]];
    const waitedFor = phase === "waiting" ? awaited : asked;
    const holder = holders.find(({ actor }) => actor === chosen);
    if (phase === "over") return "The last day is over.";
    if (isLate) return `Time ran out, so the computer steers ${ownName} for now.`;
    if (own !== undefined && asked.includes(own)) {
      const wait = left == null ? "The town waits for you." : "Others are waiting:";
      return `Your turn: pick an action for ${ownName}. ${speed > 0 ? wait : "The town is paused."}`;
    }
    if (holder && chosen !== own && !connected.includes(chosen)) {
      return `${name}'s player has left, so you can take over.`;
    }
    if (holder && own === undefined)
      return `${name} has a player. Pick somebody else to take over.`;
    if (waitedFor.length) {
      const names = waitedFor.map((actor) => this.#names[actor]).join(", ");
      const what = phase === "waiting" ? "to get a player" : "to choose";
      return `Waiting for ${names} ${what}${left == null ? "." : ":"}`;
    }
    const pause = speed > 0 ? "" : "Paused: pick a speed to go on. ";
    if (chosen === own) return `${pause}You steer ${name}, and may pick an action at any time.`;
    if (holder) return `${pause}${name} is steered by ${holder.name}.`;
    return `${pause}The computer steers ${name}.${pause ? "" : " Pick anybody to follow them."}`;
  }

  #count() {
    const left = this.#deadline === undefined ? undefined : this.#deadline - performance.now();
    const isShown = left !== undefined && this.#text.textContent?.endsWith(":");
    write(this.#timer, isShown ? `${Math.max(0, Math.ceil(left / 1000))} s left` : "");
  }
}
