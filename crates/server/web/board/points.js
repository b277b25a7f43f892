// The `points` surface: triangles with stacks of discs. A stack is named by its outermost cell.

/** @import { Board, Cell, Scene } from "../types.js" */
import { svg } from "../dom.js";
import { counter } from "./figures.js";
import { layOut } from "./layout.js";
import { ORIGIN, circle, rect, shades, text } from "./paint.js";
import { slab } from "./surfaces.js";

const FIELD = { fill: "#1b5c45", "shape-rendering": "crispEdges" };
const TRAY = { rx: 8, fill: "#2f1b0e" };

/** @type {(board: Board) => Scene} */
export function points(board) {
  const { columns, rows } = board;
  /** @param {number} row */
  const isRim = (row) => row === 0 || row === rows - 1;
  const { boxes, whole } = layOut(board, undefined, (row) => (isRim(row) ? 50 : 94));
  const frame = { ...whole, x: whole.x - 8, w: whole.w + 48 };
  /** @param {number} cell */
  const place = (cell) => {
    const side = Math.sign(Math.floor(cell / columns) - (rows - 1) / 2);
    return side ? (side < 0 ? 1 : rows - 2) * columns + (cell % columns) : -1;
  };
  /** @param {number} foot */
  const area = (foot) => {
    const run = stackCells(board, foot).map((cell) => boxes[cell].y);
    return { ...boxes[foot], y: (run[0] + run[run.length - 1]) / 2, h: 94 * run.length };
  };
  const fields = [];
  /** @type {SVGElement[]} */
  const spikes = [];
  for (let column = 0; column < columns; column++) {
    const feet = [columns + column, (rows - 2) * columns + column];
    if (isTray(board, column)) {
      fields.push(
        ...feet.map((foot) => rect({ ...area(foot), x: boxes[foot].x + 8, w: 84 }, TRAY)),
      );
    } else if (!isBar(board, column)) {
      fields.push(rect({ ...boxes[column], y: whole.y, h: whole.h - 100 }, FIELD));
      for (const [half, foot] of feet.entries()) {
        const { x, y, h } = area(foot);
        const reach = half ? -h : h;
        const isOdd = (spikes.length + Math.floor(spikes.length / 2)) % 2 === 1;
        const d = `M${x - 48} ${y - reach / 2}h96l-48 ${reach * 0.97}z`;
        spikes.push(svg("path", { d, fill: isOdd ? "#e9d3a4" : "#b96f3c" }));
      }
    }
  }
  /** @type {Scene["figure"]} */
  const figure = (cell, at, tint) => {
    if (isRim(Math.floor(at / columns)))
      return cell.text ? text(cell.text, ORIGIN, 28, "#ecd9b9") : null;
    if (cell.owner == null) return cell.figure === "die" ? undefined : null;
    if (isTray(board, at % columns)) return borneOff(Number(cell.text), tint, at < 2 * columns);
    const number = cell.figure === "heap" && text(cell.text ?? "", ORIGIN, 42, shades(tint).ink);
    return svg("g", {}, counter(tint, 46), number);
  };
  const ground = [slab(frame, "walnut"), ...fields, ...spikes];
  // The last move: a ring where each disc was, and a spot on it where it is.
  const cover = board.last.map((foot, at) => {
    const { top, count, owner } = stackAt(board, foot);
    const ink = owner == null ? "none" : "#e8a417";
    if (at % 2) return circle(boxes[top], 13, { class: "last", fill: count > 5 ? "none" : ink });
    const left = stackCells(board, foot)[count];
    const ring = { class: "last", fill: "none", stroke: "#ffd75e", "stroke-width": 4 };
    return left === undefined ? svg("g") : circle(boxes[left], 38, ring);
  });
  return { frame, boxes, ground, cover, place, area, figure };
}

/**
 * Who has how many discs on a stack, and the cell of the innermost.
 * @param {Board} board
 * @param {number} foot
 */
export function stackAt(board, foot) {
  const filled = stackCells(board, foot).filter((at) => board.cells[at].owner != null);
  const top = filled.at(-1) ?? foot;
  const { owner, figure, text } = board.cells[top];
  return { owner, top, count: figure === "heap" ? Number(text) : filled.length };
}

/**
 * The board with one disc moved. A lone disc of another side's where it lands is taken off.
 * @param {Board} board
 * @param {number} from
 * @param {number} to
 * @returns {Board}
 */
export function withStep(board, from, to) {
  const [source, target] = [stackAt(board, from), stackAt(board, to)];
  const cells = [...board.cells];
  /** @type {(foot: number, count: number) => void} */
  const restack = (foot, count) => {
    const run = isTray(board, foot % board.columns) ? [foot] : stackCells(board, foot);
    /** @type {Cell} */
    const heap = { figure: "heap", text: String(count), owner: source.owner };
    for (const [height, at] of run.entries()) {
      const overflows = height === run.length - 1 && (count > run.length || run.length === 1);
      cells[at] = overflows ? heap : height < count ? { figure: "disc", owner: source.owner } : {};
    }
  };
  restack(from, source.count - 1);
  restack(to, target.owner === source.owner ? target.count + 1 : 1);
  return { ...board, cells, last: [] };
}

/**
 * Whether `seat` can move a disc off a stack: those on the bar must go first.
 * @param {Board} board
 * @param {number} foot
 * @param {number} seat
 */
export function canLeave(board, foot, seat) {
  const waits = board.cells.some(
    (cell, at) => cell.owner === seat && isBar(board, at % board.columns),
  );
  return stackAt(board, foot).owner === seat && (!waits || isBar(board, foot % board.columns));
}

/**
 * A stack's cells, from the outermost.
 * @param {Board} board
 * @param {number} foot
 */
function stackCells({ columns, rows }, foot) {
  const inward = foot < 2 * columns ? columns : -columns;
  return Array.from({ length: Math.floor(rows / 2) - 1 }, (_, height) => foot + height * inward);
}

/** @type {(board: Board, column: number) => boolean} */
function isBar({ cells, columns, rows }, column) {
  return cells[Math.floor(rows / 2) * columns + column].figure === "bar";
}

/** @type {(board: Board, column: number) => boolean} */
function isTray(board, column) {
  return !board.cells[column].figure && !isBar(board, column);
}

/**
 * Discs on edge in a tray.
 * @param {number} count
 * @param {string} tint
 * @param {boolean} downward
 */
function borneOff(count, tint, downward) {
  const look = { rx: 7, fill: shades(tint).base, stroke: shades(tint).dark, "stroke-width": 2 };
  const edges = Array.from({ length: Math.min(count, 15) }, (_, at) =>
    rect({ x: 8, y: (30 * at - 28) * (downward ? 1 : -1), w: 76, h: 26 }, look),
  );
  return svg("g", {}, ...edges);
}
