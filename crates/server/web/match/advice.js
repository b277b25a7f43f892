// The computer's help: the evaluation bar, hints, and a picture of its search.

/** @import { Analysis, Match, Seat } from "../types.js" */
import { request } from "../api.js";
import { shades } from "../board/paint.js";
import { button, dialog, fill, html, toast } from "../dom.js";
import { recall, remember } from "../memory.js";

const LEADS = [
  { least: 0.6, words: "well ahead" },
  { least: 0.3, words: "ahead" },
  { least: 0.12, words: "slightly ahead" },
];

export class Advice {
  #share = html("div");
  bar = html(
    "div",
    {
      class: "evaluation",
      role: "meter",
      "aria-label": "Evaluation",
      "aria-valuemin": -1,
      "aria-valuemax": 1,
      hidden: true,
    },
    this.#share,
  );
  #verdict = html("p", { class: "verdict", "aria-live": "polite" });
  #buttons = html("div", { class: "row" });
  element = html("div", { class: "advice" }, this.#buttons, this.#verdict);
  /** @type {{ match: Match, ply: number } | undefined} */
  #subject;
  /** Ends the searches of a position that has left the screen. */
  #searches = new AbortController();
  #position = "";
  #isBarOn = recall("evaluation") ?? true;
  #token;
  #point;

  /**
   * @param {string | undefined} token
   * @param {(move: string, cells: number[]) => string} point Shows a hint on the board, and
   *   returns it in words.
   */
  constructor(token, point) {
    this.#token = token;
    this.#point = point;
  }

  /**
   * @param {Match} match
   * @param {number} ply The position in view.
   */
  update(match, ply) {
    this.#subject = { match, ply };
    const isAllowed = match.result !== null || (isAlone(match) && match.you.length > 0);
    const mover = moverAt(match, ply);
    const isDuel = hasBar(match);
    const isIdle = { "aria-disabled": String(mover === undefined) };
    this.element.hidden = !isAllowed;
    this.bar.hidden =
      !isAllowed || !isDuel || !this.#isBarOn || (!isAlone(match) && ply === match.ply);
    fill(
      this.#buttons,
      button("Hint", () => this.#hint(), isIdle),
      button("Explain", () => this.#explain(), isIdle),
      isDuel &&
        button("Evaluation", () => this.#toggleBar(), { "aria-pressed": String(this.#isBarOn) }),
    );
    const { undos, phase, result, seen_by } = match;
    const position = [undos, ply, phase, result?.returns, seen_by, this.#isBarOn].join();
    if (position === this.#position) return;
    this.#position = position;
    this.#searches.abort();
    this.#searches = new AbortController();
    this.#verdict.textContent = "";
    if (this.bar.hidden) return;
    if (!this.bar.hasAttribute("aria-valuenow")) this.#tilt(0);
    if (match.result && ply === match.ply) {
      this.#tilt(Math.sign(match.result.returns[0] - match.result.returns[1]));
    } else if (mover !== undefined) {
      // A busy server leaves the bar where it was.
      this.#ask("analysis", { quick: true }).then(
        (found) => this.#tilt(found.advantage),
        () => {},
      );
    }
  }

  async #hint() {
    const mover = this.#mover();
    if (!mover) return;
    const { signal } = this.#searches;
    this.#verdict.textContent = "Thinking…";
    try {
      /** @type {Analysis} */
      const found = await this.#ask("analysis", {});
      const [move, ...line] = found.shown.line;
      const words = this.#point(found.best, found.shown.cells);
      const sequel = line.length > 0 && ` Then ${line.join(", ")}.`;
      const rest = `${words && `: ${words}`}.${outlook(found, mover, this.#subject?.match.seats ?? [])}`;
      fill(this.#verdict, "Best is ", html("strong", {}, move), rest, sequel);
      this.#verdict.scrollIntoView({ block: "nearest" });
      this.#tilt(found.advantage);
    } catch (refusal) {
      if (signal.aborted) return;
      this.#verdict.textContent = "";
      toast(refusal);
    }
  }

  async #explain() {
    if (!this.#mover()) return;
    const body = html("div", {}, html("p", { class: "about" }, "Searching…"));
    const box = dialog("How the computer sees it", "explanation", body);
    try {
      const { summary, svg } = await this.#ask("explanation", {});
      // As an image, nothing in it can run.
      const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      box.addEventListener("close", () => URL.revokeObjectURL(src));
      const image = html("img", { src, alt: "The search tree" });
      const tree = html("div", { class: "tree", tabindex: 0 }, image);
      tree.addEventListener("click", () => tree.classList.toggle("whole"));
      const save = html("a", { href: src, download: "search.svg" }, "Save the picture");
      const caveat =
        "This is a small search, so that it can be drawn. A hint looks further, and may differ. MAX is the side to move, and higher values are better for it.";
      fill(body, html("p", {}, summary), html("p", { class: "about" }, caveat), tree, save);
    } catch (refusal) {
      fill(body, html("p", { class: "problem" }, /** @type {Error} */ (refusal).message));
    }
  }

  #mover() {
    const { match, ply = 0 } = this.#subject ?? {};
    return match?.seats[moverAt(match, ply) ?? -1];
  }

  #toggleBar() {
    this.#isBarOn = !this.#isBarOn;
    remember("evaluation", this.#isBarOn);
    if (this.#subject) this.update(this.#subject.match, this.#subject.ply);
  }

  /** @param {number | null} advantage Seat 0's, from -1 to 1. */
  #tilt(advantage) {
    const match = this.#subject?.match;
    if (advantage === null || !match || !hasBar(match)) return;
    const near = match.you[0] ?? 0;
    const lead = near === 0 ? advantage : -advantage;
    this.bar.style.background = shades(match.seats[1 - near].tint).base;
    this.#share.style.background = shades(match.seats[near].tint).base;
    this.bar.style.setProperty("--share", `${50 + 50 * lead}%`);
    this.bar.setAttribute("aria-valuenow", lead.toFixed(2));
  }

  /**
   * @param {string} route
   * @param {object} wishes
   */
  #ask(route, wishes) {
    const body = { ply: this.#subject?.ply, ...wishes };
    const options = { body, token: this.#token, signal: this.#searches.signal };
    return request(`matches/${this.#subject?.match.id}/${route}`, options);
  }
}

/**
 * Who stands better, in a sentence.
 * @param {Analysis} found
 * @param {Seat} mover
 * @param {Seat[]} seats
 */
function outlook({ score, advantage, proven }, mover, seats) {
  if (score === "unknown") return "";
  if (proven || advantage === null || Math.abs(advantage) === 1)
    return ` For ${mover.side}: ${score}.`;
  const lead = LEADS.find(({ least }) => Math.abs(advantage) >= least);
  return lead ? ` ${seats[advantage > 0 ? 0 : 1].side} is ${lead.words}.` : " The game is level.";
}

/**
 * A bar suits two seats. At one screen it would tell the next person how good a hidden hand is.
 * @param {Match} match
 */
function hasBar({ seats, secrets, result, you }) {
  return seats.length === 2 && !(secrets && !result && you.length > 1);
}

/**
 * Whether the viewer is the only person in a match.
 * @param {Match} match
 */
export function isAlone({ seats, you }) {
  return seats.every((seat, at) => seat.bot || you.includes(at));
}

/**
 * The seat to advise in a position; none while a bot is thinking, or whose secrets are kept.
 * @param {Match} match
 * @param {number} ply
 */
function moverAt({ movers, to_move, legal, secrets, result, seen_by }, ply) {
  if (secrets && !result && ply < movers.length && movers[ply] !== seen_by) return undefined;
  if (ply < movers.length) return movers[ply] ?? undefined;
  return legal.length && typeof to_move === "number" ? to_move : undefined;
}
