// Puts questions to a worker, one at a time.

/** @typedef {{ spec: string, moves: string[], player?: string, advice?: object }} Question */

export class Thinker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {Question} question
   * @param {AbortSignal} [signal] Drops it, or its answer if the search has begun.
   * @returns {Promise<any>}
   */
  ask(question, signal) {
    const asked = this.#last.then(async () => {
      signal?.throwIfAborted();
      const answer = await this.#post(question);
      signal?.throwIfAborted();
      return answer;
    });
    this.#last = asked.catch(() => {});
    return asked;
  }

  /** @param {Question} question */
  #post(question) {
    const worker = (this.#worker ??= new Worker(new URL("./worker.js", import.meta.url), {
      type: "module",
    }));
    return new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ why) => {
        // A failed download is remembered for as long as its worker lives.
        worker.terminate();
        this.#worker = undefined;
        reject(new Error(why));
      };
      worker.onmessage = ({ data }) => (data.answer ? resolve(data.answer) : fail(data.error));
      worker.onerror = ({ message }) => fail(message ?? "the computer cannot start");
      worker.postMessage(question);
    });
  }
}
