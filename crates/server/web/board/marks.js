// What shows a player where they can click, and where a hint points.

/** @import { Picture } from "./picture.js" */
/** @import { Box, Pointer } from "../types.js" */
import { svg } from "../dom.js";
import { shapeOf } from "./figures.js";
import { circle, gloss, grown, rect } from "./paint.js";
import { isLooseDie, stepsOf } from "./pickers.js";
import { stackAt, withStep } from "./points.js";

const SQUARE_FIGURES = ["glyph", "die", "hiddendie", "card", "cardback"];

/**
 * The mark on a cell that can be clicked: an outline on a piece, or a spot where one can go.
 * @param {Picture} picture
 * @param {number} cell
 * @param {boolean} isGoal Whether a piece is in hand.
 */
export function targetMark(picture, cell, isGoal) {
  const [figure, { label }] = [shapeOf(picture.board.cells[cell]), picture.board.cells[cell]];
  const box = picture.scene.boxes[cell];
  const isTaken = figure !== "dot" && picture.pieces.some(({ index }) => index === cell);
  // A spot would cover the label in the middle of a hexagon or a point.
  const isNamed = label && picture.scene.outline?.(cell, "");
  if (isTaken || isNamed) return outline(picture, cell, isGoal ? "mark goal" : "mark source");
  return circle(box, isGoal ? 16 : 7, { class: isGoal ? "mark spot goal" : "mark spot" });
}

/**
 * @param {Picture} picture
 * @param {number} cell
 * @param {string} kind Its classes.
 */
export function outline(picture, cell, kind) {
  const own = picture.scene.outline?.(cell, kind);
  if (own) return own;
  const box = picture.scene.boxes[cell];
  const isSquare =
    picture.board.surface !== "points" &&
    SQUARE_FIGURES.includes(picture.board.cells[cell].figure ?? "");
  if (picture.board.surface === "pits") return rect(grown(box, -6), { rx: 44, class: kind });
  if (isSquare || box.h > 1.2 * box.w || box.w > 1.2 * box.h) {
    return rect(grown(box, -5), { rx: 10, class: kind });
  }
  return circle(box, 45, { class: kind });
}

/**
 * A faint disc that shows, under the pointer, where one would be put.
 * @param {Box} box
 * @param {string} tint
 */
export function ghost(box, tint) {
  return circle(box, 40, { class: "ghost", fill: gloss(tint) });
}

/**
 * Cross hairs on a place that waits for a second tap, since the finger hides the place itself.
 * @param {Picture} picture
 * @param {number} place
 * @param {string} tint The mover's.
 */
export function unconfirmedMarks({ board, scene }, place, tint) {
  const [{ frame }, box] = [scene, scene.area?.(place) ?? scene.boxes[place]];
  const [left, top] = [frame.x - frame.w / 2, frame.y - frame.h / 2];
  const d = `M${left} ${box.y}h${frame.w}M${box.x} ${top}v${frame.h}`;
  const r = 0.44 * Math.min(box.w, box.h);
  const fill = board.cells[place].figure || board.surface === "points" ? "none" : gloss(tint);
  return [svg("path", { class: "hairs", d }), circle(box, r, { class: "unconfirmed", fill })];
}

/**
 * @param {Picture} picture
 * @param {Pointer} pointer
 */
export function pointerMarks(picture, { cells, kind }) {
  return svg("g", { class: `pointer ${kind}` }, ...moveMarks(picture, cells));
}

/**
 * Arrows along a move's clicks, or an outline round its only one or each of its dice.
 * @param {Picture} picture
 * @param {number[]} cells
 */
function moveMarks(picture, cells) {
  const { boxes } = picture.scene;
  if (cells.length === 1 || cells.every((cell) => isLooseDie(picture.board, cell)))
    return cells.map((cell) => outline(picture, cell, "mark"));
  if (picture.board.surface !== "points") {
    return cells.slice(1).map((to, at) => arrow(boxes[cells[at]], boxes[to]));
  }
  let board = picture.board;
  return stepsOf(cells).map(([from, to]) => {
    const start = boxes[stackAt(board, from).top];
    board = withStep(board, from, to);
    return arrow(start, boxes[stackAt(board, to).top]);
  });
}

/**
 * @param {Box} from
 * @param {Box} to
 */
function arrow(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  const neck = Math.hypot(dx, dy) - 42;
  return svg("path", { class: "arrow", transform, d: `M14-9H${neck}v-16l38 25-38 25V9H14z` });
}
