// The guide's card in a first game. The server says which lesson has been reached.

import { byId } from "./dom.js";
import { orders } from "./orders.js";

const card = byId("coach");
const lessonIn = (parent) => parent.querySelector("[data-lesson]")?.dataset.lesson;
let asked = 0;

async function refresh() {
  const number = ++asked;
  const response = await fetch(card.dataset.source).catch(() => null);
  if (!response?.ok) return;
  const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
  if (number === asked && lessonIn(body) !== lessonIn(card)) card.replaceChildren(...body.children);
}

orders.addEventListener("answer", refresh);
