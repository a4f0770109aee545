// Keeps the lists of proposals current, without touching one that is being typed.

import { listen } from "../live.js";
import { afterAnyDoubleClick } from "../moving-on.js";
import { patch } from "../patch.js";
import { fetchPage } from "../session.js";

let latest = 0;

async function refresh() {
  const request = ++latest;
  const answer = await fetchPage(location.pathname);
  if (answer?.status !== 200) return;
  await afterAnyDoubleClick();
  if (request !== latest) return;
  for (const id of ["open", "past"]) {
    const [shown, fresh] = [document, answer.page].map((page) => page.getElementById(id));
    if (shown && fresh) patch(shown, fresh);
  }
}

listen(`/ws/campaigns/${document.getElementById("open")?.dataset.slug}/`, refresh);
