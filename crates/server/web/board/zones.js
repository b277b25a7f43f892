// A board of zones: hexagons, graphs, cards, dice and grids, where the layout that came with it
// puts them.

/** @import { Board, Box, Cell, Scene, Zone } from "../types.js" */
import { svg } from "../dom.js";
import { card, isCard, isDomino } from "./cards.js";
import { chessman } from "./chessmen.js";
import { figure, pill, stone } from "./figures.js";
import { ORIGIN, circle, grown, rect, shades, stroke, text } from "./paint.js";
import { slab } from "./surfaces.js";

/** While this matches, a board's second layout is used. */
export const PHONE = matchMedia("(max-width: 599px) and (orientation: portrait)");

const WOOD = ["#f3dfb4", "#e6c992", "#d8b476"];
const BROWN = "#6b4a22";

/**
 * @param {Board} board
 * @param {number} cell
 */
export function zoneOf(board, cell) {
  return board.zones?.find(({ first, count }) => cell >= first && cell < first + count);
}

/**
 * Whether a zone holds cards or dice, and is not a board.
 * @param {Zone | undefined} zone
 */
export function isLoose(zone) {
  return zone !== undefined && !["grid", "hexagons", "graph"].includes(zone.kind);
}

/**
 * @param {Board} board
 * @param {string[]} tints Each seat's.
 * @param {(grid: Board) => Scene} sceneOfGrid
 * @param {boolean} isNarrow
 * @returns {Scene}
 */
export function zones(board, tints, sceneOfGrid, isNarrow) {
  const { zones = [], layouts = [] } = board;
  const layout = layouts[isNarrow ? layouts.length - 1 : 0];
  const [frame, places] = [boxOf([0, 0, layout.width, layout.height]), layout.places.map(boxOf)];
  const parts = zones.map((zone, at) => {
    const own = { ...board, ...zone.grid, zones: undefined };
    own.cells = board.cells.slice(zone.first, zone.first + zone.count);
    own.last = board.last.map((cell) => cell - zone.first);
    const [body, boxes] = [
      boxOf(layout.frames[at].body),
      places.slice(zone.first, zone.first + zone.count),
    ];
    for (const box of board.upside_down ? boxes : [])
      [box.x, box.y] = [2 * body.x - box.x, 2 * body.y - box.y];
    if (zone.grid)
      return own.cells.length ? fitInto(body, sceneOfGrid(own), tints) : row(own, [], body);
    return isLoose(zone)
      ? row(own, boxes, body, zone.kind === "cards")
      : points(own, boxes, body, zone);
  });
  const titles = zones.map((zone, at) => {
    const { title: lines, title_places: boxes } = layout.frames[at];
    return title(zone, lines, boxes.map(boxOf), tints);
  });
  /** Each cell's part, and its index there. */
  const homes = zones.flatMap(({ first, count }, at) =>
    Array.from({ length: count }, (_, index) => ({ part: parts[at], first, index })),
  );
  return {
    frame,
    boxes: parts.flatMap((part) => part.boxes),
    ground: [
      slab(frame, zones.some(isLoose) ? "felt" : "walnut", 22),
      ...titles,
      ...parts.flatMap((part) => part.ground),
    ],
    cover: parts.flatMap((part) => part.cover ?? []),
    place(cell) {
      const { part, first, index } = homes[cell];
      return board.cells[cell].gap ? -1 : first + (part.place?.(index) ?? index);
    },
    area: (place) =>
      homes[place].part.area?.(homes[place].index) ?? homes[place].part.boxes[homes[place].index],
    figure: (cell, at, tint) => homes[at].part.figure?.(cell, homes[at].index, tint),
    outline: (cell, kind) => homes[cell].part.outline?.(homes[cell].index, kind),
    highlights: (cell) => homes[cell].part.highlights?.(homes[cell].index) ?? true,
    trace: "square",
  };
}

