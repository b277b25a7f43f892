// The dialog that starts a match.

/** @import { GameCard } from "../types.js" */
import { address, request } from "../api.js";
import { dialog, fill, html } from "../dom.js";
import { recall, remember, rememberMatch } from "../memory.js";
import { illustration, rulesPage } from "../rules.js";
import { nameField, seatFields, seatSpec, sit } from "../seating.js";
import { LEVELS, timeControl, title } from "../words.js";
import { parameterFields, spec } from "./parameters.js";

/** Minutes at the start, and seconds added for each move. */
const CLOCKS = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 20],
].map(([minutes, seconds]) => ({ initial_ms: 60_000 * minutes, increment_ms: 1000 * seconds }));

const MODES = [
  ["computer", "The computer"],
  ["friend", "A friend online"],
  ["local", "At one screen"],
];

/** @param {GameCard} game */
export function openSetup(game) {
  const sides = html("div", { class: "for-computer for-friend" });
  const company = html("div", { class: "for-friend" });
  const names = html("div", { class: "for-local" });
  const problem = html("p", { class: "problem", role: "alert" });
  const start = html("button", { class: "primary" }, "Start");
  const opponents = [
    ...LEVELS.map((name, at) => [`level:${at + 1}`, String(at + 1), name]),
    ...game.players.map((name) => [name, name]),
  ];
  const listed = html("input", { type: "checkbox", name: "listed" });
  const form = html(
    "form",
    {},
    game.seats.length > 1 && choice("Play against", "mode", MODES),
    html(
      "div",
      { class: "for-computer" },
      choice("Level", "opponent", opponents, recall("opponent") ?? "level:2"),
    ),
    sides,
    company,
    names,
    html(
      "div",
      { class: "fields" },
      html("div", { class: "not-local" }, nameField()),
      clockField(),
    ),
    ...parameterFields(game),
    html("label", { class: "for-friend tick" }, listed, "List in the lobby, for anyone to join"),
    problem,
    start,
  );
  /** The parameters may change the number of seats. */
  const offerSides = (/** @type {GameCard} */ { seats }) =>
    fill(
      sides,
      choice(
        "Your side",
        "seat",
        seats.map(({ side }, at) => [String(at), side]),
      ),
    );
  const described = () => request(`games/${encodeURIComponent(spec(game, new FormData(form)))}`);
  const offerSeats = (/** @type {GameCard} */ card) => {
    offerSides(card);
    fill(names, seatNames(card, new FormData(form)));
    fill(company, seatFields(card, form));
  };
  offerSeats(game);
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof Element && target.matches(".parameter"))) return;
    problem.textContent = "";
    described().then(offerSeats, (refusal) => (problem.textContent = refusal.message));
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    start.disabled = true;
    try {
      location.assign(address(`m/${await begin(await described(), new FormData(form))}`));
    } catch (refusal) {
      problem.textContent = /** @type {Error} */ (refusal).message;
      start.disabled = false;
    }
  });
  const picture = html("div", { class: "illustration" }, illustration(game));
  const summary = html("summary", {}, "How to play");
  const rules = html("details", {}, summary, picture, rulesPage(game.rules ?? ""));
  dialog(title(game.name), "setup", html("p", { class: "about" }, game.description), rules, form);
  start.focus({ preventScroll: true });
}

/**
 * Opens the match and takes the visitor's seats.
 * @param {GameCard} game
 * @param {FormData} form
 */
async function begin(game, form) {
  const mode = form.get("mode") ?? "local";
  const all = game.seats.map((_, at) => at);
  const own = mode === "local" ? all : [Math.min(Number(form.get("seat")), all.length - 1)];
  const body = {
    game: spec(game, form),
    seats: all.map((at) => (own.includes(at) ? "open" : seatSpec(form, at))),
    clock: CLOCKS[Number(form.get("clock"))],
    private: mode !== "friend" || !form.has("listed"),
  };
  const { id, invitation } = await request("matches", { body });
  remember("opponent", form.get("opponent"));
  rememberMatch(id, { invitation: invitation ?? undefined });
  // The first seat comes last, so that its name is the one that the browser keeps.
  for (const seat of own.toReversed()) {
    if (own.length > 1) form.set("name", form.get(`name-${seat}`) ?? "");
    await sit(id, form, seat);
  }
  return id;
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {string[][]} options Each a value, a label, and perhaps a caption.
 * @param {string} [wanted]
 */
export function choice(legend, name, options, wanted) {
  const chosen = (options.find(([value]) => value === wanted) ?? options[0])[0];
  const labels = options.map(([value, label, caption]) => {
    const input = html("input", { type: "radio", name, value, checked: value === chosen });
    return html("label", {}, input, label, caption && html("small", {}, caption));
  });
  return html(
    "fieldset",
    {},
    html("legend", {}, legend),
    html("div", { class: "choice" }, ...labels),
  );
}

/**
 * A name for each seat at one screen.
 * @param {GameCard} game
 * @param {FormData} form With the names typed so far.
 */
function seatNames({ seats }, form) {
  const fields = seats.map(({ side }, at) => {
    const value = String(form.get(`name-${at}`) ?? (at ? "" : (recall("name") ?? "")));
    const input = html("input", { name: `name-${at}`, value, maxlength: 40, placeholder: side });
    return html("label", { class: "field" }, html("span", {}, `${side}'s name`), input);
  });
  return html("div", { class: "fields" }, ...fields);
}

function clockField() {
  const options = CLOCKS.map((clock, at) => html("option", { value: at }, timeControl(clock)));
  const select = html(
    "select",
    { name: "clock" },
    html("option", { value: -1 }, "None"),
    ...options,
  );
  return html("label", { class: "field" }, html("span", {}, "Clock"), select);
}
