// The panel about the chosen actor.

/** @import { Listed, Portrait } from "./types.js" */
import { button, fill, html, svg } from "../dom.js";
import { capitalised } from "../words.js";
import { face } from "./actors.js";
import { tree } from "./tree.js";

const TABS = /** @type {const} */ (["Person", "Diary", "Actions", "Locked"]);

export class Panel {
  #head = html("div", { class: "who" });
  #now = html("div", { class: "now" });
  #needs = html("div", { class: "gauges needs" });
  #tabs = html("div", { class: "row tabs" });
  #body = html("div", { class: "tab" });
  control = html("div", { class: "row" });
  skills = html("div");
  element = html(
    "aside",
    { class: "card portrait" },
    this.#head,
    this.control,
    this.#now,
    this.#needs,
    this.#tabs,
    this.#body,
  );
  /** @type {(typeof TABS)[number]} */
  #tab = "Person";
  #redraw = () => {};
  #act;

  /** @param {(action: string) => void} act */
  constructor(act) {
    this.#act = act;
  }

  /**
   * @param {number} actor
   * @param {Portrait} person
   * @param {boolean} isOwn
   */
  update(actor, person, isOwn) {
    const { name, mood, valence, arousal, job, money, doing, place, progress, reason } = person;
    const feelings = `valence ${valence.toFixed(2)}, arousal ${arousal.toFixed(2)}`;
    fill(
      this.#head,
      svg("svg", { viewBox: "-12 -12 24 24", "aria-hidden": "true" }, face(actor, valence)),
      html("h2", {}, name, html("span", { class: "mood", title: feelings }, `is ${mood}`)),
      html("p", { class: "about" }, `${capitalised(job ?? "no job")} · ${money} coins · ${place}`),
    );
    fill(
      this.#now,
      html("strong", {}, capitalised(doing ?? (isOwn ? "waiting for you" : "deciding"))),
      html("progress", { value: progress ?? 0, "aria-label": "Progress" }),
      html("p", { class: "about why" }, html("b", {}, "Why: "), doing && reason),
    );
    fill(
      this.#needs,
      ...person.needs.flatMap(({ name, level, critical }) =>
        gauge(name, level / 100, critical ? "critical" : "", level.toFixed(0)),
      ),
    );
    this.#redraw = () => this.update(actor, person, isOwn);
    fill(
      this.#tabs,
      ...TABS.map((tab) =>
        button(tab, () => this.open(tab), { "aria-pressed": String(tab === this.#tab) }),
      ),
    );
    fill(this.#body, ...this.#contents(person, isOwn));
    fill(this.skills, html("h3", {}, `${name}'s skills`), tree(person.skills));
  }

  /** @param {(typeof TABS)[number]} tab */
  open(tab) {
    this.#tab = tab;
    this.#redraw();
  }

  /**
   * @param {Portrait} person
   * @param {boolean} isOwn
   */
  #contents(person, isOwn) {
    const described = (/** @type {Listed} */ { label, note }) => [
      capitalised(label),
      html("span", { class: "about" }, note),
    ];
    if (this.#tab === "Person") return character(person);
    if (this.#tab === "Locked")
      return person.locked.map((listed) => html("p", { class: "line" }, ...described(listed)));
    if (this.#tab === "Actions") {
      return person.actions.map((listed) =>
        html(
          "button",
          {
            class: "line",
            "data-action": listed.name,
            disabled: !isOwn,
            click: () => this.#act(listed.name),
          },
          ...described(listed),
        ),
      );
    }
    return person.diary
      .toReversed()
      .map(({ date, kind, text }) =>
        html("p", { class: `entry ${kind}` }, html("time", {}, date.slice(-5)), text),
      );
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
