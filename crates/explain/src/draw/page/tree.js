// Draws a step on its tree: the whole tree if that can be read, or else the branches that lead to
// the step's nodes, or else those nodes alone. A click unfolds any other branch.

import { around, showHint } from "./camera.js";
import { tidy, wrapped } from "./layout.js";

/** @import { Box, Camera } from "./camera.js" */
/** @import { Parents, Places } from "./layout.js" */
/** @typedef {[mark: string, value: string, note: string]} Look */
/** @typedef {{looks: Look[], about: number[], isLast: boolean, isWhole: boolean}} Moment */
/**
 * The line from its parent ends at `entry`. `searched` is 1 or 0, and `folded` counts the searched
 * nodes under it that the page lacks.
 * @typedef {[parent: number | null, entry: number, searched: number, folded: number, pieces: number[]]} TreeNode
 */
/**
 * The nodes are in depth-first order. If it `grows`, they are drawn only once the search has them.
 * @typedef {{nodes: TreeNode[], pieces: string[], pitch: number, height: number, note: number, grows: boolean}} Tree
 */
/** @typedef {"whole" | "branches" | "sparse"} Extent */

const READABLE = 0.55;
/** A game's tree that fits at this scale is panned over and not folded, which would hide its cuts. */
const NEARLY_READABLE = 0.36;
/** The height of the count under a folded node, and the gap below that. */
const [COUNT, GAP] = [20, 22];
/** A tree of more nodes is never readable whole. */
const FEW = 150;
/** More nodes than this would make a browser slow. */
export const MOST_DRAWN = 3000;

export class TreeView {
  /** @type {Map<number, {group: SVGGElement, look?: Look}>} */
  #drawn = new Map();
  /** @type {Map<number, boolean>} The nodes that the reader has unfolded or folded. */
  #unfolded = new Map();
  /** @type {Places} */
  #places = new Map();
  /** @type {Moment} */
  #now = { looks: [], about: [], isLast: false, isWhole: false };
  /** @type {Extent} */
  #extent = "whole";

