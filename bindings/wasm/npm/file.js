// Game files: games that `counterplay build` or another compiler has made.

import * as engine from "./built/engine.js";
import { LIBRARY } from "./built/library.js";
import { Host } from "./host.js";
import { bytesOf, load, nameIn, once } from "./loading.js";

const LARGEST_FILE = 32 << 20;
/** Matches with the same parameters share an instance, since a page can have only so many. */
const REMEMBERED_SETTINGS = 8;

/** @typedef {Record<string, number | bigint | boolean | string>} Parameters */

/**
 * What a worker needs to start the same game.
 * @typedef {{ id: number, module: WebAssembly.Module, hash: string, settings: string }} Source
 */

/** @type {WeakMap<GameFile, Source>} */
export const sources = new WeakMap();
/** @type {WeakMap<WebAssembly.Module, Map<string, Host>>} */
const hosts = new WeakMap();
let loaded = 0;

/** A game file with its parameters, to pass to `Match.start`. */
export class GameFile {
  name = "";
  /** One line about it. */
  description = "";
  /** The rules, as plain text. */
  rules = "";
  /** @type {Readonly<Parameters>} The value of each parameter. */
  parameters = {};

  /** @param {URL | string | BufferSource} file Its address (in Node, or its path), or its bytes. */
  static async load(file) {
    const [bytes] = await Promise.all([bytesOf(file), load()]);
    if (bytes.byteLength > LARGEST_FILE) throw new Error("a game file takes at most 32 MiB");
    const module = await WebAssembly.compile(bytes).catch((cause) => {
      throw new Error(`this is not a game file: ${cause.message}`, { cause });
    });
    const { defaults, hooks, hash, ...about } = JSON.parse(
      engine.describe(sectionOf(module), bytes),
    );
    const [imported] = WebAssembly.Module.imports(module);
    if (imported) throw new Error(`it imports \`${imported.name}\`, and may import nothing`);
    // To play on without a hook, such as `observe`, would be to play another game.
    const listed = engine.hookNames().filter((name) => hooks.includes(name));
    const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
    const lacking = ["memory", "buffer", ...listed].find((name) => !exported.includes(name));
    if (lacking) throw new Error(`the module does not export \`${lacking}\``);
    const parameters = Object.freeze(Object.fromEntries(defaults));
    /** @type {GameFile} */
    const game = Object.assign(new GameFile(), about, { parameters });
    sources.set(game, { id: loaded++, module, hash, settings: "" });
    return game;
  }

  /**
   * The same game with other parameters, which `Match.start` checks.
   * @param {Parameters} parameters
   * @returns {GameFile}
   */
  with(parameters) {
    const all = Object.freeze({ ...this.parameters, ...parameters });
    const game = Object.assign(new GameFile(), this, { parameters: all });
    const changed = { ...changes.get(this), ...parameters };
    changes.set(game, changed);
    sources.set(game, { ...sourceOf(this), settings: Object.entries(changed).map(setting).join() });
    return game;
  }
}

/** @type {WeakMap<GameFile, Parameters>} A default may be too large a number to pass back. */
const changes = new WeakMap();

/** @param {[string, Parameters[string]]} parameter */
function setting([key, value]) {
  if (typeof value !== "string") return `${key}=${value}`;
  if (value.includes('"')) throw new TypeError(`\`${key}\` cannot hold a double quote`);
  return `${key}="${value}"`;
}

/** @param {WebAssembly.Module} module */
export function sectionOf(module) {
  const section = WebAssembly.Module.customSections(module, "counterplay").at(-1);
  if (section) return new Uint8Array(section);
  throw new Error("this module is not a game file: it has no section named `counterplay`");
}

/** @param {GameFile} game */
export function sourceOf(game) {
  const source = sources.get(game);
  if (source) return source;
  throw new TypeError("get a game file with `await GameFile.load(address)`");
}

/**
 * The bundled game file that a spec names, if it names one.
 * @param {string} spec
 * @returns {Promise<Source | undefined>}
 */
export async function fromLibrary(spec) {
  const url = LIBRARY.get(nameIn(spec));
  const game = /** @type {GameFile | undefined} */ (url && (await once(url, GameFile.load)));
  return game && { ...sourceOf(game), settings: settingsIn(spec) };
}

/** @param {string} spec */
export function settingsIn(spec) {
  return spec.split(":").slice(1).join(":");
}

/**
 * The same game, with the parameters that a spec gives in place of its own.
 * @param {GameFile} file
 * @param {string} spec
 * @returns {GameFile}
 */
export function withSpec(file, spec) {
  const [source, settings] = [sourceOf(file), settingsIn(spec)];
  const given = JSON.parse(engine.parameters(sectionOf(source.module), settings));
  const game = Object.assign(new GameFile(), file, { parameters: Object.freeze(given.all) });
  changes.set(game, given.changed);
  sources.set(game, { ...source, settings });
  return game;
}

/** @param {Source} source */
export function startHosted({ module, hash, settings }) {
  const known = hosts.get(module) ?? new Map();
  const host = known.get(settings) ?? new Host(module);
  hosts.set(module, known.set(settings, host));
  if (known.size > REMEMBERED_SETTINGS) known.delete(known.keys().next().value);
  return engine.Match.hosted(host, sectionOf(module), hash, settings);
}
