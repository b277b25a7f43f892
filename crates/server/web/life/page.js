// A living town: the picture, the clock, the news, and the chosen actor.

/** @import { Entry, Layout, Scene, Status } from "./types.js" */
import { Refusal, freshKey, request } from "../api.js";
import { button, fill, html, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import { capitalised } from "../words.js";
import { Walker, nudges } from "./actors.js";
import { Link } from "./link.js";
import { Panel } from "./portrait.js";
import { TownPicture } from "./town.js";

/** In simulated minutes a second. */
const SPEEDS = { Pause: 0, "Real time": 1 / 60, Slow: 1.5, Normal: 4, Fast: 20, Fastest: 240 };
const PORTRAIT_MS = 400;
const LONGEST_WALK_MS = 3000;
const NEWSWORTHY = ["talk", "level", "job", "goal", "relation", "failed"];
const NEWS_LINES = 5;

/** @param {string} id */
export async function townPage(id) {
  const { layout, ...status } = await request(`worlds/${id}`);
  document.title = `${layout.name} · Counterplay`;
  document.getElementById("subject")?.replaceChildren(layout.name);
  document.body.classList.add("wide");
  return new Page(id, layout, status).element;
}

class Page {
  #clock = html("strong", { class: "date" });
  #notice = html("span", { class: "about notice", role: "status" });
  #speeds = html("div", { class: "speeds" });
  #news = html("ul", { class: "news" });
  #panel = new Panel((action) =>
    this.#link.send("choose", { decision: { action, reason: "you chose it" } }),
  );
  #chosen = 0;
  /** The first actor of the district in view. */
  #first = -1;
  /** @type {Walker[]} */
  #walkers = [];
  /** @type {Scene | undefined} */
  #scene;
  /** @type {{ seat: number, key: string } | undefined} */
  #claim;
  #isAsking = false;
  #picker;
  #picture;
  #layout;
  #status;
  #link;
  #id;
  element;

  /**
   * @param {string} id
   * @param {Layout} layout
   * @param {Status} status
   */
  constructor(id, layout, status) {
    this.#id = id;
    this.#layout = layout;
    this.#status = status;
    this.#claim = recall(`world:${id}`) ?? undefined;
    this.#picture = new TownPicture(layout);
    const options = layout.actors.map((name) => html("option", {}, name));
    this.#picker = html("select", { "aria-label": "Actor" }, ...options);
    this.#picker.onchange = () => this.#choose(this.#picker.selectedIndex);
    const save = html("a", { class: "button", href: `/api/worlds/${id}/save` }, "Save");
    this.element = html(
      "div",
      { class: "life" },
      html("div", { class: "bar" }, this.#clock, this.#speeds, this.#notice, this.#picker, save),
      html("div", { class: "view" }, this.#picture.element),
      this.#panel.element,
      html(
        "div",
        { class: "card annex" },
        this.#panel.skills,
        html("div", {}, html("h3", {}, "Around town"), this.#news),
      ),
    );
    const greeting = () => ({ join: this.#claim && { ...this.#claim, name: "a visitor" } });
    this.#link = new Link(id, greeting, (message) => this.#receive(message));
    this.#choose(this.#claim?.seat ?? 0);
    setInterval(() => document.hidden || this.#refresh(), PORTRAIT_MS);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "offline") this.#notice.textContent = "Reconnecting…";
    if (message.type === "seated") this.#link.send("resume");
    if (message.type === "error") {
      if (message.code === "seat_taken") this.#setClaim(undefined);
      toast(new Refusal(message));
    }
    if (message.scene) this.#show(message.scene, message.ms ?? 0);
    this.#tell(message.events ?? []);
    if (message.phase) this.#status = message;
    if (message.phase) this.#showStatus();
  }

  /**
   * @param {Scene} scene
   * @param {number} ms
   */
  #show(scene, ms) {
    this.#scene = scene;
    this.#clock.textContent = capitalised(scene.date);
    this.#picture.light(scene.minute);
    const figures = scene.actors.slice(this.#first, this.#first + this.#walkers.length);
    const apart = nudges(figures);
    this.#walkers.forEach((walker, at) =>
      walker.update(figures[at], apart[at], Math.min(ms, LONGEST_WALK_MS)),
    );
  }

  /** @param {Entry[]} entries */
  #tell(entries) {
    let isReply = false;
    for (const { actor, kind, text, says } of entries) {
      const walker = this.#walkers[actor - this.#first];
      if (says) walker?.say(says, isReply);
      if (walker && NEWSWORTHY.includes(kind)) {
        this.#news.prepend(html("li", {}, html("b", {}, this.#layout.actors[actor]), ` ${text}`));
        this.#news.children[NEWS_LINES]?.remove();
      }
      // The entries of a talk come in pairs.
      if (kind === "talk") isReply = !isReply;
    }
  }

  #showStatus() {
    const { speed, phase, asked, awaited, holders } = this.#status;
    const speeds = Object.entries(SPEEDS).map(([label, pace]) =>
      button(label, () => this.#link.send("pace", { speed: pace }), {
        "aria-pressed": String(pace === speed),
      }),
    );
    fill(this.#speeds, ...speeds);
    const waitedFor = (phase === "waiting" ? awaited : asked).map(
      (actor) => this.#layout.actors[actor],
    );
    const isMyTurn = this.#claim && asked.includes(this.#claim.seat);
    const waiting = isMyTurn
      ? "Your turn: pick an action"
      : waitedFor.length
        ? `Waiting for ${waitedFor.join(", ")}`
        : "";
    this.#notice.textContent = phase === "over" ? "The last day is over" : waiting;

    const name = this.#layout.actors[this.#chosen];
    const holder = holders.find(({ actor }) => actor === this.#chosen);
    if (this.#claim?.seat === this.#chosen)
      fill(
        this.#panel.control,
        button(`Let ${name} decide again`, () => this.#steer(undefined)),
      );
    else if (holder)
      fill(
        this.#panel.control,
        html(
          "p",
          { class: "about" },
          `Steered by ${holder.name}${holder.present ? "" : ", who is away"}`,
        ),
      );
    else
      fill(
        this.#panel.control,
        button(`Take over ${name}`, () => this.#steer(this.#chosen), { class: "primary" }),
      );
  }

  /** @param {number | undefined} seat */
  #steer(seat) {
    if (this.#claim) this.#link.send("leave");
    this.#setClaim(seat === undefined ? undefined : { seat, key: freshKey() });
    this.#panel.open(seat === undefined ? "Person" : "Actions");
    this.#link.reopen();
  }

  /** @param {{ seat: number, key: string } | undefined} claim */
  #setClaim(claim) {
    this.#claim = claim;
    remember(`world:${this.#id}`, claim ?? null);
  }

  /** @param {number} actor */
  #choose(actor) {
    const { actors, district_size: size } = this.#layout;
    const first = actor - (actor % size);
    if (first !== this.#first) {
      this.#first = first;
      const names = actors.slice(first, first + size);
      this.#walkers = names.map((name, at) => new Walker(at, name, () => this.#choose(first + at)));
      this.#picture.cast.replaceChildren(
        ...this.#walkers.map(({ element }) => element),
        ...this.#walkers.map(({ speech }) => speech),
      );
      if (this.#scene) this.#show(this.#scene, 0);
    }
    this.#chosen = this.#picker.selectedIndex = actor;
    this.#walkers.forEach(({ element }, at) =>
      element.classList.toggle("chosen", first + at === actor),
    );
    this.#showStatus();
    this.#refresh();
  }

  async #refresh() {
    if (this.#isAsking) return;
    const actor = this.#chosen;
    this.#isAsking = true;
    // A lost connection shows in the notice.
    const person = await request(`worlds/${this.#id}?actor=${actor}`).catch(() => undefined);
    this.#isAsking = false;
    if (person && actor === this.#chosen)
      this.#panel.update(actor - this.#first, person, this.#claim?.seat === actor);
  }
}
