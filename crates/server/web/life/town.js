// The town from above: the ground, the objects, and the light of the hour.

/** @import { Layout, Point, Stage } from "./types.js" */
import { html, prefersStillness, svg } from "../dom.js";

/** The side of a cell, in the picture's units. */
export const CELL = 24;

/** @type {Record<string, string>} */
const GROUNDS = { "#": "wall", "~": "water", ",": "grass", ".": "floor", "+": "door" };

export class TownPicture {
  /** What moves goes in here. */
  cast = svg("g");
  #night;
  #whole;
  #picture;
  /** @type {Point | undefined} */
  #followed;
  element;

  /** @param {Layout} layout */
  constructor({ stages, objects, name }) {
    const width = CELL * Math.max(...stages.map(({ at, rows }) => at[0] + (rows[0]?.length ?? 0)));
    const height = CELL * Math.max(...stages.map(({ at, rows }) => at[1] + rows.length));
    const whole = { x: -CELL / 2, y: -CELL / 2, width: width + CELL, height: height + CELL };
    const icons = objects.map(({ name, icon, at }) =>
      svg("text", { class: "object", ...centre(at) }, icon, svg("title", {}, name)),
    );
    this.#night = svg("rect", { class: "night", ...whole, opacity: 0 });
    this.#whole = whole;
    this.#picture = svg(
      "svg",
      { class: "town", viewBox: Object.values(whole).join(" "), "aria-label": name },
      svg("rect", { class: "grass", ...whole }),
      ...stages.map(ground),
      ...icons,
      this.#night,
      this.cast,
    );
    this.element = html("div", { class: "view" }, this.#picture);
    new ResizeObserver(() => this.#scroll(true)).observe(this.element);
  }

  /**
   * Keeps a cell in the middle, where the map is larger than its frame. While the cell stays the
   * same, the visitor may look around.
   * @param {Point} cell
   */
  follow(cell) {
    const before = this.#followed;
    this.#followed = cell;
    if (String(before) !== String(cell)) this.#scroll(!before);
  }

  /** @param {boolean} atOnce */
  #scroll(atOnce) {
    if (!this.#followed) return;
    const [{ x, y }, frame] = [centre(this.#followed), this.element];
    const scale = this.#picture.clientWidth / this.#whole.width;
    frame.scrollTo({
      left: (x - this.#whole.x) * scale - frame.clientWidth / 2,
      top: (y - this.#whole.y) * scale - frame.clientHeight / 2,
      behavior: atOnce || prefersStillness() ? "instant" : "smooth",
    });
  }

  /** @param {number} minute Since midnight. */
  light(minute) {
    const hoursFromNoon = Math.abs(minute / 60 - 13.5);
    const darkness = Math.min(1, Math.max(0, (hoursFromNoon - 6.5) / 2));
    this.#night.setAttribute("opacity", (0.42 * darkness).toFixed(2));
  }
}

/** @param {number[]} cell */
export function centre([column, row]) {
  return { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
}

/** @param {Stage} stage */
function ground({ name, at, outdoors, rows, rooms }) {
  const paths = Object.entries(GROUNDS).map(([mark, kind]) => {
    const squares = rows.flatMap((row, y) =>
      [...row].map((found, x) =>
        found === mark
          ? `M${(at[0] + x) * CELL} ${(at[1] + y) * CELL}h${CELL}v${CELL}h-${CELL}z`
          : "",
      ),
    );
    const isPaved = outdoors && (kind === "floor" || kind === "door");
    return svg("path", { class: isPaved ? "road" : kind, d: squares.join("") });
  });
  const labels = rooms.map((room) => svg("text", { class: "room", ...centre(room.at) }, room.name));
  const corner = centre([at[0], at[1] < CELL / 4 ? at[1] : at[1] + rows.length - 1]);
  return svg(
    "g",
    {},
    ...paths,
    ...labels,
    !outdoors && svg("text", { class: "sign", ...corner }, name),
  );
}
