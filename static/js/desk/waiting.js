// For a battle's boards: who we wait for, the clock, and keeping up with the server.

import { listen } from "../live.js";
import { byId } from "./dom.js";

const RETRY_MS = 3000;

export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function waiting({ waiting_for, faulted, choice, you }) {
  if (faulted) return "The server could not play this step, and will try again.";
  const names = waiting_for.map((tag) => (tag === you ? "you" : tag));
  const lead = choice === "command" ? "" : "The computer fights for you. ";
  return names.length ? `${lead}Waiting for ${names.join(" and ")}` : "Resolving…";
}

function span(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `${Math.floor(hours / 24)} days ${hours % 24} h`;
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export function drawClock(deadline) {
  const seconds = Math.max(0, Math.round((new Date(deadline) - Date.now()) / 1000));
  write("clock", deadline ? `${span(seconds)} left` : "");
  byId("clock").classList.toggle("danger", seconds < 30);
}

/** The socket only says that something changed. `catchUp` then asks what, one call at a time. */
export function keepUp(slug, catchUp) {
  let queue = Promise.resolve();
  let retry;
  function sync() {
    clearTimeout(retry);
    queue = queue.then(catchUp).catch(() => (retry = setTimeout(sync, RETRY_MS)));
  }
  listen(`/ws/battles/${slug}/`, sync, (live) => (byId("offline").hidden = live));
  // A sleeping phone hears no announcement.
  document.addEventListener("visibilitychange", () => document.hidden || sync());
}
