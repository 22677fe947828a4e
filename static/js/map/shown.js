// Whether the Map or the cards are shown. It asks the server for the Map.
import { request } from "../document/request.js";
import { scene, showGraph } from "../editor/geometry/scene.js";
import { doc, emit, on } from "../editor/state.js";
import { find, findAll } from "../page/dom.js";

/** @import { Drawing } from "./model.js" */

/** Sizes are rounded to this, so that a small change of the window asks for no new layout. */
const STEP = 20;
const MEMORY = `tickloom.map.${doc.id}`;

export const panel = find("#map");
export const view = find("#map-view");
export const address = doc.replay ? `/runs/${doc.replay.id}/map` : `/p/${doc.id}/map`;
/** @type {Map<string, Record<string, boolean>>} The tables that were opened or closed, by graph. */
export const opened = new Map();

let wanted = false;
/** @type {{key: string, abridged: boolean, answer: Promise<Drawing>} | undefined} */
let asked;

const isWorld = (/** @type {string} */ id) => doc.project.graphs.get(id)?.profile === "world";
const firstWorld = () => [...doc.project.graphs.keys()].find(isWorld);

export const mapShown = () => wanted && isWorld(scene.id);

export function question() {
  const [width, height] = [view.clientWidth, view.clientHeight].map((size) => Math.round(size / STEP) * STEP);
  return { graph: scene.id, open: opened.get(scene.id), width, height, updates: doc.replay?.updates };
}

/**
 * Resolves to the Map of the saved project. The same question has the same answer, and costs nothing.
 * Until a Map has been drawn, an abridged one will do.
 */
export function askForMap() {
  const key = JSON.stringify([doc.revision, question()]);
  if (asked?.key !== key || (asked.abridged && view.dataset.mapped)) {
    const quick = !view.dataset.mapped;
    const asking = { key, abridged: false, answer: request("POST", address, { ...question(), quick }) };
    asked = asking;
    asking.answer.then(
      ({ abridged }) => Object.assign(asking, { abridged }),
      () => Object.assign(asking, { key: "" }),
    );
  }
  return asked.answer;
}

function update() {
  const shown = mapShown();
  for (const button of findAll("#view-switch button")) {
    button.ariaPressed = String((button.getAttribute("value") === "map") === shown);
  }
  if (panel.hidden !== shown) return;
  panel.hidden = !shown;
  find("#stage").classList.toggle("mapped", shown);
  emit("view");
}

/** @param {boolean} show The Map of the shown graph or, if that is no world, of the first that is. */
export function showMap(show) {
  wanted = show;
  if (show && !isWorld(scene.id)) showGraph(firstWorld() ?? scene.id);
  update();
}

/**
 * Shows the graph and the view that an address asks for. One that names no graph opens the Map, if that was left open.
 * @param {URLSearchParams} asks
 */
export function showAsked(asks) {
  const left = asks.has("graph") ? null : localStorage.getItem(MEMORY);
  wanted = asks.get("view") === "map" || (left !== null && !asks.has("view"));
  const graph = asks.get("graph") ?? left ?? "";
  showGraph(wanted && !isWorld(graph) ? (firstWorld() ?? graph) : graph);
  update();
}

// A project that comes whole may be another at the same revision.
doc.on("change", ({ reset }) => {
  if (reset) asked = undefined;
});
on(["graph"], update);
on(["graph", "view"], () => (mapShown() ? localStorage.setItem(MEMORY, scene.id) : localStorage.removeItem(MEMORY)));
for (const button of findAll("#view-switch button")) {
  button.addEventListener("click", () => showMap(button.getAttribute("value") === "map"));
}
