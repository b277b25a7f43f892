// What every page does to appear.

import { installPaints } from "./board/paint.js";
import { html } from "./dom.js";

/** @param {() => Promise<Node>} build If it fails, the page says why. */
export async function showPage(build) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  // A page restored by the Back button would have a dead socket and old lists.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  installPaints();
  try {
    main.replaceChildren(await build());
  } catch (error) {
    const why = error instanceof Error ? error.message : String(error);
    const href = document.querySelector(".masthead a")?.getAttribute("href");
    const back = html("a", { href }, "Back to the games");
    const heading = html("h1", {}, "That did not work");
    main.replaceChildren(html("section", { class: "failure" }, heading, html("p", {}, why), back));
  }
}
