// Fetching the engine, and the weights of the games that have some.

import start, * as engine from "./built/engine.js";
import { LIBRARY, LIBRARY_WEIGHTS } from "./built/library.js";

/** Bundlers find assets only in addresses that are spelled out. */
const WEIGHTS = new Map([
  ["backgammon", new URL("./built/backgammon.weights", import.meta.url)],
  ["chess", new URL("./built/chess.weights", import.meta.url)],
  ["othello", new URL("./built/othello.weights", import.meta.url)],
]);

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/**
 * One of Node's own modules, named so that bundlers for browsers leave it alone.
 * @param {string} name
 * @returns {Promise<any>}
 */
export function nodeModule(name) {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);
}

/**
 * @param {URL | string} address In Node, it may be a path.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function read(address) {
  const isUrl = globalThis.location || /^(https?|file|data|blob):/i.test(String(address));
  const url = isUrl ? new URL(address, globalThis.location?.href) : undefined;
  if (!url || url.protocol === "file:")
    return (await nodeModule("fs/promises")).readFile(url ?? address);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {URL | string | BufferSource} file Its address, or its bytes. */
export async function bytesOf(file) {
  if (typeof file === "string" || file instanceof URL) return read(file);
  if (!ArrayBuffer.isView(file)) return new Uint8Array(file);
  return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
}

/** @param {string} spec */
export function nameIn(spec) {
  return spec.split(":")[0].trim().toLowerCase();
}

/**
 * @param {string} spec A library game's.
 * @returns {Promise<Uint8Array | undefined>}
 */
export async function shippedWeights(spec) {
  const url = LIBRARY_WEIGHTS.get(nameIn(spec));
  return url && /** @type {Promise<Uint8Array>} */ (once(url, (bytes) => bytes));
}

/**
 * @param {URL} url
 * @param {(bytes: Uint8Array<ArrayBuffer>) => unknown} use
 */
export function once(url, use) {
  if (!loads.has(url.href)) {
    const loading = read(url).then(use);
    loading.catch(() => loads.delete(url.href));
    loads.set(url.href, loading);
  }
  return loads.get(url.href);
}

/** @param {string} [spec] A bundled game's. */
export async function load(spec = "") {
  await once(new URL("./built/engine_bg.wasm", import.meta.url), (bytes) =>
    start({ module_or_path: bytes }),
  );
  const name = nameIn(spec);
  const weights = WEIGHTS.get(name);
  if (weights) await once(weights, (bytes) => engine.addWeights(name, bytes));
}

/**
 * The names of the bundled games.
 * @returns {Promise<string[]>}
 */
export async function games() {
  await load();
  return [...engine.games(), ...LIBRARY.keys()];
}
