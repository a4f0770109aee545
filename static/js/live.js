// Listens to a ChangeConsumer (backbone/live.py), and keeps listening.

import { checkSession } from "./session.js";

const WITHDRAWN = 4403;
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

  connect();
  document.addEventListener("signed-in", reconnect);
  return () => {
    document.removeEventListener("signed-in", reconnect);
    clearTimeout(timer);
    socket.onclose = null;
    socket.close();
  };
}