  /**
   * @param {Tree} tree
   * @param {Camera} camera
   * @param {Element} hint
   */
  constructor(tree, camera, hint) {
    this.tree = tree;
    this.camera = camera;
    this.hint = hint;
    this.row = tree.height + COUNT + GAP;
    /** @type {number[]} */
    this.depths = [];
    for (const [parent] of tree.nodes)
      this.depths.push(parent === null ? 0 : this.depths[parent] + 1);
    this.levels = 1 + this.depths.reduce((a, b) => Math.max(a, b));
    camera.world.setAttribute("text-anchor", "middle");
    camera.onClick = (target) => this.#toggle(target.closest(".node")?.getAttribute("data-node"));
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#now = moment;
    const { camera, tree } = this;
    const { about, isLast, isWhole } = moment;
    this.row = tree.height + COUNT + GAP;
    const isSmall = tree.nodes.length <= FEW || tree.grows;
    const all = isWhole || isSmall ? this.#open(() => true) : null;
    const whole = all && all.size <= (isWhole ? MOST_DRAWN : FEW) ? tidy(all) : null;
    const scale = whole ? camera.fitting(this.#box(whole)) : 0;
    if (all && whole && (isWhole || scale >= (tree.grows ? READABLE : NEARLY_READABLE))) {
      const smallest = isLast && !isWhole ? scale : READABLE;
      const usual = Math.min(Math.max(scale, smallest), tree.grows ? 1 : 1.5);
      const spare = (this.#tallest() / usual - 1) * this.row;
      if (!tree.grows) this.row += Math.min(Math.max(spare, 0), 3 * GAP);
      this.#draw(all, whole, "whole");
      return camera.show(this.#box(whole, about), usual, tree.grows);
    }
    let parents = this.#branches();
    let places = parents.size <= MOST_DRAWN ? tidy(parents) : null;
    const least = Math.min(READABLE, camera.chosen ?? READABLE);
    const isSparse = !places || camera.fitting(this.#box(places, about)) < least;
    if (!places || isSparse) [parents, places] = this.#sparse();
    this.#draw(parents, places, isSparse ? "sparse" : "branches");
    // Branches have one scale for all steps, at which the deepest fits if it can.
    const fitting = isSparse ? camera.fitting(camera.all) : this.#tallest();
    const usual = fitting < READABLE ? 0.7 : Math.min(fitting, 1);
    camera.show(this.#box(places, about), usual, true);
  }

  /**
   * The scale at which the deepest branch fills the stage.
   * @returns {number}
   */
  #tallest() {
    return this.camera.fitting({ left: 0, right: 1, top: 0, bottom: this.levels * this.row });
  }

  /**
   * @param {number} node
   * @returns {boolean}
   */
  #exists(node) {
    return !this.tree.grows || this.#now.looks[node][0] !== "unseen";
  }

  /**
   * The root, and the children of each shown node that `isOpen`.
   * @param {(node: number) => boolean} isOpen
   * @returns {Parents}
   */
  #open(isOpen) {
    /** @type {Parents} */
    const parents = new Map();
    this.tree.nodes.forEach(([parent], node) => {
      const isShown =
        parent === null || (parents.has(parent) && isOpen(parent) && this.#exists(node));
      if (isShown) parents.set(node, parent);
    });
    return parents;
  }

  /**
   * For each node above one of `nodes`, the children through which they are reached.
   * @param {number[]} nodes
   * @returns {Map<number, Set<number>>}
   */
  #ways(nodes) {
    const ways = new Map();
    for (let node of nodes) {
      for (let parent; (parent = this.tree.nodes[node][0]) !== null; node = parent) {
        const known = ways.get(parent);
        ways.set(parent, (known ?? new Set()).add(node));
        if (known) break;
      }
    }
    return ways;
  }

  /** @returns {Parents} */
  #branches() {
    const { about, looks } = this.#now;
    const ways = this.#ways(about);
    const isWanted = (/** @type {number} */ node) => node === about[0] || looks[node][0] === "best";
    return this.#open((node) => ways.has(node) || (this.#unfolded.get(node) ?? isWanted(node)));
  }

  /**
   * The step's nodes, the root, and the forks between them.
   * @returns {[Parents, Places]}
   */
  #sparse() {
    const { about } = this.#now;
    const forks = [...this.#ways(about)].filter(([, ways]) => ways.size > 1).map(([node]) => node);
    const nodes = [...new Set([0, ...about, ...forks])].sort((a, b) => a - b);
    /** @type {Parents} */
    const parents = new Map();
    for (const node of nodes) {
      let parent = this.tree.nodes[node][0];
      while (parent !== null && !parents.has(parent)) parent = this.tree.nodes[parent][0];
      parents.set(node, parent);
    }
    if (forks.length > 0 || about.length < 4) return [parents, tidy(parents)];
    const { clientWidth, clientHeight } = this.camera.stage;
    const shape = (1.2 * this.tree.pitch * clientHeight) / (this.row * clientWidth);
    return [parents, wrapped(parents, Math.max(2, Math.round(Math.sqrt(nodes.length * shape))))];
  }

  /**
   * @param {Places} places
   * @param {number[]} nodes
   * @returns {Box}
   */
  #box(places, nodes = [...places.keys()]) {
    const { pitch, height } = this.tree;
    const boxes = nodes.map((node) => {
      const [column, level] = places.get(node) ?? [0, 0];
      const [x, y] = [column * pitch, level * this.row];
      return { left: x - pitch / 2, right: x + pitch / 2, top: y, bottom: y + height + COUNT };
    });
    return around(boxes);
  }

