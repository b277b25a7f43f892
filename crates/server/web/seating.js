// Taking a seat, and choosing people or bots for the others.

/** @import { GameCard } from "./types.js" */
import { request } from "./api.js";
import { html } from "./dom.js";
import { recall, recallMatch, remember } from "./memory.js";
import { ownCode } from "./player/identity.js";
import { LEVELS } from "./words.js";

/** A field for the visitor's name, with the one that they last gave. */
export function nameField() {
  const value = recall("name");
  const input = html("input", {
    name: "name",
    value,
    maxlength: 40,
    placeholder: "Guest",
    autocomplete: "nickname",
  });
  return html("label", { class: "field" }, html("span", {}, "Your name"), input);
}

/**
 * At a table of three or more, a choice of a person or a bot for each seat but the visitor's own.
 * @param {GameCard} game
 * @param {HTMLFormElement} form With the choice of a `seat`.
 */
export function seatFields({ seats, players }, form) {
  if (seats.length < 3) return undefined;
  const options = [
    ["open", "A person"],
    ...LEVELS.map((_, at) => [`level:${at + 1}`, `Computer, level ${at + 1}`]),
    ...players.map((name) => [name, name]),
  ];
  const fields = seats.map(({ side }, at) => {
    const choices = options.map(([value, label]) => html("option", { value }, label));
    const select = html("select", { name: `seat-${at}` }, ...choices);
    return html("label", { class: "field" }, html("span", {}, side), select);
  });
  const hideOwn = () => {
    const own = Number(new FormData(form).get("seat"));
    fields.forEach((field, at) => (field.hidden = at === own));
  };
  form.addEventListener("change", hideOwn);
  hideOwn();
  return html("div", { class: "company" }, ...fields);
}

/**
 * Who is to sit in a seat that is not the visitor's.
 * @param {FormData} form
 * @param {number} seat
 */
export function seatSpec(form, seat) {
  return form.get(form.get("mode") === "computer" ? "opponent" : `seat-${seat}`) ?? "open";
}

/**
 * The code is the request's key too, so that it is safe to repeat.
 * @param {string} id
 * @param {FormData} form With the name field.
 * @param {number} [seat]
 */
export async function sit(id, form, seat) {
  const name = String(form.get("name") ?? "").trim();
  const [{ invitation }, key] = [recallMatch(id), ownCode()];
  remember("name", name);
  const body = { name: name || "Guest", seat, key, player: key, invitation };
  await request(`matches/${id}/join`, { body });
}
