// What this tab keeps for its page's next load. The browser may refuse, so nothing depends on it.

import { player } from "./session.js";

/** @param {string} topic */
const keyOf = (topic) => `admiralty:${player}:${topic}`;

/**
 * @param {string} topic
 * @param {unknown} value
 */
export function remember(topic, value) {
  try {
    sessionStorage.setItem(keyOf(topic), JSON.stringify(value));
  } catch {
    // Storage is off or full.
  }
}

/**
 * Gives the value once, and null after that.
 * @param {string} topic
 */
export function recall(topic) {
  try {
    const value = sessionStorage.getItem(keyOf(topic));
    sessionStorage.removeItem(keyOf(topic));
    return JSON.parse(value ?? "null");
  } catch {
    return null;
  }
}
