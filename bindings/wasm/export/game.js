// The one game of an exported site, as `counterplay.json` names it.

import { GameFile, withSpec } from "../npm/file.js";
import { bytesOf } from "../npm/loading.js";
import { Match } from "../npm/match.js";

const at = (/** @type {string} */ name) => new URL(`../${name}`, import.meta.url);

/** @type {{ spec: string, edition: string, weights: string | null }} */
export const site = JSON.parse(new TextDecoder().decode(await bytesOf(at("counterplay.json"))));
/** With the parameters that it was exported with. */
export const file = withSpec(await GameFile.load(at("game.wasm")), site.spec);

/**
 * @param {string} spec The page's, whose settings replace the site's.
 * @param {string[]} [moves]
 * @param {Uint8Array<ArrayBuffer>} [weights]
 */
export function start(spec, moves, weights) {
  const values = Object.entries(withSpec(file, spec).parameters);
  const changes = values.filter(([key]) => new RegExp(`[:,]${key}=`).test(spec));
  return Match.start(file.with(Object.fromEntries(changes)), { moves, weights });
}

/** @type {Promise<Uint8Array<ArrayBuffer>> | undefined} */
let weights;

/**
 * The same for an engine. The weights serve only the parameters that they were trained for.
 * @param {string} spec
 * @param {string[]} moves
 */
export async function startTrained(spec, moves) {
  if (!site.weights || spec.includes(":")) return start(spec, moves);
  return start(spec, moves, await (weights ??= bytesOf(at(site.weights))));
}
