// Keeps a campaign's page current. Within a turn it swaps the parts that changed; when the turn
// has run it reloads. After each swap it sends "campaign-status" to the document.

import { listen } from "../live.js";
import { whenFree } from "../moving-on.js";

const stage = document.getElementById("stage");
const outdated = document.getElementById("outdated");
const POLL_MS = 60000;
const BATTLES_MS = 2000;
const served = new Map();
let latest = 0;
let typed = false;

async function refresh() {
  const request = ++latest;
  const response = await fetch(stage.dataset.url).catch(() => null);
  const text = await response?.text().catch(() => null);
  if (request !== latest || !text || response.status >= 500) return;
  const parts = new DOMParser().parseFromString(text, "text/html").body;
  const now = parts.querySelector("#stage")?.dataset.stage;
  // The computer's battles are over in a moment, and waiting for them saves a second reload.
  if (now !== stage.dataset.stage) return whenFree(reload, now?.endsWith("battles") ? BATTLES_MS : 0);
  const { edition } = stage.dataset;
  if (edition && edition !== parts.querySelector("#stage").dataset.edition) return whenFree(reload);
  for (const part of [...parts.children].filter(({ id }) => id !== "stage")) swap(part);
  document.dispatchEvent(new Event("campaign-status"));
}

// A page with this notice keeps no drafts. A reload would drop them, or send a refused form again.
function reload() {
  if (outdated && (typed || "posted" in outdated.dataset)) outdated.hidden = false;
  else location.reload();
}

// Only what differs is replaced, so that the focus and a selected link stay put.
function swap(part) {
  const shown = document.getElementById(part.id);
  const essence = (element) => element.outerHTML.replace(/name="(csrfmiddlewaretoken|form_key)" value="\w+"/g, "");
  if (!shown || (served.get(part.id) ?? essence(shown)) === essence(part)) return;
  served.set(part.id, essence(part));
  shown.replaceWith(part);
}

if (stage) {
  document.addEventListener("input", () => (typed = true));
  listen(`/ws/campaigns/${stage.dataset.slug}/`, refresh);
  for (const battle of stage.dataset.battles.match(/\S+/g) ?? []) listen(`/ws/battles/${battle}/`, refresh);
  // A deadline passes with no announcement, and a sleeping phone hears none.
  setInterval(() => document.hidden || refresh(), POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
