// Shows the graph that the address asks for. It needs few modules, and sends for the rest only once it has run.
import { firstAnswer } from "../map/drawing.js";
import { mapShown, showAsked } from "../map/shown.js";
import { element, find, findAll } from "../page/dom.js";
import "./panels/desks.js";
import "./panels/splitters.js";
import { draw } from "./drawing/render.js";
import { camera, centreOn } from "./geometry/camera.js";
import { scene } from "./geometry/scene.js";
import { doc, on } from "./state.js";

/** Shows what the address asks for, as in #graph=bakery, #graph=bakery&view=map or #graph=bakery&x=0&y=0&zoom=0.5. */
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  showAsked(asked);
  const [x, y, zoom] = ["x", "y", "zoom"].map((key) => Number.parseFloat(asked.get(key) ?? ""));
  if (Number.isFinite(x + y)) centreOn({ x, y }, zoom || camera.zoom);
}

followAddress();
draw();
addEventListener("hashchange", followAddress);

on(["graph", "view"], () => {
  const [first] = doc.project.graphs.keys();
  const asks = new URLSearchParams({ graph: scene.id, ...(mapShown() && { view: "map" }) });
  const hash = scene.id === first && !mapShown() ? "" : `#${asks}`;
  history.replaceState(history.state, "", location.pathname + location.search + hash);
});

// Unlike import(), a script element holds back the page's load event until the editor answers.
const rest = findAll("[data-script]").map(({ dataset }) =>
  element("script", { type: "module", src: dataset.script ?? "" }),
);
const loads = rest.map((script) => new Promise((loaded) => script.addEventListener("load", loaded)));
Promise.all(loads).then(() => find("#loading").remove());
// Running them would hold up a Map that is on its way.
if (mapShown()) firstAnswer.then(() => setTimeout(() => document.head.append(...rest)));
else document.head.append(...rest);
