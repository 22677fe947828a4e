// The Map's buttons and keys. Importing this makes the drawing alive, and an editor.
import { sentence } from "../document/request.js";
import { addCommand } from "../editor/commands.js";
import { doc } from "../editor/state.js";
import { closest } from "../page/dom.js";
import { download } from "../page/download.js";
import { color } from "../page/theme.js";
import { toast } from "../page/toast.js";
import { add, reaim, remove, searchKinds } from "./actions.js";
import { bringIntoView, fit, panBy, zoomBy } from "./camera.js";
import { choose, chosen, hover } from "./chosen.js";
import "./detail.js";
import { drawn } from "./drawing.js";
import { cancelDrag } from "./gestures.js";
import { entry } from "./model.js";
import { moment, mountMoments } from "./moment.js";
import { toggleOutline } from "./outline.js";
import { address, mapShown, panel, question, showMap, view } from "./shown.js";

const PAN_STEP = 60;

async function exportPicture() {
  const dark = Number(/\d+/.exec(color("bg"))?.[0]) < 128;
  const body = JSON.stringify({ ...question(), export: { dark, reading: moment.reading } });
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  const response = await fetch(address, { method: "POST", headers, body }).catch(() => undefined);
  if (!response?.ok) {
    const answer = await response?.json().catch(() => undefined);
    return toast(sentence(answer?.error?.message ?? "the server is away"), "bad");
  }
  download(await response.blob(), `${doc.project.name} map.svg`);
}

function removeChosen() {
  const item = chosen();
  if (item && "kind" in item) remove(item);
  else if (item) reaim(item);
}

/** @type {Record<string, (value: string) => unknown>} */
const BUTTONS = {
  add,
  more: () => searchKinds(),
  outline: toggleOutline,
  export: exportPicture,
  in: () => zoomBy(1.25),
  out: () => zoomBy(0.8),
  fit: () => fit(),
  bottleneck: () =>
    choose([...drawn.boxes.keys()].findLast((key) => entry(moment.reading?.boxes, key)?.bottleneck) ?? ""),
};

/** @type {Record<string, (event: KeyboardEvent) => unknown>} */
const KEYS = {
  Escape: () => cancelDrag() || choose(""),
  Delete: removeChosen,
  Backspace: removeChosen,
  Enter: (event) => choose(closest(event, "[data-box]")?.dataset.box ?? chosen()?.key ?? ""),
  " ": (event) => KEYS.Enter(event),
  Home: () => fit(),
  "+": () => zoomBy(1.25),
  "=": () => zoomBy(1.25),
  "-": () => zoomBy(0.8),
  ArrowLeft: () => panBy(PAN_STEP, 0),
  ArrowRight: () => panBy(-PAN_STEP, 0),
  ArrowUp: () => panBy(0, PAN_STEP),
  ArrowDown: () => panBy(0, -PAN_STEP),
};

/** @param {import("../run/client.js").RunClient} run */
export function mountMap(run) {
  mountMoments(run);
  panel.addEventListener("click", (event) => {
    const button = closest(event, "[data-map]");
    BUTTONS[button?.dataset.map ?? ""]?.(button?.getAttribute("value") ?? "");
  });
  view.addEventListener("keydown", (event) => {
    const action = entry(KEYS, event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  });
  view.addEventListener("focusin", (event) => {
    const box = drawn.boxes.get(closest(event, "[data-box]")?.dataset.box ?? "");
    if (box) bringIntoView(box);
    hover(box?.key ?? "");
  });
  const group = "Look around";
  addCommand({ id: "map", title: "Show the Map or the cards", keys: ["M"], group, run: () => showMap(!mapShown()) });
  addCommand({ id: "export-map", title: "Export the Map as SVG", group, enabled: mapShown, run: exportPicture });
}
