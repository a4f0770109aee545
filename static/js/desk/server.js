// Asking the API. The page's root element says where it is.

const PATIENCE_MS = 20000;

/** Throws an error with a message for the player, and a `status` if the server answered. */
export async function ask(route, method = "GET", body = undefined) {
  return (await exchange(route, method, body)).answer;
}

/** The same with the answer's ETag, and on condition that `tag`, if given, is still current. */
export async function exchange(route, method = "GET", body = undefined, tag = null) {
  const { csrf, api } = document.querySelector("[data-csrf]").dataset;
  const response = await fetch(api + route, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf, ...(tag && { "If-Match": tag }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return { answer, tag: response.headers.get("ETag") };
  const message = answer?.message ?? "The server is not answering properly.";
  throw Object.assign(new Error(message), { status: response.status });
}
