// The turn's orders: one text, which the map, the forms and the editor all change.
// Until the server has it, a copy stays in this browser.

import { ask, exchange, isFinal } from "./server.js";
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
  /** @type {any} what the server makes of `answered` */
  answer;
  failure = "";
  kept = true; // whether the browser has a copy of what is unsaved
  rival = null; // orders that were given elsewhere while these were being written
  /** @type {(text: string) => string} What the page adds to any text that it sends. */
  complete = (text) => text;
  #tag; // the ETag of `saved`, once it is known
  #tried; // the latest text sent, which may have been saved though no answer came
  #triedAs; // that text, as the server would have saved it
  #queue = Promise.resolve();
  #timer;
  #asked = null; // the text as it was sent for `answer`
  #savedAs = null; // the text as it was typed, if the server saved it in other words
  #proposed = null; // text that the player has been offered, and has not yet touched

  constructor() {
    super();
    document.addEventListener("signed-in", () => this.failure && this.#check());
  }

  /** `unit` is what the API counts sets of orders by, "turn" or "step", and `round` is this one's. */
  open(answer, { unit, round, turn, editable } = this) {
    Object.assign(this, { answer, unit, round, turn, editable, ready: answer.ready, failure: "", rival: null });
    this.#tag = this.#tried = this.#asked = this.#savedAs = null;
    // `answered` is the text that `answer` is about.
    this.text = this.saved = this.answered = plain(answer.text);
  }

  /** Opens the next set without a reload. Whatever was still unsaved is rescued. */
  moveOn(answer, terms) {
    return this.#inTurn(() => {
      clearTimeout(this.#timer);
      this.open(answer, terms);
      this.recover();
      this.#announce("answer");
    });
  }

  get unsaved() {
    return this.text !== this.saved && this.text !== this.#savedAs;
  }

  /**
   * The line of the editor's text that a line of the answer's text came from.
   * @param {number} line
   * @returns {number}
   */
  typedLine(line) {
    return this.text === this.answered ? line : this.answer.origins[line - 1];
  }

  /** Shows the text as it was saved. That waits until the player has stopped typing. */
  settle() {
    if (this.text === this.#savedAs) this.#set(this.saved);
  }

  /** Typed text is checked at once, and saved after a pause. */
  type(text) {
    this.#set(text);
    this.#after(CHECK_AFTER_MS, () => this.#check());
  }

  /** Suggested text is checked, and saved only once the player edits it or says so. */
  propose(text) {
    this.#proposed = text;
    this.type(text);
  }

  /**
   * Saves what `rewrite(lines, current)` returns. `current` says whether the answer's line
   * numbers are those of these lines. Resolves to the text before and after. A command that has
   * been typed and not yet sent stays in the editor, since a click must not send it.
   */
  change(rewrite) {
    return this.#inTurn(async () => {
      this.settle();
      if (this.unsaved && this.#asked !== this.text) await this.#send("orders/check/", "POST", false);
      const checked = this.unsaved && this.#asked === this.text;
      const before = checked ? this.answered : this.text;
      const waiting = checked ? this.answer.commands : [];
      const lines = before.trim() ? before.trimEnd().split("\n") : [];
      const after = this.complete(rewrite(lines, this.answered === before).join("\n"));
      this.#set(after);
      await this.#send("orders/", "PUT", false);
      this.settle();
      this.#append(waiting);
      return { before, after };
    });
  }

  save(ready) {
    // A check that was still due would follow the save, and wipe out the news that it had failed.
    clearTimeout(this.#timer);
    return this.#inTurn(async () => {
      // With new text and no choice made, a READY in the text decides.
      const saved = await this.#send("orders/", "PUT", ready ?? (this.unsaved ? null : this.ready));
      const typedSince = this.unsaved;
      this.settle();
      // A command that was refused is not saved, so it is put back to be mended.
      if (saved && !typedSince) this.#append(this.answer.problems.map(({ command }) => command).filter(Boolean));
      return saved;
    });
  }

  /** Takes up orders that were given elsewhere, unless there is work here to lose. */
  refresh() {
    return this.#inTurn(async () => {
      const answer = this.unsaved ? null : await ask("orders/").catch(() => null);
      if (answer?.[this.unit] !== this.round || this.unsaved) return;
      if (answer.ready === this.ready && plain(answer.text) === this.saved) return;
      this.open(answer);
      this.#announce("answer");
    });
  }

  /** The player has seen the rival orders, so the next save may replace them. */
  overrule() {
    Object.assign(this, { saved: plain(this.rival.text), ready: this.rival.ready, rival: null });
    this.#tag = null;
  }

  /** Takes up an unsaved draft. One that no longer fits joins the `rescued`, to be offered. */
  recover() {
    const draft = lasting.get("draft");
    lasting.set("draft", null);
    if (!draft || (draft.round === this.round && draft.text === this.saved)) return;
    if (this.editable && draft.round === this.round && draft.base === this.saved) this[draft.proposed ? "propose" : "type"](draft.text);
    else rescue(draft);
  }

  #check() {
    return this.#inTurn(async () => {
      if (!this.unsaved && [this.answered, this.#asked].includes(this.text) && !this.failure) return;
      if (!(await this.#send("orders/check/", "POST", false))) return;
      // A command such as READY or RESIGN acts when it is saved, so that is left to the player.
      const harmless = this.#asked === this.text && !this.answer.commands.length;
      if (this.unsaved && harmless && !this.rival) this.#after(SAVE_AFTER_MS, () => this.#autosave());
    });
  }

  // A save under way may make the player ready, and this one must not take that back.
  #autosave() {
    return this.#inTurn(() => this.unsaved && this.text === this.#asked && this.text !== this.#proposed && this.#send("orders/", "PUT", false));
  }

  /** @param {string[]} lines */
  #append(lines) {
    if (lines.length) this.#set([this.text.trimEnd(), ...lines].filter(Boolean).join("\n"));
  }

  async #send(route, method, ready) {
    const { text } = this;
    try {
      const body = { [this.unit]: this.round, text: this.complete(text), ready };
      const answer = await (method === "PUT" ? this.#replace(body) : ask(route, method, body));
      Object.assign(this, { answer, answered: plain(answer.text), failure: "" });
      this.#asked = text;
      if (method === "PUT") {
        Object.assign(this, { saved: this.answered, ready: answer.ready });
        this.#savedAs = answer.commands.length ? null : text;
        // A command leaves the editor at once, even if typing has gone on, or it would be sent again.
        const sent = answer.commands.length && this.text.startsWith(text);
        this.#set(sent ? this.saved + this.text.slice(text.length) : this.text);
      }
    } catch (error) {
      this.failure = error.message;
      if (!isFinal(error)) this.#after(RETRY_AFTER_MS, () => this.#check());
    }
    this.#announce("answer");
    return !this.failure;
  }

  // A stale tag may mean only that readiness changed or the turn ran, so the text decides.
  async #replace(body) {
    const known = this.#tag;
    const condition = known ?? (await this.#currentTag(body.text));
    this.#tag = null;
    try {
      const { answer, tag } = await exchange("orders/", "PUT", body, condition);
      this.#tag = tag;
      this.#tried = this.rival = null;
      return answer;
    } catch (error) {
      if (error.status === 412 && known) return this.#replace(body);
      if (!isFinal(error)) [this.#tried, this.#triedAs] = [body.text, this.#asked === body.text ? this.answered : null];
      throw error;
    }
  }

  async #currentTag(text) {
    const { answer, tag } = await exchange("orders/");
    if (answer[this.unit] !== this.round || [this.saved, this.#tried, text, this.#triedAs].includes(plain(answer.text))) return tag;
    this.rival = answer;
    throw Object.assign(new Error("Your orders were changed somewhere else. Choose which to keep."), { status: 412 });
  }

  #set(text) {
    const earlier = this.text;
    this.text = text;
    // A draft that another tab left is not this one's to clear or write over.
    const draft = lasting.get("draft");
    if (draft && draft.text !== earlier) rescue(draft);
    this.kept = lasting.set("draft", this.unsaved ? { round: this.round, turn: this.turn, base: this.saved, text, proposed: text === this.#proposed } : null);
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
