// A board that can be played on, by clicking, dragging, swiping and keys.

/** @import { Board, Pointer, Seat } from "../types.js" */
import { button, fill, html, isForThePage, prefersStillness, svg } from "../dom.js";
import { isCard } from "./cards.js";
import { openChooser } from "./chooser.js";
import { ghost, outline, pointerMarks, targetMark, unconfirmedMarks } from "./marks.js";
import { DIRECTIONS, animate } from "./motion.js";
import { DicePicker, pickerFor } from "./pickers.js";
import { Picture, isText } from "./picture.js";
import { Places, moveInWords } from "./places.js";
import { Taps } from "./taps.js";
import { PHONE, isLoose, zoneOf } from "./zones.js";

/** In pixels: how far a press travels before it is a drag, and before it is a swipe. */
const DRAG = 6;
const SWIPE = 24;
/** A finger cannot be sure of a place that is fewer pixels across. */
const FINGER = 30;
/** A board whose height is more times its width would be too small if it had to fit a phone. */
const TALL = 1.6;
/** Where more places of a zone than this can be clicked, marks would only hide what is on them. */
const MOST_MARKS = 40;
/** @type {Record<string, string>} */
const ARROWS = { left: "←", up: "↑", down: "↓", right: "→" };

/**
 * @typedef {object} Showing
 * @property {Board} board
 * @property {Seat[]} seats
 * @property {string[]} legal The moves to offer, in the order of the board's `clicks`.
 * @property {number} [mover]
 * @property {string} [move] The move that led here, if it is to be animated.
 * @property {Pointer[]} [pointers]
 * @property {boolean} [isShared] Whether the next move may be another person's, at this screen.
 */

export class PlayableBoard {
  #places = new Places();
  #art = svg("g");
  #marks = svg("g", { class: "marks" });
  element = svg(
    "svg",
    { class: "board", role: "group", "aria-label": "Board" },
    this.#art,
    this.#marks,
    this.#places.element,
  );
  /** The moves that have no cells. */
  buttons = html("div", { class: "move-buttons" });
  /** @type {{ showing: Showing, picture: Picture, picker: ReturnType<typeof pickerFor> } | undefined} */
  #now;
  /** @type {{ x: number, y: number, place?: number, isPickUp: boolean, carried?: SVGElement } | undefined} */
  #press;
  #taps = new Taps();
  /** @type {{ move: string, cells: number[] } | undefined} */
  #hint;
  /** @type {number[]} The places clicked since the position was shown. */
  #clicks = [];
  /**
   * The move that the last of them makes once it is confirmed, and what else could be clicked.
   * @type {{ move: string, targets: Map<number, number> } | undefined}
   */
  #unconfirmed;
  /** @type {HTMLDialogElement | undefined} */
  #chooser;
  /** @type {string[] | undefined} While a lone player's move is under way, those that follow it. */
  #typedAhead;
  /** @type {string[]} The buttons last offered, which stay in view between turns. */
  #usual = [];
  #isSent = false;
  #play;

