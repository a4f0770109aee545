// Keeps Diplomacy current, without touching what is being typed, and a draft for each conversation.

import { listen } from "../live.js";
import { afterAnyDoubleClick } from "../moving-on.js";
import { patch } from "../patch.js";
import { fetchPage } from "../session.js";
import { recall, remember } from "../tab-memory.js";

const PATCHED = ["offers", "bargains", "conversations", "addressee", "send", "truces", "leaving"];
const { slug = "", path = "" } = document.getElementById("conversation")?.dataset ?? {};
const compose = document.querySelector("form#compose");
const text = compose?.querySelector("textarea");
let latest = 0;

async function refresh() {
  // Fetching the page marks its messages as read, so it waits until it can be seen.
  if (document.hidden) return;
  const request = ++latest;
  const answer = await fetchPage(path);
  if (answer?.status !== 200) return;
  addNewMessages(answer.page);
  await afterAnyDoubleClick();
  if (request !== latest) return;
  for (const id of PATCHED) {
    const [shown, fresh] = [document, answer.page].map((page) => page.getElementById(id));
    if (shown && fresh) patch(shown, fresh);
  }
}

/**
 * Those already shown are left alone, and so keep their "New" marks.
 * @param {Document} page
 */
function addNewMessages(page) {
  const list = document.getElementById("dispatches");
  for (const message of page.querySelectorAll("#dispatches article")) {
    if (document.getElementById(message.id)) continue;
    list?.querySelector(".empty")?.remove();
    list?.append(message);
  }
}

/** @param {HTMLTextAreaElement} box */
function keepDraft(box) {
  const topic = `draft:${path}`;
  let sent = "";
  const draft = recall(topic);
  box.value ||= draft ?? "";
  box.form?.addEventListener("submit", () => {
    sent = box.value;
  });
  // What is typed while a message is on its way is the start of the next.
  addEventListener("pagehide", () => {
    remember(topic, box.value.startsWith(sent) ? box.value.slice(sent.length) : box.value);
  });
}

// With no conversation in its address, a reload might open another and change the addressee.
history.replaceState(null, "", path + location.hash);
if (text) keepDraft(text);
if (location.hash === "#ending") document.getElementById("leaving")?.setAttribute("open", "");
document.querySelector("#conversations [aria-current]")?.scrollIntoView({ block: "nearest" });
// The answer to a truce button is at the top of the page, and comes first.
if (!location.hash && !document.querySelector(".messages .notice")) {
  compose?.scrollIntoView({ block: "nearest" });
}
listen(`/ws/campaigns/${slug}/`, refresh);
document.addEventListener("visibilitychange", refresh);
