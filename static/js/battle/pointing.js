// What a tap, a hover or a key on the table means.

import { byId } from "../desk/dom.js";
import { showTab } from "../desk/tabs.js";
import { attack, deploy, moveNear, nudge, plot, send } from "./commands.js";
import { game, isEnemy, isShip, me, onTable, ownShips } from "./game.js";
import { showGhost } from "./plans.js";
import { apart, least, tabled, UNIT, written } from "./space.js";
import { piecesOf, showAll, shownAt, showPiece, viewport } from "./table.js";
import { explain } from "./terrain.js";

const FINGER_PX = 22;
const COUNTER_PX = 10;
const DOUBLE_TAP_MS = 700;
const HELM_KEYS = { a: { turn: -1 }, d: { turn: 1 }, w: { pace: 1 }, s: { pace: -1 } };

let touch = { x: 0, y: 0, timeStamp: 0 };
let picking; // the touch that last picked a piece

/** Picking a ship brings the table closer, so a second tap in that place may land on anything. */
const repeatsPick = () => game.selected && picking && touch.timeStamp - picking.timeStamp < DOUBLE_TAP_MS && apart([touch.x, touch.y], [picking.x, picking.y]) < COUNTER_PX;

export function startPointing() {
  byId("table").addEventListener("pointerdown", (event) => (touch = event));
  byId("table").addEventListener("keydown", () => (picking = undefined), { capture: true });
  viewport.onTap = (point, element) => game.playing || repeatsPick() || tap(tabled(point), element);
  byId("table").addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || !game.frame) return;
    const { piece, move } = under(tabled(viewport.pointAt(event)));
    byId("table").classList.toggle("over", Boolean(piece ?? move));
    showGhost(move);
  });
  byId("table").addEventListener("pointerleave", () => showGhost());
  byId("fit").addEventListener("click", () => showAll());
  document.addEventListener("keydown", press);
}

export async function pick(id) {
  showTab("ships");
  const eye = () => `${viewport.x} ${viewport.y} ${viewport.scale}`;
  const before = eye();
  await game.select(id);
  // On a slow line the player may by now be aiming at something, or looking elsewhere.
  if (game.tool || eye() !== before) return;
  if (game.piece && game.selected === id && !game.playing) showPiece(game.piece, game.choices.moves);
}

export function pickNext(step = 1) {
  const ships = game.view.ships.filter((ship) => ship.side === (game.piece?.side ?? me) && onTable(ship));
  const index = ships.findIndex(({ id }) => id === game.selected);
  if (ships.length) pick(ships.at((index + step) % ships.length).id);
}

/** The nearer of a piece and an end point, if either is under the finger. */
function under(point) {
  const reach = FINGER_PX / viewport.scale / UNIT;
  const piece = least(piecesOf(game.view), (each) => apart(shownAt(each), point));
  const move = game.tool ? undefined : moveNear(point);
  const [toPiece, toMove] = [piece && shownAt(piece), move?.end].map((at) => (at ? apart(at, point) : Infinity));
  if (Math.min(toPiece, toMove) > reach) return {};
  const onPicked = piece?.id === game.selected && toPiece < COUNTER_PX / viewport.scale / UNIT;
  return toMove < toPiece && !onPicked ? { move } : { piece };
}

function tap(point, element) {
  const { piece, move } = under(point);
  const { tool } = game;
  const own = game.steering && game.piece?.side === me && game.piece;
  if (tool) {
    game.set({ tool: null });
    tool.use(point, piece);
  } else if (move) {
    plot(move);
  } else if (own && piece && isEnemy(piece) && (isShip(piece) || !isShip(own))) {
    attack(own, piece);
  } else if (piece) {
    picking = touch;
    pick(piece.id);
  } else if (own?.status === "undeployed") {
    deploy(own, { at: point });
  } else if (own?.status === "flying") {
    send(own, "FLY", `TO ${written(point)}`);
  } else {
    explain(element?.closest("[data-feature]")?.dataset.feature);
    game.select(null);
  }
}

function press(event) {
  if (!game.frame || event.target.closest("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key in HELM_KEYS && game.choices.moves.length) nudge(HELM_KEYS[key]);
  else if (key === "n") pickNext(event.shiftKey ? -1 : 1);
  else if (key === "escape") game.tool ? game.set({ tool: null, menu: null }) : game.select(null);
}

export function hint() {
  const { piece, stage, tool } = game;
  if (!game.steering || !ownShips().length) return "";
  if (tool) return tool.hint;
  if (piece?.side !== me) {
    return {
      deploy: "Your ships are in formation. Pick one to move it, or press Ready.",
      orders: "Pick one of your ships to plot its move.",
      fire: "Pick a ship, then its target. The rest fire at will.",
    }[stage];
  }
  if (!isShip(piece)) return piece.status === "flying" ? "Pick an enemy to attack, or a point to fly to." : "Pick an enemy to launch against.";
  return { deploy: "Pick a place in your zone.", orders: "Pick a dot to move there, or an enemy to target it.", fire: "Pick an enemy to target it." }[stage];
}
