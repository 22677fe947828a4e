// A tab for each graph.
import { clone, find, icon } from "../../page/dom.js";
import { PROFILE_NAMES } from "../catalogue.js";
import { scene, showGraph } from "../geometry/scene.js";
import { marks } from "../marks.js";
import { select } from "../selection.js";
import { coalesced, doc, on } from "../state.js";
import { focusInspector } from "./inspector.js";

const strip = find("#graph-tabs");
/** @type {Map<string, HTMLElement>} */
const tabs = new Map();

/**
 * @param {string} id
 * @param {string} profile
 */
function makeTab(id, profile) {
  const tab = clone("graph-tab-template");
  Object.assign(tab.dataset, { graph: id, category: profile === "function" ? "gameplay" : profile });
  tab.title = PROFILE_NAMES[profile] ?? "";
  tab.prepend(icon(profile));
  tab.addEventListener("click", () => showGraph(id));
  tab.addEventListener("dblclick", () => {
    select({});
    focusInspector();
  });
  tabs.set(id, tab);
  return tab;
}

function render() {
  const { graphs } = doc.project;
  if (String([...graphs.keys()]) !== String([...tabs.keys()])) {
    tabs.clear();
    strip.replaceChildren(...[...graphs.values()].map(({ id, profile }) => makeTab(id, profile)));
  }
  for (const [id, tab] of tabs) {
    const [label, name] = [find("span", tab), graphs.get(id)?.name || id];
    if (label.textContent !== name) label.textContent = name;
    Object.assign(tab, { ariaSelected: String(id === scene.id), tabIndex: id === scene.id ? 0 : -1 });
    tab.classList.toggle("troubled", marks.problems.has(id) || marks.failed.has(id));
    tab.classList.toggle("changed", marks.changes.has(id));
  }
}

render();
on(["scene", "marks"], coalesced(render));
on(["graph"], () => {
  requestAnimationFrame(() => tabs.get(scene.id)?.scrollIntoView({ block: "nearest", inline: "nearest" }));
});
