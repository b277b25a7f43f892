// Zooms and pans a drawing on its stage: by mouse, by touch, and to keep a step in sight.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const MARGIN = 12;
/** A press that moves further than this is a drag, and no click. */
const SLOP = 5;

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {Element}
 */
export function find(parent, selector) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function around(boxes) {
  return boxes.reduce((all, box) => ({
    left: Math.min(all.left, box.left),
    top: Math.min(all.top, box.top),
    right: Math.max(all.right, box.right),
    bottom: Math.max(all.bottom, box.bottom),
  }));
}

/**
 * A narrow screen drops whole sentences from the end.
 * @param {Element} hint
 * @param {string[]} first
 */
export function showHint(hint, first) {
  const span = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("span"), { textContent });
  hint.replaceChildren(...[...first, "Drag to move.", "Keys: ← → Home End + − 0"].map(span));
}

export class Camera {
  /** A point p of the drawing is at p * scale + (x, y) on the stage. */
  x = 0;
  y = 0;
  scale = 1;
  /** @type {number | null} The scale that the reader has chosen. */
  chosen = null;
  /** The room at the top and at the left that is kept for rulers. */
  inset = 0;
  /** The largest scale. */
  closest = 4;
  /** @type {Box} All that is drawn. */
  all = { left: 0, top: 0, right: 1, bottom: 1 };
  onMove = () => {};
  /** @type {(target: Element) => void} */
  onClick = () => {};

  /** @param {Element} section */
  constructor(section) {
    this.stage = /** @type {SVGSVGElement} */ (find(section, ".stage"));
    this.world = find(section, ".world");
    this.#listen();
  }

  /**
   * The scale at which a box fills the stage.
   * @param {Box} box
   * @returns {number}
   */
  fitting(box) {
    const { left, top, right, bottom } = this.#room();
    const across = (right - left) / (box.right - box.left);
    return Math.max(1e-5, Math.min(across, (bottom - top) / (box.bottom - box.top)));
  }

  /**
   * Moves as little as will show `wanted`, at the `usual` scale if the reader has chosen none.
   * @param {Box} wanted
   * @param {number} usual
   * @param {boolean} [hangs] Whether a short drawing is at the top, and not in the middle.
   */
  show(wanted, usual, hangs = false) {
    const scale = Math.min(this.chosen ?? usual, this.fitting(wanted));
    const room = this.#room();
    /** @type {(at: number, low: keyof Box, high: keyof Box, share: number) => number} */
    const along = (at, low, high, share) => {
      const [start, end] = [room[low] - this.all[low] * scale, room[high] - this.all[high] * scale];
      if (start <= end) return start + (end - start) * share;
      const [least, most] = [room[low] - wanted[low] * scale, room[high] - wanted[high] * scale];
      const context = Math.min((most - least) / 2, (room[high] - room[low]) / 6);
      const near = Math.min(Math.max(at, least + context), most - context);
      return Math.min(Math.max(near, end), start);
    };
    const x = along(this.x, "left", "right", 0.5);
    this.move(x, along(this.y, "top", "bottom", hangs ? 0 : 0.5), scale);
  }

  /** Shows all that is drawn, and leaves the scale of later steps to the page. */
  fit() {
    this.chosen = null;
    this.show(this.all, this.closest / 3);
  }

  /**
   * Zooms around a point of the stage.
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoom(factor, x = this.stage.clientWidth / 2, y = this.stage.clientHeight / 2) {
    const furthest = Math.min(this.fitting(this.all), this.scale, this.closest / 10);
    this.chosen = Math.min(Math.max(this.scale * factor, furthest), this.closest);
    const change = this.chosen / this.scale;
    this.move(x - (x - this.x) * change, y - (y - this.y) * change, this.chosen);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} [scale]
   */
  move(x, y, scale = this.scale) {
    Object.assign(this, { x, y, scale });
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.onMove();
  }

  /** @returns {Box} */
  #room() {
    const [edge, { clientWidth, clientHeight }] = [MARGIN + this.inset, this.stage];
    return { left: edge, top: edge, right: clientWidth - MARGIN, bottom: clientHeight - MARGIN };
  }

  #listen() {
    const { stage } = this;
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    /** @type {Element | null} */
    let pressed = null;
    let travelled = 0;
    /** @type {(factor: number, event: MouseEvent) => void} */
    const zoomAt = (factor, { clientX, clientY }) => {
      const { left, top } = stage.getBoundingClientRect();
      this.zoom(factor, clientX - left, clientY - top);
    };
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    stage.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pointers.set(event.pointerId, event);
      [pressed, travelled] = [/** @type {Element} */ (event.target), 0];
      stage.setPointerCapture(event.pointerId);
    });
    stage.addEventListener("pointermove", (event) => {
      const before = pointers.get(event.pointerId);
      if (!before) return;
      pointers.set(event.pointerId, event);
      travelled += apart(event, before);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      if (other) zoomAt((apart(event, other) + 1) / (apart(before, other) + 1), other);
      else
        this.move(this.x + event.clientX - before.clientX, this.y + event.clientY - before.clientY);
    });
    stage.addEventListener("pointerup", (event) => {
      if (pointers.delete(event.pointerId) && pressed && travelled < SLOP) this.onClick(pressed);
      pressed = null;
    });
    stage.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    const onWheel = (/** @type {WheelEvent} */ event) => {
      // In a notebook the plain wheel must go on scrolling the notebook.
      if (window.parent !== window && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomAt(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150), event);
    };
    stage.addEventListener("wheel", onWheel, { passive: false });
  }
}
