// The lobby. Adding a seat or starting first saves what was typed for the teams and the faction.

import { fieldsIn, isTyped, markAsSent } from "../typing.js";
import "./watch.js";

// The teams go first, since their form rests on the factions' tags.
const unsaved = () => ["teams", "faction"].map((id) => document.getElementById(id)).filter((form) => form && fieldsIn(form).some(isTyped));

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches("#seats form.actions") || !unsaved().length) return;
  event.preventDefault();
  for (const typed of unsaved()) {
    const saved = await fetch(typed.action, { method: "POST", body: new FormData(typed), redirect: "manual" }).catch(() => null);
    // Anything but a redirect is a refusal, which the form's own page explains.
    if (saved?.type !== "opaqueredirect") return typed.submit();
    markAsSent(typed);
  }
  if (!form.isConnected) document.body.append(form);
  form.requestSubmit(submitter);
});
