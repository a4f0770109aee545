// Calling the server from a page whose session may have lapsed. The page then stays as it is, and
// asks the player to sign in again in another tab. Once they have, the document gets "signed-in".

import { hideBanner, showBanner } from "./banners.js";
import { html } from "./desk/dom.js";

export const player = document.querySelector(".account-name")?.textContent ?? "";
const SIGN_IN = "/sign-in/";
const RECHECK_MS = 5000;
const cookieToken = () => /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "";
// Signing in changes the cookie. It is read again only once the same player is known to be back.
let token = cookieToken();
let lapsed = false;

export class SignedOut extends Error {
  status = 401;
  message = "You have been signed out. Sign in again.";
}

/**
 * `fetch` as the page's player. It throws `SignedOut` if they no longer are signed in.
 * @param {string} url
 * @param {RequestInit & { headers?: Record<string, string> }} [options]
 * @returns {Promise<Response>}
 */
export async function call(url, options = {}) {
  const sent = token;
  // After a sign-in elsewhere, even a page that is only read might be another player's.
  if (player && cookieToken() !== token && !(await checkSession())) throw new SignedOut();
  const response = await fetch(url, {
    ...options,
    headers: { ...options.headers, "X-CSRFToken": token },
  });
  const toSignIn = response.redirected && new URL(response.url).pathname === SIGN_IN;
  if (!player || !(toSignIn || [401, 403].includes(response.status))) return response;
  if (!(await checkSession())) throw new SignedOut();
  return token === sent ? response : call(url, options);
}

/**
 * A page or a part of one, or null if it cannot be had just now.
 * @param {string} url
 * @returns {Promise<{ status: number, page: Document } | null>}
 */
export async function fetchPage(url) {
  try {
    const response = await call(url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const { status } = response;
    return status < 500 && status !== 429 ? { status, page } : null;
  } catch {
    return null;
  }
}

/** Whether the page's player is signed in. If the server cannot say, they are taken to be. */
export async function checkSession() {
  const response = await fetch("/api/v1/me/").catch(() => null);
  if (!response || !(response.ok || response.status === 401)) return !lapsed;
  const wasLapsed = lapsed;
  lapsed = (await response.json()).username !== player;
  if (lapsed) {
    const link = html("a", { href: `${SIGN_IN}again/`, target: "_blank" }, "Sign in again");
    showBanner(
      "signed-out",
      "You have been signed out. ",
      link,
      ` as ${player}, in a new tab. What you have here is kept.`,
    );
    return false;
  }
  adopt(cookieToken());
  hideBanner("signed-out");
  if (wasLapsed) document.dispatchEvent(new Event("signed-in"));
  return true;
}

/** @param {string} fresh */
function adopt(fresh) {
  if (fresh === token) return;
  token = fresh;
  for (const field of document.querySelectorAll("[name=csrfmiddlewaretoken]")) {
    field.setAttribute("value", token);
  }
}

// A window beside the one in which they sign in gets neither of the events below.
setInterval(() => lapsed && !document.hidden && checkSession(), RECHECK_MS);
addEventListener("focus", () => lapsed && checkSession());
document.addEventListener("visibilitychange", () => lapsed && !document.hidden && checkSession());
document.addEventListener("htmx:responseError", () => player && checkSession());
