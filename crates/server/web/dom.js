// Building elements. Strings only ever become text nodes, so users' text cannot become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * A function among the attributes listens to the event of that name, as in `{ click: start }`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} [attributes]
 */
export function button(label, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, label);
}

/**
 * Replaces an element's children, unless they would look the same: that keeps a press, a hover or
 * half-typed text alive. Keyboard focus moves to the new control of the same name.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const fresh = /** @type {Element} */ (parent.cloneNode());
  if (furnish(fresh, {}, children).isEqualNode(parent)) return;
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...fresh.childNodes);
  const buttons = focused ? [...parent.querySelectorAll("button")] : [];
  buttons.find((other) => other.textContent === focused?.textContent)?.focus();
}

/**
 * Opens a modal dialog, which removes itself when it is closed.
 * @param {string} title
 * @param {string} kind Its class.
 * @param {Child[]} children
 */
export function dialog(title, kind, ...children) {
  const close = button("×", () => box.close(), { class: "close", "aria-label": "Close" });
  const box = html("dialog", { class: kind, "aria-label": title });
  box.addEventListener("close", () => box.remove());
  furnish(box, {}, [html("h2", {}, title), ...children, close]);
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Asks before an act.
 * @param {string} question
 * @param {string} no
 * @param {string} yes
 * @param {() => unknown} act
 * @param {string} [detail]
 */
export function ask(question, no, yes, act, detail) {
  const agree = () => {
    box.close();
    act();
  };
  const answers = [button(no, () => box.close()), button(yes, agree, { class: "primary" })];
  const row = html("div", { class: "row" }, ...answers);
  const box = dialog(question, "question", detail && html("p", { class: "detail" }, detail), row);
}

/**
 * Shows a message, or an error's, for a few seconds.
 * @param {unknown} news
 */
export function toast(news) {
  const note = html("p", {}, news instanceof Error ? news.message : String(news));
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), 5000);
}

/**
 * Whether a key is meant neither for a field or a dialog, nor for the browser.
 * @param {KeyboardEvent} event
 */
export function isForThePage({ target, altKey, ctrlKey, metaKey }) {
  const isElsewhere = target instanceof Element && target.closest("input, select, dialog");
  return !(isElsewhere || altKey || ctrlKey || metaKey);
}

/** Whether the visitor has asked their system for no animation. */
export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}
