// The review of a finished match: its mistakes, each with the better move.

/** @import { Finding, Match, Pointer } from "../types.js" */
import { request } from "../api.js";
import { button, fill, html } from "../dom.js";
import { FAULTS, counted, nameOf, numbered } from "../words.js";
import { graph } from "./graph.js";
import { swatch } from "./plates.js";

export class Review {
  element = html("section", { class: "review", "aria-label": "Review" });
  /** @type {Map<number, Finding>} By the number of moves before each. */
  findings = new Map();
  /** @type {number | null} Where the review goes on; null once it is complete. */
  #next = 0;
  #isRunning = false;
  #problem = "";
  /** Ends the review of a game that goes on after all. */
  #requests = new AbortController();
  #parts = {
    graph: html("div"),
    tally: html("div", { class: "tally" }),
    verdict: html("p", { class: "verdict", "aria-live": "polite" }),
    actions: html("div", { class: "row" }),
  };
  #ply = 0;
  #match;
  #token;
  #visit;
  #changed;

  /**
   * @param {Match} match
   * @param {string | undefined} token
   * @param {(ply: number, seat?: number) => void} visit
   * @param {() => void} changed Called when there are more findings.
   */
  constructor(match, token, visit, changed) {
    this.#match = match;
    this.#token = token;
    this.#visit = visit;
    this.#changed = changed;
    const { graph, tally, verdict, actions } = this.#parts;
    this.element.append(actions, graph, verdict, tally);
  }

  /**
   * The bad move that was played in a position, and the better one.
   * @param {number} ply
   * @param {number | null} seenBy With secrets, their cells are those of the mover's view.
   * @returns {Pointer[]}
   */
  pointers(ply, seenBy) {
    const { played, better } = this.findings.get(ply) ?? {};
    const { secrets, movers } = this.#match;
    if (!played || !better || (secrets && movers[ply] !== seenBy)) return [];
    return [
      { cells: played.cells, kind: "played" },
      { cells: better.cells, kind: "better" },
    ];
  }

  /**
   * Goes to the position before a move, as its mover saw it.
   * @param {number} ply
   */
  show(ply) {
    const { secrets, movers } = this.#match;
    this.#visit(ply, secrets ? (movers[ply] ?? undefined) : undefined);
  }

  /**
   * @param {Match} match
   * @param {number} ply The position in view.
   */
  update(match, ply) {
    if (match.undos !== this.#match.undos) {
      this.#requests.abort();
      [this.#requests, this.#next, this.#isRunning] = [new AbortController(), 0, false];
      this.findings.clear();
    }
    [this.#match, this.#ply] = [match, ply];
    this.element.hidden = !match.result || match.movers.every((mover) => mover === null);
    if (this.element.hidden) return;
    const isBegun = this.#isRunning || this.#next !== 0;
    const findings = [...this.findings.values()];
    this.element.classList.toggle("card", isBegun);
    fill(this.#parts.graph, isBegun && graph(match, findings, ply, (ply) => this.show(ply)));
    fill(this.#parts.tally, ...(isBegun ? match.seats.map((_, seat) => this.#tally(seat)) : []));
    fill(this.#parts.actions, ...this.#actions());
    fill(this.#parts.verdict, ...this.#verdict());
  }

  #faults() {
    return [...this.findings.values()].filter(({ fault }) => fault);
  }

  /** @param {number} seat */
  #tally(seat) {
    const own = this.#faults().filter(({ ply }) => this.#match.movers[ply] === seat);
    const counts = Object.entries(FAULTS).flatMap(([kind, { plural }]) => {
      const count = own.filter(({ fault }) => fault === kind).length;
      return count ? html("span", { class: kind }, counted(count, kind, plural)) : [];
    });
    const name = html("strong", {}, nameOf(this.#match, seat));
    const none = this.#next === null && !counts.length && html("span", {}, "no mistakes");
    return html("p", {}, swatch(this.#match.seats[seat].tint), name, ...counts, none);
  }

  #actions() {
    if (this.#next !== null && !this.#isRunning)
      return [button(this.#next ? "Go on with the review" : "Review the game", () => this.#run())];
    // From the end, where a review begins, the next mistake is the first.
    const next = () => this.#faults().find(({ ply }) => ply > this.#ply) ?? this.#faults()[0];
    const previous = () => this.#faults().findLast(({ ply }) => ply < this.#ply);
    /** @type {(label: string, target: () => Finding | undefined) => HTMLElement} */
    const step = (label, target) =>
      button(label, () => this.show(target()?.ply ?? this.#ply), {
        "aria-disabled": String(!target()),
      });
    return this.#faults().length ? [step("‹ Mistake", previous), step("Next mistake ›", next)] : [];
  }

  #verdict() {
    const { fault, played, better } = this.findings.get(this.#ply) ?? {};
    if (this.#problem) return [this.#problem];
    if (!fault || !played || !better) {
      const share = Math.round((100 * (this.#next ?? 0)) / this.#match.moves.length);
      return [this.#isRunning && `Reviewing: ${share}%`];
    }
    const reply = played.line.length > 1 ? ` It is answered by ${played.line[1]}.` : "";
    return [
      html("strong", { class: fault }, numbered(this.#match, this.#ply)),
      ` is ${FAULTS[fault].named}: it leaves ${played.score}.${reply} Better was `,
      html("strong", { class: "better" }, better.line[0]),
      `, which leaves ${better.score}.`,
    ];
  }

  async #run() {
    const [{ signal }, path] = [this.#requests, `matches/${this.#match.id}/review`];
    [this.#isRunning, this.#problem] = [true, ""];
    try {
      while (this.#next !== null) {
        this.#changed();
        /** @type {{ moves: Finding[], next: number | null }} */
        const part = await request(path, {
          body: { from: this.#next },
          token: this.#token,
          signal,
        });
        for (const finding of part.moves) this.findings.set(finding.ply, finding);
        this.#next = part.next;
      }
    } catch (refusal) {
      if (signal.aborted) return;
      this.#problem = /** @type {Error} */ (refusal).message;
    }
    this.#isRunning = false;
    this.#changed();
  }
}