  /** @param {(move: string) => void} play */
  constructor(play) {
    this.#play = play;
    this.element.addEventListener("pointerdown", (event) => this.#pressed(event));
    addEventListener("pointermove", (event) => this.#dragged(event));
    addEventListener("pointerup", (event) => this.#released(event));
    addEventListener("pointercancel", () => this.#putBack());
    addEventListener("keydown", (event) => this.#typed(event));
    PHONE.addEventListener("change", () => this.reset());
  }

  /** @param {Showing} showing */
  show(showing) {
    const { board, seats, legal, move } = showing;
    const picture = new Picture(
      board,
      seats.map((seat) => seat.tint),
    );
    const before = this.#now?.picture;
    this.#now = {
      showing,
      picture,
      picker: pickerFor(board, legal, (cell) => picture.place(cell)),
    };
    [this.#hint, this.#unconfirmed, this.#clicks, this.#isSent] = [undefined, undefined, [], false];
    this.#closeChooser();
    const plain = legal.filter((_, at) => !board.clicks[at]?.length);
    if (legal.length) this.#usual = plain.length > 1 && plain.length < legal.length ? [] : plain;
    this.#paint(move === undefined ? undefined : before, move);
    this.#mark();
    if (move === undefined) this.#typedAhead = undefined;
    else if (legal.length) this.#catchUp();
  }

  /** Whether moves wait for the board to catch up with them. */
  get isAhead() {
    return Boolean(this.#typedAhead?.length);
  }

  /** Drops a move that is half made, or was refused. */
  reset() {
    if (this.#now) this.show({ ...this.#now.showing, move: undefined });
  }

  /**
   * Points a move out, and returns what it does in words, if that adds to its name.
   * @param {string} move
   * @param {number[]} [cells] Its clicks, if it is not among the moves on offer.
   */
  hint(move, cells) {
    if (!this.#now) return "";
    const { board, legal } = this.#now.showing;
    this.reset();
    this.#hint = { move, cells: cells ?? board.clicks[legal.indexOf(move)] ?? [] };
    this.#mark();
    return moveInWords(this.#now.picture, this.#hint.cells);
  }

  /**
   * @param {Picture | undefined} before
   * @param {string} [move]
   */
  #paint(before, move) {
    const picture = this.#now?.picture;
    if (!picture) return;
    const { w, h } = picture.scene.frame;
    this.element.setAttribute("viewBox", picture.viewBox);
    this.element.classList.toggle("absent", isText(picture.board));
    const hasHand = picture.board.zones?.some(({ kind }) => kind === "hand");
    this.element.classList.toggle("unshrinkable", hasHand || h / w > TALL);
    document.body.style.setProperty("--board-aspect", String(w / h));
    this.#art.replaceChildren(picture.element);
    if (before && !prefersStillness()) animate(before, picture, move);
  }

  #mark() {
    if (!this.#now) return;
    const { showing, picture, picker } = this.#now;
    const { board, seats } = showing;
    const targets = this.#isSent ? new Map() : picker.targets();
    const held = this.#isSent ? undefined : picker.held;
    const sides = seats.map((seat) => seat.side);
    this.#places.update(picture, this.#unconfirmed?.targets ?? targets, sides);
    const choosing = new Set([...targets.values()].map((cell) => zoneOf(board, cell)));
    const isInRow = (/** @type {number} */ at) =>
      isCard(picture.board.cells[at]) && isLoose(zoneOf(board, at));
    // Cards overlap, so they are marked by their own looks, and not from above.
    for (const { index, element } of picture.pieces.filter(({ index }) => isInRow(index))) {
      const isIdle = choosing.has(zoneOf(board, index)) && !targets.has(index) && index !== held;
      element.setAttribute("class", targets.has(index) ? "playable" : isIdle ? "idle" : "");
    }
    const isCrowded = board.zones && held === undefined && targets.size > MOST_MARKS;
    const marked = isCrowded ? [] : [...targets].filter(([, cell]) => !isInRow(cell));
    const marks = marked.map(([place, cell]) => {
      const isVacant = (picture.board.cells[cell].figure ?? "dot") === "dot";
      if (
        isVacant &&
        held === undefined &&
        ["holes", "crossings", "felt"].includes(board.surface)
      ) {
        this.#places.attach(
          place,
          ghost(picture.scene.boxes[cell], seats[showing.mover ?? 0].tint),
        );
      }
      return targetMark(picture, cell, held !== undefined);
    });
    if (held !== undefined) marks.push(outline(picture, held, "mark held"));
    if (picker instanceof DicePicker)
      marks.push(...picker.chosen.map((cell) => outline(picture, cell, "mark held chosen")));
    marks.push(...(board.sealed ?? []).map((cell) => outline(picture, cell, "mark sealed")));
    const tapped = this.#clicks.at(-1);
    if (this.#unconfirmed && tapped !== undefined)
      marks.push(...unconfirmedMarks(picture, tapped, seats[showing.mover ?? 0].tint));
    /** @type {Pointer[]} */
    const hinted = this.#hint && !picker.isBegun ? [{ cells: this.#hint.cells, kind: "hint" }] : [];
    const pointers = [...(showing.pointers ?? []), ...hinted];
    this.#marks.replaceChildren(...marks, ...pointers.map((one) => pointerMarks(picture, one)));
    this.element.dataset.surface = board.surface;
    const isGripped =
      board.clicks.some((cells) => cells.length > 1) || this.#usual.some(isDirection);
    this.element.classList.toggle("gripped", isGripped);
    this.#offerButtons();
  }

  #offerButtons() {
    if (!this.#now) return;
    const { showing, picker } = this.#now;
    const { board, legal } = showing;
    const plain = legal.length ? legal.filter((_, at) => !board.clicks[at]?.length) : this.#usual;
    const isOpen = picker.isBegun && !this.#isSent && !this.#chooser;
    const unconfirmed = this.#unconfirmed?.move;
    const names = new Set([
      ...(plain.some(isDirection) ? Object.keys(DIRECTIONS) : []),
      ...plain,
      ...(isOpen ? picker.ready.map(({ name }) => name) : []),
    ]);
    const isSliding = showing.seats.length === 1 && this.#typedAhead !== undefined;
    const buttons = [...names].map((name) =>
      button(isDirection(name) ? ARROWS[name] : name, () => this.#enter(name), {
        class: name === this.#hint?.move ? "primary hinted" : "primary",
        "aria-label": name,
        // Unlike a disabled button, it keeps the keyboard's focus until the next turn.
        "aria-disabled": String(!isSliding && (this.#isSent || !legal.includes(name))),
      }),
    );
    const isHalfMade = isOpen && picker.preview() !== board;
    const cancel = (/** @type {string} */ label) => button(label, () => this.reset());
    if (unconfirmed === undefined)
      return fill(this.buttons, ...buttons, isHalfMade && cancel("Start over"));
    const confirm = button("Confirm", () => this.#send(unconfirmed), { class: "primary" });
    fill(this.buttons, confirm, cancel("Cancel"));
  }

  /**
   * Sends a move, or keeps a direction that comes before the answer to the last one.
   * @param {string} move
   */
  #enter(move) {
    if (this.#typedAhead && isDirection(move)) this.#typedAhead.push(move);
    else this.#send(move);
  }

  /** Sends the first of the moves typed ahead that can be made. */
  #catchUp() {
    const waiting = this.#typedAhead ?? [];
    this.#typedAhead = undefined;
    for (const move of waiting) this.#enter(move);
    this.#offerButtons();
  }

  /** @param {string} move */
  #send(move) {
    if (this.#isSent || !this.#now?.showing.legal.includes(move)) return;
    const { seats, isShared } = this.#now.showing;
    [this.#isSent, this.#unconfirmed] = [true, undefined];
    if (seats.length === 1 && isDirection(move)) this.#typedAhead = [];
    if (isShared) this.#taps.dropEcho();
    this.#closeChooser();
    this.#mark();
    this.#play(move);
  }

  /** Opens the chooser, if the clicks so far are all those of several moves. */
  #offerChoice() {
    if (!this.#now) return;
    const { showing, picker, picture } = this.#now;
    const names = [...new Set(picker.ready.map(({ name }) => name))];
    if (names.length < 2 || picker.targets().size > 0) return;
    const choices = names.map((name) => {
      const at = showing.legal.indexOf(name);
      return { name, at, text: name, ...showing.board.choices?.find((it) => it.at === at) };
    });
    const chooser = openChooser(choices, picture.tints, (move) => this.#send(move));
    chooser.addEventListener("close", () => this.#chooser === chooser && this.reset());
    this.#chooser = chooser;
    this.#taps.dropEcho();
  }

  #closeChooser() {
    this.#chooser?.close();
    this.#chooser = undefined;
  }

  /** Takes back the click that waits to be confirmed. */
  #retract() {
    const earlier = this.#clicks.slice(0, -1);
    this.reset();
    for (const place of earlier) this.#click(place, { isAnimated: false });
  }

  /**
   * @param {number | undefined} place
   * @param {{ isAnimated?: boolean, isUnsure?: boolean }} [manner] An unsure click makes no move
   *   until it is repeated.
   */
  #click(place, { isAnimated = true, isUnsure = false } = {}) {
    if (!this.#now || this.#isSent || place === undefined) return;
    if (this.#unconfirmed) {
      if (place === this.#clicks.at(-1)) return this.#send(this.#unconfirmed.move);
      this.#retract();
    }
    const { picker, picture } = this.#now;
    const [targets, move] = [picker.targets(), picker.click(place)];
    this.#clicks.push(place);
    if (picker.preview() !== picture.board) {
      this.#now.picture = new Picture(picker.preview(), picture.tints);
      this.#paint(isAnimated ? picture : undefined);
    }
    if (move !== undefined && !isUnsure) return this.#send(move);
    if (move === undefined) this.#offerChoice();
    else this.#unconfirmed = { move, targets };
    this.#mark();
  }

  /**
   * A press picks a piece up, so that it can be dragged. All else waits for the release, so that
   * scrolling the page makes no move.
   * @param {PointerEvent} event
   */
  #pressed(event) {
    if (!this.#now || event.button !== 0) return;
    const { picker, showing, picture } = this.#now;
    const place = this.#places.of(event.target);
    const isHeld = picker.held !== undefined && picture.place(picker.held) === place;
    const isGoal = picker.held !== undefined && picker.targets().has(place ?? -1);
    const isWhole = showing.board.clicks.some(
      (cells) => cells.length === 1 && picture.place(cells[0]) === place,
    );
    const isPickUp = !isHeld && !isGoal && !isWhole && !this.#unconfirmed;
    if (isPickUp) this.#click(place, { isUnsure: this.#isUnsure(event, place) });
    this.#press = { x: event.clientX, y: event.clientY, place, isPickUp };
  }

  /** @param {PointerEvent} event */
  #dragged(event) {
    const press = this.#press;
    if (!press || !this.#now || this.#isSent) return;
    const { picker, picture } = this.#now;
    const piece = picture.pieces.find(({ index }) => index === picker.held);
    if (!piece || picture.place(piece.index) !== press.place) return;
    if (!press.carried && Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG)
      return;
    if (!press.carried) picture.pieceLayer.append(piece.element.parentNode ?? "");
    press.carried = piece.element;
    const fromScreen = /** @type {SVGSVGElement} */ (this.element).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(fromScreen);
    piece.element.style.translate = `${x - piece.box.x}px ${y - piece.box.y}px`;
  }

  /** @param {PointerEvent} event */
  #released(event) {
    const press = this.#putBack();
    if (!press) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    const place = this.#places.of(document.elementFromPoint(event.clientX, event.clientY));
    const isUnsure = this.#isUnsure(event, place);
    if (press.carried) {
      if (place !== press.place) this.#click(place, { isAnimated: false, isUnsure });
    } else if (Math.hypot(dx, dy) > SWIPE && this.#usual.some(isDirection)) {
      this.#enter(
        Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? "left" : "right") : dy < 0 ? "up" : "down",
      );
    } else if (!press.isPickUp && place === press.place) {
      this.#click(place, { isUnsure });
    }
  }

  /**
   * Whether a finger may have been meant for a neighbour of this place.
   * @param {PointerEvent} event
   * @param {number | undefined} place
   */
  #isUnsure({ pointerType }, place) {
    return pointerType === "touch" && this.#places.pixels(place) < FINGER;
  }

  /** Ends the press, and returns it. */
  #putBack() {
    const press = this.#press;
    this.#press = undefined;
    press?.carried?.style.removeProperty("translate");
    return press;
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    if (!isForThePage(event)) return;
    const place = this.#places.of(event.target);
    const way = event.key.startsWith("Arrow") ? event.key.slice("Arrow".length).toLowerCase() : "";
    const direction = DIRECTIONS[way];
    if (direction && this.#usual.some(isDirection)) {
      // A key that is held down must not run on after it is let go.
      if (event.repeat) this.#send(way);
      else this.#enter(way);
    } else if (direction && place !== undefined) this.#places.step(place, direction);
    else if (["Enter", " "].includes(event.key) && place !== undefined) this.#click(place);
    else if (event.key === "Escape" && !this.#isSent) this.reset();
    else return;
    event.preventDefault();
  }
}

/** @param {string} move */
function isDirection(move) {
  return Object.hasOwn(DIRECTIONS, move);
}
