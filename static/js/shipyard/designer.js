// The designer. Every change goes to the server, which prices it, checks it and draws its sheet.

import { byId } from "../desk/dom.js";
import { ask } from "../desk/server.js";
import { changed, keepDraft, markSaved, page, table } from "./draft.js";
import { drawFighters, drawHull, offerMass } from "./hull.js";
import { drawSystems } from "./systems.js";

const PAUSE_MS = 120;

let timer;
let asked = 0;

function complain(message) {
  byId("trouble").textContent = message ?? "";
  byId("trouble").hidden = !message;
}

async function appraise() {
  const question = ++asked;
  try {
    const answer = await ask(page.save.url, "POST", table);
    if (question !== asked) return;
    for (const piece of new DOMParser().parseFromString(answer.html, "text/html").body.children) {
      byId(piece.id).replaceChildren(...piece.childNodes);
    }
    offerMass(answer.snug_mass);
    complain(null);
  } catch (error) {
    complain(error.message);
  }
}

async function save(event) {
  event.preventDefault();
  clearTimeout(timer);
  byId("save").disabled = true;
  try {
    await appraise();
    await ask(page.save.url, page.save.method, table);
    markSaved();
    location.assign(page.backUrl);
  } catch (error) {
    complain(`Not saved. ${error.message}`);
  }
  byId("save").disabled = false;
}

document.addEventListener("draft", ({ detail }) => {
  if (detail.reshaped) {
    drawHull();
    drawSystems();
  }
  drawFighters();
  byId("fit").disabled = true;
  asked += 1;
  clearTimeout(timer);
  timer = setTimeout(appraise, PAUSE_MS);
});
byId("designer").addEventListener("submit", save);
// Enter in a field must not send off a design that is half drawn.
byId("designer").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
byId("notes").addEventListener("input", ({ target }) => (table.notes = target.value));
document.addEventListener("signed-in", appraise);

changed(true);
keepDraft();
byId("notes").value = table.notes ?? "";
