// Bare and ruled boards. They say little of their looks, so their figures decide.

/** @import { Board, Cell, Scene } from "../types.js" */
import { svg } from "../dom.js";
import { fitted, shapeOf } from "./figures.js";
import { captions, framed, layOut } from "./layout.js";
import { ORIGIN, PAPER, circle, gloss, grown, rect, shades, stroke, text } from "./paint.js";

const PENCIL = "#8d8574";
const RULE = "#d9d0bc";

/** For tiles of 2, 4, 8 and so on. */
const TILES = [
  ...["#e9f1ee", "#cfe6df", "#6cc3b0", "#35a59b", "#2b87a8", "#3a68b8"],
  ...["#6455bd", "#9449b0", "#c4428e", "#e2565a", "#f0962b", "#22262b"],
];

/** @type {(board: Board) => Scene} */
export function ruled(board) {
  const numbers = board.cells.filter((cell) => cell.figure === "number");
  if (numbers.some((cell) => cell.owner == null)) return tiles(board);
  if (numbers.length && board.row_labels.some((label) => label.length > 2)) return scores(board);
  const layout = layOut(board);
  const { boxes, whole } = layout;
  const { frame, labels } = framed(board, layout, PENCIL);
  const lines = [
    ...Array.from({ length: board.columns - 1 }, (_, at) => `M${100 * at + 100} 4V${whole.h - 4}`),
    ...Array.from({ length: board.rows - 1 }, (_, at) => `M4 ${100 * at + 100}H${whole.w - 4}`),
  ];
  const isTerse = board.cells.every(({ label }) => (label ?? "").length <= 3);
  const ground = [
    sheet(frame),
    stroke(lines.join(""), RULE, 4),
    ...boxes.flatMap((box, at) => (board.cells[at].gap ? [rect(box, { fill: RULE })] : [])),
    ...captions(board, boxes, PENCIL, isTerse ? 22 : undefined),
    ...labels,
  ];
  return { frame, boxes, ground, trace: "square" };
}

/** @type {(board: Board) => Scene} */
export function bare(board) {
  const isLattice = board.cells.some(isPost);
  const isLoose = !isLattice && board.cells.every((cell) => (cell.figure ?? "bar") === "bar");
  const isSpent = board.last.length > 0 && board.cells.every((cell) => !cell.figure);
  if (isSpent || (isLoose && board.cells.some((cell) => cell.figure && cell.owner == null)))
    return sticks(board);
  /** @param {(at: number) => boolean} isInTrack */
  const size = (isInTrack) => {
    if (!isLattice) return 100;
    return board.cells.some((cell, at) => isPost(cell) && isInTrack(at)) ? 44 : 110;
  };
  const layout = layOut(
    board,
    (column) => size((at) => at % board.columns === column),
    (row) => size((at) => Math.floor(at / board.columns) === row),
  );
  const { boxes } = layout;
  const { frame, labels } = framed(board, layout, PENCIL);
  // With nothing to show where its places are, an empty board would be a blank sheet.
  const names = board.cells.flatMap(({ label, figure, gap }, at) => {
    if (figure || gap || (isLattice && !label)) return [];
    return label ? text(label, boxes[at], 13, PENCIL) : circle(boxes[at], 5, { fill: RULE });
  });
  return { frame, boxes, ground: [sheet(frame), ...names, ...labels], trace: "square" };
}

/**
 * Rows of loose bars, as matchsticks. Those that are taken leave a trace.
 * @type {(board: Board) => Scene}
 */
function sticks(board) {
  const { boxes, whole } = layOut(
    board,
    () => 76,
    () => 230,
  );
  const frame = grown(whole, 24);
  const matchstick = () =>
    svg(
      "g",
      {},
      rect({ x: 4, y: 8, w: 15, h: 176 }, { rx: 6, fill: "#0004" }),
      rect({ x: 0, y: 6, w: 14, h: 170 }, { rx: 3, fill: "url(#maple)" }),
      svg("ellipse", { cy: -76, rx: 12, ry: 19, fill: gloss("red") }),
    );
  const traces = boxes.flatMap((box, at) => {
    const look = { class: "taken", opacity: board.last.includes(at) ? 0.4 : 0.16 };
    const isTaken = !board.cells[at].figure && !board.cells[at].gap;
    return isTaken
      ? svg("g", { ...look, transform: `translate(${box.x} ${box.y})` }, matchstick())
      : [];
  });
  return {
    frame,
    boxes,
    ground: [rect(frame, { rx: 18, fill: "url(#felt)" }), ...traces],
    figure: (cell) => (cell.figure ? matchstick() : null),
  };
}

