// Who the visitor is: a code that their browser makes up, which holds all their seats.

/** @import { Match, Profile } from "../types.js" */
import { Refusal, request } from "../api.js";
import {
  forgetAll,
  matchesWithTokens,
  recall,
  recallMatch,
  remember,
  rememberMatch,
} from "../memory.js";

/** Crockford's base 32, which leaves out the letters that pass for digits. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
/** 120 random bits. One more character checks them, so that a slip does not make a new player. */
const RANDOM = 24;

/** @returns {string | undefined} Nothing, until the visitor needs one. */
export function knownCode() {
  return recall("player");
}

export function ownCode() {
  const digits = [...crypto.getRandomValues(new Uint8Array(RANDOM))].map((byte) => byte % 32);
  const code = knownCode() ?? written(digits);
  remember("player", code);
  return code;
}

/**
 * The code in a link, or as a person may type it; nothing if it is none.
 * @param {string} text
 */
export function readCode(text) {
  const typed = text.toLowerCase().replace(/^.*#player=|[\s-]/g, "");
  const plain = typed.replace(/[il]/g, "1").replaceAll("o", "0");
  const code = written([...plain.slice(0, RANDOM)].map((letter) => ALPHABET.indexOf(letter)));
  return plain.length === RANDOM + 1 && code.replaceAll("-", "") === plain ? code : undefined;
}

/** @param {number[]} digits */
function written(digits) {
  const check = digits.reduce((sum, digit, at) => sum + digit * (2 * at + 1), 0) % 32;
  const letters = [...digits, check].map((digit) => ALPHABET[digit]).join("");
  return letters.replace(/.{5}(?!$)/g, "$&-");
}

/**
 * @param {string} code
 * @returns {Promise<Profile>}
 */
export function profileOf(code, skip = 0) {
  return request(`player?skip=${skip}`, { token: code });
}

/**
 * A match as the visitor may see it, and what holds their seats in it, if they have any.
 * @param {string} id
 * @returns {Promise<{ match: Match, token?: string }>}
 */
export async function openMatch(id) {
  await claimSeat(id);
  const [path, token] = [`matches/${id}?board=true`, knownCode()];
  const seen = token && (await request(path, { token }).catch(unless("bad_token")));
  return seen ? { match: seen, token } : { match: await request(path) };
}

/**
 * Makes the seats that this browser holds by their tokens the visitor's own, the oldest first.
 * A match whose game is not served just now is refused, and keeps its token.
 */
export async function claimSeats() {
  for (const id of matchesWithTokens()) await claimSeat(id).catch(unless("bad_request"));
}

/**
 * @param {string} id
 * @param {string} [token] It holds in the rematch too.
 */
async function claimSeat(id, token = recallMatch(id).token) {
  if (!token) return;
  const rematch = (await claim(id, token, ownCode()))?.rematch;
  if (rematch) await claimSeat(rematch, token);
  rememberMatch(id, { token: undefined });
}

/**
 * @param {string} id
 * @param {string} token
 * @param {string} player
 * @returns {Promise<Match | undefined>}
 */
function claim(id, token, player) {
  const asked = request(`matches/${id}/claim`, { token, body: { player } });
  return asked.catch(unless("bad_token", "not_found"));
}

/**
 * Becomes the player with this code, and brings this browser's matches along.
 * @param {string} code
 */
export async function become(code) {
  const name = nameIn(await profileOf(code));
  const [old, ids] = [knownCode(), /** @type {string[]} */ ([])];
  for (let hasMore = true; old && hasMore;) {
    const { matches, more } = await profileOf(old, ids.length);
    ids.push(...matches.map(({ id }) => id));
    hasMore = more;
  }
  if (old) for (const id of ids.reverse()) await claim(id, old, code).catch(unless("bad_request"));
  remember("player", code);
  if (name) remember("name", name);
}

/**
 * The name that a player last gave, if they ever gave one.
 * @param {Profile} profile
 */
export function nameIn({ matches }) {
  return matches.map(({ seats, you }) => seats[you[0]].name).find((name) => name !== "Guest");
}

export async function deleteSelf() {
  await claimSeats();
  await request("player/delete", { token: ownCode(), body: {} });
  forgetAll();
}

/** @param {string[]} codes The refusals that are no failure. */
function unless(...codes) {
  return (/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal && codes.includes(error.code))) throw error;
  };
}
