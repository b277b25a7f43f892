// A game's rules page, which is plain text as people write it in a docstring.

/** @import { GameCard } from "./types.js" */
import { request } from "./api.js";
import { stillPicture } from "./board/picture.js";
import { dialog, fill, html } from "./dom.js";
import { capitalised, title } from "./words.js";

/** The line below which a rules page explains the parameters that few players want. */
const ADVANCED = /^Advanced settings:\s*$/im;
const ITEM = /^\s*(?:[-*•]|(\d+)[.)])\s+/;

/**
 * @param {string} spec
 * @param {string | null} text The match's own edition of the rules.
 */
export function openRules(spec, text) {
  const picture = html("div", { class: "illustration" });
  const box = dialog(`The rules of ${title(spec)}`, "reading", picture, rulesPage(text ?? ""));
  box.scrollTop = 0;
  request(`games/${encodeURIComponent(spec)}`).then(
    (game) => fill(picture, illustration(game)),
    () => picture.remove(),
  );
}

/**
 * A game in progress, over the game's aim.
 * @param {GameCard} game
 */
export function illustration({ preview, seats, description }) {
  const tints = seats.map((seat) => seat.tint);
  return html("figure", {}, stillPicture(preview, tints), html("figcaption", {}, description));
}

/** @param {string} text */
export function rulesPage(text) {
  const elements = blocks(text).flatMap(({ verbatim, lead, items, start }) => {
    const list = items.map((item) => html("li", {}, ...inline(item)));
    return [
      verbatim && html("pre", {}, verbatim),
      lead && html("p", {}, ...inline(lead)),
      list.length > 0 && html(start ? "ol" : "ul", { start }, ...list),
    ];
  });
  return html("div", { class: "rules" }, ...elements);
}

/**
 * The items of a rules page that name a parameter in backticks, or else the sentences that do.
 * @param {string} text
 * @param {string} key
 */
export function aboutParameter(text, key) {
  const names = (/** @type {string} */ part) => mentions(part, key);
  const items = blocks(text).flatMap(({ items }) => items.filter(names));
  const sentences = blocks(text).flatMap(({ lead }) => lead.split(/(?<=[.!?]) /).filter(names));
  const about = (items.length ? items : sentences).join(" ");
  // Its control already has the name.
  const subject = [`\`${key}\` is `, `\`${key}\` `].find((words) => about.startsWith(words)) ?? "";
  return inline(capitalised(about.slice(subject.length)));
}

/**
 * @param {string} text A rules page.
 * @param {string} key
 */
export function isAdvanced(text, key) {
  const [plain, advanced = ""] = text.split(ADVANCED);
  return mentions(advanced, key) && !mentions(plain, key);
}

/**
 * @param {string} text
 * @param {string} key
 */
function mentions(text, key) {
  return text.includes(`\`${key}\``) || text.includes(`\`${key}=`);
}

/**
 * Each is a paragraph and the list after it, or an indented diagram or table.
 * @param {string} text
 */
function blocks(text) {
  const filled = text.split(/\n(?:[ \t]*\n)+/).filter((block) => block.trim());
  return filled.map((block) => {
    const lines = block.trimEnd().split("\n");
    /** @type {string[]} */
    const items = [];
    if (lines.every((line) => line.startsWith("  ")) && !ITEM.test(block))
      return { verbatim: block, lead: "", items };
    // A wrapped sentence may begin a line with a number, so a list within a paragraph needs a colon.
    const first = lines.findIndex(
      (line, at) => ITEM.test(line) && (!at || /:$/.test(lines[at - 1])),
    );
    const lead = first < 0 ? lines : lines.slice(0, first);
    for (const line of lines.slice(lead.length))
      items.push(ITEM.test(line) ? line.replace(ITEM, "") : `${items.pop()} ${line.trim()}`);
    return { lead: lead.join(" "), items, start: ITEM.exec(lines[first] ?? "")?.[1] };
  });
}

/** @param {string} text */
function inline(text) {
  return text.split(/`+([^`]+)`+/).map((part, at) => (at % 2 ? html("code", {}, part) : part));
}
