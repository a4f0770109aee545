// On a phone the tabs scroll up with the page and stick at its top, where passing notices appear.

/**
 * Gives a fixed element the class "low" for as long as its usual place would cover the tabs.
 * @param {HTMLElement} floating
 */
export function keepClearOfTabs(floating) {
  const tabs = document.querySelector(".desk .tabs");
  if (!tabs) return;
  const place = () => {
    floating.classList.remove("low");
    const [own, theirs] = [floating.getBoundingClientRect(), tabs.getBoundingClientRect()];
    const across = own.left < theirs.right && theirs.left < own.right;
    const down = own.top < theirs.bottom && theirs.top < own.bottom;
    floating.classList.toggle("low", across && down);
  };
  new ResizeObserver(place).observe(floating);
  addEventListener("scroll", place, { passive: true });
  addEventListener("resize", place);
}
