// Shows the cover or a match, as the address asks.

import { showPage } from "../../../crates/server/web/frame.js";
import { title } from "../../../crates/server/web/words.js";

// These imports fetch the game, and a failure of that is shown too.
await showPage(async () => {
  const id = new URLSearchParams(location.search).get("game");
  document.title = title((await import("./game.js")).file.name);
  if (!id) return (await import("./cover.js")).cover();
  return (await import("../../../crates/server/web/match/page.js")).matchPage(id);
});
