// Counterplay for browsers and Node.

export { GameFile } from "./file.js";
export { games } from "./loading.js";
export { Match, Player } from "./match.js";
export { readRecords } from "./records.js";
export { Status } from "./rules.js";
export { Thinker } from "./thinker.js";
export * as views from "./views.js";

/**
 * @template State, Move
 * @typedef {import("./rules.js").Game<State, Move>} Game
 */
/** @typedef {import("./match.js").Heading} Heading */
/** @typedef {import("./match.js").Limits} Limits */
/** @typedef {import("./match.js").Perspective} Perspective */
/** @typedef {import("./match.js").Report} Report */
/** @typedef {import("./match.js").Proof} Proof */
/** @typedef {import("./match.js").Equilibrium} Equilibrium */
