// The commands that the editor itself has, in the order in which lists show them.
import { closest, find } from "../page/dom.js";
import { settings } from "../page/settings.js";
import { toggleTheme } from "../page/theme.js";
import { toast } from "../page/toast.js";
import { CALL } from "../rules/ports.js";
import { TABLE } from "../rules/scope.js";
import { searchNodes } from "./actions/add.js";
import { addFrame, align, autoLayout, deleteSelection, distribute, nudge } from "./actions/arrange.js";
import { copiedText, cutText, duplicate, pasteText } from "./actions/clipboard.js";
import { removal } from "./actions/connect.js";
import { edit } from "./actions/edit.js";
import { addGraph, collapse, deleteGraph, expand } from "./actions/graphs.js";
import { openNode, searchProject, selectToward } from "./actions/navigate.js";
import { searchPorts } from "./actions/wire-search.js";
import { linkedGraph, titlePort } from "./catalogue.js";
import { addCommand, canvasCovered, typing } from "./commands.js";
import { placeMinimap } from "./drawing/minimap.js";
import { camera, fit, panBy, visibleArea, zoomBy } from "./geometry/camera.js";
import { boundsOf, GRID, middle } from "./geometry/rect.js";
import { linksAt, scene, sceneBounds, showGraph, shownGraph } from "./geometry/scene.js";
import { cancelGesture, forgetPointer, pointerPlace } from "./gestures/pointer.js";
import { editOnCard } from "./panels/card-editor.js";
import { focusInspector } from "./panels/inspector.js";
import { searchCommands, showKeys } from "./panels/menus.js";
import { select, selectedBoxes, selectedCount, selectedFrames, selection, soleBox } from "./selection.js";
import { doc } from "./state.js";

/** @import { Command } from "./commands.js" */
/** @import { Box } from "./geometry/scene.js" */

/** @typedef {[id: string, title: string, keys: string, run: () => unknown, more?: Partial<Command>]} Row */

/**
 * @param {Partial<Command>} shared
 * @param {Row[]} rows
 */
function addAll(shared, rows) {
  for (const [id, title, keys, run, more] of rows) {
    addCommand({ id, title, run, keys: keys.split(" ").filter(Boolean), ...shared, ...more });
  }
}

const onMap = { onMap: true };
const anything = { enabled: () => selectedCount() > 0 };
const movable = { enabled: () => selection.nodes.size + selection.frames.size > 0 };
const atLeast = (/** @type {number} */ count) => ({ enabled: () => selection.nodes.size >= count });

/**
 * The end of a row for a command on the one selected card.
 * @param {(box: Box) => unknown} run
 * @param {(box: Box) => unknown} [suits]
 * @returns {[() => unknown, Partial<Command>]}
 */
const onCard = (run, suits = () => true) => [
  () => run(/** @type {Box} */ (soleBox())),
  { enabled: () => [soleBox()].some((box) => box && suits(box)) },
];

const pastePlace = () => pointerPlace() ?? middle(visibleArea());

/** @param {() => Promise<unknown>} use */
async function withClipboard(use) {
  try {
    await use();
  } catch {
    toast("The browser keeps the clipboard from this button. Use the keyboard's keys for it.", "bad");
  }
}

const copy = () => withClipboard(() => navigator.clipboard.writeText(copiedText()));
const cut = () => withClipboard(() => navigator.clipboard.writeText(copiedText()).then(cutText));
const paste = () => withClipboard(async () => pasteText(await navigator.clipboard.readText(), pastePlace()));

for (const kind of /** @type {const} */ (["copy", "cut", "paste"])) {
  document.addEventListener(kind, (event) => {
    const { clipboardData } = event;
    if (typing(event) || canvasCovered() || !clipboardData || event.defaultPrevented) return;
    if (kind === "paste") pasteText(clipboardData.getData("text/plain"), pastePlace());
    else if (!movable.enabled() || !getSelection()?.isCollapsed) return;
    else clipboardData.setData("text/plain", kind === "cut" ? cutText() : copiedText());
    event.preventDefault();
  });
}

// Words left selected elsewhere on the page would be copied in place of the nodes.
document.addEventListener("pointerdown", (event) => closest(event, "#canvas") && getSelection()?.removeAllRanges());

const selectedLinks = () => new Set([...selection.nodes].flatMap((id) => linksAt(id)));

const undo = () => cancelGesture() || doc.undo();
const redo = () => cancelGesture() || doc.redo();

function renamable() {
  const node = soleBox()?.node;
  if (!node) return selectedCount() === 1 && selection.frames.size === 1;
  return Boolean(node.type === CALL ? linkedGraph(node) : titlePort(node));
}

/** A frame's text and a function's name are on no card. Each is the inspector's first field. */
function rename() {
  const box = soleBox();
  if (box && titlePort(box.node)) editOnCard(box, titlePort(box.node));
  else focusInspector();
}

function comment() {
  addFrame();
  focusInspector();
}

addAll({ group: "Edit", edits: true, inSight: true }, [
  ["add", "Add a node", "Tab", () => searchNodes(pointerPlace()), { onCanvas: true }],
  ["wire", "Wire a port", "W", ...onCard(searchPorts)],
  ["rename", "Rename", "F2", rename, { enabled: renamable }],
  ["undo", "Undo", "Mod+Z", undo, { enabled: () => doc.canUndo || doc.steps.restored, inSight: false }],
  ["redo", "Redo", "Mod+Shift+Z Mod+Y", redo, { enabled: () => doc.canRedo, inSight: false }],
  ["cut", "Cut", "Mod+X", cut, { ...movable, native: true }],
  ["copy", "Copy", "Mod+C", copy, { ...movable, native: true, edits: false }],
  ["paste", "Paste", "Mod+V", paste, { native: true }],
  ["duplicate", "Duplicate", "Mod+D", duplicate, { ...movable, ...onMap }],
  [
    "unwire",
    "Break wires",
    "",
    () => edit([...selectedLinks()].map(removal)),
    { enabled: () => selectedLinks().size > 0 },
  ],
  ["delete", "Delete", "Delete Backspace", () => cancelGesture() || deleteSelection(), anything],
]);

