// Asking the API. The page's root element says where it is.

import { call, SignedOut } from "../session.js";

const PATIENCE_MS = 20000;
const SAVES_NOTHING = /(check|suggest)\/$/;
let unanswered = null; // the latest write, with its key, until it is known whether it was carried out

// A write that is tried again has the same key, so that a command in it acts once.
function keyFor(write) {
  const random = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (unanswered?.write !== write) unanswered = { write, key: random() };
  return unanswered.key;
}

/**
 * Whether the server has said no for good, so that asking again would be of no use.
 * @param {{ status?: number }} error
 */
export const isFinal = ({ status = 500 }) => status < 500 && status !== 429;

/**
 * Throws an error with a message for the player, and a `status` if the server answered.
 * @param {string} route
 * @param {string} [method]
 * @param {object} [body]
 */
export async function ask(route, method = "GET", body = undefined) {
  return (await exchange(route, method, body)).answer;
}

/** The same with the answer's ETag, and on condition that `tag`, if given, is still current. */
export async function exchange(route, method = "GET", body = undefined, tag = null) {
  const url = document.querySelector("[data-api]").dataset.api + route;
  const writes = method === "POST" ? url.startsWith("/api/") && !SAVES_NOTHING.test(url) : method !== "GET";
  const key = writes && keyFor(JSON.stringify([method, url, body]));
  const response = await call(url, {
    method,
    headers: { "Content-Type": "application/json", ...(tag && { "If-Match": tag }), ...(key && { "Idempotency-Key": key }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch((error) => {
    throw error instanceof SignedOut ? error : new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (writes && answer && response.status < 500 && !response.headers.has("Retry-After")) unanswered = null;
  if (response.ok && answer) return { answer, tag: response.headers.get("ETag") };
  const message = answer?.message ?? "The server is not answering properly.";
  throw Object.assign(new Error(message), { status: response.status });
}
