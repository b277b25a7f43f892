// Handing a link to the visitor.

import { button, dialog, html, toast } from "./dom.js";

/**
 * @param {string} label
 * @param {string} value
 */
export function linkField(label, value) {
  const field = html("input", { value, readonly: true, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  const copier = button("Copy", () => copy(value), { class: "primary" });
  return html("div", { class: "row" }, field, copier);
}

/**
 * Browsers offer the clipboard only to secure pages, so the text may have to be shown instead.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    const field = html("input", { value: text, readonly: true, "aria-label": "Link" });
    dialog("Copy this link", "question", field);
    field.select();
  }
}
