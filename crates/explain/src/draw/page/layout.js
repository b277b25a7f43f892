// Where the nodes that are shown go, in columns and levels.

/** @typedef {Map<number, number | null>} Parents Each node's nearest shown ancestor, in depth-first order. */
/** @typedef {Map<number, [column: number, level: number]>} Places */

/**
 * A tidy tree (Reingold and Tilford): each subtree stands as near to the last as their outlines allow.
 * @param {Parents} parents
 * @returns {Places}
 */
export function tidy(parents) {
  /** @typedef {{node: number, left: number[], right: number[]}} Outline Its ends on each level. */
  /** @type {Map<number | null, Outline[]>} Each node's children, from the last. */
  const rows = new Map();
  /** @type {Map<number, number>} How far each node stands to the right of its parent. */
  const offsets = new Map();
  for (const [node, parent] of [...parents].reverse()) {
    /** @type {number[][]} */
    const [left, right] = [[], []];
    const row = (rows.get(node) ?? []).reverse();
    const shifts = row.map((child) => {
      const overlaps = child.left.slice(0, right.length).map((end, at) => right[at] - end + 1);
      const shift = Math.max(0, ...overlaps);
      child.left.forEach((end, at) => (left[at] ??= end + shift));
      child.right.forEach((end, at) => (right[at] = end + shift));
      return shift;
    });
    const middle = (shifts.at(-1) ?? 0) / 2;
    row.forEach((child, at) => offsets.set(child.node, shifts[at] - middle));
    const centred = (/** @type {number[]} */ ends) => [0, ...ends.map((end) => end - middle)];
    rows.delete(node);
    if (!rows.has(parent)) rows.set(parent, []);
    rows.get(parent)?.push({ node, left: centred(left), right: centred(right) });
  }
  /** @type {Places} */
  const places = new Map();
  for (const [node, parent] of parents) {
    const [column, level] = places.get(parent ?? -1) ?? [0, -1];
    places.set(node, [column + (offsets.get(node) ?? 0), level + 1]);
  }
  return places;
}

/**
 * A single line, in columns of so many `levels`.
 * @param {Parents} parents
 * @param {number} levels
 * @returns {Places}
 */
export function wrapped(parents, levels) {
  const nodes = [...parents.keys()];
  return new Map(nodes.map((node, at) => [node, [1.2 * Math.floor(at / levels), at % levels]]));
}