/** @param {number[]} rectangle Its left, top, width and height. */
function boxOf([left, top, w, h]) {
  return { x: left + w / 2, y: top + h / 2, w, h };
}

/**
 * @param {Zone} zone
 * @param {string[]} lines
 * @param {Box[]} boxes
 * @param {string[]} tints
 */
function title({ owner, marked }, lines, boxes, tints) {
  if (!lines.join("")) return svg("g");
  const [first, last] = [boxes[0], boxes[boxes.length - 1]];
  const letters = Math.max(...lines.map((line) => [...line].length));
  const size = Math.min(0.7 * first.h, (first.w - 14) / (0.6 * letters));
  const w = Math.min(first.w, 0.62 * size * letters + 30);
  const plate = { x: first.x, y: (first.y + last.y) / 2 - 3, w, h: last.y - first.y + first.h - 2 };
  const edge = owner == null ? "none" : shades(tints[owner]).light;
  return svg(
    "g",
    { class: "title" },
    rect(plate, { rx: 14, fill: marked ? "#ffe28a" : "#0004", stroke: edge, "stroke-width": 2.5 }),
    ...lines.map((line, at) => {
      const y = plate.y + (at - (lines.length - 1) / 2) * 0.8 * first.h;
      return text(line, { x: plate.x, y }, size, marked ? "#33280a" : "#fff");
    }),
  );
}

/**
 * A grid's own scene, moved and scaled.
 * @param {Box} body
 * @param {Scene} scene
 * @param {string[]} tints
 * @returns {Scene}
 */
function fitInto(body, scene, tints) {
  const scale = Math.min(body.w / scene.frame.w, body.h / scene.frame.h);
  const [dx, dy] = [body.x - scale * scene.frame.x, body.y - scale * scene.frame.y];
  /** @param {Box} box */
  const moved = ({ x, y, w, h }) => ({
    x: dx + scale * x,
    y: dy + scale * y,
    w: scale * w,
    h: scale * h,
  });
  /** @param {SVGElement[]} elements */
  const layer = (elements) => [
    svg("g", { transform: `translate(${dx} ${dy}) scale(${scale})` }, ...elements),
  ];
  return {
    frame: body,
    boxes: scene.boxes.map(moved),
    ground: layer(scene.ground),
    cover: layer(scene.cover ?? []),
    place: scene.place,
    area: (place) => moved(scene.area?.(place) ?? scene.boxes[place]),
    figure(cell, at, tint) {
      const special = scene.figure?.(cell, at, tint);
      const drawn = special === undefined ? figure(cell, tint, scene.boxes[at], tints) : special;
      return drawn && svg("g", { transform: `scale(${scale})` }, drawn);
    },
  };
}

/**
 * Cards or dice.
 * @param {Board} board
 * @param {Box[]} boxes
 * @param {Box} frame
 * @param {boolean} [isOnTable] There dominoes lie end to end.
 * @returns {Scene}
 */
function row({ cells, last }, boxes, frame, isOnTable) {
  /** @param {number} at The part of a card that the next one leaves to be seen. */
  const area = (at) => {
    const box = boxes[at];
    const next = boxes.find(
      (other, index) => index > at && cells[index].figure && other.y === box.y && other.x > box.x,
    );
    const w = Math.min(box.w, (next?.x ?? Infinity) - box.x);
    return { ...box, x: box.x - (box.w - w) / 2, w };
  };
  const [ground, cover] = /** @type {SVGElement[][]} */ ([[], []]);
  for (const [at, { figure, label, gap, marked }] of cells.entries()) {
    const box = boxes[at];
    if (gap) continue;
    if (!figure || !isCard(cells[at])) {
      const fill = marked ? "#ffd75e99" : figure ? "none" : "#0002";
      ground.push(rect(grown(box, -2), { rx: 12, fill }));
    } else if (last.includes(at) && !(isOnTable && isDomino(cells[at]))) {
      ground.push(rect(grown(box, 3), { rx: 13, fill: "#ffe28a" }));
    }
    if (label && figure) cover.push(pill(label, { x: box.x, y: box.y + box.h / 2 - 2 }, box.w));
    else if (label)
      ground.push(text(label, box, Math.min(22, (1.4 * box.w) / label.length), "#fffa"));
  }
  return {
    frame,
    boxes,
    ground,
    cover,
    area,
    figure: (cell, at, tint) =>
      isOnTable && isDomino(cell)
        ? svg("g", { transform: "rotate(-90)" }, card(cell, boxes[at].w / 1.4, tint))
        : token(cell, at, tint),
    outline: (at, kind) => rect(area(at), { rx: 10, class: kind }),
    highlights: () => false,
  };
}

