// What the canvas shows of a run: amounts on cards, waiting and failed nodes, pulses, and a wire's value on hover.
import * as editor from "../editor/api.js";
import { portsOf } from "../editor/catalogue.js";
import { formatExact, timesApart } from "./format.js";
import { short } from "./notation.js";
import { wiresTaken } from "./pulses.js";
import { percent } from "./wares.js";

/** @import { RunClient } from "./client.js" */
/** @import { Place, View } from "./frame.js" */

/** The nodes that hold a value, which is the present one. Any other's is worked out only when something reads it. */
const HOLDERS = /\.(resource|variable|parameter)$/;

/** @param {View} view */
function badgesOf({ resources, shop, variables, layers, milestones, recipes = [], loot = [] }) {
  /** @type {Map<string, Place & {text: string, title: string, count: number}>} */
  const badges = new Map();
  /** @type {(thing: Place & {name: string}, text: string, exact: string) => void} */
  const add = ({ graph, node, name }, text, exact) => {
    const key = JSON.stringify([graph, node]);
    const first = badges.get(key);
    if (!first) {
      badges.set(key, { graph, node, text, title: `${name}: ${exact}`, count: 1 });
      return;
    }
    // A table makes one card stand for many things.
    first.text = `${++first.count} rows`;
    if (first.count <= 20) first.title += `\n${name}: ${exact}`;
  };
  for (const resource of resources) add(resource, short(resource.amount), formatExact(resource.amount));
  for (const variable of variables) add(variable, short(variable.value), formatExact(variable.value));
  for (const layer of layers) add(layer, `+${short(layer.gain)}`, `would give ${formatExact(layer.gain)}`);
  for (const item of shop) {
    const [count, word] = item.upgrade ? [item.bought, "bought"] : [item.owned, "owned"];
    add(item, `×${short(count)}`, `${formatExact(count)} ${word}`);
  }
  for (const recipe of recipes)
    add(
      recipe,
      `×${short(recipe.owned)}`,
      `${formatExact(recipe.owned)} crafted, ${formatExact(recipe.queued)} queued`,
    );
  for (const each of loot) {
    const odds = each.rows.map((row) => percent(row.odds));
    const lines = each.rows.slice(0, 20).map((row, at) => `\n${row.name || `Row ${at + 1}`}: ${odds[at]}`);
    add(each, odds.slice(0, 4).join(" · ") + (odds.length > 4 ? " …" : ""), `real odds, with pity${lines.join("")}`);
  }
  const fallen = milestones.filter(({ reached }) => reached);
  const when = timesApart(fallen.map(({ tick }) => tick));
  for (const milestone of fallen) add(milestone, when(milestone.tick), `reached on tick ${milestone.tick}`);
  return [...badges.values()];
}

/** @param {RunClient} run */
export function mountCards(run) {
  /** @type {View | undefined} */
  let drawn;

  /** @param {View} view */
  function pulse({ pulses, waiting }) {
    const graph = run.doc.project.graphs.get(editor.shownGraph());
    if (!graph || !pulses) return;
    const here = (/** @type {Place[]} */ places = []) =>
      new Set(places.filter((place) => place.graph === graph.id).map((place) => place.node));
    const forks = (/** @type {string} */ id) => {
      const node = graph.nodes.get(id);
      return !node || portsOf(node).outputs.filter((port) => port.type === "flow").length > 1;
    };
    const passage = { entered: here(pulses), waited: here(drawn?.waiting), waiting: here(waiting) };
    editor.pulse(graph.id, wiresTaken(graph, passage, forks));
  }

  /** @param {Place & {port: string}} place */
  const probe = async ({ graph, node, port }) => {
    const value = formatExact(await run.probe({ graph, node, port }));
    const { type = "" } = run.doc.project.graphs.get(graph)?.nodes.get(node) ?? {};
    return !value || HOLDERS.test(type) ? value : `Last gave ${value}`;
  };

  run.onFrame((frame) => {
    const live = frame && (run.running || frame.status === "ending" || frame.error || frame.replayed);
    editor.setBadges(live ? badgesOf(frame.view) : []);
    editor.setMarks("waiting", frame && run.running ? frame.view.waiting : []);
    editor.setMarks("failed", frame?.error?.node && frame.revision >= run.doc.revision ? [frame.error] : []);
    editor.setProbe(run.running || frame?.replayed ? probe : null);
    if (frame && run.running && frame.view !== drawn) pulse(frame.view);
    drawn = frame?.view;
  });
}
