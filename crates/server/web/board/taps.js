// Keeps the second half of a double tap from doing anything.

/** A second tap within this many milliseconds and pixels is an echo of the first. */
const ECHO_MS = 400;
const ECHO_REACH = 24;

export class Taps {
  #last = { x: 0, y: 0, at: 0 };
  /** From `dropEcho` until the next press that is no echo. */
  #isGuarded = false;

  constructor() {
    /** @param {MouseEvent} event */
    const isNear = ({ clientX, clientY }) =>
      Math.hypot(clientX - this.#last.x, clientY - this.#last.y) < ECHO_REACH;
    /** @param {MouseEvent} event */
    const screen = (event) => {
      if (!this.#isGuarded || !isNear(event)) return;
      event.stopPropagation();
      event.preventDefault();
    };
    /** @param {PointerEvent} event */
    const pressed = (event) => {
      this.#isGuarded &&= isNear(event) && Math.abs(Date.now() - this.#last.at) < ECHO_MS;
      screen(event);
    };
    /** @param {PointerEvent} event */
    const released = ({ clientX, clientY }) => {
      if (!this.#isGuarded) this.#last = { x: clientX, y: clientY, at: Date.now() };
    };
    addEventListener("pointerdown", pressed, true);
    addEventListener("pointerup", released, true);
    addEventListener("click", screen, true);
  }

  /** Drops the rest of the last tap, and a repeat of it, whatever has come under the finger. */
  dropEcho() {
    this.#isGuarded = true;
  }
}
