// The panel about the chosen actor.

/** @import { Portrait } from "./types.js" */
import { button, fill, html, svg } from "../dom.js";
import { capitalised } from "../words.js";
import { face } from "./actors.js";
import { Diary } from "./diary.js";
import { Menu } from "./menu.js";
import { write } from "./text.js";
import { skillList, tree } from "./tree.js";

/** @typedef {"Actions" | "Person" | "Skills" | "Diary"} Tab */

/** All above the tabs has a fixed height, so that nothing below it moves. */
export class Panel {
  #head = html("div", { class: "who" });
  #doing = html("strong");
  #progress = html("progress", { "aria-label": "Progress" });
  #reason = html("span");
  #detail = html("span", { class: "numbers" });
  #needs = html("div", { class: "needs" });
  #person = html("div", { class: "scroller", tabindex: 0, "aria-label": "Person" });
  #skillList = html("div", { class: "scroller", tabindex: 0, "aria-label": "Skills" });
  #diary = new Diary();
  #menu;
  #tabs;
  skills = html("div", { class: "skills" });
  element;

  /** @param {(action: string) => void} act */
  constructor(act) {
    this.#menu = new Menu(act);
    /** @type {[Tab, HTMLElement][]} */
    const pages = [
      ["Actions", this.#menu.element],
      ["Person", this.#person],
      ["Skills", this.#skillList],
      ["Diary", this.#diary.element],
    ];
    this.#tabs = pages.map(([tab, page]) => ({
      tab,
      page,
      key: button(tab, () => this.open(tab)),
    }));
    const toggle = () =>
      numbers.setAttribute("aria-pressed", String(this.element.classList.toggle("numbered")));
    /** @type {HTMLElement} */
    const numbers = button("Numbers", toggle, {
      class: "link",
      "aria-pressed": "false",
      title: "Show the scores, plans and rules behind the reasons",
    });
    const why = html("p", { class: "about why" }, this.#reason, " ", this.#detail);
    /** @type {HTMLElement} */
    this.element = html(
      "aside",
      { class: "card portrait" },
      this.#head,
      html("div", { class: "now" }, this.#doing, numbers, this.#progress, why),
      this.#needs,
      html("div", { class: "row tabs" }, ...this.#tabs.map(({ key }) => key)),
      html("div", { class: "tab" }, ...pages.map(([, page]) => page)),
    );
    this.open("Person");
  }

  /**
   * @param {number} actor
   * @param {Portrait} person
   * @param {boolean} isOwn
   */
  update(actor, person, isOwn) {
    const { name, mood, valence, arousal, job, money, doing, place, pending } = person;
    const feelings = `valence ${valence.toFixed(2)}, arousal ${arousal.toFixed(2)}`;
    fill(
      this.#head,
      svg("svg", { viewBox: "-12 -12 24 24", "aria-hidden": "true" }, face(actor, valence)),
      html("h2", {}, name, html("span", { class: "mood", title: feelings }, `is ${mood}`)),
      html("p", { class: "about" }, `${capitalised(job ?? "no job")} · ${money} coins · ${place}`),
    );
    const idle = isOwn ? "waiting for you" : "deciding what to do";
    write(this.#doing, pending ? `Next: ${doing}` : capitalised(doing ?? idle));
    this.#progress.value = person.progress ?? 0;
    write(this.#reason, doing ? `Why: ${person.reason || "the reason was not kept."}` : "");
    write(this.#detail, doing ? person.detail || "This choice has no numbers." : "");
    fill(
      this.#needs,
      ...person.needs.map(({ name, level, critical }) =>
        html(
          "div",
          {},
          ...gauge(name, level / 100, critical ? "critical" : "", String(Math.floor(level))),
        ),
      ),
    );
    this.#menu.update(person.menu, person.action);
    this.#diary.update(person.diary);
    fill(this.#person, ...character(person));
    fill(this.#skillList, skillList(person.skills));
    fill(this.skills, html("h3", {}, `${name}'s skills`), tree(person.skills));
  }

  /** @param {Tab} chosen */
  open(chosen) {
    for (const { tab, page, key } of this.#tabs) {
      page.hidden = tab !== chosen;
      key.setAttribute("aria-pressed", String(tab === chosen));
    }
  }
}

/**
 * @param {string} label
 * @param {number} share
 * @param {string} kind
 * @param {string} reading
 */
function gauge(label, share, kind, reading) {
  const bar = html("progress", { class: kind, value: share.toFixed(2), "aria-label": label });
  return [html("span", {}, label), bar, html("span", { class: "about" }, reading)];
}

/** @param {Portrait} person */
function character({ goals, tastes, traits, relations, items }) {
  const byLiking = tastes.toSorted((a, b) => b.taste - a.taste);
  const fact = (/** @type {string} */ label, /** @type {string[]} */ parts) =>
    html("p", {}, html("b", {}, `${label} `), parts.join(", ") || "nothing");
  const names = (/** @type {{ name: string }[]} */ list) =>
    list.slice(0, 5).map(({ name }) => name);
  const known = relations.toSorted((a, b) => b.affinity - a.affinity);
  return [
    fact("Wants to", goals),
    fact("Loves", names(byLiking.filter(({ taste }) => taste > 7))),
    fact("Dislikes", names(byLiking.filter(({ taste }) => taste < 3).reverse())),
    fact(
      "Has",
      items.map(({ name, count }) => `${name} × ${count}`),
    ),
    html("h3", {}, "Relationships"),
    html(
      "div",
      { class: "gauges relations" },
      ...known.flatMap(({ name, affinity, relation }) =>
        gauge(name, Math.abs(affinity), affinity < 0 ? "critical" : "", relation),
      ),
    ),
    html("h3", {}, "Personality"),
    html(
      "div",
      { class: "gauges" },
      ...traits.flatMap(({ name, value }) => gauge(name, value, "", value.toFixed(2))),
    ),
  ];
}
