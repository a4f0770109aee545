// What the deck's board knows, and what the player has picked. It announces "change" for the rest to draw.

import { byId } from "../desk/dom.js";
import { orders } from "../desk/orders.js";

const sent = JSON.parse(byId("deck-data").textContent);

class Game extends EventTarget {
  status = sent.status;
  frames = [];
  index = 0; // of the frame on show
  playing = false;
  picked = []; // group numbers; with none, an order is for all
  party = null; // the one whose breach the next pick of the hull moves

  get frame() {
    return this.frames[this.index];
  }

  get view() {
    return this.frame.view;
  }

  get role() {
    return this.view.own.role;
  }

  /** Whether the deck on show is the present one, and its orders are open. */
  get commanding() {
    const present = !this.playing && this.frame === this.frames.at(-1) && orders.round === this.frame.step;
    return present && !this.view.result && this.status.choice === "command";
  }

  /** Goals and parties, as the orders so far leave them. */
  get command() {
    return (this.commanding && orders.answer.deck) || this.view.own;
  }

  get groups() {
    return this.command.groups.filter(({ number }) => this.squadsOf(number).length);
  }

  get addressed() {
    const picked = this.groups.filter(({ number }) => this.picked.includes(number));
    return picked.length ? picked : this.groups;
  }

  squadsOf(number) {
    return this.view.squads.filter(({ role, group }) => role === this.role && group === number);
  }

  colourOf(role) {
    return sent.liveries[this.frame.sides[role]].colour;
  }

  set(changes = {}) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }

  toggle(number) {
    const others = this.picked.filter((each) => each !== number);
    this.set({ picked: this.picked.includes(number) ? others : [...others, number] });
  }
}

export const game = new Game();

export const rowName = (y) => String.fromCharCode(65 + y);
export const nameOf = ([x, y]) => `${rowName(y)}${x}`;
export const roleOf = (piece) => (piece.startsWith("A") ? "attacker" : "defender");
export const isOpen = ({ at }) => game.view.own.armour[nameOf(at)] === 0;
