// The moves and lines of chat that the server has yet to answer, kept through a reload. Both are
// safe to send twice, so tabs need not agree on who sends them.

import { recallMatch, rememberMatch } from "../memory.js";

/** @typedef {{ type: string, move?: string, text?: string }} Unsent */

const KEPT = ["move", "chat"];

/**
 * @param {string} id
 * @returns {Unsent[]}
 */
export function stored(id) {
  return recallMatch(id).unsent ?? [];
}

/**
 * @param {string} id
 * @param {Unsent} request
 * @param {boolean} isUnsent
 */
export function store(id, request, isUnsent) {
  if (!KEPT.includes(request.type)) return;
  const others = stored(id).filter((other) => JSON.stringify(other) !== JSON.stringify(request));
  rememberMatch(id, { unsent: isUnsent ? [...others, request] : others });
}
