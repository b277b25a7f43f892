import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { GameFile, Match, Thinker, games, readRecords } from "counterplay";

const folder = mkdtempSync(join(tmpdir(), "counterplay-"));
after(() => rmSync(folder, { recursive: true }));
const example = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));
const command = (...words) => execFileSync(process.env.COUNTERPLAY, words, { cwd: folder });

const CHOMP = join(folder, "chomp.wasm");
execFileSync("rustc", [
  ..."--edition 2024 -O -C strip=symbols --crate-type cdylib".split(" "),
  ...["--target", "wasm32-unknown-unknown", example("chomp/src/lib.rs"), "-o", CHOMP],
]);

function built(source, name) {
  command("build", source, "--output", name);
  return GameFile.load(join(folder, name));
}

test("a game file is loaded by path, by address or from its bytes", async () => {
  for (const file of [
    CHOMP,
    pathToFileURL(CHOMP),
    pathToFileURL(CHOMP).href,
    readFileSync(CHOMP),
  ]) {
    const chomp = await GameFile.load(file);
    assert.deepEqual([chomp.name, chomp.parameters], ["chomp", { rows: 4, columns: 7 }]);
    assert.match(chomp.rules, /poisoned/);
    assert.equal((await Match.start(chomp)).moves.length, 27);
  }
});

test("matches with other parameters do not disturb one another", async () => {
  const chomp = await GameFile.load(CHOMP);
  const square = await Match.start(chomp.with({ rows: 3 }).with({ columns: 3 }));
  const strip = await Match.start(chomp.with({ rows: 2 }));
  // Gale's two known openings.
  assert.deepEqual([square.solve().best, strip.solve().best], ["b2", "g2"]);
  assert.deepEqual([square.board.columns, strip.board.columns], [3, 7]);
});

test("what the rules refuse is thrown, and the game goes on", async () => {
  const chomp = await GameFile.load(CHOMP);
  await assert.rejects(Match.start(chomp.with({ rows: 99 })), /chomp: `rows` and `columns` are/);
  await assert.rejects(Match.start(chomp.with({ rows: "a,b" })), /whole number/);
  await assert.rejects(Match.start(chomp.with({ depth: 2 })), /depth/);
  await assert.rejects(Match.start(chomp, { position: "1234 0" }), /squares left in each row/);
  assert.deepEqual((await Match.start(chomp, { position: "2000 1" })).moves, ["b1"]);
});

test("other files are refused with the cause", async () => {
  const bytes = readFileSync(CHOMP);
  const spoilt = (from, to) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");
  for (const [file, cause] of [
    [Buffer.from("class Chomp"), /not a game file/],
    [bytes.subarray(0, 500), /not a game file/],
    [bytes.subarray(0, 8), /no section named/],
    [spoilt('"version": 1', '"version": 7'), /version 7/],
    [spoilt('"clicks"', '"redeal"'), /does not export `redeal`/],
    [join(folder, "absent.wasm"), /absent.wasm/],
  ])
    await assert.rejects(GameFile.load(file), cause);
});

test("a built Python game is searched as the command searches it, in a worker too", async () => {
  const hornets = (await built(example("python/hornets.py"), "hornets.wasm")).with({ reach: 3 });
  const [match, thinker] = [await Match.start(hornets), new Thinker()];
  for (const player of ["alphabeta:nodes=300", "mcts:nodes=30"]) {
    const asked = ["hornets.wasm:reach=3", "--player", player, "--moves", match.history.join()];
    const { best, nodes, score } = JSON.parse(command("analyze", ...asked, "--json"));
    for (const ours of [match.analyze(player), await thinker.analyze(match, player)])
      assert.deepEqual([ours.best, ours.nodes, ours.score], [best, nodes, score]);
    match.play(best);
  }
});

test("a fault names its hook and line, and leaves the match as it was", async () => {
  const source = `import counterplay as cp

class Fragile(cp.Game):
    def __init__(self, most=3): self.most = most
    def start(self): return 0
    def status(self, total): return cp.Status.DRAWN if total > 9 else cp.Status.turn(total % 2)
    def moves(self, total): return [1, 3]
    def play(self, total, step): return total + ((1,) * (self.most + 1))[step]
`;
  writeFileSync(join(folder, "fragile.py"), source);
  // With its defaults it is sound, or it would not be built.
  const match = await Match.start((await built("fragile.py", "fragile.wasm")).with({ most: 1 }));
  assert.throws(() => match.play(3), /`play` failed: IndexError.*line 8/);
  for (const player of ["alphabeta", "mcts:nodes=50"])
    assert.throws(() => match.analyze(player), /IndexError/);
  match.play(1);
  assert.deepEqual([match.history, match.toMove], [["1"], 1]);
});

test("the library's games are bundled, with their parameters", async () => {
  const listed = command("games", "--json").toString().trim().split("\n");
  assert.deepEqual((await games()).sort(), listed.map((line) => JSON.parse(line).name).sort());
  const match = await Match.start("Hex:size=3");
  assert.equal(match.moves.length, 9);
  assert.equal((await new Thinker().solve(match)).outcome, "win");
});

test("an endless loop ends with an error that names the hook", async () => {
  const source = `import counterplay as cp

class Endless(cp.Game):
    def __init__(self, goal=3): self.goal = goal
    def start(self): return 1
    def status(self, total): return cp.Status.turn(0) if total == 1 else cp.Status.DRAWN
    def moves(self, total): return [1]
    def play(self, total, step):
        while total != self.goal: total = total % 7 + step
        return total
`;
  writeFileSync(join(folder, "endless.py"), source);
  const match = await Match.start((await built("endless.py", "endless.wasm")).with({ goal: 0 }));
  assert.throws(() => match.play(1), /`play` failed: .*endless loop/);
});

test("weights and records pass between the command and the package", async () => {
  const [spec, weights] = [`${CHOMP}:rows=3`, join(folder, "chomp.weights")];
  command("train", spec, "--games", "20", "--output", weights);
  const chomp = await GameFile.load(CHOMP);
  const match = await Match.start(chomp.with({ rows: 3 }), { weights, moves: ["g3"] });
  const player = `bestfirst:nodes=50,weights=${weights}`;
  const native = JSON.parse(
    command("analyze", spec, "--moves", "g3", "--player", player, "--json"),
  );
  const thinker = new Thinker();
  const [here, there] = [
    match.analyze("bestfirst:nodes=50"),
    await thinker.analyze(match, "bestfirst:nodes=50"),
  ];
  assert.deepEqual([here.score, there.score], [native.score, native.score]);
  assert.ok(native.score && !native.proven);
  await assert.rejects(Match.start(chomp, { weights }), /rows=3/);

  writeFileSync(join(folder, "chomp.jsonl"), match.record());
  assert.deepEqual(JSON.parse(command("replay", CHOMP, "chomp.jsonl", "--json")).moves, ["g3"]);
  const [{ match: read }] = await readRecords(readFileSync(join(folder, "chomp.jsonl")), chomp);
  assert.deepEqual([read.game.parameters.rows, read.moves], [3, match.moves]);
});
