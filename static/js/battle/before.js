// The page before a battle: it follows the other sides, and adds up a fleet as it is picked.

import { listen } from "../live.js";
import { moveOn } from "../moving-on.js";
import { patch } from "../patch.js";
import { fetchPage } from "../session.js";

const { slug } = document.getElementById("muster").dataset;
const address = `/battles/${slug}/`;
let latest = 0;

// Only the sides are swapped, so that a half-picked fleet stays as it is.
async function refresh() {
  const request = ++latest;
  const answer = await fetchPage(address);
  if (answer?.status !== 200 || request !== latest) return;
  const sides = answer.page.getElementById("sides");
  if (sides) patch(document.getElementById("sides"), sides);
  else moveOn({ address, news: "The battle has begun, so what you have chosen here was not sent." });
}

function tally(form) {
  const counts = [...form.querySelectorAll("[data-points]")];
  const points = counts.reduce((sum, { value, dataset }) => sum + value * dataset.points, 0);
  const left = form.dataset.limit - points;
  const output = form.querySelector("output");
  output.classList.toggle("danger", left < 0);
  output.value = points ? `${points} points, ${Math.abs(left)} ${left < 0 ? "over" : "left"}` : output.defaultValue;
}

for (const form of document.querySelectorAll("[data-limit]")) {
  form.addEventListener("input", () => tally(form));
  tally(form);
}
listen(`/ws/battles/${slug}/`, refresh);
