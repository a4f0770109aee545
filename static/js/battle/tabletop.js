// A tabletop battle's page moves on when another side acts, unless a reason is being typed.

import { listen } from "../live.js";
import { whenFree } from "../moving-on.js";

const { slug, stage } = document.getElementById("tabletop").dataset;
const address = `/battles/${slug}/`;

async function refresh() {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const moved = page.getElementById("tabletop")?.dataset.stage !== stage;
  if (moved) whenFree(reload);
}

function reload() {
  if (!document.getElementById("reason")?.value) location.replace(address);
}

listen(`/ws/battles/${slug}/`, refresh);