/**
 * Hexagons, or the points of a graph.
 * @param {Board} board
 * @param {Box[]} boxes
 * @param {Box} frame
 * @param {Zone} zone
 * @returns {Scene}
 */
function points({ cells, last }, boxes, frame, { kind, first, links = [] }) {
  const isGraph = kind === "graph";
  const lines = links.map(
    (ends) => `M${ends.map((end) => `${boxes[end - first].x} ${boxes[end - first].y}`).join("L")}`,
  );
  const ground = isGraph
    ? [slab(grown(frame, 6), "maple", 16), stroke(lines.join(""), BROWN, 6)]
    : [];
  const cover = [];
  for (const [at, { figure, label, gap, marked }] of cells.entries()) {
    const box = boxes[at];
    if (gap) continue;
    // Three shades, so that no two neighbours have the same.
    const shade = isGraph ? 0 : Math.round((2 * (box.x - frame.x + frame.w / 2)) / box.w) % 3;
    const fill = last.includes(at) ? "#cfe0a0" : marked ? "#ffc93c" : WOOD[shade];
    const look = { fill, stroke: BROWN, "stroke-width": isGraph ? 5 : 2.5 };
    const radius = figure && (marked || last.includes(at)) ? 49 : label ? 27 : 17;
    ground.push(isGraph ? circle(box, radius, look) : hexagon(box, 0, look));
    const size = Math.min(20, (isGraph ? 70 : 130) / (label?.length ?? 1));
    if (label && !figure) ground.push(text(label, box, size, `${BROWN}b0`));
    else if (label && isGraph) cover.push(pill(label, { x: box.x, y: box.y + 46 }, box.w));
  }
  return {
    frame,
    boxes,
    ground,
    cover,
    // Rectangles of this height tile the board as the hexagons do.
    area: (at) => ({ ...boxes[at], h: isGraph ? boxes[at].h : 0.75 * boxes[at].h }),
    figure: token,
    outline: (at, kind) =>
      isGraph ? circle(boxes[at], 46, { class: kind }) : hexagon(boxes[at], 5, { class: kind }),
    highlights: () => false,
  };
}

/**
 * @param {Box} box
 * @param {number} inset
 * @param {import("../dom.js").Attributes} attributes
 */
function hexagon({ x, y, w, h }, inset, attributes) {
  const [across, side] = [w / 2 - inset, h / 2 - 1.15 * inset];
  const d = `M${x} ${y - side}l${across} ${side / 2}v${side}l${-across} ${side / 2}l${-across} ${-side / 2}v${-side}z`;
  return svg("path", { d, ...attributes });
}

/**
 * A seat's letter, or any number, on a disc.
 * @type {NonNullable<Scene["figure"]>}
 */
function token({ figure, text: words = "", owner, beneath, count }, _, tint) {
  const isLetter = figure === "glyph" && owner != null && !chessman(words, tint);
  if ((!isLetter && figure !== "number") || beneath || count != null) return undefined;
  const size = Math.min(46, 100 / words.length);
  return svg("g", {}, stone(tint, 40), text(`${words}\ufe0e`, ORIGIN, size, shades(tint).ink));
}
