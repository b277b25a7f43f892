import { Status } from "../../bindings/wasm/npm/index.js";

/** Add 1, 2 or 3 in turn; who reaches 21 wins. */
export default {
  start: () => ({ total: 0, mover: 0 }),
  status: ({ total, mover }) => (total >= 21 ? Status.won(1 - mover) : Status.turn(mover)),
  moves: () => [1, 2, 3],
  play: ({ total, mover }, step) => ({ total: total + step, mover: 1 - mover }),
};
