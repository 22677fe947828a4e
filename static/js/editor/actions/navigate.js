// Going to a node: from a list, by search, or with the arrow keys.

import { TABLE } from "../../rules/scope.js";
import { linkedGraph, titleOf, typeOf } from "../catalogue.js";
import { bringIntoView, camera, centreOn, visibleArea } from "../geometry/camera.js";
import { middle } from "../geometry/rect.js";
import { scene, showGraph } from "../geometry/scene.js";
import { pick } from "../panels/picker.js";
import { select, selectedBoxes } from "../selection.js";
import { doc } from "../state.js";

/** @import { Node } from "../../document/model.js" */

/** @type {(graph: string, node: string, row?: number) => void} */
let openTable = () => {};

/** @param {typeof openTable} opener */
export function setTableOpener(opener) {
  openTable = opener;
}

/**
 * Opens what a node stands for: its table, its function or its World graph.
 * @param {Node} node
 * @param {number} [row] The row of a table to go to.
 * @returns {boolean} Whether it has anything to open.
 */
export function openNode(node, row) {
  const graph = linkedGraph(node);
  if (graph) showGraph(graph.id);
  else if (node.type === TABLE) openTable(scene.id, node.id, row);
  return Boolean(graph) || node.type === TABLE;
}

/**
 * Shows a graph, and selects and centres a node or frame in it.
 * @param {string} graph
 * @param {string} [id]
 */
export function reveal(graph, id = "") {
  if (!doc.project.graphs.has(graph)) return;
  showGraph(graph);
  const target = scene.boxes.get(id) ?? scene.frames.get(id);
  if (!target) return;
  select(scene.boxes.has(id) ? { nodes: [id] } : { frames: [id] });
  centreOn(middle(target), Math.max(camera.zoom, 0.8));
}

/** Searches every graph's names, formulas, cells and comments. */
export function searchProject() {
  const choices = [...doc.project.graphs.values()].flatMap((graph) => [
    ...[...graph.nodes.values()].map((node) => {
      const linked = linkedGraph(node);
      const values = Object.entries(node.values).map(
        ([key, value]) => `${key}: ${value === linked?.id ? linked.name : value}`,
      );
      return {
        title: titleOf(node),
        type: node.type,
        detail: values.join(" · "),
        words: [typeOf(node.type).title, node.id, node.table?.join(" ")].join(" "),
        tag: graph.name,
        run: () => reveal(graph.id, node.id),
      };
    }),
    ...[...graph.frames.values()].map(({ id, title }) => {
      return { title, icon: "comment", tag: graph.name, run: () => reveal(graph.id, id) };
    }),
  ]);
  pick("Find a name or formula", choices);
}

/**
 * Selects the next card in a direction; with nothing selected, the one nearest the middle of the view.
 * @param {number} dx
 * @param {number} dy
 */
export function selectToward(dx, dy) {
  const from = selectedBoxes().at(-1);
  const origin = from ?? middle(visibleArea());
  let [best, least] = [from, Infinity];
  for (const box of scene.boxes.values()) {
    const [x, y] = [box.x - origin.x, box.y - origin.y];
    const ahead = x * dx + y * dy;
    const cost = from ? ahead + 2 * Math.abs(x * dy + y * dx) : Math.hypot(x, y);
    if ((ahead > 0 || !from) && cost < least) [best, least] = [box, cost];
  }
  if (!best) return;
  select({ nodes: [best.id] });
  bringIntoView(best);
}
