// Ending a match and going on from it: leaving, draws, resignation and rematches.

/** @import { Match, Seat } from "../types.js" */
import { address, request } from "../api.js";
import { ask, button, fill, html, toast } from "../dom.js";
import { knownCode } from "../player/identity.js";
import { onProfile } from "../player/watch.js";
import { isGone, playerName } from "../words.js";
import { Banner } from "./banner.js";

/** @type {Record<string, string>} */
const DEPARTURES = { resignation: "resigned", time: "ran out of time", absence: "stayed away" };

export class Offers {
  #banner = new Banner((agree) => this.#answer(agree));
  banner = this.#banner.element;
  #buttons = html("div", { class: "row" });
  #notes = html("div", { class: "about" });
  #rating = html("p", { class: "about" });
  element = html("div", { class: "offers" }, this.#buttons, this.#notes, this.#rating);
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
    onProfile(({ matches }) => {
      const rating = matches.find(({ id }) => id === match.id)?.rating;
      const [before, after] = [rating?.before ?? 0, rating?.after ?? 0].map(Math.round);
      fill(this.#rating, rating && `Your rating went from ${before} to ${after}.`);
    });
  }

  /** @param {Match} match */
  update(match) {
    const [before, lines] = [notes(this.#match), notes(match)];
    const news = lines.filter((line) => !before.includes(line));
    const isBack = (/** @type {number} */ at) =>
      this.#match.seats[at].left === "absence" && !match.seats[at].left;
    if (match.you.some(isBack)) news.push("The computer played for you while you were away.");
    if (news.length) toast(news.join(" "));
    this.#match = match;
    fill(this.#buttons, ...(match.result ? this.#afterwards() : this.#exits()));
    fill(this.#notes, ...lines.map((line) => html("p", {}, line)));
    this.#banner.update(match);
  }

  #exits() {
    const { phase, you, host, seats, opening, rules_changed } = this.#match;
    if (!you.length || rules_changed) return [];
    if (phase === "waiting") {
      const isHost = you.includes(host ?? you[0]);
      return [isHost ? button("Call off", () => this.#send("resign")) : this.#leaveButton()];
    }
    if (this.#resigner() === undefined) return [homeLink()];
    const canDraw = seats.length > 1 && !seats.some((seat) => seat.bot || seat.left);
    const hasOthers = seats.some((seat, at) => isPerson(seat) && !you.includes(at));
    return [
      canDraw && button("Offer a draw", () => this.#offerDraw(), { disabled: this.#hasOffered() }),
      opening && hasOthers && seats.length === 2 && button("Call off", () => this.#send("abort")),
      button("Resign", () => this.#confirmResignation()),
    ];
  }

  #afterwards() {
    const { rematch, rematch_offers, seats, you, result } = this.#match;
    const hasBegun = result?.reason !== "called_off" || seats.every(({ name }) => name !== null);
    const canAsk = !rematch && you.length > 0 && hasBegun;
    const label = seats.length > 1 ? "Rematch" : "Play again";
    const disabled = rematch_offers.includes(you[0]);
    const next = rematch && address(`m/${rematch}`);
    return [
      canAsk && button(label, () => this.#answer(true), { class: "primary", disabled }),
      next && html("a", { class: "button primary", href: next }, "Go to the rematch"),
      homeLink(),
    ];
  }

  /** It does not go by the socket, which is closed with the seat. */
  #leaveButton() {
    const leave = () =>
      request(`matches/${this.#match.id}/resign`, { token: knownCode(), body: {} });
    return button("Leave", () => leave().then(() => location.assign(address("")), toast));
  }

  /** A seat offers one draw a move. */
  #hasOffered() {
    const { draw_offers, declined, you } = this.#match;
    return (
      draw_offers.length > 0 || (!!declined && declined.withdrawn === you.includes(declined.seat))
    );
  }

  /** At one screen the offer would stand for every seat, so the others are asked first. */
  #offerDraw() {
    const { seats, you, to_move } = this.#match;
    if (you.length < seats.length) return this.#answer(true);
    const { side } = seats[typeof to_move === "number" ? to_move : 0];
    const others = seats.length > 2 ? "Do all the others" : "Does the other side";
    ask(`${side} offers a draw. ${others} accept?`, "Decline", "Accept", () => this.#answer(true));
  }

  /** @param {boolean} agree To a draw, or after the end to a rematch. */
  #answer(agree) {
    const { result, ply } = this.#match;
    return result ? this.#send("rematch", { agree }) : this.#send("draw", { ply, agree });
  }

  /** At one screen it is the mover who resigns. */
  #resigner() {
    const { you, seats, due } = this.#match;
    const playing = you.filter((seat) => !isGone(seats[seat]));
    return playing.find((seat) => due.includes(seat)) ?? playing.at(0);
  }

  #confirmResignation() {
    const [{ seats, you }, seat] = [this.#match, this.#resigner() ?? 0];
    const goesOn = seats.length > 2 && seats.some((other, at) => at !== seat && isPerson(other));
    const question = you.length > 1 ? `Resign for ${seats[seat].side}?` : "Resign this game?";
    const detail = goesOn ? "The computer takes the seat over, and the others play on." : undefined;
    ask(question, "Play on", "Yes, resign", () => this.#send("resign", { seat }), detail);
  }
}

/** @param {Seat} seat */
function isPerson({ bot, left }) {
  return !bot && !left;
}

function homeLink() {
  return html("a", { class: "button", href: address("") }, "Another game");
}

/**
 * What has become of the last offer, and of those who have left.
 * @param {Match} match
 */
function notes({ declined, result, seats, you }) {
  const name = (/** @type {number} */ at) =>
    you.length > 1 ? seats[at].side : you.includes(at) ? "You" : playerName(seats[at]);
  const lines = seats.flatMap(({ left }, at) =>
    left ? `${name(at)} ${DEPARTURES[left]}, so the computer took the seat over.` : [],
  );
  if (!declined || you.includes(declined.seat)) return lines;
  const deed = declined.withdrawn ? "withdrew the offer of a" : "declined the";
  return [...lines, `${name(declined.seat)} ${deed} ${result ? "rematch" : "draw"}.`];
}
