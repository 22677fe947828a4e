// The icon of each node type. One that is not listed has its category's.
import { icon } from "../../page/dom.js";
import { typeOf } from "../catalogue.js";

const USERS = {
  world: "idle.makeWorld",
  play: "idle.beginSimulation",
  stop: "idle.endSimulation",
  trash: "idle.disposeWorld",
  gauge: "idle.setPlayspeed world.precision",
  server: "idle.constSimulationHost world.store",
  skip: "idle.fastForward",
  hourglass: "idle.delay gameplay.wait gameplay.waitUntil",
  coin: "world.resource gameplay.change",
  trend: "world.income",
  factory: "world.generator world.recipe gameplay.craft",
  upgrade: "world.upgrade",
  percent: "world.modifier",
  plus: "world.extra",
  star: "world.prestige gameplay.prestige world.loot gameplay.draw",
  flag: "world.milestone",
  people: "world.job gameplay.assign world.seats",
  clock: "gameplay.tick gameplay.every",
  cursor: "gameplay.action world.player",
  signal: "gameplay.signal gameplay.onSignal",
  branch: "gameplay.branch gameplay.sequence",
  loop: "gameplay.repeat gameplay.while gameplay.forEach",
  search: "gameplay.pick",
  cart: "gameplay.buy gameplay.sell",
  bot: "gameplay.autoBuy",
  chart: "gameplay.record",
  check: "gameplay.expect",
  list: "gameplay.log",
  function: "gameplay.call gameplay.input gameplay.output data.formula",
  variable: "gameplay.set data.variable",
  sliders: "data.parameter",
  table: "data.table",
};

const byType = new Map(Object.entries(USERS).flatMap(([name, types]) => types.split(" ").map((type) => [type, name])));

/** @param {string} type */
export const iconOf = (type) => icon(byType.get(type) ?? (typeOf(type).category.toLowerCase() || "alert"));
