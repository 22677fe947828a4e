// The list of problems. Each leads to its node.
import { clone, element, find, findAll } from "../../page/dom.js";
import { openNode, reveal } from "../actions/navigate.js";
import { portsOf, titleOf } from "../catalogue.js";
import { doc } from "../state.js";

/** @import { Problem } from "../../document/model.js" */

const MOST_LISTED = 200;

/**
 * Goes to a node, and scrolls the inspector to one of its ports.
 * @param {string} graph
 * @param {string} [node]
 * @param {string} [port]
 */
export function revealPort(graph, node, port = "") {
  reveal(graph, node);
  requestAnimationFrame(() => {
    document.querySelector(`#inspector [data-port="${CSS.escape(port)}"]`)?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {Problem} problem */
function row({ graph: graphId = "", node: nodeId, port, row, message }) {
  const graph = doc.project.graphs.get(graphId);
  const node = graph?.nodes.get(nodeId ?? "");
  const label = (node && portsOf(node).inputs.find((input) => input.key === port)?.label) ?? port;
  const place = [graph?.name, node ? titleOf(node) : nodeId, label, row && `row ${row}`];
  const item = clone("problem-template");
  find("strong", item).textContent = place.filter(Boolean).join(" › ") || "Project";
  find("span", item).textContent = message;
  find("button", item).addEventListener("click", () => {
    revealPort(graphId, nodeId, port);
    if (node && row) openNode(node, row);
  });
  return item;
}

function render() {
  const { problems } = doc;
  const more = problems.length - MOST_LISTED;
  find("#problem-list").replaceChildren(
    ...problems.slice(0, MOST_LISTED).map(row),
    ...(more > 0 ? [element("li", { class: "empty" }, `And ${more} more.`)] : []),
  );
  find("#no-problems").hidden = problems.length > 0;
  for (const badge of findAll("#problems-count, #build-news")) {
    Object.assign(badge, { className: "badge bad", textContent: problems.length || "" });
  }
}

render();
doc.on("problems", render);
