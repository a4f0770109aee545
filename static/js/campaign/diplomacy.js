// Brings in new messages and offers without touching a message that is being typed.

import { listen } from "../live.js";

async function refresh({ changed }) {
  // Fetching the page marks its messages as read, so it waits until it can be seen.
  if (changed === "status" || document.hidden) return;
  const response = await fetch(location.pathname).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["dispatches", "truces"]) {
    const [shown, fresh] = [document, page].map((each) => each.getElementById(id));
    if (shown && fresh && shown.textContent !== fresh.textContent) shown.replaceWith(fresh);
  }
}

listen(`/ws/campaigns/${document.getElementById("dispatches").dataset.slug}/`, refresh);
document.addEventListener("visibilitychange", refresh);
