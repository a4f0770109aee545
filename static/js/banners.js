// Notices that stay in sight at the top of the window, and take no focus and no room on the page.

import { keepClearOfTabs } from "./desk/clear-of-tabs.js";
import { html } from "./desk/dom.js";

/**
 * Does nothing if the banner is up already.
 * @param {string} id
 * @param {...(string | Node)} content
 */
export function showBanner(id, ...content) {
  if (document.getElementById(id)) return;
  const tray =
    document.getElementById("banners") ?? html("div", { id: "banners", class: "banners" });
  tray.append(html("p", { id, class: "notice warning", role: "alert" }, ...content));
  if (tray.isConnected) return;
  document.body.append(tray);
  keepClearOfTabs(tray);
}

/** @param {string} id */
export function hideBanner(id) {
  document.getElementById(id)?.remove();
}
