// The page before a battle: it follows the other sides, and adds up a fleet as it is picked.

import { listen } from "../live.js";
import { whenFree } from "../moving-on.js";

const { slug } = document.getElementById("muster").dataset;
const address = `/battles/${slug}/`;
let latest = 0;

// Only the sides are swapped, so that a half-picked fleet stays as it is.
async function refresh() {
  const request = ++latest;
  const response = await fetch(address).catch(() => null);
  const text = response?.ok && (await response.text());
  if (!text || request !== latest) return;
  const sides = new DOMParser().parseFromString(text, "text/html").getElementById("sides");
  const shown = document.getElementById("sides");
  if (!sides) whenFree(() => location.replace(address));
  else if (sides.textContent !== shown.textContent) shown.replaceWith(sides);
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
