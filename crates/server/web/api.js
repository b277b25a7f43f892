// The server's HTTP routes.

import { capitalised } from "./words.js";

/**
 * The URL of a path of the site, which a proxy may have put below a path of its own.
 * @param {string} path With no slash in front.
 */
export function address(path) {
  return new URL(`../${path}`, import.meta.url).href;
}

/** The server's answer to a request that changed nothing. */
export class Refusal extends Error {
  /** @param {{ code: string, error: string }} answer */
  constructor({ code, error }) {
    super(`${capitalised(error)}.`);
    this.code = code;
  }
}

/**
 * A GET, or with a body a POST.
 * @param {string} path Below `api/`.
 * @param {{ body?: object, token?: string, signal?: AbortSignal }} [options]
 * @returns {Promise<any>}
 */
export async function request(path, { body, token, signal } = {}) {
  const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
  if (body) headers.set("content-type", "application/json");
  const options = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal };
  const response = await fetch(address(`api/${path}`), options).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Refusal(answer ?? { code: "unavailable", error: "the server cannot be reached" });
}

/** A secret that makes a request safe to repeat. */
export function freshKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
