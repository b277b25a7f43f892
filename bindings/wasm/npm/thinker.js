// Searching in a worker, so that a page stays responsive.

/** @import { Equilibrium, Limits, Match, Proof, Report, SolveOptions } from "./match.js" */
import { GameFile, sourceOf } from "./file.js";
import { nodeModule } from "./loading.js";

export class Thinker {
  /** @type {Promise<any> | undefined} */
  #worker;
  /** @type {Map<number, { resolve: (answer: any) => void, reject: (error: unknown) => void }>} */
  #waiting = new Map();
  #asked = 0;
  #rules;

  /** @param {URL | string} [rules] For your own game: a module whose default export it is. */
  constructor(rules) {
    this.#rules = rules && new URL(rules, globalThis.location?.href).href;
  }

  /**
   * As `Match.analyze`.
   * @param {Match} match
   * @param {string} [player]
   * @param {Limits & { seed?: number }} [options]
   * @returns {Promise<Report>}
   */
  analyze(match, player, options) {
    return this.#ask(match, "analyze", [player, options]);
  }

  /**
   * As `Match.solve`.
   * @param {Match} match
   * @param {SolveOptions} [options]
   * @returns {Promise<Proof & Equilibrium>}
   */
  solve(match, options) {
    return this.#ask(match, "solve", [options]);
  }

  /**
   * Ends the worker, and rejects what it was asked. The next question starts another.
   * @param {unknown} [reason]
   */
  stop(reason = new DOMException("the search was stopped", "AbortError")) {
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    this.#waiting.forEach(({ reject }) => reject(reason));
    this.#waiting.clear();
  }

  /**
   * @param {Match} match
   * @param {string} method
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  #ask({ game, start, history, weights }, method, values) {
    const file = game instanceof GameFile ? sourceOf(game) : undefined;
    const source = typeof game === "string" ? { spec: game } : { file, rules: this.#rules };
    const id = this.#asked++;
    return new Promise((resolve, reject) => {
      if (!source.spec && !file && !source.rules)
        throw new TypeError("for your own game, give the Thinker the address of its module");
      this.#waiting.set(id, { resolve, reject });
      this.#worker ??= this.#spawn();
      const post = (/** @type {any} */ worker) => {
        worker.ref?.();
        const options = { position: start, moves: history, weights };
        worker.postMessage({ id, ...source, options, method, values });
      };
      this.#worker.then(post).catch((error) => this.stop(error));
    });
  }

  async #spawn() {
    /** @type {any} */
    const worker = globalThis.Worker
      ? new Worker(new URL("./worker.js", import.meta.url), { type: "module" })
      : new (await nodeModule("worker_threads")).Worker(new URL("./worker.js", import.meta.url), {
          execArgv: [],
        });
    /** @param {{ id: number, answer?: unknown, error?: unknown }} reply */
    const settle = ({ id, answer, error }) => {
      if (answer) this.#waiting.get(id)?.resolve(answer);
      else this.#waiting.get(id)?.reject(error);
      this.#waiting.delete(id);
      // An idle worker must not keep Node running.
      if (!this.#waiting.size) worker.unref?.();
    };
    worker.on?.("message", settle).on("error", (/** @type {Error} */ error) => this.stop(error));
    worker.onmessage = (/** @type {MessageEvent} */ { data }) => settle(data);
    worker.onerror = (/** @type {ErrorEvent} */ { message }) =>
      this.stop(new Error(message ?? "the worker cannot start"));
    return worker;
  }
}
