// The first page of an exported site: the game, its rules, and the matches that this browser keeps.

/** @import { Saved } from "./shelf.js" */
import { button, html } from "../../../crates/server/web/dom.js";
import { openSetup } from "../../../crates/server/web/home/setup.js";
import { illustration, rulesPage } from "../../../crates/server/web/rules.js";
import { playerName, settings, title } from "../../../crates/server/web/words.js";
import { file } from "./game.js";
import { savedMatches } from "./shelf.js";
import { address, request } from "./api.js";

export async function cover() {
  const game = await request(`games/${encodeURIComponent(file.name)}`);
  const lines = savedMatches().map(line);
  return html(
    "div",
    { class: "cover" },
    html("h1", {}, title(game.name)),
    html("div", { class: "illustration" }, illustration(game)),
    button("Play", () => openSetup(game), { class: "primary" }),
    lines.length > 0 && html("section", {}, html("h2", {}, "Your games"), html("ul", {}, ...lines)),
    game.rules && html("section", {}, html("h2", {}, "The rules"), rulesPage(game.rules)),
  );
}

/** @param {Saved} saved */
function line({ id, spec, chairs, result, played }) {
  const isShared = chairs.length > 1 && chairs.every(({ bot }) => !bot);
  const names = chairs.map(({ name, bot }, at) =>
    isShared && name === "Guest"
      ? `Player ${at + 1}`
      : playerName({ name, bot: !!bot, side: "", tint: "" }),
  );
  const winner = result && names[result.winner ?? -1];
  const standing = result ? (winner ? `${winner} won` : "finished") : "go on";
  const details = [settings(spec), new Date(played).toLocaleDateString()].filter(Boolean);
  const link = html("a", { href: address(`m/${id}`) }, `${names.join(" – ")}: ${standing}`);
  return html("li", {}, link, ` (${details.join(", ")})`);
}