  /** @param {string | null | undefined} number */
  #toggle(number) {
    if (!number || this.#extent === "whole") return;
    const node = Number(number);
    const { camera, tree } = this;
    const [column, level] = this.#places.get(node) ?? [0, 0];
    const isOpen = [...this.#places.keys()].some((shown) => tree.nodes[shown][0] === node);
    this.#unfolded.set(node, this.#extent === "sparse" || !isOpen);
    for (const above of this.#ways([node]).keys()) this.#unfolded.set(above, true);
    const parents = this.#branches();
    this.#draw(parents, tidy(parents), "branches");
    // The node stays under the pointer.
    const [newColumn, newLevel] = this.#places.get(node) ?? [0, 0];
    const [across, down] = [(column - newColumn) * tree.pitch, (level - newLevel) * this.row];
    camera.move(camera.x + across * camera.scale, camera.y + down * camera.scale);
  }

  /** Folds again what the reader has unfolded. */
  reset() {
    this.#unfolded.clear();
  }

  /**
   * How many nodes under each one have been searched so far.
   * @returns {number[]}
   */
  #counts() {
    const { looks } = this.#now;
    const counts = looks.map(() => 0);
    for (let node = looks.length - 1; node >= 0; node--) {
      const [[parent, , searched, folded], [mark]] = [this.tree.nodes[node], looks[node]];
      if (mark === "done" || mark === "best") counts[node] += folded;
      if (parent !== null && mark !== "unseen") counts[parent] += counts[node] + searched;
    }
    return counts;
  }

  /**
   * @param {Parents} parents
   * @param {Places} places
   * @param {Extent} extent
   */
  #draw(parents, places, extent) {
    const { camera, tree } = this;
    const { looks, about, isLast } = this.#now;
    const [counts, inner, spoken] = [this.#counts(), new Set(parents.values()), new Set(about)];
    let hasFolds = false;
    for (const [node, { group }] of this.#drawn) {
      if (!places.has(node) && this.#drawn.delete(node)) group.remove();
    }
    for (const [node, [column, level]] of places) {
      const drawn = this.#drawn.get(node) ?? this.#add(node);
      const { group } = drawn;
      const [edge, cross, skipped, count] = group.children;
      const look = looks[node];
      const role = isLast ? "" : node === about[0] ? " focus" : spoken.has(node) ? " spoken" : "";
      group.setAttribute("class", `node ${look[0]}${role}`);
      group.setAttribute("transform", `translate(${column * tree.pitch} ${level * this.row})`);
      if (drawn.look !== look) {
        group.querySelector(".value")?.replaceChildren(look[1]);
        group.querySelector(".note")?.replaceChildren(look[2]);
        drawn.look = look;
      }
      const isFolded = counts[node] > 0 && !inner.has(node);
      hasFolds ||= isFolded;
      count.textContent = isFolded ? `+${counts[node].toLocaleString("en")}` : "";
      count.setAttribute("y", `${this.#bottom(node) + 16}`);
      const parent = parents.get(node) ?? null;
      if (parent === null) continue;
      const [fromColumn, fromLevel] = places.get(parent) ?? [0, 0];
      const [x, top] = [(fromColumn - column) * tree.pitch, (fromLevel - level) * this.row];
      // It passes under the counts of the parent's siblings, or climbs between two columns.
      const [start, under] = [top + this.#bottom(parent) + 3, top + tree.height + COUNT];
      const bend = extent === "whole" ? start : under;
      const way = top < 0 ? `V${bend}L0 0` : `V${under}H${x / 2}V${-GAP / 2}H0`;
      edge.setAttribute("d", `M${x} ${start}${way}V${tree.nodes[node][1]}`);
      const isFirstCut = look[0] === "cut" && looks[parent][0] !== "cut";
      const [crossX, crossY] = [x * 0.25 - 7, Math.min(bend * 0.25 - 7, -14)];
      cross.setAttribute("d", isFirstCut ? `M${crossX} ${crossY}l14 14m0-14l-14 14` : "");
      const moves = this.depths[node] - this.depths[parent];
      edge.classList.toggle("skips", moves > 1);
      skipped.textContent = moves > 1 ? `${moves} moves on` : "";
    }
    [this.#places, this.#extent] = [places, extent];
    camera.all = this.#box(places);
    const alone = extent === "sparse" ? ["Only this step's nodes."] : [];
    const canUnfold = extent === "sparse" || (extent === "branches" && hasFolds);
    showHint(this.hint, [...alone, ...(canUnfold ? ["Click a node to unfold it."] : [])]);
  }

  /**
   * @param {number} node
   * @returns {number}
   */
  #bottom(node) {
    return this.tree.height - (this.#now.looks[node][2] ? 0 : this.tree.note);
  }

  /**
   * @param {number} node
   * @returns {{group: SVGGElement, look?: Look}}
   */
  #add(node) {
    const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
    const own = this.tree.nodes[node][4].map((piece) => `<${this.tree.pieces[piece]}`);
    group.innerHTML = `<path class="edge"/><path class="cross"/>
      <text class="skipped" y="-6" font-size="15"/><text class="folded" font-size="16"/>${own.join("")}`;
    group.dataset.node = String(node);
    this.camera.world.append(group);
    const drawn = { group };
    this.#drawn.set(node, drawn);
    return drawn;
  }
}
