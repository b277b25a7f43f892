// Steps through the scenes of the page. Two scenes move together, so the quicker one ends first.

import { Camera, find } from "./camera.js";
import { MapView } from "./map.js";
import { MOST_DRAWN, TreeView } from "./tree.js";

/** @import { Look, Tree } from "./tree.js" */
/**
 * `about` holds the nodes that it speaks of; the search is at the first.
 * @typedef {{say: string, about: number[], changes: [number, Look][], lists: string[]}} Step
 */
/** @typedef {{first: Look[], steps: Step[]} & ({tree: Tree, map: null} | {tree: null, map: [number, number]})} Scene */

/**
 * Each node's look after the step of this index.
 * @param {Scene} scene
 * @param {number} index
 * @returns {Look[]}
 */
function looksAfter(scene, index) {
  const looks = [...scene.first];
  for (const step of scene.steps.slice(0, index + 1)) {
    for (const [node, look] of step.changes) looks[node] = look;
  }
  return looks;
}

/**
 * Returns the function that shows a step of `scene` in `section`.
 * @param {Scene} scene
 * @param {Element} section
 * @param {Camera} camera
 * @returns {(wanted: number) => void}
 */
function stepper(scene, section, camera) {
  const hint = find(section, ".hint");
  const view = scene.tree
    ? new TreeView(scene.tree, camera, hint)
    : new MapView(scene.map, camera, hint);
  let shown = 0;
  return (wanted) => {
    const index = Math.min(wanted, scene.steps.length - 1);
    const { say, about, lists } = scene.steps[index];
    if (index !== shown) view.reset();
    shown = index;
    find(section, ".sentence").textContent = say;
    const item = (/** @type {string} */ text) =>
      Object.assign(document.createElement("li"), { textContent: text, title: text });
    find(section, ".lists").replaceChildren(...lists.map(item));
    const isLast = index === scene.steps.length - 1;
    view.show({ looks: looksAfter(scene, index), about, isLast, isWhole: whole.checked });
  };
}

/** @type {Scene[]} */
const scenes = JSON.parse(find(document, "#scenes").textContent ?? "[]");
const sections = [...document.querySelectorAll("section")];
const cameras = sections.map((section) => new Camera(section));
const steppers = scenes.map((scene, at) => stepper(scene, sections[at], cameras[at]));
const last = Math.max(...scenes.map((scene) => scene.steps.length)) - 1;
const slider = /** @type {HTMLInputElement} */ (find(document, "#slider"));
const whole = /** @type {HTMLInputElement} */ (find(document, "#whole"));
let current = 0;

/** @param {number} wanted */
function go(wanted) {
  current = Math.max(0, Math.min(last, wanted));
  slider.value = String(current);
  find(document, "#count").textContent = `Step ${current + 1} of ${last + 1}`;
  steppers.forEach((show) => show(current));
}

/** @type {[button: string, keys: string[], action: () => void][]} */
const controls = [
  ["#first", ["Home"], () => go(0)],
  ["#back", ["ArrowLeft"], () => go(current - 1)],
  ["#next", ["ArrowRight"], () => go(current + 1)],
  ["#last", ["End"], () => go(last)],
  ["#in", ["+", "="], () => cameras.forEach((camera) => camera.zoom(1.3))],
  ["#out", ["-"], () => cameras.forEach((camera) => camera.zoom(1 / 1.3))],
  ["#fit", ["0"], () => cameras.forEach((camera) => camera.fit())],
];
for (const [button, , action] of controls) find(document, button).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const control = controls.find(([, keys]) => keys.includes(event.key));
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control[2]();
});
slider.max = String(last);
slider.addEventListener("input", () => go(slider.valueAsNumber));
whole.addEventListener("change", () => go(current));
if (!scenes.some(({ tree }) => tree && tree.nodes.length <= MOST_DRAWN))
  whole.parentElement?.remove();
window.addEventListener("resize", () => go(current));
go(0);
