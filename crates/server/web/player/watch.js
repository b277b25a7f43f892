// Keeps up with the visitor's matches from any page, and tells them where it is their turn.

/** @import { OwnMatch, Profile } from "../types.js" */
import { address } from "../api.js";
import { fill, html, toast } from "../dom.js";
import { notify, showTurnsElsewhere } from "../notice.js";
import { isGone, title } from "../words.js";
import { claimSeats, knownCode, profileOf } from "./identity.js";

const REFRESH_MS = 3000;

/** @type {((profile: Profile) => void)[]} */
const listeners = [];

/** @param {(profile: Profile) => void} listener */
export function onProfile(listener) {
  listeners.push(listener);
}

/**
 * At one screen it is always the visitor's turn, which is no news.
 * @param {OwnMatch} match
 */
export function isAwaited({ due, you, seats }) {
  const hasOthers = you.length < seats.length;
  return hasOthers && due.some((seat) => you.includes(seat) && !isGone(seats[seat]));
}

/**
 * @param {string | undefined} here The match on this page, which tells of its own turns.
 * @returns {HTMLElement} A link to the first match that waits.
 */
export function watchTurns(here) {
  const element = html("span", { class: "turns" });
  /** @type {string[] | undefined} */
  let known;
  const show = (/** @type {Profile} */ profile) => {
    const awaited = profile.matches.filter((match) => match.id !== here && isAwaited(match));
    for (const { id, game } of awaited.filter(({ id }) => known && !known.includes(id))) {
      notify(id, `Your move in ${title(game)}`);
      if (here) toast(`It is your move in another game: ${title(game)}.`);
    }
    known = awaited.map(({ id }) => id);
    showTurnsElsewhere(known.length);
    const label = `Your move in ${known.length} ${known.length > 1 ? "games" : "game"}`;
    const link = { href: address(`m/${known[0]}`), "aria-label": label, title: label };
    fill(element, known.length > 0 && html("a", link, String(known.length)));
    for (const listener of listeners) listener(profile);
  };
  const refresh = async () => {
    const code = knownCode();
    if (code) await profileOf(code).then(show, () => {});
    setTimeout(refresh, here || document.hidden ? 2 * REFRESH_MS : REFRESH_MS);
  };
  claimSeats().then(refresh, refresh);
  return element;
}
