// A tabletop battle's page moves on when another side acts, unless a reason is being typed.

import { listen } from "../live.js";
import { moveOn } from "../moving-on.js";
import { fetchPage } from "../session.js";

const { slug, stage } = document.getElementById("tabletop").dataset;
const address = `/battles/${slug}/`;

async function refresh() {
  const answer = await fetchPage(address);
  if (answer?.status !== 200) return;
  if (answer.page.getElementById("tabletop")?.dataset.stage !== stage) moveOn({ address, inPlace: true });
}

listen(`/ws/battles/${slug}/`, refresh);
