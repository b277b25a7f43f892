// Shows the gallery, a match or a town, as the address asks.

import { address } from "./api.js";
import { button, html, toast } from "./dom.js";
import { showPage } from "./frame.js";
import { home } from "./home/gallery.js";
import { townPage } from "./life/page.js";
import { matchPage } from "./match/page.js";
import { rememberMatch } from "./memory.js";
import { offerToBecome, openAccount } from "./player/account.js";
import { readCode } from "./player/identity.js";
import { watchTurns } from "./player/watch.js";

const [, kind, id] = /^([mw])\/([^/?#]+)/.exec(location.href.slice(address("").length)) ?? [];
const secrets = new URLSearchParams(location.hash.slice(1));
const [invitation, player] = [secrets.get("invitation"), secrets.get("player")];

// A link that differs only after `#` loads nothing by itself.
addEventListener(
  "hashchange",
  () => /^#(invitation|player)=/.test(location.hash) && location.reload(),
);
if (invitation && id) rememberMatch(id, { invitation });
if (player !== null) {
  history.replaceState(null, "", location.pathname);
  const code = readCode(player);
  if (code) offerToBecome(code).catch(toast);
  else toast("That private link is cut short or mistyped.");
}
await showPage(() => (kind === "w" ? townPage(id) : id ? matchPage(id) : home()));
if (kind !== "w") {
  const own = html("nav", { class: "you" }, watchTurns(id), button("You", openAccount));
  document.querySelector(".masthead")?.append(own);
}
