// Reading recorded games.

/** @import { Heading } from "./match.js" */
import { GameFile, withSpec } from "./file.js";
import { LIBRARY } from "./built/library.js";
import { bytesOf, nameIn } from "./loading.js";
import { Match, nativeOf } from "./match.js";

/**
 * The games in a record, in our own format or in the game's. Each has its own parameters.
 * @param {string | BufferSource} record A file's text or its bytes.
 * @param {Match["game"]} [game] Needed unless the record is in our own format, and of a bundled game.
 * @param {{ weights?: URL | string | BufferSource }} [options] As for `Match.start`.
 * @returns {Promise<(Heading & { match: Match })[]>}
 */
export async function readRecords(record, game, { weights } = {}) {
  const bytes = await bytesOf(
    typeof record === "string" ? new TextEncoder().encode(record) : record,
  );
  const named = /^\s*\{.*?"game"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(new TextDecoder().decode(bytes));
  const spec = named ? String(JSON.parse(named[1])) : undefined;
  game ??= spec;
  if (game === undefined) throw new TypeError("name the game that the record is of");
  const isBundled = typeof game === "string" && !LIBRARY.has(nameIn(game));
  if (spec && game instanceof GameFile && nameIn(spec) === nameIn(game.name))
    game = withSpec(game, spec);
  else if (spec && typeof game === "string" && nameIn(spec) === nameIn(game)) game = spec;
  const found = JSON.parse(nativeOf(await Match.start(game)).read(bytes, isBundled));
  const file = weights && (await bytesOf(weights));
  const records = [];
  for (const { spec, position, moves, ...heading } of found) {
    const options = { position: position ?? undefined, moves, weights: file || undefined };
    records.push({ match: await Match.start(isBundled ? spec : game, options), ...heading });
  }
  return records;
}
