// The lobby. Adding a seat or starting first saves what was typed in the faction's form.

import "./watch.js";

const faction = document.getElementById("faction");
let unsaved = false;

faction?.addEventListener("input", () => (unsaved = true));

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!unsaved || !form.matches("#seats form.actions")) return;
  event.preventDefault();
  const saved = await fetch(faction.action, { method: "POST", body: new FormData(faction), redirect: "manual" });
  // Anything but a redirect is a refusal, which the form's own page explains.
  if (saved.type !== "opaqueredirect") return faction.submit();
  unsaved = false;
  if (!form.isConnected) document.body.append(form);
  form.requestSubmit(submitter);
});
