// The matches that this browser keeps for this site.

import { recall, remember } from "../../../crates/server/web/memory.js";
import { site } from "./game.js";

/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} edition Of the site's rules and parameters.
 * @property {string} spec
 * @property {{ name: string | null, bot?: string }[]} chairs
 * @property {string[]} moves
 * @property {import("../../../crates/server/web/types.js").Ending | null} result
 * @property {number} undos
 * @property {string | null} rematch
 * @property {number} played When, in milliseconds.
 */

const MOST_KEPT = 30;
/** One host may have many sites. */
const KEY = `site:${new URL("..", import.meta.url).pathname}`;

/** @returns {Saved[]} Those of other rules too, which a later export may bring back. */
const all = () => recall(KEY) ?? [];

/** The latest first. */
export function savedMatches() {
  return all().filter(({ edition }) => edition === site.edition);
}

/** @param {Saved} saved */
export function save(saved) {
  const others = all().filter(({ id }) => id !== saved.id);
  // Finished matches are the first to go.
  const spare =
    others.length < MOST_KEPT
      ? undefined
      : (others.findLast(({ result }) => result) ?? others.at(-1));
  remember(KEY, [{ ...saved, played: Date.now() }, ...others.filter((it) => it !== spare)]);
}

/**
 * @param {string} spec
 * @param {Saved["chairs"]} chairs
 * @returns {string} Its id.
 */
export function create(spec, chairs) {
  const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const blank = { moves: [], result: null, undos: 0, rematch: null, played: 0 };
  save({ id, edition: site.edition, spec, chairs, ...blank });
  return id;
}

/** @param {string} id */
export function find(id) {
  const saved = savedMatches().find((it) => it.id === id);
  if (saved) return saved;
  const isOld = all().some((it) => it.id === id);
  throw new Error(
    isOld ? "the rules have changed since this game was played" : "this browser has no such game",
  );
}
