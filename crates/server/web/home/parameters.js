// A control for each of a game's parameters, with what its rules say of it.

/** @import { GameCard } from "../types.js" */
import { html } from "../dom.js";
import { aboutParameter, isAdvanced } from "../rules.js";
import { capitalised } from "../words.js";

/** @typedef {GameCard["parameters"][number]} Parameter */

const FLAG = "true or false";

/** @param {GameCard} game */
export function parameterFields({ parameters, rules }) {
  const text = rules ?? "";
  const folded = parameters.filter(({ key }) => isAdvanced(text, key));
  const plain = parameters.filter((parameter) => !folded.includes(parameter));
  const fields = (/** @type {Parameter[]} */ some) => some.map((one) => setting(one, text));
  const summary = html("summary", {}, "Advanced settings");
  return [...fields(plain), folded.length > 0 && html("details", {}, summary, ...fields(folded))];
}

/**
 * The game's spec, with the parameters that were changed.
 * @param {GameCard} game
 * @param {FormData} form
 */
export function spec({ name, parameters }, form) {
  const changed = parameters.flatMap(({ key, default: usual, allowed }) => {
    const field = `parameter-${key}`;
    const value = String(allowed === FLAG ? form.has(field) : form.get(field)).trim();
    return value && value !== usual ? [`${key}=${value}`] : [];
  });
  return changed.length ? `${name}:${changed.join(",")}` : name;
}

/**
 * @param {Parameter} parameter
 * @param {string} rules
 */
function setting(parameter, rules) {
  const id = `about-${parameter.key}`;
  const about = html("p", { class: "about", id }, ...aboutParameter(rules, parameter.key));
  const name = html("span", {}, capitalised(parameter.key.replaceAll("_", " ")));
  const input = control(parameter);
  input.setAttribute("aria-describedby", id);
  return html("div", { class: "setting" }, html("label", {}, name, input), about);
}

/** @param {Parameter} parameter */
function control({ key, default: value, allowed }) {
  const field = { class: "parameter", name: `parameter-${key}`, title: capitalised(allowed) };
  if (allowed === FLAG)
    return html("input", { ...field, type: "checkbox", role: "switch", checked: value === "true" });
  // A long list is cut short, and then the value has to be typed.
  const choices = /^one of (?!.* and \d+ more$)(.+)/.exec(allowed)?.[1].split(", ");
  const option = (/** @type {string} */ name) =>
    html("option", { value: name, selected: name === value }, capitalised(name));
  if (choices) return html("select", field, ...choices.map(option));
  const [isNumber, isWhole, min, max] =
    /^a (whole )?number(?: from (\S+) to (\S+))?$/.exec(allowed) ?? [];
  const bounds = isNumber && { type: "number", min, max, step: isWhole ? 1 : "any" };
  return html("input", { ...field, value, ...bounds });
}
