// The first page: the games, and the matches to resume, join or watch.

/** @import { GameCard, GameTitle } from "../types.js" */
import { Refusal, request } from "../api.js";
import { isText, stillPicture } from "../board/picture.js";
import { dialog, fill, html, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import { title } from "../words.js";
import { lobby } from "./lobby.js";
import { choice, openSetup } from "./setup.js";

/** Fewer games than this need no search. */
const MANY = 9;

/** @type {[string, (game: GameTitle) => boolean][]} */
const KINDS = [
  ["All", () => true],
  ["In the open", ({ secrets }) => !secrets],
  ["With secrets", ({ secrets }) => secrets],
  ["3+ players", ({ seats }) => seats > 2],
];

export async function home() {
  /** @type {{ games: GameTitle[], worlds: boolean }} */
  const { games, worlds } = await request("titles");
  const cards = games.map(card);
  const town = worlds && townCard();
  const nothing = html("p", { class: "lead", role: "status" });
  const search = html("input", {
    type: "search",
    placeholder: `Search ${games.length} games`,
    "aria-label": "Search the games",
  });
  const kinds = choice(
    "Show",
    "kind",
    KINDS.map(([label], at) => [String(at), label]),
  );
  const filter = () => {
    const [kind, words] = [Number(new FormData(finder).get("kind")), wordsOf(search.value)];
    const holds = (/** @type {string} */ text) =>
      words.every((word) => wordsOf(text).join("").includes(word));
    games.forEach((game, at) => {
      const text = `${game.name} ${cards[at].textContent}`;
      cards[at].hidden = !(KINDS[kind][1](game) && holds(text));
    });
    if (town) town.hidden = kind > 0 || !holds(town.textContent ?? "");
    fill(nothing, [...cards, town].every((one) => !one || one.hidden) && "No game matches that.");
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const first = cards.find((one) => !one.hidden);
    first?.querySelector("button")?.click();
  };
  const finder = html("form", { class: "finder", input: filter, submit }, search, kinds);
  return html(
    "div",
    { class: "home" },
    html("h1", {}, "Pick a game"),
    html("p", { class: "lead" }, "Play the computer, share one screen, or send a friend a link."),
    lobby(),
    games.length >= MANY && finder,
    html("ul", { class: "gallery" }, ...cards, town),
    nothing,
  );
}

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * The server may have to compile a game to picture it, so that waits until the card comes near.
 * @param {GameTitle} game
 */
function card({ name, description }) {
  /** @returns {Promise<GameCard>} It is asked for each time, since the game may be edited. */
  const described = () => request(`games/${encodeURIComponent(name)}`);
  const frame = html("span", { class: "preview", "aria-hidden": "true" });
  const initial = html("span", { class: "initial" }, title(name).charAt(0));
  const draw = (/** @type {GameCard} */ { preview, seats }) => {
    const tints = seats.map((seat) => seat.tint);
    frame.append(isText(preview) ? initial : stillPicture(preview, tints));
  };
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      described().then(draw, () => frame.append(initial));
    },
    { rootMargin: "300px" },
  );
  watcher.observe(frame);
  const open = async () => {
    if (opener.ariaBusy) return;
    opener.ariaBusy = "true";
    await described().then(openSetup, (refusal) => showProblem(name, refusal));
    opener.ariaBusy = null;
  };
  const opener = html(
    "button",
    { type: "button", "data-game": name, click: open },
    frame,
    html("strong", {}, title(name)),
    html("span", { class: "about" }, description.replace(/\.$/, "")),
  );
  return html("li", {}, opener);
}

/**
 * @param {string} name
 * @param {Error} refusal
 */
function showProblem(name, { message }) {
  dialog(`${title(name)} cannot start`, "question", html("p", { class: "problem" }, message));
}

/**
 * The id of the town that the visitor opened before, or of a new one if that is over or gone.
 * @returns {Promise<string>}
 */
async function ownTown() {
  const known = recall("town");
  try {
    if (known && (await request(`worlds/${known}`)).phase !== "over") return known;
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.code === "not_found")) throw refusal;
  }
  const { id } = await request("worlds", { body: {} });
  remember("town", id);
  return id;
}

function townCard() {
  const open = () => ownTown().then((id) => location.assign(`w/${id}`), toast);
  const opener = html(
    "button",
    { type: "button", "data-town": true, click: open },
    html(
      "span",
      { class: "preview", "aria-hidden": "true" },
      html("span", { class: "initial" }, "🏘️"),
    ),
    html("strong", {}, "A living town"),
    html("span", { class: "about" }, "Watch simulated people, or steer one of them"),
  );
  return html("li", {}, opener);
}