/**
 * Numbers that belong to nobody, as tiles.
 * @type {(board: Board) => Scene}
 */
function tiles(board) {
  const { boxes, whole } = layOut(board);
  const frame = grown(whole, 5);
  const wells = boxes.filter((_, at) => !board.cells[at].gap);
  const ground = [
    rect(frame, { rx: 12, fill: "#39424e" }),
    ...wells.map((box) => rect(grown(box, -5), { rx: 8, fill: "#4a5563" })),
  ];
  /** @param {string} value */
  const tile = (value) => {
    const rank = Math.min(Math.max(Math.floor(Math.log2(Number(value))), 1), TILES.length) - 1;
    const face = { ...ORIGIN, w: 90, h: 90 };
    const number = text(value, ORIGIN, fitted(value, face), rank < 2 ? "#2c4a44" : "#fff");
    return svg("g", {}, rect(face, { rx: 8, fill: TILES[rank] }), number);
  };
  /** @type {Scene["figure"]} */
  const figure = (cell) => (cell.figure === "number" ? tile(cell.text ?? "") : undefined);
  return { frame, boxes, ground, figure };
}

/**
 * Players' numbers in named rows, as a score sheet. Each seat's row is on the side of its plate.
 * @type {(board: Board) => Scene}
 */
function scores(board) {
  const { boxes, whole } = layOut(board, () => 150);
  const rows = Array.from({ length: board.rows }, (_, row) => row);
  const isNearest = (/** @type {number} */ row) => {
    const cells = board.cells.slice(row * board.columns, (row + 1) * board.columns);
    const owners = new Set(cells.flatMap(({ owner }) => owner ?? []));
    return Number(owners.size === 1 && owners.has(board.nearest ?? -1));
  };
  const heights = rows.map((row) => boxes[row * board.columns].y);
  rows.sort((a, b) => isNearest(a) - isNearest(b));
  boxes.forEach((box, at) => (box.y = heights[rows.indexOf(Math.floor(at / board.columns))]));
  const names = 36 + 15 * Math.max(...board.row_labels.map((label) => label.length));
  const withHeads = {
    x: whole.x - names / 2,
    y: whole.y - 18,
    w: whole.w + names,
    h: whole.h + 36,
  };
  const frame = grown(withHeads, 18);
  const ground = [
    sheet(frame),
    ...boxes.map((box) => rect(grown(box, -7), { rx: 14, fill: "#efe8d8" })),
    ...board.column_labels.map((label, at) => text(label, { x: boxes[at].x, y: -16 }, 20, PENCIL)),
    ...board.row_labels.map((label, at) =>
      text(label, { x: -names / 2, y: boxes[at * board.columns].y }, 24, "#454e5b"),
    ),
  ];
  /** @type {Scene["figure"]} */
  const figure = ({ figure, text: value = "" }, at, tint) => {
    if (figure !== "number") return undefined;
    const face = grown({ ...boxes[at], ...ORIGIN }, -7);
    const { base, ink } = shades(tint);
    return svg(
      "g",
      {},
      rect(face, { rx: 14, fill: base }),
      text(value, ORIGIN, fitted(value, face), ink),
    );
  };
  return { frame, boxes, ground, figure };
}

/** @param {Scene["frame"]} frame */
function sheet(frame) {
  return rect(frame, { rx: frame.w / 36, fill: PAPER });
}

/**
 * Whether a cell is a dot that lines may join.
 * @param {Cell} cell
 */
function isPost(cell) {
  return shapeOf(cell) === "dot" && cell.owner == null;
}
