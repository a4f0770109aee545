// For a page that leaves by itself when the game has moved on. Leaving cancels any form or link
// that is on its way, and the news of a form often comes before its answer. So those go first.

const RETRY_MS = 1000;
// A download, or the browser's Stop, starts like any other departure but leaves the page here.
const PATIENCE_MS = 30000;
let leftAt = -Infinity;
let timer;

for (const type of ["submit", "beforeunload"]) {
  addEventListener(type, (event) => {
    if (!event.defaultPrevented) leftAt = performance.now();
  });
}

/** Calls `go` after `wait` ms, or once nothing else is on its way. A later call replaces this one. */
export function whenFree(go, wait = 0) {
  clearTimeout(timer);
  timer = setTimeout(() => (performance.now() - leftAt < PATIENCE_MS ? whenFree(go, RETRY_MS) : go()), wait);
}
