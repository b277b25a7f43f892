// Draws a step on its map, between rulers that stay in sight.

import { around, find, showHint } from "./camera.js";

/** @import { Box, Camera } from "./camera.js" */
/** @import { Look, Moment } from "./tree.js" */

const RULER = 26;
/** The fewest pixels of a cell that can be told from its neighbours. */
const LEAST_CELL = 11;

export class MapView {
  /** @type {Look[]} */
  #shown = [];
  /** @type {Element[]} */
  #marked = [];
  /** @type {Box | undefined} The cell that the search is at. */
  #focus;

  /**
   * @param {[width: number, height: number]} size
   * @param {Camera} camera
   * @param {Element} hint
   */
  constructor([right, bottom], camera, hint) {
    this.camera = camera;
    this.nodes = [...camera.world.querySelectorAll(".node")];
    this.route = /** @type {SVGPolylineElement} */ (find(camera.world, ".route"));
    Object.assign(camera, {
      inset: RULER - 8,
      closest: 150,
      all: { left: 0, top: 0, right, bottom },
    });
    camera.onMove = () => this.#drawRulers();
    showHint(hint, []);
  }

  /** @param {Moment} moment */
  show({ looks, about, isLast }) {
    const { camera, nodes, route } = this;
    this.#marked.forEach((node) => node.classList.remove("focus", "spoken"));
    looks.forEach((look, at) => {
      if (look !== this.#shown[at]) nodes[at].setAttribute("class", `node ${look[0]}`);
    });
    this.#shown = looks;
    this.#marked = isLast ? [] : about.map((at) => nodes[at]).filter((it) => it.hasAttribute("cx"));
    this.#marked.forEach((node, at) => node.classList.add(at === 0 ? "focus" : "spoken"));
    route.style.display = isLast ? "" : "none";
    /** @type {(x: number, y: number) => Box} */
    const cell = (x, y) => ({ left: x - 0.5, top: y - 0.5, right: x + 0.5, bottom: y + 0.5 });
    const cells = this.#marked.map((it) =>
      cell(Number(it.getAttribute("cx")), Number(it.getAttribute("cy"))),
    );
    this.#focus = cells[0];
    const whole = camera.fitting(camera.all);
    const usual = whole < LEAST_CELL ? 2 * LEAST_CELL : Math.min(whole, camera.closest / 3);
    camera.show(cells.length > 0 ? around(cells) : camera.all, usual);
  }

  reset() {}

  #drawRulers() {
    const { x, y, scale, all, stage } = this.camera;
    const [left, top] = [Math.max(0, x - RULER), Math.max(0, y - RULER)];
    /** @type {(start: number, cells: number, room: number, space: number, focus?: number) => [number, number][]} */
    const numbers = (start, cells, room, space, focus = -cells) => {
      const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((it) => it * scale >= space) ?? 1000;
      const first = Math.max(0, Math.ceil((RULER - start) / scale - 0.5));
      const end = Math.min(cells, (room - start) / scale);
      const within = Array.from(
        { length: Math.max(0, Math.ceil(end - first)) },
        (_, at) => first + at,
      );
      const isClear = (/** @type {number} */ at) => Math.abs(at - focus) * scale >= space;
      const shown = within.filter((at) => at === focus || (at % step === 0 && isClear(at)));
      return shown.map((at) => [at, start + (at + 0.5) * scale]);
    };
    /** @type {(number: number, x: number, y: number, focus?: number) => string} */
    const text = (number, x, y, focus) =>
      `<text class="${number === focus ? "here" : ""}" x="${x}" y="${y + 4}">${number}</text>`;
    const { left: column, top: row } = this.#focus ?? {};
    const columns = numbers(x, all.right, stage.clientWidth, all.right > 100 ? 28 : 19, column);
    const rows = numbers(y, all.bottom, stage.clientHeight, 14, row);
    find(stage, ".rulers").innerHTML = [
      `<rect width="100%" height="${top + RULER}"/><rect width="${left + RULER}" height="100%"/>`,
      ...columns.map(([number, at]) => text(number, at, top + RULER / 2 + 2, column)),
      ...rows.map(([number, at]) => text(number, left + RULER / 2, at, row)),
    ].join("");
  }
}
