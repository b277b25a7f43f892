// Lists of matches: the visitor's own, those with an open seat, and those being played.

/** @import { Summary } from "../types.js" */
import { request } from "../api.js";
import { html } from "../dom.js";
import { onProfile } from "../player/watch.js";
import { List, matchLine } from "./lines.js";
import { OwnGames } from "./own.js";

const REFRESH_MS = 3000;
const MOST_WATCHED = 4;

export function lobby() {
  const [own, open, inPlay] = [new OwnGames(), new List("Open seats"), new List("Being played")];
  /** @type {Summary[]} */
  let listed = [];
  const show = () => {
    const lines = (/** @type {string} */ wanted, /** @type {string} */ verb) =>
      listed.flatMap((one) =>
        one.phase === wanted && !own.has(one.id) ? matchLine(one, verb) : [],
      );
    open.show(lines("waiting", "Join"));
    inPlay.show(lines("playing", "Watch").slice(0, MOST_WATCHED));
  };
  const refresh = async () => {
    if (!document.hidden) listed = (await request("matches").catch(() => {}))?.matches ?? listed;
    show();
    setTimeout(refresh, REFRESH_MS);
  };
  onProfile((profile) => {
    own.update(profile);
    show();
  });
  refresh();
  const lists = [own.games, own.ratings, open, inPlay];
  return html("div", { class: "lobby" }, ...lists.map((list) => list.element));
}
