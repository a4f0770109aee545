// For a page that its turn has left behind. It reloads once the player stops typing, and until
// then its bar says one thing, and offers the way on.

import { html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { refresh } from "./watch.js";

const helm = /** @type {HTMLElement} */ (document.querySelector(".helm"));

export function startOutdated() {
  let failure = "";
  // A tab that has missed the news learns of it when its orders are refused.
  orders.addEventListener("answer", () => {
    if (orders.failure && orders.failure !== failure) refresh();
    failure = orders.failure;
  });
  for (const news of ["text", "answer"]) {
    orders.addEventListener(news, () => helm.classList.toggle("unsaved", orders.unsaved));
  }
  document.addEventListener("campaign-moved-on", offerTheWayOn, { once: true });
}

function offerTheWayOn() {
  const kept = orders.unsaved && orders.kept && html("small", {}, "What you typed is kept.");
  const notice = html("div", { class: "waiting way-on" });
  redraw(
    notice,
    html("p", { role: "status" }, "The game has moved on.", kept),
    html("a", { class: "button primary", href: location.pathname }, "Show it now"),
  );
  helm.append(notice);
}
