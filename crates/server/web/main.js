// Shows the gallery, a match or a town, as the address asks.

import { address } from "./api.js";
import { installPaints } from "./board/paint.js";
import { html } from "./dom.js";
import { home } from "./home/gallery.js";
import { townPage } from "./life/page.js";
import { matchPage } from "./match/page.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const [, kind, id] = /^([mw])\/([^/?#]+)/.exec(location.href.slice(address("").length)) ?? [];

// A page restored by the Back button would have a dead socket and an old lobby.
addEventListener("pageshow", (event) => event.persisted && location.reload());
installPaints();
try {
  main.replaceChildren(await (kind === "w" ? townPage(id) : id ? matchPage(id) : home()));
} catch (error) {
  const why = error instanceof Error ? error.message : String(error);
  const back = html("a", { href: address("") }, "Back to the games");
  const heading = html("h1", {}, "That did not work");
  main.replaceChildren(html("section", { class: "failure" }, heading, html("p", {}, why), back));
}
