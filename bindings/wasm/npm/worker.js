// The other end of a Thinker.

import { nodeModule } from "./loading.js";
import { Match } from "./match.js";

/**
 * @param {{ id: number, spec?: string, rules: string, position?: string, moves: string[], method: "analyze" | "solve", values: [any] }} question
 */
async function answer({ id, spec, rules, position, moves, method, values }) {
  try {
    const game = spec ?? (await import(/* webpackIgnore: true */ /* @vite-ignore */ rules)).default;
    return { id, answer: (await Match.start(game, { position, moves }))[method](...values) };
  } catch (error) {
    return { id, error };
  }
}

if ("postMessage" in globalThis) {
  addEventListener("message", async ({ data }) => postMessage(await answer(data)));
} else {
  nodeModule("worker_threads").then(({ parentPort }) =>
    parentPort.on("message", async (/** @type {any} */ data) =>
      parentPort.postMessage(await answer(data)),
    ),
  );
}
