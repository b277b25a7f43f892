// A living town: the picture, the clock, the news, and the chosen actor.

/** @import { Entry, Layout, Scene, Status } from "./types.js" */
import { Refusal, address, freshKey, request } from "../api.js";
import { button, html, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import { capitalised } from "../words.js";
import { Walker, nudges } from "./actors.js";
import { Link } from "./link.js";
import { Panel } from "./portrait.js";
import { Prompt } from "./prompt.js";
import { TownPicture } from "./town.js";

/** In simulated minutes a second. */
const SPEEDS = { Pause: 0, "Real time": 1 / 60, Slow: 1.5, Normal: 4, Fast: 20, Fastest: 240 };
const PORTRAIT_MS = 400;
/** A player who is gone for less than this has only reloaded their page. */
const RELOAD_MS = 3000;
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
  #speeds = Object.entries(SPEEDS).map(([label, speed]) => ({
    speed,
    key: button(label, () => this.#link.send("pace", { speed })),
    option: html("option", { value: speed }, label),
  }));
  /** On a narrow screen, in place of the buttons. */
  #speed = html("select", { "aria-label": "Speed" }, ...this.#speeds.map(({ option }) => option));
  #news = html("ul", { class: "news" });
  #panel = new Panel((action) => this.#act(action));
  #chosen = 0;
  /** @type {number[]} The actors whose players are there. */
  #connected = [];
  /** The actor and the event that the panel shows. */
  #portrayed = "";
  /** From taking a seat until the server steers by it. */
  #isArriving = false;
  #prompt;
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
    const save = html("a", { class: "button", href: address(`api/worlds/${id}/save`) }, "Save");
    this.#speed.onchange = () => this.#link.send("pace", { speed: Number(this.#speed.value) });
    this.#prompt = new Prompt(layout.actors, (offer) => this.#accept(offer));
    const speeds = html(
      "div",
      { class: "speeds" },
      ...this.#speeds.map(({ key }) => key),
      this.#speed,
    );
    this.element = html(
      "div",
      { class: "life" },
      html("div", { class: "bar" }, this.#clock, speeds, this.#picker, save),
      this.#prompt.element,
      this.#picture.element,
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
    this.#adopt(status);
    const free = layout.actors.findIndex((_, actor) => !this.#connected.includes(actor));
    this.#choose(this.#claim?.seat ?? Math.max(free, 0));
    if (this.#claim) this.#panel.open("Actions");
    setInterval(() => document.hidden || this.#refresh(), PORTRAIT_MS);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "offline") this.#prompt.offline();
    if (message.type === "seated") this.#resume();
    if (message.type === "error") this.#refused(message);
    if (message.scene) this.#show(message.scene, message.ms ?? 0);
    this.#tell(message.events ?? []);
    if (message.type === "presence") {
      // The server then stops waiting for whoever has left.
      const hasLeft = this.#connected.some((seat) => !message.seats.includes(seat));
      if (hasLeft) setTimeout(() => this.#link.send("ping"), RELOAD_MS);
      this.#connected = message.seats;
      this.#showStatus();
    }
    if (message.phase) {
      const [own, { asked }] = [this.#claim?.seat ?? -1, this.#status];
      this.#adopt(message);
      if (this.#claim && !this.#own()) this.#lose();
      if (this.#own()?.present) this.#isArriving = false;
      this.#showStatus();
      if (message.type !== "frame" || message.asked.includes(own) !== asked.includes(own)) {
        this.#refresh();
      }
    }
  }

  /** @param {Status} status */
  #adopt(status) {
    this.#status = status;
    this.#connected = status.holders.filter(({ connected }) => connected).map(({ actor }) => actor);
  }

  #own() {
    return this.#status.holders.find(({ actor }) => actor === this.#claim?.seat);
  }

  /** @param {{ code: string, error: string }} refusal */
  #refused(refusal) {
    if (this.#claim && ["seat_taken", "bad_token"].includes(refusal.code)) this.#lose();
    else toast(new Refusal(refusal));
    // An ended town takes no players, but may be watched.
    if (refusal.code === "over") this.#setClaim(undefined);
  }

  #lose() {
    const name = this.#layout.actors[this.#claim?.seat ?? 0];
    toast(`You no longer steer ${name}: another player or another tab has taken over.`);
    this.#setClaim(undefined);
    this.#link.reopen();
  }

  #resume() {
    this.#isArriving = true;
    this.#link.send("resume", { person: true });
  }

  /** @param {string} action */
  #act(action) {
    const name = this.#layout.actors[this.#chosen];
    // The rows may still be those of the actor who was chosen before.
    if (!this.#portrayed.startsWith(`${this.#chosen} `)) return;
    if (this.#claim?.seat !== this.#chosen) return toast(`Take over ${name} first.`);
    if (!this.#link.isOpen) return toast("The server cannot be reached; try again in a moment.");
    if (!this.#own()?.present) this.#resume();
    this.#link.send("choose", { decision: { action, reason: "This was chosen by hand." } });
  }

  /** @param {import("./prompt.js").Offer} offer */
  #accept(offer) {
    if (offer === "take") this.#steer(this.#chosen);
    else if (offer === "leave") this.#steer(undefined);
    else {
      if (offer === "resume") this.#resume();
      this.#choose(this.#claim?.seat ?? 0);
      this.#panel.open("Actions");
    }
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
    this.#picture.follow(scene.actors[this.#chosen].at);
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
    for (const { speed, key } of this.#speeds) {
      key.setAttribute("aria-pressed", String(speed === this.#status.speed));
    }
    if (this.#speed.value !== String(this.#status.speed))
      this.#speed.value = String(this.#status.speed);
    // Until the server has heard `resume`, a new seat would look like one whose time ran out.
    const isSettled = !this.#claim || (this.#own() && !this.#isArriving);
    if (isSettled)
      this.#prompt.update(this.#status, this.#connected, this.#chosen, this.#claim?.seat);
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
    }
    this.#chosen = this.#picker.selectedIndex = actor;
    if (this.#scene) this.#show(this.#scene, 0);
    this.#walkers.forEach(({ element }, at) =>
      element.classList.toggle("chosen", first + at === actor),
    );
    this.#showStatus();
    this.#refresh();
  }

  async #refresh() {
    const [actor, wanted] = [this.#chosen, `${this.#chosen} ${this.#status.seq}`];
    if (this.#isAsking || wanted === this.#portrayed) return;
    this.#isAsking = true;
    // A lost connection shows in the notice.
    const person = await request(`worlds/${this.#id}?actor=${actor}`).catch(() => undefined);
    this.#isAsking = false;
    if (!person || actor !== this.#chosen) return;
    this.#portrayed = wanted;
    this.#panel.update(actor - this.#first, person, this.#claim?.seat === actor);
  }
}
