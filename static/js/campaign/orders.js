// The turn's orders: one text, which the map, the forms and the editor all change.
// Until the server has it, a copy stays in this browser.

import { ask, game, view } from "./game.js";
import { lasting } from "./shelf.js";

const CHECK_AFTER_MS = 250;
const SAVE_AFTER_MS = 2500;
const RETRY_AFTER_MS = 4000;

const plain = (text) => text.replace(/\r\n?/g, "\n");

function rescue(draft) {
  const others = (lasting.get("rescued") ?? []).filter(({ text }) => text !== draft.text);
  if (draft.text.trim()) lasting.set("rescued", [...others, draft]);
}

class Orders extends EventTarget {
  text = plain(game.orders.text);
  saved = this.text;
  ready = game.orders.ready;
  answer = game.orders;
  answered = this.text; // the text that `answer` is about
  failure = "";
  kept = true; // whether the browser has a copy of what is unsaved
  #queue = Promise.resolve();
  #timer;

  get unsaved() {
    return this.text !== this.saved;
  }

  /** Typed text is checked at once, and saved after a pause. */
  type(text) {
    this.#set(text);
    this.#after(CHECK_AFTER_MS, () => this.#check());
  }

  /**
   * Saves what `rewrite(lines, current)` returns. `current` says whether the answer's line
   * numbers are those of these lines. Resolves to the text before and after.
   */
  change(rewrite) {
    return this.#inTurn(async () => {
      const before = this.text;
      const lines = before.trim() ? before.trimEnd().split("\n") : [];
      const after = rewrite(lines, this.answered === before).join("\n");
      this.#set(after);
      await this.#send("orders/", "PUT", false);
      return { before, after };
    });
  }

  save(ready = this.ready && !this.unsaved) {
    return this.#inTurn(() => this.#send("orders/", "PUT", ready));
  }

  /** Takes up orders that were given elsewhere, unless there is work here to lose. */
  refresh() {
    return this.#inTurn(async () => {
      const answer = this.unsaved ? null : await ask("orders/").catch(() => null);
      if (answer?.turn !== view.turn || this.unsaved) return;
      if (answer.ready === this.ready && plain(answer.text) === this.saved) return;
      this.text = this.saved = this.answered = plain(answer.text);
      Object.assign(this, { answer, ready: answer.ready });
      this.#announce("answer");
    });
  }

  /** Takes up an unsaved draft. One that no longer fits joins the `rescued`, to be offered. */
  recover() {
    const draft = lasting.get("draft");
    lasting.set("draft", null);
    if (!draft || (draft.turn === view.turn && draft.text === this.saved)) return;
    if (game.editable && draft.turn === view.turn && draft.base === this.saved) this.type(draft.text);
    else rescue(draft);
  }

  #check() {
    return this.#inTurn(async () => {
      if (!this.unsaved && this.answered === this.text && !this.failure) return;
      if (!(await this.#send("orders/check/", "POST", false))) return;
      // A command such as READY or CLEAR acts when it is saved, so that is left to the player.
      const harmless = plain(this.answer.text) === this.text && !this.answer.ready;
      if (this.unsaved && harmless) this.#after(SAVE_AFTER_MS, () => this.unsaved && this.save());
    });
  }

  async #send(route, method, ready) {
    const { text } = this;
    try {
      const answer = await ask(route, method, { turn: view.turn, text, ready });
      Object.assign(this, { answer, answered: plain(answer.text), failure: "" });
      if (method === "PUT") {
        Object.assign(this, { saved: this.answered, ready: answer.ready });
        this.#set(this.text === text ? this.saved : this.text);
      }
    } catch (error) {
      this.failure = error.message;
      if (!(error.status < 500)) this.#after(RETRY_AFTER_MS, () => this.#check());
    }
    this.#announce("answer");
    return !this.failure;
  }

  #set(text) {
    const earlier = this.text;
    this.text = text;
    // A draft that another tab left is not this one's to clear or write over.
    const draft = lasting.get("draft");
    if (draft && draft.text !== earlier) rescue(draft);
    this.kept = lasting.set("draft", this.unsaved ? { turn: view.turn, base: this.saved, text } : null);
    this.#announce("text");
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  // One request at a time, so that answers arrive in the order of the changes.
  #inTurn(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }

  #announce(what) {
    this.dispatchEvent(new Event(what));
  }
}

export const orders = new Orders();
