// Listens to a ChangeConsumer (backbone/live.py), and keeps listening.

import { checkSession } from "./session.js";

const WITHDRAWN = 4403;
const CROWDED_OUT = 4429;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15000;

/**
 * Calls `onChange(message)` for each announcement, and `onChange({connected: true})` each time the
 * socket opens. That includes the first time: a turn may have run since the page was drawn.
 * `onStatus(isLive)` is for showing that the link is down. Returns a function that stops it all.
 */
export function listen(path, onChange, onStatus = () => {}) {
  const url = new URL(path, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  let socket;
  let timer;
  let crowdedOut = false;
  let wait = FIRST_WAIT_MS;

  function connect() {
    socket = new WebSocket(url);
    socket.onopen = () => {
      wait = FIRST_WAIT_MS;
      onStatus(true);
      onChange({ connected: true });
    };
    socket.onmessage = (event) => onChange(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (code === WITHDRAWN) checkSession();
      onStatus(false);
      // The player has too many tabs. Were each to connect again, it would crowd out the next.
      crowdedOut = code === CROWDED_OUT;
      if (crowdedOut) return;
      // The jitter keeps a restarted server from meeting every browser at once.
      timer = setTimeout(connect, wait * (0.5 + Math.random()));
      wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    };
  }

  function reconnect() {
    if (socket.readyState !== WebSocket.CLOSED) return;
    clearTimeout(timer);
    connect();
  }

  const listening = new AbortController();
  const { signal } = listening;
  connect();
  document.addEventListener("signed-in", reconnect, { signal });
  // A tab that was crowded out comes back once the player turns to it.
  for (const type of ["visibilitychange", "focus", "pointerdown", "keydown"]) {
    addEventListener(type, () => crowdedOut && !document.hidden && reconnect(), { signal });
  }
  return () => {
    listening.abort();
    clearTimeout(timer);
    socket.onclose = null;
    socket.close();
  };
}
