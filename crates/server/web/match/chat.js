// What the players say.

/** @import { Match } from "../types.js" */
import { button, fill, html, svg, toast } from "../dom.js";
import { recallMatch, rememberMatch } from "../memory.js";
import { playerName } from "../words.js";

const BUBBLE = "M3 1h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H8l-5 4v-4a3 3 0 0 1-3-3V4a3 3 0 0 1 3-3z";

export class Chat {
  #lines = html("ul", { class: "lines", role: "log", "aria-label": "Chat" });
  #unsent = html("ul", { class: "unsent" });
  #audience = html("span", { class: "about" });
  #input = html("input", {
    maxlength: 500,
    placeholder: "Say something",
    "aria-label": "Message",
    autocomplete: "off",
  });
  #form = html("form", {}, this.#input, html("button", {}, "Send"));
  /** It counts the lines that came while they were out of view. */
  sign = button("", () => this.#lines.scrollIntoView({ block: "center" }), {
    class: "unread primary",
    hidden: true,
  });
  element = html(
    "section",
    { class: "card chat" },
    html("header", {}, html("h2", {}, "Chat"), this.#audience),
    this.#lines,
    this.#unsent,
    this.#form,
  );
  /** @type {Match | undefined} */
  #match;
  /** @type {boolean | undefined} */
  #isInView;

  /** @param {(text: string) => Promise<void>} say */
  constructor(say) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      this.#input.value = "";
      if (!text) return;
      say(text).catch((refusal) => {
        this.#input.value ||= text;
        toast(refusal);
      });
    });
    const see = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      this.#isInView = (entries.at(-1)?.intersectionRatio ?? 0) > 0.9;
      this.#showUnread();
    };
    new IntersectionObserver(see, { threshold: [0, 0.95] }).observe(this.#lines);
  }

  /** @param {Match} match */
  update(match) {
    const { chat, seats, you, presence } = (this.#match = match);
    const hasCompany = seats.some((seat, at) => !seat.bot && !you.includes(at));
    this.element.hidden = !hasCompany && !presence.spectators && !chat.length;
    this.#form.hidden = !you.length;
    this.#audience.textContent = presence.spectators ? `${presence.spectators} watching` : "";
    // Adding only what is new lets a screen reader read only that.
    const known = this.#lines.children.length;
    const lines = chat.map(({ seat, text }) =>
      html("li", {}, html("strong", {}, playerName(seats[seat])), " ", html("bdi", {}, text)),
    );
    const isSequel = [...this.#lines.children].every((line, at) => line.isEqualNode(lines[at]));
    if (isSequel) this.#lines.append(...lines.slice(known));
    else fill(this.#lines, ...lines);
    if (lines.length !== known) this.#lines.scrollTop = this.#lines.scrollHeight;
    const unsent = (match.unsent ?? []).filter(({ type }) => type === "chat");
    const mark = () => html("span", { class: "tag away" }, "not sent yet");
    fill(this.#unsent, ...unsent.map(({ text }) => html("li", {}, html("bdi", {}, text), mark())));
    this.#showUnread();
  }

  #showUnread() {
    if (!this.#match || this.#isInView === undefined) return;
    const { id, chat, you } = this.#match;
    const known = recallMatch(id).read ?? 0;
    // A state holds only the latest lines, so there may be fewer than were read.
    const read = this.#isInView ? chat.length : Math.min(known, chat.length);
    if (read !== known) rememberMatch(id, { read });
    const count = chat.slice(read).filter(({ seat }) => !you.includes(seat)).length;
    const label = `Chat: ${count} unread`;
    Object.assign(this.sign, { hidden: !count, title: label, ariaLabel: label });
    fill(this.sign, svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: BUBBLE })), `${count}`);
  }
}
