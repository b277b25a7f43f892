// Every action of the chosen actor. A row is made once and never moves: it only locks and unlocks,
// so that a click or the keyboard's focus stays with the action that it was meant for.

/** @import { Listed } from "./types.js" */
import { button, html, toast } from "../dom.js";
import { capitalised } from "../words.js";
import { write } from "./text.js";

/** These purposes follow the needs. */
const LATER = ["talk", "work", "shopping", "learning", "other"];

export class Menu {
  #filters = html("div", { class: "filters", role: "group", "aria-label": "Kinds of action" });
  #list = html("div", { class: "scroller" });
  element = html("div", { class: "menu" }, this.#filters, this.#list);
  /** @type {Map<string, { row: HTMLElement, note: HTMLElement }>} */
  #rows = new Map();
  #names = "";
  #act;

  /** @param {(action: string) => void} act */
  constructor(act) {
    this.#act = act;
  }

  /**
   * @param {Listed[]} actions
   * @param {string | null} current
   */
  update(actions, current) {
    const names = actions.map(({ name }) => name).join();
    if (names !== this.#names) this.#build(actions);
    this.#names = names;
    for (const { name, note, locked } of actions) {
      const parts = this.#rows.get(name);
      if (!parts) continue;
      write(parts.note, locked ? `🔒 ${capitalised(note)}` : note);
      parts.row.setAttribute("aria-disabled", String(locked));
      parts.row.setAttribute("aria-current", String(name === current));
      parts.row.title = note;
    }
  }

  /** @param {Listed[]} actions */
  #build(actions) {
    const purposes = [...new Set(actions.map(({ purpose }) => purpose))];
    purposes.sort((a, b) => LATER.indexOf(a) - LATER.indexOf(b));
    this.#rows.clear();
    const groups = purposes.map((purpose) => {
      const rows = actions.filter((action) => action.purpose === purpose).map((a) => this.#row(a));
      return html("section", {}, html("h3", {}, purpose), ...rows);
    });
    const filters = ["all", ...purposes].map((purpose, at) => {
      const show = () => {
        groups.forEach((group, own) => (group.hidden = at > 0 && own !== at - 1));
        filters.forEach((filter, own) => filter.setAttribute("aria-pressed", String(own === at)));
        this.#list.scrollTop = 0;
      };
      return button(capitalised(purpose), show, { "aria-pressed": String(at === 0) });
    });
    this.#filters.replaceChildren(...filters);
    this.#list.replaceChildren(...groups);
  }

  /** @param {Listed} action */
  #row({ name, label, icon }) {
    const note = html("span", { class: "about" });
    const click = () =>
      row.getAttribute("aria-disabled") === "true"
        ? toast(`${capitalised(label)} is locked: ${row.title}.`)
        : this.#act(name);
    /** @type {HTMLElement} */
    const row = html(
      "button",
      { type: "button", class: "line", "data-action": name, click },
      html("span", { class: "icon", "aria-hidden": "true" }, icon),
      html("span", { class: "label" }, capitalised(label)),
      note,
    );
    this.#rows.set(name, { row, note });
    return row;
  }
}
