// Stands in for the server's routes and addresses.

import { Refusal } from "../../../crates/server/web/requests.js";
import { sectionOf, sourceOf } from "../npm/file.js";
import { nativeOf } from "../npm/match.js";
import { file, start } from "./game.js";
import { refereeOf } from "./referee.js";
import { create, find, save } from "./shelf.js";

export * from "../../../crates/server/web/requests.js";

const FORMATS = ["jsonl"];

/**
 * Some hosts serve nothing for a folder, so the page's file is named.
 * @param {string} path
 */
export function address(path) {
  const page = path.startsWith("m/") ? `index.html?game=${path.slice(2)}` : path || "index.html";
  return new URL(`../${page}`, import.meta.url).href;
}

/**
 * @param {string} id
 * @param {string} format
 */
export function recordLink(id, format) {
  const click = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const href = URL.createObjectURL(new Blob([(await refereeOf(id)).record()]));
    Object.assign(document.createElement("a"), {
      href,
      download: `${file.name}-${id}.${format}`,
    }).click();
  };
  return { href: "#", click };
}

/**
 * A visitor has no use for a place in the source.
 * @param {Error} error
 */
export function refused({ message }) {
  return new Refusal({ code: "bad_request", error: message.replace(/ \(\S+\.py, line \d+\)/, "") });
}

/** @type {typeof import("../../../crates/server/web/api.js").request} */
export function request(path, options = {}) {
  return answer(new URL(path, "http://site"), options).catch((error) =>
    Promise.reject(refused(error)),
  );
}

/**
 * @param {URL} url
 * @param {{ body?: any, token?: string, signal?: AbortSignal }} options
 */
async function answer({ pathname, searchParams: query }, { body, token, signal }) {
  const [, kind, id, route] = pathname.split("/").map(decodeURIComponent);
  if (kind === "games") return card(id);
  if (!id) return { id: create(body.game, body.seats.map(chair)) };
  if (route === "rules") return { rules: file.rules || null, formats: FORMATS };
  if (route === "join") {
    const saved = find(id);
    saved.chairs[body.seat].name = body.name;
    save(saved);
    return {};
  }
  const referee = await refereeOf(id);
  if (!route) return referee.state(token !== undefined);
  if (route !== "board") return referee.advise(route, body, signal);
  return referee.boardAt(
    Number(query.get("ply")),
    query.has("seat") ? Number(query.get("seat")) : null,
  );
}

/** @param {string} spec */
function chair(spec) {
  return spec === "open" ? { name: null } : { name: spec, bot: spec };
}

/**
 * @param {string} spec
 * @returns {Promise<import("../../../crates/server/web/types.js").GameCard>}
 */
async function card(spec) {
  const [match, { name, description, rules }] = [await start(spec), file];
  const section = sectionOf(sourceOf(file).module);
  const { parameters, preview } = JSON.parse(/** @type {any} */ (nativeOf(match)).card(section));
  for (const parameter of parameters) parameter.default = String(file.parameters[parameter.key]);
  const seats = match.sides.map((side) => ({ ...side, name: null, bot: false }));
  return { name, description, rules, seats, parameters, players: [], formats: FORMATS, preview };
}
