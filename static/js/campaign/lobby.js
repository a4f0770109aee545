// The lobby. Adding a seat or starting first saves what was typed in the faction's form.

import { markAsSent } from "../typing.js";
import "./watch.js";

const faction = document.getElementById("faction");
let unsaved = false;

faction?.addEventListener("input", () => (unsaved = true));

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !unsaved || !form.matches("#seats form.actions")) return;
  event.preventDefault();
  const saved = await fetch(faction.action, { method: "POST", body: new FormData(faction), redirect: "manual" }).catch(() => null);
  // Anything but a redirect is a refusal, which the form's own page explains.
  if (saved?.type !== "opaqueredirect") return faction.submit();
  unsaved = false;
  markAsSent(faction);
  if (!form.isConnected) document.body.append(form);
  form.requestSubmit(submitter);
});
