// What any request may need, whoever answers it.

import { capitalised } from "./words.js";

/** The server's answer to a request that changed nothing. */
export class Refusal extends Error {
  /** @param {{ code: string, error: string }} answer */
  constructor({ code, error }) {
    super(`${capitalised(error)}.`);
    this.code = code;
  }
}

/** A secret that makes a request safe to repeat. */
export function freshKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
