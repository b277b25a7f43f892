// Boards of wood, cloth and plastic.

/** @import { Board, Box, Scene } from "../types.js" */
import { svg } from "../dom.js";
import { counter, heap, stone } from "./figures.js";
import { captions, framed, layOut } from "./layout.js";
import { circle, grown, rect, stroke, text } from "./paint.js";

const ON_WALNUT = "#ecd9b9";

/** @type {(board: Board) => Scene} */
export function checkered(board) {
  const layout = layOut(board);
  const { frame, labels } = framed(board, layout, ON_WALNUT);
  const squares = layout.boxes.flatMap((box, at) => {
    const isDark = ((at % board.columns) + Math.floor(at / board.columns)) % 2 === 1;
    const look = { fill: isDark ? "#b5835a" : "#f1dfbc", "shape-rendering": "crispEdges" };
    return board.cells[at].gap ? [] : [rect(box, look)];
  });
  const numbers = captions(board, layout.boxes, "#4a2c19b0");
  const ground = [slab(frame, "walnut"), ...squares, ...numbers, ...labels];
  return { frame, boxes: layout.boxes, ground, trace: "square" };
}

/** @type {(board: Board) => Scene} */
export function felt(board) {
  const layout = layOut(board);
  const { frame, labels } = framed(board, layout, ON_WALNUT);
  const ruling = { fill: "none", stroke: "#0d4a2e", "stroke-width": 3 };
  const ground = [
    slab(frame, "walnut"),
    rect(layout.whole, { fill: "url(#felt)" }),
    ...layout.boxes.map((box, at) => rect(box, board.cells[at].gap ? { fill: "#4a2c19" } : ruling)),
    ...captions(board, layout.boxes, "#fff9"),
    ...labels,
  ];
  return { frame, boxes: layout.boxes, ground, figure: stones(42), trace: "spot" };
}

/** @type {(board: Board) => Scene} */
export function crossings(board) {
  const layout = layOut(board);
  const { boxes } = layout;
  const ink = "#54381a";
  const { frame, labels } = framed(board, layout, ink);
  /** @param {number} at */
  const isOn = (at) => board.cells[at] && !board.cells[at].gap;
  const lines = boxes.map(({ x, y }, at) => {
    const right = isOn(at) && (at + 1) % board.columns > 0 && isOn(at + 1);
    const down = isOn(at) && isOn(at + board.columns);
    return (
      (right ? `M${x} ${y}H${boxes[at + 1].x}` : "") +
      (down ? `M${x} ${y}V${boxes[at + board.columns].y}` : "")
    );
  });
  const ground = [
    slab(frame, "maple"),
    stroke(lines.join(""), ink, 2 + board.columns / 10),
    ...starPoints(board)
      .filter(isOn)
      .map((at) => circle(boxes[at], 9, { fill: ink })),
    ...captions(board, boxes, ink),
    ...labels,
  ];
  return { frame, boxes, ground, figure: stones(47.5), trace: "spot" };
}

/** @type {(board: Board) => Scene} */
export function holes(board) {
  const layout = layOut(board);
  const { boxes, whole } = layout;
  const { frame, labels } = framed(board, layout, "#d6e5ff");
  const open = boxes.filter((_, at) => !board.cells[at].gap);
  const { w, h } = grown(whole, 4);
  const cuts = open.map(({ x, y }) => `M${x - 39} ${y}a39 39 0 1 0 78 0a39 39 0 1 0-78 0z`);
  const front = { d: `M-4-4h${w}v${h}h${-w}z${cuts.join("")}`, "fill-rule": "evenodd" };
  const rim = { fill: "none", stroke: "#153d93", "stroke-width": 4 };
  return {
    frame,
    boxes,
    ground: [slab(frame, "plastic"), rect(whole, { fill: "#10275c" }), ...labels],
    cover: [
      svg("path", { ...front, fill: "url(#plastic)" }),
      ...open.map((box) => circle(box, 40, rim)),
    ],
    place: (cell) => cell % board.columns,
    area: (place) => ({ ...boxes[place], y: whole.y, h: whole.h }),
    figure: (cell, _, tint) => (cell.figure === "disc" ? counter(tint, 42) : undefined),
    trace: "spot",
  };
}

/** @type {(board: Board) => Scene} */
export function pits(board) {
  const layout = layOut(board, undefined, () => 140);
  const { whole } = layout;
  /** A pit that is alone in its column is a store, and takes the whole of it. */
  const boxes = layout.boxes.map((box, at) => {
    const column = board.cells.filter((_, other) => (other - at) % board.columns === 0);
    return column.filter((cell) => !cell.gap).length === 1
      ? { ...box, y: whole.y, h: whole.h }
      : box;
  });
  const frame = grown(whole, 22);
  const hollow = { rx: 44, fill: "url(#hollow)", stroke: "#e0ac6e", "stroke-width": 2.5 };
  const ground = [
    slab(frame, "teak", 62),
    ...boxes.flatMap((box, at) => (board.cells[at].gap ? [] : [rect(grown(box, -6), hollow)])),
    ...board.cells.flatMap(({ label }, at) => (label ? [pitLabel(label, boxes[at], whole)] : [])),
  ];
  /** @type {Scene["figure"]} */
  const figure = (cell, at) =>
    cell.figure === "number" ? heap(Number(cell.text), boxes[at]) : undefined;
  return { frame, boxes, ground, figure, trace: "square" };
}

/**
 * @param {Box} frame
 * @param {string} material
 */
export function slab(frame, material, rx = frame.w / 50) {
  return rect(frame, { rx, fill: `url(#${material})` });
}

/**
 * On the nearer rim, or for a pit that reaches neither rim, in it.
 * @param {string} label
 * @param {Box} box
 * @param {Box} whole
 */
function pitLabel(label, box, whole) {
  const rimward = Math.sign(box.y - whole.y);
  const y = rimward ? box.y + rimward * (box.h / 2 + 7) : box.y - box.h / 2 + 34;
  return text(label, { x: box.x, y }, 15, rimward ? "#4d2c14" : "#c48a4d");
}

/**
 * @param {number} radius
 * @returns {Scene["figure"]}
 */
function stones(radius) {
  return (cell, _, tint) => {
    if (cell.figure === "disc") return stone(tint, radius);
    if (cell.text !== "×" || cell.owner == null) return undefined;
    const faded = svg("g", { opacity: 0.55 }, stone(tint, radius));
    return svg("g", { class: "dead" }, faded, stroke("M-22-22L22 22M22-22L-22 22", "#c1121f", 9));
  };
}

/** @param {Board} board */
function starPoints({ columns: size, rows }) {
  if (size !== rows || size < 9 || size % 2 === 0) return [];
  const [near, middle] = [size < 13 ? 2 : 3, (size - 1) / 2];
  const lines = size < 15 ? [near, size - 1 - near] : [near, middle, size - 1 - near];
  return [middle * size + middle, ...lines.flatMap((row) => lines.map((at) => row * size + at))];
}
