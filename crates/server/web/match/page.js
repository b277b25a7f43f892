// The page of one match: it joins the connection to the board and the panels.

/** @import { Board, Match, MatchRules } from "../types.js" */
import { address, freshKey, request } from "../api.js";
import { PlayableBoard } from "../board/board.js";
import { die } from "../board/figures.js";
import { fill, html, svg, toast } from "../dom.js";
import { recallMatch, rememberMatch } from "../memory.js";
import { headline, news, settings, timeControl, title } from "../words.js";
import { Advice } from "./advice.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Counting } from "./count.js";
import { Curtain } from "./curtain.js";
import { History } from "./history.js";
import { Offers } from "./offers.js";
import { Pacer } from "./pacer.js";
import { Plates } from "./plates.js";

/** @param {string} id */
export async function matchPage(id) {
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invitation");
  if (invitation) rememberMatch(id, { invitation });
  const { token } = recallMatch(id);
  /** @type {Match} */
  const match = await request(`matches/${id}?board=true`, { token }).catch((refusal) => {
    if (refusal.code !== "bad_token") throw refusal;
    rememberMatch(id, { token: undefined });
    return request(`matches/${id}?board=true`);
  });
  const game = await request(`matches/${id}/rules`);
  const details = [settings(match.game), match.clock && timeControl(match.clock)].filter(Boolean);
  const subject = /** @type {HTMLElement} */ (document.getElementById("subject"));
  fill(
    subject,
    html("strong", {}, title(match.game)),
    html("span", { class: "about" }, details.join(" · ")),
  );
  return new Table({ ...match, received: performance.now() }, game, recallMatch(id).token).element;
}

