// Keeps a page's flags and its inbox count current (players/notices.py), with any part of the page
// that is marked data-follows-notices.

import { listen } from "./live.js";
import { afterAnyDoubleClick } from "./moving-on.js";
import { patch } from "./patch.js";
import { call, fetchPage } from "./session.js";

let latest = 0;

/**
 * Patches each part from the one with its id at `url`.
 * @param {string} url
 * @param {Element[]} parts
 * @param {number} request
 */
async function redraw(url, parts, request) {
  const answer = await fetchPage(url);
  await afterAnyDoubleClick();
  if (answer?.status !== 200 || request !== latest) return;
  for (const part of parts) {
    const fresh = answer.page.getElementById(part.id);
    if (fresh) patch(part, fresh);
  }
}

/** @param {{connected?: boolean}} [cause] */
async function refresh(cause = {}) {
  const request = ++latest;
  const flags = document.getElementById("notice-flags");
  const count = document.getElementById("notice-count");
  if (!flags?.dataset.url || !count) return;
  const counted = count.textContent;
  await redraw(flags.dataset.url, [flags, count], request);
  // News can overtake the answer to a form, such as that a truce is made.
  if (!cause.connected && parseInt(count.textContent || "0", 10) > parseInt(counted || "0", 10)) {
    for (const answer of document.querySelectorAll(".messages :is(.success, .info)"))
      answer.remove();
  }
  // Each page connects as it loads, and drawing all of it again would double its cost.
  if (cause.connected && count.textContent === counted) return;
  const followers = [...document.querySelectorAll("[data-follows-notices]")];
  if (followers.length) await redraw(location.pathname, followers, request);
}

document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-seen]");
  if (!(button instanceof HTMLButtonElement)) return;
  const { url = "", seen = "" } = button.dataset;
  const response = await call(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ids: seen.split(" ") }),
  }).catch(() => null);
  if (response?.ok) refresh();
  else button.textContent = "Try again";
});

listen("/ws/notices/", refresh);
// A sleeping phone hears no announcement.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
