// Searches, away from the page's thread.

import { nativeOf } from "../npm/match.js";

/** In seconds, as on a server. The levels stop long before. */
const LONGEST_SEARCH = 5;

/** @param {import("./thinker.js").Question} question */
async function answer({ spec, moves, player, advice }) {
  // A static import would await the game before the listener is there, and lose the first message.
  const { startTrained } = await import("./game.js");
  const [match, limits] = [await startTrained(spec, moves), { time: LONGEST_SEARCH }];
  const native = /** @type {any} */ (nativeOf(match));
  try {
    if (player)
      return match.analyze(player, { seed: Math.floor(Math.random() * 2 ** 32), ...limits });
    return JSON.parse(native.advise(JSON.stringify(advice), JSON.stringify(limits)));
  } finally {
    native.free();
  }
}

addEventListener("message", ({ data }) =>
  answer(data).then(
    (answer) => postMessage({ answer }),
    (error) => postMessage({ error: error.message }),
  ),
);
