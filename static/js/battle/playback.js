// Plays a step's events on the table, from how it stood before.

import { byId, redraw } from "../desk/dom.js";
import { counter, put, showHull } from "./counters.js";
import { spreadCounters } from "./crowding.js";
import { explosion, remark, shot, sweep, warp } from "./effects.js";
import { game, liveries } from "./game.js";
import { caption } from "./log.js";
import { along, bearing } from "./space.js";
import { drawPieces, piecesOf, showAll } from "./table.js";

const MOVE_MS = 1200;
const SHOT_MS = 330;
const FIRE_MS = 9000; // however many shots a step has
const MOVES = ["moved", "group_moved", "marker_moved"];

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let run = null; // aborted to skip

export const skip = () => run?.abort();

/** Plays each frame after the one on show. Skipping stops there, or with `toTheEnd` goes to the last. */
export async function playOn({ toTheEnd }) {
  if (run) return;
  run = new AbortController();
  const watching = () => !run.signal.aborted && !(toTheEnd && (stillness.matches || document.hidden));
  while (game.frame !== game.frames.at(-1) && watching()) {
    const before = game.view;
    game.set({ index: game.index + 1, playing: !stillness.matches, selected: null, tool: null });
    showAll(piecesOf(before).map(({ at }) => at));
    await (stillness.matches ? pause(MOVE_MS) : new Scene(before, game.frame).play());
  }
  run = null;
  redraw(byId("effects"));
  game.set({ playing: false, index: toTheEnd ? game.frames.length - 1 : game.index, tool: null });
}

export const isRunning = () => Boolean(run);

function pause(ms, eachFrame) {
  const { signal } = run;
  const start = performance.now();
  return new Promise((resolve) => {
    let request;
    const tick = () => {
      eachFrame(Math.min(1, (performance.now() - start) / ms));
      request = requestAnimationFrame(tick);
    };
    const finish = () => {
      clearTimeout(timer);
      cancelAnimationFrame(request);
      signal.removeEventListener("abort", finish);
      eachFrame?.(1);
      resolve();
    };
    const timer = setTimeout(finish, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", finish);
    if (eachFrame) tick();
  });
}

class Scene {
  constructor(before, frame) {
    Object.assign(this, { before, frame });
    this.places = new Map([...piecesOf(before), ...before.markers].map(({ id, at }) => [id, at]));
    this.beat = Math.min(SHOT_MS, FIRE_MS / frame.events.filter(({ event }) => ["fired", "intercepted", "damaged"].includes(event)).length);
    drawPieces(before);
  }

  /** Everything that moves in one phase moves at once. */
  async play() {
    const { events, sentences } = this.frame;
    const moved = new Set();
    for (const [index, event] of events.entries()) {
      if (run.signal.aborted) return;
      if (MOVES.includes(event.event) && !moved.has(event)) {
        const together = events.filter((other) => other.phase === event.phase && MOVES.includes(other.event));
        together.forEach((each) => moved.add(each));
        caption(event.event === "moved" ? "The fleets move." : sentences[index]);
        await this.move(together);
        spreadCounters(byId("pieces"));
      } else if (event.event in ACTS) {
        caption(sentences[index], event);
        await pause(ACTS[event.event](event, this) * this.beat);
      }
    }
    await pause(this.beat);
  }

  move(events) {
    const flights = events.map((event) => ({
      id: event.ship ?? event.group ?? event.marker,
      legs: event.legs ?? [{ start: event.start, end: event.end, facing: bearing(event.start, event.end) / 30 }],
      facing: event.facing,
    }));
    return pause(MOVE_MS, (time) => {
      for (const { id, legs, facing } of flights) {
        const now = along(legs, time * time * (3 - 2 * time));
        const element = this.counter(id);
        this.places.set(id, now.at);
        if (element) put(element, now.at, 30 * ((time === 1 && facing) || now.facing));
      }
    });
  }

  counter = (id) => byId("pieces").querySelector(`[data-piece="${CSS.escape(id)}"]`);
  piece = (id) => game.find(id) ?? game.find(id, this.before) ?? this.before.markers.find((marker) => marker.id === id);
  colour = (id) => liveries[this.piece(id)?.side]?.colour ?? "";
  place = (id) => this.places.get(id) ?? this.piece(id)?.at;
  remove = (id) => this.counter(id)?.remove();

  show(id, piece) {
    this.remove(id);
    this.places.set(id, piece.at);
    if (piece.side) byId("pieces").append(counter({ ...piece, id }));
    spreadCounters(byId("pieces"));
  }

  shoot(from, source, target, weapon, hit) {
    if (from && this.place(target)) shot(from, this.place(target), { weapon, colour: this.colour(source), hit });
  }

  say(id, text, tone) {
    if (this.place(id)) remark(this.place(id), text, tone);
  }
}

// Each shows one kind of event, and gives how many beats it takes.
const ACTS = {
  appeared({ ship, at, facing, speed }, scene) {
    scene.show(ship, { ...scene.piece(ship), at, facing, speed });
    warp(at);
    return 0.25;
  },
  left({ ship }, scene) {
    if (scene.place(ship)) warp(scene.place(ship));
    scene.remove(ship);
    return 2;
  },
  fired({ source, target, origin, weapon, damage }, scene) {
    scene.shoot(origin, source, target, weapon, damage > 0);
    return 1;
  },
  intercepted({ source, target, kills }, scene) {
    scene.shoot(scene.place(source), source, target, "fighters", kills > 0);
    return 1;
  },
  damaged({ ship, armour, hull, hull_left }, scene) {
    scene.say(ship, `−${armour + hull}`, hull ? "danger" : "info");
    if (scene.counter(ship)) showHull(scene.counter(ship), hull_left / scene.piece(ship).design.hull);
    return 1.5;
  },
  threshold_checked({ ship, lost }, scene) {
    if (lost.length) scene.say(ship, `${lost.join(", ")} hit`, "warning small");
    return 2;
  },
  destroyed({ ship, at }, scene) {
    scene.remove(ship);
    explosion(at);
    return 3.5;
  },
  group_launched({ group, at, strength }, scene) {
    scene.show(group, { ...scene.piece(group), at, strength });
    return 0.5;
  },
  group_landed({ group }, scene) {
    scene.remove(group);
    return 0.5;
  },
  fighters_lost({ group, lost, left }, scene) {
    scene.say(group, `−${lost}`, "danger");
    if (left) scene.show(group, { ...scene.piece(group), at: scene.place(group), strength: left });
    else scene.remove(group);
    return 1;
  },
  marker_placed({ marker, kind, source, origin, at, radius }, scene) {
    scene.show(marker, { kind, at, radius, side: scene.piece(source)?.side, facing: bearing(origin, at) / 30 });
    scene.shoot(origin, source, marker, "salvo", true);
    return 1.5;
  },
  marker_removed({ marker }, scene) {
    scene.remove(marker);
    return 1;
  },
  displaced({ ship, end }, scene) {
    scene.places.set(ship, end);
    if (scene.counter(ship)) put(scene.counter(ship), end);
    return 0.1;
  },
  terrain_acted: () => 2,
  terrain_changed: () => 2,
  swept(event) {
    sweep(event);
    return 3;
  },
};
