// The admiral's suggestions, put in the editor unsaved.

import { button, byId, counted, html } from "./dom.js";
import { orders } from "./orders.js";
import { ask } from "./server.js";
import { toast } from "./writing.js";

export function offerSuggestions() {
  const asker = byId("suggest");
  asker?.addEventListener("click", async () => {
    asker.disabled = true;
    await suggest().catch((error) => toast("danger", html("span", {}, error.message)));
    asker.disabled = false;
  });
}

async function suggest() {
  const { text: before, round } = orders;
  const { text, added } = await ask("orders/suggest/", "POST", { text: before });
  if (orders.text !== before || orders.round !== round) throw new Error("Your orders changed meanwhile. Ask again.");
  if (!added.length) return toast("info", html("span", {}, "The admiral has nothing to add."));
  orders.propose(text);
  const undo = button("Undo", () => orders.text === text && orders.type(before));
  toast("info", html("span", {}, `${counted(added.length, "order")} suggested, and not yet saved.`), undo);
}
