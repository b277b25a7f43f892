// The server's HTTP routes. An exported site has its own module in place of this one.

import { Refusal } from "./requests.js";

export * from "./requests.js";

/**
 * The URL of a path of the site, which a proxy may have put below a path of its own.
 * @param {string} path With no slash in front.
 */
export function address(path) {
  return new URL(`../${path}`, import.meta.url).href;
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

/**
 * The attributes of a link that downloads a match's record.
 * @param {string} id
 * @param {string} format
 */
export function recordLink(id, format) {
  return { href: address(`api/matches/${id}/record?format=${format}`), download: true };
}
