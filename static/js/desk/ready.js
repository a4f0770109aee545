// Whether the orders are saved, and the Ready button.

import { byId, counted } from "./dom.js";
import { orders } from "./orders.js";
import { showTab } from "./tabs.js";
import { toast, toastFailure } from "./writing.js";

const state = byId("save-state");
const ready = byId("ready");

export function startReady() {
  for (const news of ["text", "answer"]) orders.addEventListener(news, draw);
  state.addEventListener("click", showOrders);
  ready?.addEventListener("click", toggle);
  addEventListener("beforeunload", (event) => orders.unsaved && !orders.kept && event.preventDefault());
  draw();
}

function showOrders() {
  showTab("orders");
  byId("orders").scrollIntoView({ block: "nearest" });
}

async function toggle() {
  const wanted = !orders.ready || orders.unsaved;
  if (!(await orders.save(wanted))) return toastFailure("Not saved.");
  if (wanted && orders.answer.problems.length) {
    toast("danger", "Your orders are saved, but you are not ready until their problems are mended.");
    showOrders();
  }
}

function summary() {
  const { problems, warnings } = orders.answer;
  if (orders.rival || (orders.failure && orders.unsaved)) return ["danger", "Not saved"];
  if (problems.length) return ["danger", counted(problems.length, "problem")];
  if (orders.unsaved) return ["", "Unsaved"];
  if (warnings.length) return ["warning", `Saved,\n${counted(warnings.length, "warning")}`];
  return ["good", "Saved"];
}

function draw() {
  const [tone, text] = summary();
  state.className = `save-state ${tone}`;
  if (state.textContent !== text) state.textContent = text;
  if (!ready) return;
  const isReady = orders.ready && !orders.unsaved;
  ready.textContent = isReady ? "Not ready" : "Ready";
  ready.classList.toggle("primary", !isReady);
}