addAll({ group: "Organise", edits: true, inSight: true }, [
  ["comment", "Add a comment frame", "C", comment],
  ["collapse", "Collapse to a function", "Mod+G", collapse, atLeast(1)],
  ["expand", "Expand the function", "Mod+Shift+G", ...onCard(expand, ({ node }) => node.type === CALL)],
  ["layout", "Auto-layout", "Shift+L", autoLayout],
  ["align-left", "Align left", "Shift+A", () => align("x", 0), atLeast(2)],
  ["align-right", "Align right", "Shift+D", () => align("x", 1), atLeast(2)],
  ["align-top", "Align top", "Shift+W", () => align("y", 0), atLeast(2)],
  ["align-bottom", "Align bottom", "Shift+S", () => align("y", 1), atLeast(2)],
  ["align-centre", "Align centres in a column", "", () => align("x", 0.5), atLeast(2)],
  ["align-middle", "Align centres in a row", "", () => align("y", 0.5), atLeast(2)],
  ["space-across", "Space evenly across", "", () => distribute("x"), atLeast(3)],
  ["space-down", "Space evenly down", "", () => distribute("y"), atLeast(3)],
  ["new-world", "New World graph", "", () => addGraph("world"), onMap],
  ["new-function", "New function", "", () => addGraph("function"), onMap],
  ["delete-graph", "Delete this graph", "", deleteGraph, { enabled: () => shownGraph().profile !== "idle", ...onMap }],
]);

/** @param {number} step */
function cycleGraphs(step) {
  const ids = [...doc.project.graphs.keys()];
  showGraph(ids.at((ids.indexOf(scene.id) + step) % ids.length));
}

addAll({ group: "Look around", inSight: true }, [
  ["find", "Find a name or formula", "Mod+F", searchProject, onMap],
  ["select-all", "Select all", "Mod+A", () => select({ nodes: scene.boxes.keys(), frames: scene.frames.keys() })],
  ["deselect", "Cancel, or select nothing", "Escape", () => cancelGesture() || select({}), { onCanvas: true }],
  ["inspect", "Go to the inspector", "Enter", focusInspector, { onCanvas: true }],
  [
    "open",
    "Open the function, world or table",
    "O",
    ...onCard(
      ({ node }) => openNode(node),
      ({ node }) => linkedGraph(node) || node.type === TABLE,
    ),
  ],
  ["fit", "Fit the graph", "Home", () => fit(sceneBounds())],
  ["fit-selection", "Fit the selection", "F", () => fit(boundsOf([...selectedBoxes(), ...selectedFrames()])), movable],
  ["zoom-in", "Zoom in", "+ =", () => zoomBy(1.25)],
  ["zoom-out", "Zoom out", "-", () => zoomBy(0.8)],
  ["zoom-reset", "Zoom to 100%", "Mod+0", () => zoomBy(1 / camera.zoom)],
  ["panels", "Hide or show the panels", "Mod+\\", () => find(".editor").classList.toggle("canvas-alone"), onMap],
  ["next-graph", "Next graph", "PageDown", () => cycleGraphs(1), { onCanvas: true }],
  ["previous-graph", "Previous graph", "PageUp", () => cycleGraphs(-1), { onCanvas: true }],
]);

for (const [way, dx, dy] of /** @type {const} */ ([
  ["Left", -1, 0],
  ["Right", 1, 0],
  ["Up", 0, -1],
  ["Down", 0, 1],
])) {
  /** @param {number} step */
  const move = (step) => () =>
    movable.enabled() && !doc.readOnly ? nudge(dx * step, dy * step) : panBy(-4 * dx * step, -4 * dy * step);
  const walk = () => {
    forgetPointer();
    selectToward(dx, dy);
  };
  addAll({ onCanvas: true, inSight: true, group: "Arrows" }, [
    [`move-${way}`, `Move ${way.toLowerCase()}`, `Arrow${way}`, move(GRID)],
    [`leap-${way}`, `Move far ${way.toLowerCase()}`, `Shift+Arrow${way}`, move(5 * GRID)],
    [`walk-${way}`, `Select the next node ${way.toLowerCase()}`, `Mod+Arrow${way}`, walk],
  ]);
}

/**
 * @param {keyof typeof settings} name
 * @param {string} title
 * @returns {Row}
 */
function switchRow(name, title) {
  const show = () => find(`[data-command=${name}]`).setAttribute("aria-pressed", String(settings[name].on));
  show();
  const run = () => {
    settings[name].toggle();
    show();
    placeMinimap();
    toast(`${title} is ${settings[name].on ? "on" : "off"}.`);
  };
  return [name, `${title}: on or off`, "", run];
}

addAll({ group: "Help" }, [
  ["commands", "Find a command", "Mod+K", searchCommands],
  ["keys", "Keys and gestures", "?", showKeys],
  ["theme", "Switch theme", "", toggleTheme],
  switchRow("snap", "Snap to the grid"),
  switchRow("wheelZooms", "Zoom with the wheel"),
  switchRow("minimap", "Minimap"),
]);
