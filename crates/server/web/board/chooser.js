// Asks which of several moves with the same clicks is meant, as for a promotion.

/** @import { Choice } from "../types.js" */
import { dialog, html, svg } from "../dom.js";
import { figure } from "./figures.js";
import { ORIGIN } from "./paint.js";
import { thingName } from "./places.js";

/**
 * @param {(Choice & { name: string })[]} choices
 * @param {string[]} tints Each seat's.
 * @param {(move: string) => void} choose
 */
export function openChooser(choices, tints, choose) {
  // Pictures help only where they tell the moves apart.
  const isPictured = new Set(choices.map(({ cell }) => JSON.stringify(cell))).size > 1;
  const buttons = choices.map(({ name, text, cell }) => {
    const tint = tints[cell?.owner ?? -1] ?? "neutral";
    const drawn = isPictured && cell && figure(cell, tint, { ...ORIGIN, w: 100, h: 100 }, tints);
    const picture = drawn && svg("svg", { class: "board", viewBox: "-50 -50 100 100" }, drawn);
    const label = drawn && cell && `${text}, ${thingName(cell)}`;
    const attributes = { type: "button", "aria-label": label, click: () => choose(name) };
    return html("button", attributes, picture, text);
  });
  const box = dialog("Which move?", "chooser", html("div", {}, ...buttons));
  box.addEventListener("click", ({ target }) => target === box && box.close());
  return box;
}
