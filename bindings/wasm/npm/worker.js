// The other end of a Thinker.

/** @import { Source } from "./file.js" */
import { GameFile, sources } from "./file.js";
import { nodeModule } from "./loading.js";
import { Match } from "./match.js";

/** @type {Source | undefined} */
let last;

/**
 * Each message brings another copy of the module, which would get another instance.
 * @param {Source} source
 */
function gameOf(source) {
  const game = new GameFile();
  last = last?.id === source.id ? { ...source, module: last.module } : source;
  sources.set(game, last);
  return game;
}

/**
 * @param {{ id: number, spec?: string, file?: Source, rules: string, options: object, method: "analyze" | "solve", values: [any] }} question
 */
async function answer({ id, spec, file, rules, options, method, values }) {
  try {
    const game = file
      ? gameOf(file)
      : (spec ?? (await import(/* webpackIgnore: true */ /* @vite-ignore */ rules)).default);
    return { id, answer: (await Match.start(game, options))[method](...values) };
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
