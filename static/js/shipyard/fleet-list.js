// A fleet list's totals, kept up as one types. Every price and limit comes from the server.

const form = /** @type {HTMLFormElement} */ (document.getElementById("fleet-list"));
const limit = /** @type {HTMLInputElement} */ (form.elements.namedItem("points_limit"));

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...form.querySelectorAll(selector)]);

/** @param {HTMLElement} squadron */
const quantityOf = (squadron) =>
  Math.max(0, Math.floor(Number(squadron.querySelector("input")?.value)) || 0);

/** @param {(squadron: HTMLElement) => number} ofOneShip */
const sum = (ofOneShip) =>
  all("[data-points]").reduce((total, each) => total + quantityOf(each) * ofOneShip(each), 0);

function addUp() {
  const points = sum(({ dataset }) => Number(dataset.points));
  const left = Number(limit.value) - points;
  const [total, margin, ships, breached] = all("#points, #margin, #ship-count, #breached");
  total.textContent = String(points);
  ships.textContent = String(sum(() => 1));
  margin.textContent = limit.value && `${Math.abs(left)} ${left < 0 ? "over" : "left"}`;
  margin.classList.toggle("over", left < 0);
  breached.hidden = true;
  for (const [index, row] of all("[data-limit]").entries()) {
    const count = sum(({ dataset }) => Number(dataset.counts?.split(" ")[index]));
    const excess = count - Number(row.dataset.limit);
    const [has, , over] = row.querySelectorAll("td");
    has.textContent = String(count);
    over.textContent = excess > 0 ? String(excess) : "";
    if (excess > 0) breached.hidden = false;
  }
  for (const squadron of all("[data-points]"))
    squadron.classList.toggle("shipless", !quantityOf(squadron));
}

form.addEventListener("input", addUp);
addEventListener("pageshow", addUp);
addUp();
