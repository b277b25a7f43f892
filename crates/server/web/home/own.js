// The visitor's own matches and ratings.

/** @import { OwnMatch, Profile, Rating } from "../types.js" */
import { button, html, toast } from "../dom.js";
import { ownCode, profileOf } from "../player/identity.js";
import { isAwaited } from "../player/watch.js";
import { isGone, playerName, settings, title } from "../words.js";
import { List, matchLine } from "./lines.js";

/** A rating whose deviation is greater is shown with a question mark. */
const PROVISIONAL = 110;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class OwnGames {
  games = new List("Your games", "own");
  ratings = new List("Your ratings", "ratings");
  /** @type {Map<string, OwnMatch>} Only the first page is kept fresh; the rest are long over. */
  #matches = new Map();
  #hasAll = false;

  /** @param {string} id */
  has(id) {
    return this.#matches.has(id);
  }

  /** @param {Profile} profile */
  update(profile) {
    if (!profile.more) this.#matches.clear();
    this.#hasAll = !profile.more || (this.#hasAll && this.#matches.size > profile.matches.length);
    this.#add(profile);
    this.ratings.show(profile.ratings.map(ratingLine));
  }

  async #showOlder() {
    const profile = await profileOf(ownCode(), this.#matches.size);
    this.#hasAll = !profile.more;
    this.#add(profile);
  }

  /** @param {Profile} profile */
  #add({ matches }) {
    for (const match of matches) this.#matches.set(match.id, match);
    const urgency = (/** @type {OwnMatch} */ match) =>
      isAwaited(match) || isOffered(match) ? 2 : Number(!match.result);
    const all = [...this.#matches.values()];
    all.sort((a, b) => urgency(b) - urgency(a) || b.played_ms - a.played_ms);
    const older = button("Show older games", () => this.#showOlder().catch(toast));
    this.games.show([...all.map(ownLine), ...(this.#hasAll ? [] : [html("li", {}, older)])]);
  }
}

/** @param {OwnMatch} match */
function isOffered({ rematch_offers, you }) {
  return rematch_offers.length > 0 && !rematch_offers.includes(you[0]);
}

/** @param {OwnMatch} match */
function ownLine(match) {
  const { you, result, rating, rematch_offers, played_ms } = match;
  const gain = rating ? Math.round(rating.after) - Math.round(rating.before) : 0;
  const isAsked = isOffered(match);
  const notes = [
    DATE.format(played_ms),
    rating && `rating ${gain < 0 ? "−" : "+"}${Math.abs(gain)}`,
    rematch_offers.length > 0 && (isAsked ? verdict(match).toLowerCase() : "you offer a rematch"),
  ];
  const kind = isAwaited(match) || isAsked ? "due" : result ? "over" : undefined;
  return matchLine(match, isAsked ? "Rematch offered" : verdict(match), {
    you,
    note: notes.filter(Boolean).join(" · "),
    kind,
  });
}

/** @param {OwnMatch} match */
function verdict(match) {
  const { phase, result, you, due, seats } = match;
  if (result?.reason === "called_off") return "Called off";
  if (you.every((seat) => (result ? seats[seat].left : isGone(seats[seat])))) return "You left";
  if (phase === "waiting") return "Waiting for players";
  if (!result) {
    if (isAwaited(match)) return "Your move";
    if (you.length === seats.length || !due.length) return "Resume";
    return seats.length > 2 ? `${playerName(seats[due[0]])} to move` : "Their move";
  }
  const { returns, winner, loser } = result;
  if (seats.length === 1) return winner === null ? "Finished" : "Won";
  const best = Math.max(...returns);
  if (loser === null && returns.every((paid) => paid === best)) return "Drawn";
  if (you.length > 1) return winner === null ? "Finished" : `${seats[winner].side} won`;
  return returns[you[0]] === best && loser !== you[0] ? "Won" : "Lost";
}

/** @param {Rating} rating */
function ratingLine({ game, rating, deviation, games }) {
  const details = [settings(game), `${games} ${games > 1 ? "games" : "game"}`].filter(Boolean);
  const figure = `${Math.round(rating)}${deviation > PROVISIONAL ? "?" : ""}`;
  return html(
    "li",
    {},
    html("strong", {}, title(game)),
    html("span", { class: "about" }, details.join(" · ")),
    html("span", { class: "verb", title: `± ${Math.round(2 * deviation)}` }, figure),
  );
}
