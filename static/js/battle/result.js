// The result form's counters: a tap for each box, or type over the number.

for (const counter of document.querySelectorAll(".counter")) {
  const input = counter.querySelector("input");
  const most = Number(input.dataset.most);
  const mark = () => input.classList.toggle("changed", Number(input.value) !== Number(input.dataset.before));
  for (const button of counter.querySelectorAll("[data-by]")) {
    button.addEventListener("click", () => {
      input.value = Math.max(0, Math.min(most, (Number(input.value) || 0) + Number(button.dataset.by)));
      mark();
    });
  }
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", mark);
  mark();
}
