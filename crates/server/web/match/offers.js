// Ending a match and going on from it: draws, resignation and rematches.

/** @import { Match } from "../types.js" */
import { address } from "../api.js";
import { button, dialog, fill, html, toast } from "../dom.js";
import { playerName } from "../words.js";

export class Offers {
  /** It lies over the masthead, so that an offer neither moves the board nor covers it. */
  banner = html("div", { class: "offer", role: "status" });
  buttons = html("div", { class: "row" });
  /** Buttons outlive an update, so they read the match when they are pressed. */
  #match;
  #send;

  /**
   * @param {Match} match
   * @param {(type: string, fields?: object) => Promise<void>} send
   */
  constructor(match, send) {
    this.#match = match;
    this.#send = (/** @type {string} */ type, fields = {}) => send(type, fields).catch(toast);
  }

  /** @param {Match} match */
  update(match) {
    this.#match = match;
    fill(this.buttons, ...(match.result ? this.#afterwards() : this.#exits()));
    fill(this.banner, ...(match.result ? this.#rematchOffer() : this.#drawOffer()));
  }

  #exits() {
    const { phase, you, seats, draw_offers, rules_changed } = this.#match;
    if (!you.length || rules_changed) return [];
    if (phase === "waiting") return [button("Call off", () => this.#send("resign"))];
    const canDraw = seats.length > 1 && !seats.some((seat) => seat.bot);
    const resign = () =>
      ask("Resign this game?", "Play on", "Yes, resign", () => this.#send("resign"));
    return [
      canDraw &&
        button("Offer a draw", () => this.#offerDraw(), { disabled: draw_offers.length > 0 }),
      button("Resign", resign),
    ];
  }

  #afterwards() {
    const { rematch, rematch_offers, result, seats, you } = this.#match;
    const canAsk = !rematch && you.length > 0 && result?.reason !== "called_off";
    const label = seats.length > 1 ? "Rematch" : "Play again";
    const disabled = rematch_offers.includes(you[0]);
    const next = rematch && address(`m/${rematch}`);
    return [
      canAsk && button(label, () => this.#send("rematch"), { class: "primary", disabled }),
      next && html("a", { class: "button primary", href: next }, "Go to the rematch"),
      html("a", { class: "button", href: address("") }, "Another game"),
    ];
  }

  #drawOffer() {
    const { draw_offers, seats, you } = this.#match;
    if (!draw_offers.length) return [];
    const isOwn = draw_offers.includes(you[0]);
    const who = isOwn ? "You offer" : `${playerName(seats[draw_offers[0]])} offers`;
    return [
      html("p", {}, `${who} a draw.`),
      you.length > 0 && !isOwn && button("Accept", () => this.#draw(true), { class: "primary" }),
      you.length > 0 && button(isOwn ? "Withdraw" : "Decline", () => this.#draw(false)),
    ];
  }

  #rematchOffer() {
    const { rematch, rematch_offers, seats, you } = this.#match;
    if (rematch || !rematch_offers.length) return [];
    const isOwn = rematch_offers.includes(you[0]);
    const who = isOwn ? "You offer" : `${playerName(seats[rematch_offers[0]])} offers`;
    return [html("p", {}, `${who} a rematch.`)];
  }

  /** At one screen the offer would stand for every seat, so the others are asked first. */
  #offerDraw() {
    const { seats, you, to_move } = this.#match;
    if (you.length < seats.length) return this.#draw(true);
    const { side } = seats[typeof to_move === "number" ? to_move : 0];
    const others = seats.length > 2 ? "Do all the others" : "Does the other side";
    ask(`${side} offers a draw. ${others} accept?`, "Decline", "Accept", () => this.#draw(true));
  }

  /** @param {boolean} agree */
  #draw(agree) {
    this.#send("draw", { ply: this.#match.ply, agree });
  }
}

/**
 * @param {string} question
 * @param {string} no
 * @param {string} yes
 * @param {() => unknown} act
 */
function ask(question, no, yes, act) {
  const agree = () => {
    box.close();
    act();
  };
  const answers = [button(no, () => box.close()), button(yes, agree, { class: "primary" })];
  const box = dialog(question, "question", html("div", { class: "row" }, ...answers));
}
