// The inspector: a form for whatever is selected, or for the graph when nothing is.
import { clone, find, findAll } from "../../page/dom.js";
import { edit } from "../actions/edit.js";
import { PROFILE_NAMES } from "../catalogue.js";
import { available, commands, composing } from "../commands.js";
import { viewport } from "../geometry/camera.js";
import { scene, shownGraph } from "../geometry/scene.js";
import { selectedCount, selection, soleBox } from "../selection.js";
import { coalesced, doc, on } from "../state.js";
import { showDesk } from "./desks.js";
import { inspectedPorts, nodeForm } from "./node-form.js";
import { bind } from "./plain-field.js";

/**
 * `refresh` shows the document's present state without disturbing what is being typed; `commit` saves that.
 * @typedef {{view: HTMLElement, refresh?: () => void, commit?: () => unknown}} Form
 */

const CONTROLS = "input, textarea, select, button";

const [column, panel] = [find(".right"), find("#inspector")];
/** @type {Form | undefined} */
let form;
let shown = { subject: "", layout: "" };

/**
 * @param {string} id
 * @returns {Form}
 */
function frameForm(id) {
  const [view, graph] = [clone("inspector-frame-template"), scene.id];
  const shows = /** @type {const} */ (["title", "color"]).map((key) => {
    const read = () => scene.frames.get(id)?.[key] ?? "gray";
    return bind(view, key, read, (text) => edit([{ op: "setFrame", graph, id, value: { [key]: text } }]));
  });
  return { view, refresh: () => shows.map((show) => show()) };
}

/** @returns {Form} */
function graphForm() {
  const view = clone("inspector-graph-template");
  const { id, profile } = shownGraph();
  const showName = bind(
    view,
    "name",
    () => shownGraph().name,
    (value) => edit([{ op: "renameGraph", graph: id, value }]),
  );
  const categories = doc.catalogue.profiles[profile] ?? [];
  find(".help", view).textContent =
    `This ${PROFILE_NAMES[profile]} holds ${new Intl.ListFormat("en-GB").format(categories)} nodes. Select a node to edit it here.`;
  return { view, refresh: showName };
}

/** @returns {Form} */
function selectionForm() {
  const view = clone("inspector-selection-template");
  const refresh = () => {
    const counts = Object.entries(selection).filter(([, ids]) => ids.size);
    find("h2", view).textContent = counts
      .map(([kind, { size }]) => `${size} ${size > 1 ? kind : kind.slice(0, -1)}`)
      .join(", ");
  };
  return { view, refresh };
}

function update() {
  column.classList.toggle("inspecting", selectedCount() > 0);
  const box = soleBox();
  const [frame] = selectedCount() === 1 ? selection.frames : [];
  const subject = JSON.stringify([scene.id, box?.id, frame, selectedCount() > 0]);
  const layout = box ? JSON.stringify([inspectedPorts(box), box.node.type, box.node.values.ports]) : "";
  if (subject !== shown.subject || layout !== shown.layout) {
    const focused = findAll(CONTROLS, panel).findIndex((control) => control.matches(":focus"));
    const same = subject === shown.subject;
    form?.commit?.();
    shown = { subject, layout };
    form = box ? nodeForm(box) : frame ? frameForm(frame) : selectedCount() ? selectionForm() : graphForm();
    if (focused >= 0) viewport.focus({ preventScroll: true });
    panel.replaceChildren(form.view);
    form.refresh?.();
    if (same) findAll(CONTROLS, panel)[focused]?.focus();
    else panel.scrollTop = 0;
  } else form?.refresh?.();
  for (const button of findAll("[data-command]", panel)) {
    const command = commands.get(button.dataset.command ?? "");
    if (command?.id !== "open") button.hidden = !command || !available(command);
  }
}

/** Puts the keyboard in the inspector's first field. */
export function focusInspector() {
  find(".editor").classList.remove("canvas-alone");
  update();
  if (!panel.checkVisibility()) showDesk("build");
  const usable = (/** @type {string} */ selector) => findAll(selector, panel).find((each) => each.checkVisibility());
  const first = usable("input, textarea, select") ?? usable("button");
  first?.focus();
  if (first instanceof HTMLInputElement || first instanceof HTMLTextAreaElement) first.select();
}

const updateSoon = coalesced(update);
updateSoon();
on(["selection", "marks"], updateSoon);
// Waiting a frame lets Tab move the focus on before a saved field rebuilds the form around it.
on(["scene"], () => requestAnimationFrame(update));

panel.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !composing(event)) viewport.focus({ preventScroll: true });
});
