// The page of one match: it joins the connection to the board and the panels.

/** @import { Board, Match, MatchRules } from "../types.js" */
import { address, freshKey, request } from "../api.js";
import { PlayableBoard } from "../board/board.js";
import { isText } from "../board/picture.js";
import { button, fill, html, toast } from "../dom.js";
import { showTurn } from "../notice.js";
import { openMatch } from "../player/identity.js";
import { openRules } from "../rules.js";
import { ending, headline, numbered, settings, timeControl, title } from "../words.js";
import { Advice } from "./advice.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Counting } from "./count.js";
import { Curtain } from "./curtain.js";
import { History } from "./history.js";
import { News } from "./news.js";
import { Offers } from "./offers.js";
import { Pacer } from "./pacer.js";
import { Plates } from "./plates.js";
import { Review } from "./review.js";

/** @param {string} id */
export async function matchPage(id) {
  const { match, token } = await openMatch(id);
  const game = await request(`matches/${id}/rules`);
  const details = [settings(match.game), match.clock && timeControl(match.clock)].filter(Boolean);
  const subject = /** @type {HTMLElement} */ (document.getElementById("subject"));
  fill(
    subject,
    html("strong", {}, title(match.game)),
    html("span", { class: "about" }, details.join(" · ")),
  );
  return new Table({ ...match, received: performance.now() }, game, token).element;
}

class Table {
  element = html("div", { class: "match" });
  #board = new PlayableBoard((move) => this.#play(move));
  #plates = new Plates();
  #history = new History(
    (ply, seat) => this.#visit(ply, seat),
    (ply) => this.#review.show(ply),
  );
  #chat = new Chat((text) => this.#connection.send("chat", { text, key: freshKey() }));
  #counting = new Counting(
    (type, fields) => this.#request(type, fields),
    () => this.#render(),
  );
  #pacer = new Pacer(
    (match, move) => this.#show(match, move),
    () => this.#board.isAhead,
  );
  #headline = html("h1", { class: "headline", "aria-live": "polite" });
  #curtain = new Curtain(() => {
    this.#past = undefined;
    this.#render();
  });
  #ending = html("div", { class: "ending", role: "status" });
  #news = new News();
  #notes = html("div", { class: "notes" });
  /** The view of a game that draws no board. */
  #sheet = html("pre", { class: "sheet" });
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
  #review;

  /**
   * @param {Match} match
   * @param {MatchRules} game
   * @param {string | undefined} token
   */
  constructor(match, game, token) {
    this.#latest = this.#shown = match;
    this.#token = token;
    this.#advice = new Advice(token, (move, cells) => this.#point(move, cells));
    this.#review = new Review(
      match,
      token,
      (ply, seat) => {
        this.#visit(ply, seat);
        this.#board.element.scrollIntoView({ block: "nearest" });
      },
      () => this.#render(),
    );
    this.#controls = new Controls(match, game, (type, fields) =>
      this.#connection.send(type, fields),
    );
    this.#offers = new Offers(match, (type, fields) => this.#connection.send(type, fields));
    this.#connection = new Connection(match, token, {
      changed: (match, move) => this.#hear(match, move),
      linked: (isOnline) => {
        this.#isOnline = isOnline;
        this.#render();
      },
      shutOut: () => location.reload(),
    });
    const stage = html(
      "div",
      { class: "stage" },
      this.#advice.bar,
      this.#board.element,
      this.#sheet,
    );
    const { far, near } = this.#plates;
    const { prompt, actions, links } = this.#controls;
    const rules = button("Rules", () => openRules(match.game, game.rules));
    const asks = [this.#ending, this.#curtain.element, this.#counting.element, prompt];
    const status = [
      html("header", {}, this.#headline, this.#chat.sign, rules),
      html("div", { class: "asks" }, ...asks),
    ];
    const below = html("div", { class: "below" }, this.#notes, this.#board.buttons);
    this.element.append(
      this.#offers.banner,
      html("section", { class: "card status" }, ...status),
      html("section", { class: "table" }, far, stage, near, below),
      html(
        "div",
        { class: "panels" },
        this.#news.element,
        html("section", { class: "tools" }, this.#offers.element, actions, this.#advice.element),
        this.#review.element,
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
    if (match.rematch && !this.#latest.rematch) location.assign(address(`m/${match.rematch}`));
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
    else if (wasDrawn) this.#notes.after(this.#board.buttons);
    const seenBy = (this.#past ? this.#reviewer : undefined) ?? match.seen_by;
    const ply = this.#past?.ply ?? match.ply;
    const present = this.#counting.offer(match) ?? match;
    const board = this.#past?.board ?? present.board;
    const legal = this.#past ? [] : present.legal;
    const disputed = match.count && match.seq;
    const position = [match.undos, ply, this.#past ? "past" : match.hash, seenBy];
    const pointers = this.#past ? this.#review.pointers(ply, seenBy) : [];
    const drawn = [...position, match.phase, legal.length, disputed, pointers.length].join();
    if (drawn !== this.#drawn && !(this.#past && !this.#past.board)) {
      this.#drawn = drawn;
      const mover = typeof match.to_move === "number" ? match.to_move : undefined;
      this.#board.show({
        board: { ...board, nearest: match.seen_by ?? 0 },
        seats: match.seats,
        legal,
        mover,
        move: this.#past ? undefined : move,
        pointers,
        isShared: match.you.length > 1,
      });
      const notes = isText(board) ? [] : board.notes.filter((it) => !ending(match).includes(it));
      fill(this.#notes, ...notes.map((note) => html("p", {}, note)));
      fill(this.#sheet, board.notes.join("\n"));
      this.#sheet.hidden = !isText(board);
    }
    this.#news.update(match, ply);
    this.#review.update(match, ply);
    fill(this.#ending, ...ending(match).map((line) => html("p", {}, line)));
    const status = this.#past ? this.#whereabouts(match, ply) : headline(match);
    fill(this.#headline, this.#isOnline ? status : "Reconnecting…");
    showTurn(match.id, title(match.game), match.legal.length > 0);
    Object.assign(this.element.dataset, {
      phase: match.phase,
      ply: match.ply,
      due: legal.length > 0,
    });
    this.#plates.update(match, this.#latest);
    this.#history.update(match, ply, seenBy, this.#review.findings);
    this.#advice.update(match, ply);
    this.#controls.update(match);
    this.#offers.update(match);
    this.#counting.update(match);
    this.#chat.update(this.#latest);
  }

  /**
   * @param {Match} match
   * @param {number} ply An earlier position.
   */
  #whereabouts(match, ply) {
    if (this.#review.findings.get(ply)?.fault) return `Before ${numbered(match, ply)}`;
    if (!ply) return "At the start";
    return `After ${match.secrets ? `move ${ply} of ${match.ply}` : numbered(match, ply - 1)}`;
  }

  /**
   * @param {string} move
   * @param {number[]} cells With secrets they are the mover's, who may not be the viewer.
   */
  #point(move, cells) {
    const { secrets, movers, seen_by } = this.#shown;
    const isForeign =
      secrets && this.#past && movers[this.#past.ply] !== (this.#reviewer ?? seen_by);
    this.#board.element.scrollIntoView({ block: "nearest" });
    return this.#board.hint(move, isForeign ? [] : cells);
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
  async #visit(ply, seat = this.#reviewer) {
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
