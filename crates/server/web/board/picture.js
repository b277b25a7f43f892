// A board as layers of SVG.

/** @import { Board, Box, Cell, Scene } from "../types.js" */
import { html, svg } from "../dom.js";
import { figure } from "./figures.js";
import { circle, grown, rect, shades } from "./paint.js";
import { points } from "./points.js";
import { bare, ruled } from "./sheets.js";
import { checkered, crossings, felt, holes, pits } from "./surfaces.js";
import { PHONE, zones } from "./zones.js";

/** @typedef {{ cell: Cell, index: number, box: Box, element: SVGElement }} Piece */

/** @type {Record<string, (board: Board) => Scene>} */
const SCENES = { bare, grid: ruled, checkered, crossings, felt, holes, pits, points };

/** @param {Board} board */
function sceneOfGrid(board) {
  return (SCENES[board.surface] ?? ruled)(board);
}

export class Picture {
  /**
   * @param {Board} board
   * @param {string[]} tints Each seat's.
   */
  constructor(board, tints, isNarrow = PHONE.matches) {
    this.board = board;
    this.tints = tints;
    this.scene = board.zones ? zones(board, tints, sceneOfGrid, isNarrow) : sceneOfGrid(board);
    /** @type {Piece[]} An element sits about its own origin, so that it can be animated. */
    this.pieces = board.cells.flatMap((cell, index) => {
      const box = this.scene.boxes[index];
      const special = this.scene.figure?.(cell, index, this.tintOf(cell));
      const drawn = special === undefined ? figure(cell, this.tintOf(cell), box, tints) : special;
      return drawn ? [{ cell, index, box, element: svg("g", {}, drawn) }] : [];
    });
    this.pieceLayer = svg("g", { class: "pieces" }, ...this.pieces.map(placed));
    const { under, over } = this.#highlights();
    this.element = svg(
      "g",
      { "aria-hidden": "true" },
      ...this.scene.ground,
      ...under,
      this.pieceLayer,
      ...(this.scene.cover ?? []),
      svg("g", { class: "spots" }, ...over),
    );
  }

  get viewBox() {
    const { x, y, w, h } = this.scene.frame;
    return `${x - w / 2} ${y - h / 2} ${w} ${h}`;
  }

  /** @param {Cell} cell */
  tintOf(cell) {
    return cell.owner == null ? "neutral" : this.tints[cell.owner];
  }

  /** @param {number} cell */
  place(cell) {
    return this.scene.place?.(cell) ?? (this.board.cells[cell].gap ? -1 : cell);
  }

  /** @param {number} place */
  area(place) {
    return this.scene.area?.(place) ?? this.scene.boxes[place];
  }

  /** What picks out the last move and the marked cells, behind the pieces and in front. */
  #highlights() {
    const { board, scene } = this;
    const [under, over] = /** @type {SVGElement[][]} */ ([[], []]);
    const isFlush = board.surface === "checkered";
    for (const [at, cell] of board.cells.entries()) {
      if (scene.highlights?.(at) === false) continue;
      const box = scene.boxes[at];
      const { ink } = shades(this.tintOf(cell));
      const patch = isFlush ? box : grown(box, -6);
      const rx = isFlush ? 0 : board.surface === "pits" ? 44 : 10;
      if (cell.marked && cell.figure === "disc") {
        over.push(circle(box, 22, { fill: "none", stroke: ink, "stroke-width": 7 }));
      } else if (cell.marked) {
        under.push(rect(patch, { rx, fill: isFlush ? "url(#alarm)" : "#ffd75e99" }));
      } else if (board.last.includes(at) && scene.trace === "spot") {
        over.push(circle(box, 8, { fill: ink, opacity: 0.85 }));
      } else if (board.last.includes(at) && scene.trace === "square") {
        under.push(rect(patch, { rx, fill: isFlush ? "#f2e04c70" : "#ffd75e38" }));
      }
    }
    return { under, over };
  }
}

/**
 * Puts a piece's element at its cell.
 * @param {Piece} piece
 */
export function placed({ box, element }) {
  return svg("g", { transform: `translate(${box.x} ${box.y})` }, element);
}

/**
 * Whether a view has no places, and is all in its notes.
 * @param {Board} board
 */
export function isText({ cells, zones }) {
  return !cells.length && !zones;
}

/**
 * A board only to be looked at.
 * @param {Board} board
 * @param {string[]} tints
 */
export function stillPicture(board, tints) {
  if (isText(board)) return html("pre", { class: "sheet" }, board.notes.join("\n"));
  const picture = new Picture({ ...board, last: [] }, tints, false);
  return svg("svg", { class: "board", viewBox: picture.viewBox }, picture.element);
}
