// The guide's card in a first game. The server says which lesson has been reached.

import { fetchPage } from "../session.js";
import { button, byId, html, redraw } from "./dom.js";
import { orders } from "./orders.js";
import { toast } from "./writing.js";

const card = byId("coach");
const lessonIn = (parent) => parent.querySelector("[data-lesson]")?.dataset.lesson;
let asked = 0;

async function refresh() {
  const number = ++asked;
  const answer = await fetchPage(card.dataset.source);
  if (answer?.status !== 200) return;
  const { body } = answer.page;
  if (number !== asked || lessonIn(body) === lessonIn(card)) return;
  card.replaceChildren(...body.children);
  pointOut();
}

/** On a phone the card may have scrolled under the table, where a new lesson would go unseen. */
function pointOut() {
  const title = card.querySelector("details[open] h2");
  if (!title || byId("toast").querySelector(".danger, .warning")) return;
  const { left, top } = (title.offsetParent ? title : card.querySelector(".task")).getBoundingClientRect();
  if (card.contains(document.elementFromPoint(left + 1, top + 1))) return;
  const show = button("Show", () => {
    redraw(byId("toast"));
    card.scrollIntoView();
  });
  toast("info", html("span", {}, "Your guide: ", html("b", {}, title.textContent)), show);
}

card.addEventListener("click", ({ target }) => {
  if (!target.matches(".why")) return;
  const opening = target.getAttribute("aria-expanded") === "false";
  target.setAttribute("aria-expanded", opening);
  target.textContent = opening ? "Less" : "Explain";
});
new ResizeObserver(() => document.documentElement.style.setProperty("--coach-height", `${card.offsetHeight}px`)).observe(card);
orders.addEventListener("answer", refresh);
