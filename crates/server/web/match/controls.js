// What a visitor can do besides moving: join, invite, undo, download.

/** @import { Match, MatchRules } from "../types.js" */
import { address, recordLink } from "../api.js";
import { button, fill, html, toast } from "../dom.js";
import { recallMatch } from "../memory.js";
import { nameField, sit } from "../seating.js";
import { copy, linkField } from "../share.js";
import { playerName, title } from "../words.js";
import { isAlone } from "./advice.js";

export class Controls {
  /** What asks for an answer now, and so stands next to the board on a phone. */
  prompt = html("div", { class: "prompt" });
  actions = html("div", { class: "row" });
  links = html("p", { class: "links" });
  /** Buttons outlive an update, so they read the match when they are pressed. */
  #match;
  #downloads;
  #send;

  /**
   * @param {Match} match
   * @param {MatchRules} game
   * @param {(type: string, fields?: object) => Promise<void>} send
   */
  constructor(match, game, send) {
    this.#match = match;
    this.#send = (/** @type {string} */ type, fields = {}) => send(type, fields).catch(toast);
    const records = game.formats.map((format) =>
      html("a", recordLink(match.id, format), format.toUpperCase()),
    );
    const share = button("Copy a link for spectators", () => copy(pageLink(match.id)), {
      class: "link",
    });
    this.#downloads = [html("span", {}, "Download"), ...records];
    fill(this.links, ...this.#downloads, share);
  }

  /** @param {Match} match */
  update(match) {
    this.#match = match;
    const { phase, you, clock, movers, result, secrets } = match;
    const isOutdated = Boolean(match.rules_changed);
    for (const link of this.#downloads) link.hidden = secrets && !result;
    const isSeated = you.length > 0 && !isOutdated;
    const canUndo =
      isSeated && isAlone(match) && !clock && !secrets && (result?.reason ?? "rules") === "rules";
    const hasMoved = movers.some((mover) => mover !== null && you.includes(mover));
    fill(
      this.actions,
      canUndo &&
        button("Undo", () => this.#send("undo", { undos: this.#match.undos }), {
          disabled: !hasMoved,
        }),
    );
    if (isOutdated) fill(this.prompt, this.#outdated());
    else if (phase === "waiting") fill(this.prompt, isSeated ? invitation(match) : joinForm(match));
    else fill(this.prompt, !isSeated && html("p", { class: "about" }, "You are watching."));
  }

  #outdated() {
    const { rules_changed, result, you } = this.#match;
    const unplayed = rules_changed?.unplayed ?? [];
    const words = [
      result
        ? "It was played under earlier rules."
        : "This match can go on only under the rules that it began with.",
      unplayed.length > 0 && `The present rules cannot show its last moves: ${unplayed.join(", ")}`,
    ];
    const answers = html(
      "div",
      { class: "row" },
      you.length > 0 && button("Call off", () => this.#send("resign")),
      html("a", { class: "button primary", href: address("") }, "Start another"),
    );
    const lines = words.map((line) => line && html("p", { class: "outdated" }, line));
    return html("div", { role: "status" }, ...lines, !result && answers);
  }
}

/** @param {Match} match */
function invitation({ id, private: isPrivate, seats }) {
  const secret = recallMatch(id).invitation;
  if (isPrivate && !secret)
    return html("p", {}, "The invitation link is on the device on which you took your seat.");
  // What follows `#` never reaches a server's log.
  const link = pageLink(id) + (secret ? `#invitation=${secret}` : "");
  const open = seats.filter(({ name }) => name === null).length;
  const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  return html(
    "div",
    {},
    html("p", {}, `Send this link to ${open > 1 ? `${open} more players` : "your opponent"}.`),
    linkField("Invitation link", link),
    isLocal &&
      html(
        "p",
        { class: "about" },
        "It works only on this machine. For others, serve with --host 0.0.0.0 and open the page at this machine's address.",
      ),
  );
}

/** @param {Match} match */
function joinForm({ id, game, host, seats, private: isPrivate }) {
  if (isPrivate && !recallMatch(id).invitation) {
    return html("p", {}, "This match is private: without its invitation you can only watch.");
  }
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    sit(id, new FormData(form)).then(() => location.reload(), toast);
  };
  const form = html(
    "form",
    { class: "row", submit },
    nameField(),
    html("button", { class: "primary" }, "Take the seat"),
  );
  const words = host !== null && `${playerName(seats[host])} invites you to play ${title(game)}.`;
  return html("div", {}, words && html("p", {}, words), form);
}

/** @param {string} id */
function pageLink(id) {
  return address(`m/${id}`);
}
