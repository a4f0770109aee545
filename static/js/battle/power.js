// The split of a living ship's power. The server says what blank pools come to.

import { html } from "../desk/dom.js";
import { give } from "./commands.js";
import { forecastOf, ordersFor } from "./game.js";

const POOLS = ["movement", "attack", "defence", "repair"];

export function powerSplit(ship) {
  const ordered = ordersFor(ship.id).find(({ order }) => order.order === "power")?.order ?? {};
  const { allotted = {} } = forecastOf(ship.id) ?? {};
  const share = (pool) => allotted[`${pool} pool`] ?? 0;
  const changed = ({ currentTarget }) => {
    const given = [...currentTarget.querySelectorAll("input")].filter(({ value }) => value !== "");
    give(["POWER", ship.id, ...given.map(({ name, value }) => name[0].toUpperCase() + value)].join(" "));
  };
  const dial = (pool) => html("label", {}, pool,
    html("input", { type: "number", min: 0, inputmode: "numeric", name: pool, value: ordered[pool] ?? "", placeholder: String(share(pool)), "data-key": `${ship.id} ${pool}` }));
  return html("section", { class: "station" },
    html("h3", {}, "Power", html("small", {}, `${POOLS.reduce((sum, pool) => sum + share(pool), 0)} in use; a blank pool fills itself`)),
    html("div", { class: "pools", onchange: changed }, POOLS.map(dial)));
}
