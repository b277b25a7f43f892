// Where a grid's cells and labels go.

/** @import { Board, Box } from "../types.js" */
import { grown, text } from "./paint.js";

/**
 * Each cell's box, and the box round them all, whose top left is the origin.
 * @param {Board} board
 * @param {(column: number) => number} [width]
 * @param {(row: number) => number} [height]
 */
export function layOut(board, width = () => 100, height = () => 100) {
  const [columns, rows] = [tracks(board.columns, width), tracks(board.rows, height)];
  // Turned half round, every cell keeps its number.
  for (const { spans, total } of board.upside_down ? [columns, rows] : [])
    for (const span of spans) span[0] = total - span[0];
  const boxes = rows.spans.flatMap(([y, h]) => columns.spans.map(([x, w]) => ({ x, y, w, h })));
  const whole = { x: columns.total / 2, y: rows.total / 2, w: columns.total, h: rows.total };
  return { boxes, whole };
}

/**
 * A frame with room for the labels of columns and rows, and those labels.
 * @param {Board} board
 * @param {{ boxes: Box[], whole: Box }} layout
 * @param {string} ink
 */
export function framed(board, { boxes, whole }, ink) {
  // A grid that is one zone among others is drawn smaller.
  const size = Math.max(board.layouts ? 24 : 13, 0.025 * Math.max(whole.w, whole.h));
  const hasLabels = board.column_labels.length + board.row_labels.length > 0;
  const margin = (hasLabels ? 1.7 : 1) * size;
  const longest = Math.max(0, ...board.row_labels.map((label) => label.length));
  const extra = longest > 2 ? 0.65 * size * longest : 0;
  const frame = grown({ ...whole, x: whole.x - extra / 2, w: whole.w + extra }, margin);
  const [below, beside] = [whole.h + margin / 2, -(margin + extra) / 2];
  const labels = [
    ...board.column_labels.map((label, at) => text(label, { x: boxes[at].x, y: below }, size, ink)),
    ...board.row_labels.map((label, at) =>
      text(label, { x: beside, y: boxes[at * board.columns].y }, size, ink),
    ),
  ];
  return { frame, labels };
}

/**
 * The cells' own captions, each in its top left corner.
 * @param {Board} board
 * @param {Box[]} boxes
 * @param {string} ink
 */
export function captions(board, boxes, ink, size = 13) {
  return board.cells.flatMap(({ label }, at) => {
    const { x, y, w, h } = boxes[at];
    if (!label) return [];
    const centre = { x: x - w / 2 + 4 + 0.31 * size * label.length, y: y - h / 2 + 0.85 * size };
    return [text(label, centre, size, ink)];
  });
}

/**
 * @param {number} count
 * @param {(at: number) => number} size
 */
function tracks(count, size) {
  let total = 0;
  const spans = Array.from({ length: count }, (_, at) => {
    total += size(at);
    return [total - size(at) / 2, size(at)];
  });
  return { spans, total };
}
