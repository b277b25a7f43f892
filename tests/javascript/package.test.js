import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { Match, Player, Status, Thinker, games, readRecords } from "counterplay";

import race from "./race.js";

const ENGINES = [
  "minimax",
  "negamax",
  "alphabeta",
  "solver",
  "expectimax",
  "maxn",
  "mcts:nodes=2000",
  "level:5",
];
const at = (path) => new URL(path, import.meta.url);

test("every bundled game is searched as the command searches it", async () => {
  for (const game of await games()) {
    const match = await Match.start(game);
    while (match.toMove === "chance") match.playRandom();
    const asked = [
      "analyze",
      game,
      "--moves",
      match.history.join(","),
      "--nodes",
      "300",
      "--memory",
      "4MiB",
      "--json",
    ];
    const native = JSON.parse(execFileSync(process.env.COUNTERPLAY, asked));
    const { best, nodes } = match.analyze(undefined, { nodes: 300, memory: 4 << 20 });
    assert.deepEqual([game, best, nodes], [game, native.best, native.nodes]);
  }
});

test("bad input throws, and a time limit holds", async () => {
  const match = await Match.start("connect4");
  assert.throws(() => match.play(9), /`9`/);
  assert.throws(() => match.analyze("alphabeta:threads=2"), /threads/);
  assert.throws(() => match.solve({ ms: 5 }), /unknown field `ms`/);
  await assert.rejects(Match.start("nothing"), /unknown game/);
  assert.equal(match.solve({ time: 0.02 }).stop, "time");
});

test("a finished game has a verdict and no move", async () => {
  const { outcome, best } = (
    await Match.start("connect4", { moves: [1, 2, 1, 2, 1, 2, 1] })
  ).solve();
  assert.deepEqual([outcome, best], ["loss", null]);
});

test("the board is what a spectator sees", async () => {
  const view = (state, seat) => [["a", "b", seat === null ? "?" : "!"]];
  const clicks = (state, seat, step) => [[seat === null ? step - 1 : 0, 0]];
  const { board } = await Match.start({ ...race, view, clicks });
  assert.match(JSON.stringify(board.cells[2]), /"\?"/);
  assert.deepEqual(board.clicks, [[0], [1], [2]]);
});

for (const engine of ENGINES) {
  test(`${engine} plays a JavaScript game, and passes its exception on`, async () => {
    let fault;
    const play = (state, step) => {
      if (fault && state.total > 16) throw fault;
      return race.play(state, step);
    };
    const match = await Match.start({ ...race, play }, { moves: [3, 3, 3, 3, 3] });
    const player = new Player(match, engine);
    fault = new RangeError("mine");
    assert.throws(
      () => player.choose(match),
      (error) => error === fault,
    );
    fault = undefined;
    assert.equal(player.choose(match).best, "2");
  });
}

test("an answer of the wrong shape is refused", async () => {
  for (const [change, words] of [
    [{ status: () => Status.won(5) }, /seat below 2/],
    [{ status: () => "won" }, /must give a Status/],
    [{ moves: () => [] }, /is empty/],
    [{ play: () => {} }, /must return a state/],
    [{ start: () => ({ seen: new Set() }) }, /plain data/],
  ]) {
    await assert.rejects(async () => (await Match.start({ ...race, ...change })).solve(), words);
  }
});

test("a worker searches while this thread goes on, and can be stopped", async () => {
  const thinker = new Thinker(at("./race.js"));
  const endless = thinker.solve(await Match.start("connect4:width=9"));
  setTimeout(() => thinker.stop(), 300);
  await assert.rejects(endless, { name: "AbortError" });
  assert.equal((await thinker.solve(await Match.start(race, { moves: [3] }))).best, "2");
  await assert.rejects(thinker.analyze(await Match.start("kalah"), "nobody"), /unknown player/);
});

const run = (url) => execFileSync(process.execPath, [url.pathname], { encoding: "utf8" }).trim();

for (const manual of ["docs", "tests/release/manual"]) {
  test(`the examples in ${manual} run`, () => {
    const folder = at(`../../target/manual/${manual}/`);
    mkdirSync(folder, { recursive: true });
    const page = readFileSync(at(`../../${manual}/javascript.md`), "utf8");
    const blocks = [...page.matchAll(/```js\n\/\/ (\S+)\n(.*?)```/gs)];
    blocks.forEach(([, name, code]) => writeFileSync(new URL(name, folder), code));
    assert.deepEqual(
      blocks.map(([, name]) => run(new URL(name, folder))),
      ["draw\n[ 1, -1 ]", "", ...(manual === "docs" ? ["2"] : []), "win 1"],
    );
  });
}

test("the boardgame.io bot runs", () => {
  assert.equal(run(at("../../bindings/wasm/examples/boardgame-io.js")), "Player 0 wins");
});

test("a record is read back whole, in our format and in the game's", async () => {
  for (const [game, format] of [
    ["connect4:width=5", "jsonl"],
    ["hex:size=5", "jsonl"],
    ["go:size=7", "sgf"],
    ["chess", "pgn"],
  ]) {
    const match = await Match.start(game);
    for (const lot of [0.1, 0.2, 0.3]) match.playRandom(() => lot);
    const text = match.record({ format, players: ["First", "Second"], returns: [1, -1] });
    const found = await readRecords(
      text + text,
      format === "jsonl" ? undefined : game.split(":")[0],
    );
    assert.equal(found.length, 2);
    const { match: read, players, returns } = found[1];
    assert.deepEqual([read.history, read.moves], [match.history, match.moves]);
    assert.deepEqual([...players, ...returns], ["First", "Second", 1, -1]);
  }
  const own = await Match.start(race, { moves: [3, 1] });
  assert.deepEqual((await readRecords(own.record(), race))[0].match.state, own.state);
  assert.throws(() => own.record({ format: "pgn" }), /formats of this game are jsonl/);
  await assert.rejects(readRecords("1. e4 e4", "chess"), /line 1/);
  await assert.rejects(readRecords("1. e4"), /name the game/);
});
