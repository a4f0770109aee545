// Keeps a campaign's page current. Within a turn it patches the parts that changed, and then sends
// "campaign-status" to the document. It reloads when the turn has run, or has a new edition.

import { listen } from "../live.js";
import { afterAnyDoubleClick, moveOn } from "../moving-on.js";
import { patch } from "../patch.js";
import { fetchPage } from "../session.js";

const stage = document.getElementById("stage");
const POLL_MS = 60000;
const BATTLES_MS = 2000;
const LEFT_THE_LOBBY = "The campaign has started, so what you have typed here was not saved.";
const GONE = "This campaign is no longer open to you. What you have typed here was not saved.";
let latest = 0;

export async function refresh() {
  const request = ++latest;
  const answer = await fetchPage(stage.dataset.url);
  await afterAnyDoubleClick();
  if (request !== latest || !answer) return;
  const now = answer.page.getElementById("stage")?.dataset;
  if (!now) return moveOn({ news: GONE });
  if (now.stage !== stage.dataset.stage) {
    document.dispatchEvent(new Event("campaign-moved-on"));
    // The computer's battles are over in a moment, and waiting for them saves a second reload.
    moveOn({ wait: now.stage.endsWith("battles") ? BATTLES_MS : 0, news: stage.dataset.stage.endsWith("lobby") ? LEFT_THE_LOBBY : undefined });
    return;
  }
  if (stage.dataset.edition && now.edition !== stage.dataset.edition) moveOn({ inPlace: true });
  for (const part of [...answer.page.body.children].filter(({ id }) => id !== "stage")) {
    const shown = document.getElementById(part.id);
    if (shown) patch(shown, part);
  }
  document.dispatchEvent(new Event("campaign-status"));
}

if (stage) {
  listen(`/ws/campaigns/${stage.dataset.slug}/`, refresh);
  for (const battle of stage.dataset.battles.match(/\S+/g) ?? []) listen(`/ws/battles/${battle}/`, refresh);
  // A deadline passes with no announcement, and a sleeping phone hears none.
  setInterval(() => document.hidden || refresh(), POLL_MS);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
