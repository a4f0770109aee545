// The dial on which a mount's arcs are picked: the run is centred on the arc that is chosen.

import { svg } from "../desk/dom.js";
import { aim, arcsOf, changed, middleOf, stores } from "./draft.js";

const point = (degrees, radius) => [Math.sin, (a) => -Math.cos(a)].map((f) => (radius * f((degrees * Math.PI) / 180)).toFixed(1));

function sector(bearing) {
  const [from, to] = [bearing - 30, bearing + 30];
  return `M${point(from, 48)}A48 48 0 0 1 ${point(to, 48)}L${point(to, 13)}A13 13 0 0 0 ${point(from, 13)}Z`;
}

export function dial(entry, key, name) {
  const covered = arcsOf(entry);
  const turnTo = (arc) => {
    aim(entry, arc, covered.length);
    changed(true);
  };
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    turnTo(stores.arcs.at((stores.arcs.indexOf(middleOf(entry)) + step) % stores.arcs.length));
  };
  const slider = {
    role: "slider", tabindex: 0, "aria-label": `Arcs of the ${name}`, "aria-valuemin": 0, "aria-valuemax": 5,
    "aria-valuenow": stores.arcs.indexOf(middleOf(entry)), "aria-valuetext": covered.join(" "), onkeydown,
  };
  return svg("svg", { class: "dial", viewBox: "-50 -50 100 100", "data-key": `${key}dial`, ...slider },
    stores.arcs.map((arc, index) => {
      const [x, y] = point(60 * index, 32);
      return svg("g", { class: covered.includes(arc) && "covered", "data-arc": arc, onclick: () => turnTo(arc) },
        svg("path", { d: sector(60 * index) }), svg("text", { x, y }, arc));
    }),
    svg("path", { class: "bow", d: "M0-8 5 6 0 3-5 6Z" }));
}