class Table {
  element = html("div", { class: "match" });
  #board = new PlayableBoard((move) => this.#play(move));
  #plates = new Plates();
  #history = new History((ply, seat) => this.#review(ply, seat));
  #chat = new Chat((text) => this.#connection.send("chat", { text, key: freshKey() }));
  #counting = new Counting(
    (type, fields) => this.#request(type, fields),
    () => this.#render(),
  );
  #pacer = new Pacer((match, move) => this.#show(match, move));
  #headline = html("h1", { class: "headline", "aria-live": "polite" });
  #curtain = new Curtain(() => {
    this.#past = undefined;
    this.#render();
  });
  #news = html("div", { class: "news", "aria-live": "polite" });
  #notes = html("div", { class: "notes" });
  /** @type {{ ply: number, board?: Board } | undefined} An earlier position that is looked at. */
  #past;
  /** @type {number | undefined} The seat through whose eyes a finished match is reviewed. */
  #reviewer;
  #isOnline = true;
  /** Tells what is on the board, so that news of other things leaves a half-made move alone. */
  #drawn = "";
  /** The match as the server last told of it, and as far as the page has shown it. */
  #latest;
  #shown;
  #token;
  #connection;
  #controls;
  #offers;
  #advice;

  /**
   * @param {Match} match
   * @param {MatchRules} game
   * @param {string | undefined} token
   */
  constructor(match, game, token) {
    this.#latest = this.#shown = match;
    this.#token = token;
    this.#advice = new Advice(token, (move) => this.#board.hint(move));
    this.#controls = new Controls(match, game, (type, fields) =>
      this.#connection.send(type, fields),
    );
    this.#offers = new Offers(match, (type, fields) => this.#connection.send(type, fields));
    this.#connection = new Connection(match.id, token, {
      changed: (match, move) => this.#hear(match, move),
      linked: (isOnline) => {
        this.#isOnline = isOnline;
        this.#render();
      },
      shutOut: () => location.reload(),
    });
    const stage = html("div", { class: "stage" }, this.#advice.bar, this.#board.element);
    const { far, near } = this.#plates;
    const { prompt, actions, links } = this.#controls;
    const status = [this.#headline, this.#curtain.element, this.#counting.element, prompt];
    const below = html("div", { class: "below" }, this.#notes, this.#board.buttons, this.#news);
    this.element.append(
      this.#offers.banner,
      html("section", { class: "card status" }, ...status),
      html("section", { class: "table" }, far, stage, near, below),
      html(
        "div",
        { class: "panels" },
        html("section", { class: "tools" }, this.#offers.buttons, actions, this.#advice.element),
        this.#history.element,
        this.#chat.element,
        links,
      ),
    );
    this.#render();
  }

  /**
   * @param {Match} match
   * @param {string} [move]
   */
  #hear(match, move) {
    const { rematch, id, result } = match;
    const isNewRematch = rematch && !this.#latest.rematch;
    if (this.#token && match.phase !== this.#latest.phase)
      rememberMatch(id, { isOver: result !== null });
    if (this.#token && rematch) rememberMatch(rematch, { token: this.#token });
    if (isNewRematch) location.assign(address(`m/${rematch}`));
    this.#latest = match;
    if (!this.#curtain.isDrawn) this.#plates.update(this.#shown, match);
    this.#pacer.add(match, move);
  }

  /**
   * @param {Match} match
   * @param {string} [move]
   */
  #show(match, move) {
    // A player is brought back to the present when the game goes on.
    if (match.undos !== this.#shown.undos || (move !== undefined && match.legal.length))
      this.#past = undefined;
    this.#shown = match;
    this.#render(move);
  }

  /** @param {string} [move] */
  #render(move) {
    const wasDrawn = this.#curtain.isDrawn;
    const match = this.#curtain.filter(this.#shown);
    if (!match) return;
    if (this.#curtain.isDrawn !== wasDrawn) this.#past = undefined;
    // The buttons last offered may name the cards of a hand.
    if (this.#curtain.isDrawn) this.#board.buttons.remove();
    else if (wasDrawn) this.#news.before(this.#board.buttons);
    const seenBy = (this.#past ? this.#reviewer : undefined) ?? match.seen_by;
    const ply = this.#past?.ply ?? match.ply;
    const present = this.#counting.offer(match) ?? match;
    const board = this.#past?.board ?? present.board;
    const legal = this.#past ? [] : present.legal;
    const disputed = match.count && match.seq;
    const position = [match.undos, ply, this.#past ? "past" : match.hash, seenBy];
    const drawn = [...position, match.phase, legal.length, disputed].join();
    if (drawn !== this.#drawn && !(this.#past && !this.#past.board)) {
      this.#drawn = drawn;
      const mover = typeof match.to_move === "number" ? match.to_move : undefined;
      this.#board.show({
        board,
        seats: match.seats,
        legal,
        mover,
        move: this.#past ? undefined : move,
      });
      fill(
        this.#notes,
        lastRoll(match, ply, board),
        ...board.notes.map((note) => html("p", {}, note)),
      );
    }
    fill(this.#news, ...news(match, ply).map((line) => html("p", {}, line)));
    const status = this.#past ? `After move ${ply} of ${match.ply}` : headline(match);
    fill(this.#headline, this.#isOnline ? status : "Reconnecting…");
    document.title = `${legal.length ? "● " : ""}${title(match.game)} · Counterplay`;
    Object.assign(this.element.dataset, {
      phase: match.phase,
      ply: match.ply,
      due: legal.length > 0,
    });
    this.#plates.update(match, this.#latest);
    this.#history.update(match, ply, seenBy);
    this.#advice.update(match, ply);
    this.#controls.update(match);
    this.#offers.update(match);
    this.#counting.update(match);
    this.#chat.update(this.#latest);
  }

  /** @param {string} move */
  #play(move) {
    const { ply, hash, undos, count } = this.#shown;
    if (count) this.#counting.toggle(move);
    else this.#request("move", { ply, move, hash, undos });
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  #request(type, fields) {
    this.#connection.send(type, fields).catch((refusal) => {
      this.#board.reset();
      toast(refusal);
    });
  }

  /**
   * @param {number} ply
   * @param {number} [seat]
   */
  async #review(ply, seat = this.#reviewer) {
    const { id, seen_by } = this.#shown;
    const isPresent = ply === this.#shown.ply && (seat ?? seen_by) === seen_by;
    const past = isPresent ? undefined : /** @type {{ ply: number, board?: Board }} */ ({ ply });
    // The seat is named, since by now the token may stand for the next person at this screen.
    const eyes = this.#curtain.isDrawn ? null : (seat ?? seen_by);
    this.#reviewer = seat;
    this.#past = past;
    try {
      if (past)
        past.board = await request(
          `matches/${id}/board?ply=${ply}${eyes === null ? "" : `&seat=${eyes}`}`,
          {
            token: eyes === null ? undefined : this.#token,
          },
        );
    } catch (refusal) {
      this.#past = undefined;
      toast(refusal);
    }
    this.#render();
  }
}

/**
 * A die for the last throw, if chance threw one lately and the board does not show it.
 * @param {Match} match
 * @param {number} ply
 * @param {Board} board
 */
function lastRoll({ moves, movers, secrets }, ply, board) {
  const face = movers[ply - 1] === null && /^[1-6]$/.test(moves[ply - 1]) && moves[ply - 1];
  const isShown =
    board.cells.some((cell) => cell.figure === "die") ||
    board.zones?.some((zone) => zone.kind === "dice");
  if (!face || secrets || isShown) return undefined;
  const attributes = {
    class: "roll",
    viewBox: "-48 -48 96 96",
    role: "img",
    "aria-label": `Rolled ${face}`,
    "data-ply": ply,
  };
  return svg("svg", attributes, die(Number(face)));
}
