// Behaviour that any page can ask for with an attribute.

import { carryOtherForms, unpack } from "./carrying.js";

// <button data-copy="ID"> copies the value of the input with that id.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // There is no clipboard API over plain HTTP, as on a club's own network.
    if (!document.execCommand("copy")) return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
});

// <form data-confirm="Question?"> asks before it is sent, and so does a <button> in one.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Sending one form keeps what is typed in the page's others.
addEventListener("submit", (event) => event.defaultPrevented || event.target.closest(".account-nav") || carryOtherForms(event.target));
addEventListener("DOMContentLoaded", unpack);

/** @param {Element | null} element */
function unfold(element) {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// A browser cannot point at a wrong field inside a closed fold, and not every one follows a link to it.
document.addEventListener("invalid", (event) => unfold(event.target), true);
addEventListener("DOMContentLoaded", () => {
  const target = document.querySelector("details:not([open]) :target");
  unfold(target);
  target?.scrollIntoView();
});
