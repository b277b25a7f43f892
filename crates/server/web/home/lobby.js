// Lists of matches: the visitor's own, those with an open seat, and those being played.

/** @import { Summary } from "../types.js" */
import { request } from "../api.js";
import { fill, html } from "../dom.js";
import { rememberMatch, unfinishedMatches } from "../memory.js";
import { playerName, settings, timeControl, title } from "../words.js";

const REFRESH_MS = 3000;
const MOST_OWN = 4;
const MOST_WATCHED = 4;

export function lobby() {
  const element = html("div", { class: "lobby" });
  const own = ownMatches();
  const refresh = async () => {
    /** @type {{ matches: Summary[] } | undefined} */
    const listed = document.hidden ? undefined : await request("matches").catch(() => undefined);
    const yours = await own;
    if (listed) {
      const others = listed.matches.filter(({ id }) => yours.every((match) => match.id !== id));
      const inPlay = others.filter(({ phase }) => phase === "playing").slice(0, MOST_WATCHED);
      fill(
        element,
        list("Your games", "Resume", yours),
        list(
          "Open seats",
          "Join",
          others.filter(({ phase }) => phase === "waiting"),
        ),
        list("Being played", "Watch", inPlay),
      );
    }
    setTimeout(refresh, REFRESH_MS);
  };
  refresh();
  return element;
}

/** @returns {Promise<Summary[]>} */
async function ownMatches() {
  const asked = unfinishedMatches()
    .slice(0, MOST_OWN)
    .map(async (id) => {
      const match = await request(`matches/${id}`).catch((refusal) => refusal);
      if (match.phase === "over" || match.code === "not_found") rememberMatch(id, { isOver: true });
      return ["waiting", "playing"].includes(match.phase) ? [match] : [];
    });
  return (await Promise.all(asked)).flat();
}

/**
 * @param {string} heading
 * @param {string} verb
 * @param {Summary[]} matches
 */
function list(heading, verb, matches) {
  const items = matches.map(({ id, game, seats, clock }) => {
    const players = seats.filter((seat) => seat.name !== null).map(playerName);
    const details = [...new Set(players), settings(game), clock && timeControl(clock)];
    const about = html("span", { class: "about" }, details.filter(Boolean).join(" · "));
    const parts = [html("strong", {}, title(game)), about, html("span", { class: "verb" }, verb)];
    return html("li", {}, html("a", { href: `m/${id}` }, ...parts));
  });
  return items.length > 0 && html("section", {}, html("h2", {}, heading), html("ul", {}, ...items));
}
