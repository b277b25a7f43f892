// What the browser keeps: the visitor's code and preferences, and a little of each match. Where
// storage is off or full they last as long as the tab.

/**
 * @typedef {object} Kept
 * @property {string} [token] Of a seat that the visitor's code does not hold yet.
 * @property {string} [invitation]
 * @property {number} [seen]
 * @property {number} [read] How many lines of chat have been in view.
 * @property {{ type: string }[]} [unsent]
 */

const PREFIX = "counterplay:";
const MATCH = "match:";

/** @param {string} key */
export function recall(key) {
  const kept = attempt((storage) => storage.getItem(PREFIX + key));
  return kept == null ? undefined : JSON.parse(kept);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  attempt((storage) => {
    storage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  });
}

/**
 * @param {string} id
 * @returns {Kept}
 */
export function recallMatch(id) {
  return recall(MATCH + id) ?? {};
}

/**
 * @param {string} id
 * @param {Kept} changes
 */
export function rememberMatch(id, changes) {
  remember(MATCH + id, { ...recallMatch(id), ...changes, seen: Date.now() });
}

/** The ids of the matches whose tokens are kept, the oldest first. */
export function matchesWithTokens() {
  const keys = attempt((storage) => Object.keys(storage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX + MATCH))
    .map((key) => key.slice((PREFIX + MATCH).length))
    .map((id) => ({ id, ...recallMatch(id) }))
    .filter(({ token }) => token)
    .sort((a, b) => (a.seen ?? 0) - (b.seen ?? 0))
    .map(({ id }) => id);
}

export function forgetAll() {
  attempt((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
    return null;
  });
}

/**
 * @template T
 * @param {(storage: Storage) => T | null} use
 */
function attempt(use) {
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      const outcome = use(window[name]);
      if (outcome !== null) return outcome;
    } catch {
      continue;
    }
  }
  return null;
}
