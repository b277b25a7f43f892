// The places of a board as controls: for the pointer, the keyboard and screen readers.

/** @import { Board, Cell } from "../types.js" */
/** @import { Picture } from "./picture.js" */
import { svg } from "../dom.js";
import { cardName } from "./cards.js";
import { chessmanName } from "./chessmen.js";
import { rect } from "./paint.js";
import { stackAt } from "./points.js";
import { isLoose, zoneOf } from "./zones.js";

export class Places {
  element = svg("g", { class: "places" });
  /** @type {Map<number, SVGElement>} */
  #controls = new Map();
  /** @type {Picture | undefined} */
  #picture;
  /** @type {number | undefined} The one that Tab reaches. */
  #cursor;
  #shape = "";

  /**
   * Keeps the controls, and so the focus, for as long as the layout stays the same.
   * @param {Picture} picture
   * @param {Map<number, number>} targets
   * @param {string[]} sides
   */
  update(picture, targets, sides) {
    const all = new Set(picture.board.cells.map((_, cell) => picture.place(cell)));
    all.delete(-1);
    const shape = JSON.stringify([...all].map((place) => [place, picture.area(place)]));
    const hadFocus = this.element.contains(document.activeElement);
    if (shape !== this.#shape) {
      this.#shape = shape;
      /** @param {number} place */
      const control = (place) =>
        svg("g", { role: "button", "data-place": place }, rect(picture.area(place), { rx: 8 }));
      this.#controls = new Map([...all].map((place) => [place, control(place)]));
      this.element.replaceChildren(...this.#controls.values());
      this.#cursor = undefined;
    }
    this.#picture = picture;
    if (!this.element.contains(document.activeElement)) {
      this.#cursor = [...targets.keys()][0] ?? this.#cursor ?? [...all][0];
    }
    for (const [place, control] of this.#controls) {
      control.setAttribute("aria-label", describe(picture, place, sides));
      control.setAttribute("aria-disabled", String(!targets.has(place)));
      control.setAttribute("tabindex", place === this.#cursor ? "0" : "-1");
      while (control.children.length > 1) control.lastChild?.remove();
    }
    if (hadFocus && !this.element.contains(document.activeElement)) {
      this.#controls.get(this.#cursor ?? -1)?.focus({ preventScroll: true });
    }
  }

  /**
   * Adds something that shows while a place is pointed at, until the next update.
   * @param {number} place
   * @param {SVGElement} element
   */
  attach(place, element) {
    this.#controls.get(place)?.append(element);
  }

  /**
   * The side of a square as large as a place is on the screen.
   * @param {number | undefined} place
   */
  pixels(place) {
    const box = this.#controls.get(place ?? -1)?.firstElementChild?.getBoundingClientRect();
    return box ? Math.sqrt(box.width * box.height) : Infinity;
  }

  /** @param {EventTarget | null} target */
  of(target) {
    const control = target instanceof Element && target.closest("[data-place]");
    return control ? Number(control.getAttribute("data-place")) : undefined;
  }

  /**
   * Moves the focus to the nearest place in a direction.
   * @param {number} from
   * @param {[number, number]} direction
   */
  step(from, [dx, dy]) {
    const picture = this.#picture;
    if (!picture) return;
    const here = picture.area(from);
    const ahead = [...this.#controls.keys()].flatMap((place) => {
      const [x, y] = [picture.area(place).x - here.x, picture.area(place).y - here.y];
      const [along, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
      return along > 0 ? [{ place, cost: along + 4 * aside }] : [];
    });
    const next = ahead.sort((a, b) => a.cost - b.cost)[0]?.place ?? from;
    this.#controls.get(this.#cursor ?? from)?.setAttribute("tabindex", "-1");
    this.#controls.get(next)?.setAttribute("tabindex", "0");
    this.#controls.get(next)?.focus();
    this.#cursor = next;
  }
}

/**
 * What a move's clicks do, as in "the knight from g1 to f3"; nothing if its name says as much.
 * @param {Picture} picture
 * @param {number[]} cells
 */
export function moveInWords(picture, cells) {
  const { board } = picture;
  const [first, last] = [board.cells[cells[0]], board.cells[cells[cells.length - 1]]];
  if (!first) return "";
  if (first.card) return `the ${cardName(first.card)}`;
  if (cells.length === 1 || isLoose(zoneOf(board, cells[0]))) return "as marked on the board";
  const names = cells.map((cell) => describe(picture, picture.place(cell), []).split(", ")[0]);
  if (names.some((name) => /^(Row|Place) \d/.test(name))) return "along the arrow";
  if (board.surface === "points") {
    const steps = names.flatMap((to, at) => (at % 2 ? `${names[at - 1]} to ${to}` : []));
    return steps.join(", and ").toLowerCase();
  }
  const named = (/** @type {Cell} */ { text }) => `the ${(text && chessmanName(text)) ?? "piece"}`;
  const isPiece = (/** @type {Cell} */ { figure, owner }) => owner != null && figure !== "number";
  const isCapture = isPiece(first) && isPiece(last) && last.owner !== first.owner;
  const path = `from ${names.join(" to ")}${isCapture ? `, taking ${named(last)}` : ""}`;
  return isPiece(first) ? `${named(first)} ${path}` : path;
}

/** @param {Cell} cell */
export function thingName({ figure = "empty", text, card }) {
  const hidden = { cardback: "face-down card", hiddendie: "hidden die" }[figure];
  return card ? cardName(card) : (text && (chessmanName(text) ?? text)) || hidden || figure;
}

/**
 * A place's name and what is on it, such as "e4, White pawn".
 * @param {Picture} picture
 * @param {number} place
 * @param {string[]} sides
 */
function describe({ board }, place, sides) {
  const zone = zoneOf(board, place);
  if (!zone) return describeInGrid(board, place, sides);
  const [cell, at] = [board.cells[place], place - zone.first];
  const cells = board.cells.slice(zone.first, zone.first + zone.count);
  const name = cell.label ?? (isLoose(zone) ? "" : `Place ${at + 1}`);
  const parts = zone.grid
    ? [describeInGrid({ ...board, ...zone.grid, cells }, at, sides)]
    : [name, describeThing(cell, sides)];
  return [...parts, zone.title].filter(Boolean).join(", ");
}

/**
 * @param {Cell} cell
 * @param {string[]} sides
 */
function describeThing(cell, sides) {
  const { owner, beneath, count } = cell;
  const under =
    beneath &&
    `on ${beneath
      .map((seat) => sides[seat])
      .reverse()
      .join(" on ")}`;
  return [sides[owner ?? -1], thingName(cell), under, count != null && `(${count})`]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Board} board
 * @param {number} place
 * @param {string[]} sides
 */
function describeInGrid(board, place, sides) {
  const [column, row] = [place % board.columns, Math.floor(place / board.columns)];
  const { label } = board.cells[place];
  if (board.surface === "holes") {
    const discs = board.cells.filter((cell, at) => at % board.columns === column && cell.figure);
    const owners = discs.reverse().map((cell) => sides[cell.owner ?? -1]);
    return [`Column ${board.column_labels[column] ?? column + 1}`, ...owners].join(", ");
  } else if (board.surface === "points") {
    const { owner, count } = stackAt(board, place);
    const number = board.cells[place + (row === 1 ? -board.columns : board.columns)].text;
    const name = number ? `Point ${number}` : column % (board.columns - 1) ? "Bar" : "Tray";
    return `${name}, ${count} ${sides[owner ?? -1] ?? "discs"}`;
  }
  const coordinates = (board.column_labels[column] ?? "") + (board.row_labels[row] ?? "");
  const name = label ?? (coordinates || `Row ${row + 1}, column ${column + 1}`);
  return `${name}, ${describeThing(board.cells[place], sides)}`;
}
