// The Troops tab and the log.

import { ruleLink } from "../desk/manual.js";
import { button, byId, counted, html, option, redraw } from "../desk/dom.js";
import { changeParty, consult, goalWords, joinParty, parties, setGoals } from "./commands.js";
import { game, isOpen, nameOf } from "./game.js";

const CONSULTED = { ME: "Ask me every turn", CONTACT: "Play on until contact, then ask me", NOBODY: "Let my goals fight to the end", COMPUTER: "Let the computer fight to the end" };
const KEY = { "helm-floor": "Bridge", door: "Door", catwalk: "Catwalk and ramps", lit: "In sight" };

const act = (label, action, pressed) => button(label, action, { "data-key": label, "aria-pressed": pressed === undefined ? null : String(pressed) });
const station = (title, aside, ...content) => html("section", { class: "station" }, html("h3", {}, title, html("small", {}, aside)), content);
const choice = (label, onchange, options) =>
  html("select", { "aria-label": label, "data-key": label, onchange: ({ target }) => onchange(target.value) }, options);

export function drawPanel() {
  const { commanding } = game;
  redraw(byId("troops"), tally(), parties().length > 0 && station("Parties", "", parties().map(party)),
    commanding && goals(), station("Groups", commanding ? "pick some, or order all" : "", game.groups.map(entry)),
    commanding && station("Turns to come", "", choice("Who gives the goals", consult,
      Object.entries(CONSULTED).map(([whom, words]) => option(whom, words, whom === game.command.consult.toUpperCase())))),
    html("p", { class: "deck-key" }, Object.entries(KEY).map(([kind, words]) => html("span", { class: kind }, words))),
    game.status.key && proof(game.status));
}

function tally() {
  const { strength, dead } = game.view;
  const figure = (role) => html("div", {}, html("dt", {}, `${role}s dead`), html("dd", {}, `${dead[role]} of ${strength[role]}`));
  return html("dl", { class: "stats" }, Object.keys(strength).map(figure));
}

function party(each) {
  const { number, at, charge, explosives } = each;
  const armour = game.view.own.armour[nameOf(at)];
  const cutting = game.commanding && !isOpen(each);
  const amounts = [...new Set([0, 10, 20, 30, 40, 50, 60, charge, explosives])].filter((amount) => amount <= explosives).sort((a, b) => a - b);
  const pick = () => game.set({ party: game.party === number ? null : number });
  return html("div", { class: "party" },
    html("button", { class: "entry", disabled: !cutting, "aria-pressed": String(game.party === number), "data-key": `party ${number}`, onclick: pick },
      html("span", { class: "class-code" }, number),
      html("span", {}, html("b", {}, nameOf(at)), html("small", {}, isOpen(each) ? "through the hull" : [armour && `${armour} armour`, `${explosives} explosives`].filter(Boolean).join(" · ")))),
    cutting && choice(`Party ${number}'s explosives`, (amount) => changeParty(each, { charge: Number(amount) }),
      amounts.map((amount) => option(amount, `+${amount} a roll`, amount === Math.min(charge, explosives)))));
}

function goals() {
  const { addressed, groups, role } = game;
  const all = (test) => addressed.every(test);
  const aim = (label) => act(label, () => setGoals({ aim: label.toLowerCase(), breach: null }), all((group) => group.aim === label.toLowerCase()));
  const manner = (label, key) => act(label, () => setGoals({ [key]: !all((group) => group[key]) }), all((group) => group[key]));
  const whom = addressed.length === groups.length ? "for all groups" : `for ${addressed.map(({ number }) => number).join(", ")}`;
  const regrouping = game.view.turn === 0 && parties().length > 1 && addressed.length < groups.length;
  return station("Goal", whom,
    html("div", { class: "controls" }, ["Bridge", "Breach", "Hold", role === "attacker" && "Withdraw"].filter(Boolean).map(aim)),
    html("div", { class: "controls" }, manner("Use the catwalk", "catwalk"), manner("Shoot at walls", "walls"),
      choice("Pace", (pace) => setGoals({ pace: Number(pace) }), [4, 3, 2].map((pace) => option(pace, `Pace ${pace}`, pace === addressed[0]?.pace)))),
    regrouping && html("div", { class: "controls" }, parties().map(({ number }) => act(`Join party ${number}`, () => joinParty(number), all((group) => group.party === number)))));
}

function entry(group) {
  const { number, party } = group;
  const squads = game.squadsOf(number);
  const at = squads.find((squad) => squad.at)?.at;
  const disrupted = squads.filter((squad) => squad.disrupted).length;
  const where = at ? `at ${nameOf(at)}${at[2] ? ", aloft" : ""}` : party && parties().length ? `outside, in party ${party}` : "outside";
  const picked = game.commanding && game.picked.includes(number);
  return html("button", { class: "entry", "data-key": `group ${number}`, "aria-pressed": String(picked), disabled: !game.commanding, onclick: () => game.toggle(number) },
    html("span", { class: "class-code" }, number),
    html("span", {}, html("b", {}, counted(squads.length, "squad")), ` ${where}`, disrupted > 0 && `, ${disrupted} disrupted`, html("small", { class: "given" }, goalWords(group))));
}

const proof = ({ commitment, key }) => html("details", { class: "proof" }, html("summary", {}, "Check the dice"),
  html("dl", {}, Object.entries({ Commitment: commitment, Key: key }).map(([name, value]) => [html("dt", {}, name), html("dd", {}, html("code", {}, value))])));

export function drawLog() {
  const turns = game.frames.slice(0, game.index + 1).filter(({ assault, view }) => assault === game.frame.assault && view.turn > 0);
  const told = (sentences, rules) => (event, n) => event.event !== "marched" &&
    html("li", { class: event.effect === "destroyed" && "destroyed" }, sentences[n], " ", event.dice.map((die) => html("span", { class: "die" }, die)), " ", ruleLink(rules[n]));
  redraw(byId("log"), turns.length === 0 && html("p", { class: "help" }, "Nothing has happened yet."),
    turns.toReversed().map(({ view, events, sentences, rules }, age) => html("details", { class: "log-turn", open: age === 0 },
      html("summary", {}, `Turn ${view.turn}`), html("ol", { class: "log" }, events.map(told(sentences, rules))))));
}
