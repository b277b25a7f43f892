// Our server and boardgame.io's under the same load, on loopback.
//
//   node bench/server/load.js [--matches 2000] [--rate 2500] [--players] [--no-peer]
//                             [--db postgres://... [--servers 2]]
//
// With several servers, the two seats of each match are on different ones. With `--players` each
// seat has a player's key, as on the page, so every move also updates "Your games".

/** @import { Opener, Send } from "./tables.js" */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { openOurs, openPeer } from "./tables.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SECONDS = 10;
/** A few moves later, a diagonal would end the game. */
const LAST_PLY = 70;
const OPENED_AT_ONCE = 50;

const { values: options } = parseArgs({
  options: {
    matches: { type: "string", default: "2000" },
    rate: { type: "string", default: "2500" },
    db: { type: "string" },
    servers: { type: "string", default: "1" },
    players: { type: "boolean" },
    "no-peer": { type: "boolean" },
  },
});

/** @typedef {{ send: Send, ply: number, moved?: () => void }} Table */

/**
 * Makes a table's next move, and waits until the opponent has heard of it.
 * @param {Table} table
 * @returns {Promise<void>}
 */
function move(table) {
  return new Promise((moved) => {
    table.moved = moved;
    table.send(table.ply);
  });
}

/**
 * @param {Opener} open
 * @param {string[]} urls
 */
async function openTables(open, urls) {
  /** @type {Table[]} */
  const tables = Array.from({ length: Number(options.matches) }, () => ({ send() {}, ply: 0 }));
  const waiting = tables.values();
  const openRest = async () => {
    for (const table of waiting) {
      table.send = await open(urls, (ply) => {
        table.ply = ply;
        table.moved?.();
      });
    }
  };
  await Promise.all(Array.from({ length: OPENED_AT_ONCE }, openRest));
  return tables;
}

/**
 * Moves on a fixed schedule. A delay counts from when the move was due, so a stall hides nothing.
 * @param {Table[]} tables
 */
async function paced(tables) {
  const [gap, began] = [1000 / Number(options.rate), performance.now()];
  /** @type {number[]} */
  const delays = [];
  const play = async (/** @type {Table} */ table, /** @type {number} */ number) => {
    for (let due = number * gap; due < 1000 * SECONDS; due += tables.length * gap) {
      await sleep(Math.ceil(began + due - performance.now()));
      await move(table);
      delays.push(performance.now() - began - due);
    }
  };
  await Promise.all(tables.map(play));
  const rate = (1000 * delays.length) / (performance.now() - began);
  delays.sort((a, b) => a - b);
  const [p50, p99] = [0.5, 0.99].map((share) => delays[Math.floor(share * delays.length)]);
  return `${rate.toFixed(0)} moves a second, p50 ${p50.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms`;
}

/**
 * The seconds that a process has run. Linux counts them in hundredths.
 * @param {number | undefined} pid
 */
function processorTime(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(11);
  return (Number(user) + Number(system)) / 100;
}

/**
 * The most memory that a process has had, in MiB.
 * @param {number | undefined} pid
 */
function peakMemory(pid) {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number);
}

/**
 * Moves a second when every player answers at once, and the servers' processor time for each.
 * @param {Table[]} tables
 * @param {(number | undefined)[]} pids
 */
async function flatOut(tables, pids) {
  const used = () => sum(pids.map(processorTime));
  const [began, spent] = [performance.now(), used()];
  let moves = 0;
  const play = async (/** @type {Table} */ table) => {
    for (; table.ply < LAST_PLY && performance.now() - began < 1000 * SECONDS; moves++) {
      await move(table);
    }
  };
  await Promise.all(tables.map(play));
  const rate = (1000 * moves) / (performance.now() - began);
  return { rate, microseconds: (1e6 * (used() - spent)) / moves };
}

/**
 * @param {string} name
 * @param {(folder: string) => string[]} command
 * @param {Opener} open
 */
async function measure(name, command, open, count = 1) {
  // Beside the build, since the folder for temporary files may be in memory.
  const folder = mkdtempSync(join(ROOT, "load-"));
  const [program, ...words] = command(folder);
  const start = () => spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] });
  const servers = Array.from({ length: count }, start);
  const stop = () => {
    for (const server of servers) server.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once("exit", stop);
  const lines = await Promise.all(
    servers.map(({ stdout }) => once(createInterface(stdout), "line")),
  );
  const tables = await openTables(
    open,
    lines.map(([line]) => JSON.parse(line).url),
  );
  if (open !== openPeer) console.log(`${name}, paced: ${await paced(tables)}`);
  const pids = servers.map(({ pid }) => pid);
  const { rate, microseconds } = await flatOut(tables, pids);
  const memory = `at most ${sum(pids.map(peakMemory)).toFixed(0)} MiB`;
  const cost = `${microseconds.toFixed(0)} µs of processor time each`;
  console.log(`${name}, flat out: ${rate.toFixed(0)} moves a second, ${cost}, ${memory}`);
  stop();
  return rate;
}

function counterplay() {
  if (process.env.COUNTERPLAY) return process.env.COUNTERPLAY;
  execFileSync("cargo", ["build", "--release"], { cwd: ROOT, stdio: "inherit" });
  return resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "release/counterplay");
}

const [binary, peer] = [counterplay(), join(ROOT, "bench/server/peer")];
setTimeout(() => {
  throw new Error("a server stopped answering");
}, 600_000);
const serve = (/** @type {string} */ db) => [binary, "serve", "--json", "--port", "0", "--db", db];
const ours = await measure(
  "Counterplay",
  (folder) => serve(options.db ?? join(folder, "matches.db")),
  (urls, heard) => openOurs(urls, heard, options.players),
  Number(options.servers),
);
if (!options["no-peer"]) {
  if (!existsSync(join(peer, "node_modules"))) execFileSync("npm", ["ci"], { cwd: peer });
  const command = (/** @type {string} */ folder) => ["node", join(peer, "serve.js"), folder];
  console.log(`ratio: ${(ours / (await measure("boardgame.io", command, openPeer))).toFixed(1)}`);
}
process.exit();
