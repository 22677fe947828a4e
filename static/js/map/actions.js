// The edits that the Map makes. Each is an ordinary batch, with undo.
import { nodeFor, offers } from "../editor/actions/add.js";
import { edit } from "../editor/actions/edit.js";
import { openNode } from "../editor/actions/navigate.js";
import { portsOf } from "../editor/catalogue.js";
import { shownGraph } from "../editor/geometry/scene.js";
import { focusInspector } from "../editor/panels/inspector.js";
import { pick } from "../editor/panels/picker.js";
import { select } from "../editor/selection.js";
import { toast } from "../page/toast.js";
import { TABLE } from "../rules/scope.js";
import { drawn, refresh } from "./drawing.js";
import { meaningsOf, reaiming } from "./links.js";
import { opened } from "./shown.js";
import { nodeAt, slotsOf, tableOf } from "./slots.js";

/** @import { Offer } from "../editor/actions/add.js" */
/** @import { End } from "./links.js" */
/** @import { Arrow, Box } from "./model.js" */

/** @typedef {{x: number, y: number}} Point Of the window. */

/** The kind of box that each type of node has. Those of flows have none of their own. */
export const KINDS = new Map([
  ...[
    "resource",
    "generator",
    "recipe",
    "income",
    "upgrade",
    "modifier",
    "job",
    "store",
    "loot",
    "prestige",
    "milestone",
    "player",
  ].map((kind) => /** @type {[string, string]} */ ([`world.${kind}`, kind])),
  ["data.parameter", "parameter"],
  ["gameplay.autoBuy", "bot"],
]);

/** @returns {Offer[]} In the order of their kinds. */
function mapOffers() {
  const all = offers();
  return [...KINDS.keys()].flatMap((type) => all.find((offer) => offer.type === type) ?? []);
}

/**
 * A new node. What is for sale costs the first resource, so that it can run at once.
 * @param {Offer} offer
 */
function freshNode(offer) {
  const node = nodeFor(offer);
  const first = [...drawn.boxes.values()].find(({ kind, rows }) => kind === "resource" && !rows);
  if (first && portsOf(node).inputs.some(({ key }) => key === "currency")) node.values.currency = first.name;
  return node;
}

/** @param {string} id */
function goName(id) {
  select({ nodes: [id] });
  focusInspector();
}

/** @param {string} title A type's. */
export function add(title) {
  const offer = mapOffers().find((each) => each.title === title);
  const node = offer && freshNode(offer);
  if (node && edit([{ op: "addNode", value: node }])) goName(node.id);
}

/** @param {Point} [at] */
export function searchKinds(at) {
  pick(
    "Add to the Map",
    mapOffers().map((offer) => ({ ...offer, run: () => add(offer.title) })),
    at,
  );
}

/**
 * Joins two boxes, and asks how if there is more than one way.
 * @param {End} from
 * @param {End} to
 * @param {Point} [at]
 */
export function join(from, to, at) {
  const meanings = meaningsOf(from, to);
  if (!meanings.length) return toast(`There is no new way for ${from.name} to lead to ${to.name}.`);
  if (meanings.length === 1 && !meanings[0].detail) return edit(meanings[0].edits());
  pick(
    `From ${from.name} to ${to.name}`,
    meanings.map((each) => ({ ...each, run: () => edit(each.edits()) })),
    at,
  );
}

/**
 * Offers all that a box could lead to: what is there or, for an arrow that was dropped on nothing, something new.
 * @param {End} from
 * @param {Point} [at]
 */
export function searchJoins(from, at) {
  const existing = at ? [] : [...drawn.boxes.values()].filter((box) => box !== from && !(box.row && box.rows));
  const old = existing
    .flatMap((box) => meaningsOf(from, box))
    .map((each) => ({ ...each, run: () => edit(each.edits()) }));
  const made = mapOffers().flatMap((offer) => {
    const fresh = freshNode(offer);
    const end = {
      graph: from.graph,
      node: fresh.id,
      kind: KINDS.get(offer.type) ?? "",
      name: fresh.values.name ?? offer.title,
      fresh,
    };
    return meaningsOf(from, end).map(({ title, detail, edits }) => {
      const run = () => edit([{ op: "addNode", value: fresh }, ...edits()]) && goName(fresh.id);
      return { title, detail, type: offer.type, tag: `New ${offer.title.toLowerCase()}`, run };
    });
  });
  if (old.length + made.length) pick(`Join ${from.name} to`, [...old, ...made], at);
}

/**
 * Removes an arrow or, with a box, makes it end there.
 * @param {Arrow} arrow
 * @param {End} [into]
 */
export function reaim(arrow, into) {
  const edits = reaiming(arrow, into);
  if (edits.length) edit(edits);
  else toast("That arrow comes from a formula, or from several rows. Change it where it is written.");
}

/**
 * Removes a box's node, or its row of a table.
 * @param {Box} box
 */
export function remove(box) {
  const table = tableOf(box);
  if (!box.row) edit([{ op: "removeNode", graph: box.graph, id: box.node }]);
  else if (table?.table && !box.rows) {
    edit([{ op: "setTable", id: table.id, value: table.table.toSpliced(box.row, 1) }]);
    // The next row takes its key, and must not take its place as the chosen one.
    select({ nodes: [] });
  }
}

/**
 * Shows or hides the rows of a box's table.
 * @param {Box} box
 */
export function fold({ graph, node, row, open }) {
  opened.set(graph, { ...opened.get(graph), [node]: !open && !row });
  refresh();
}

/**
 * Opens a box's table. One that has none gets one, whose first row is the thing as it is.
 * @param {Box} box
 */
export function editTable(box) {
  let table = tableOf(box);
  const [node, offer] = [nodeAt(box), offers().find(({ type }) => type === TABLE)];
  if (!table && node && offer) {
    const keys = ["cost", "rate", "initial", "takes", "gives", "factor", "when"];
    const ports = portsOf(node).inputs.filter(({ key }) => keys.includes(key));
    const filled = slotsOf(box).filter((slot) => !slot.wire && ports.some(({ label }) => label === slot.label));
    const columns = [["name", node.values.name ?? ""], ...filled.map(({ label, text }) => [label.toLowerCase(), text])];
    const rows =
      box.kind === "loot"
        ? [["name", "weight", "gives", "amount"]]
        : [0, 1].map((at) => columns.map((column) => column[at]));
    const made = { ...nodeFor(offer), table: rows };
    const wire = { from: `${made.id}.rows`, to: `${node.id}.rows` };
    if (
      edit([
        { op: "addNode", value: made },
        { op: "addWire", value: wire },
      ])
    )
      table = shownGraph().nodes.get(made.id);
  }
  if (table) openNode(table, box.row);
}
