// What an arrow is in the project: the inputs that hold its ends and its number, and the edits that make or remove it.
import { wireId } from "../document/model.js";
import { nodeFor } from "../editor/actions/add.js";
import { typeOf } from "../editor/catalogue.js";
import { shownGraph } from "../editor/geometry/scene.js";
import { namer } from "../editor/names.js";
import { fold, piecesOfAmounts } from "../rules/tokens.js";
import { drawn } from "./drawing.js";
import { amountIn, columnFor, nodeAt, slotOf, tableOf, wiresInto } from "./slots.js";

/** @import { Edit, Node } from "../document/model.js" */
/** @import { Arrow, Place } from "./model.js" */

/** @typedef {Place & {key?: string, kind: string, name: string, rows?: number, fresh?: Node}} End A box, or a `fresh` node that is about to be added. */
/** @typedef {{title: string, detail?: string, edits: () => Edit[]}} Meaning */

/** @type {Record<string, Record<string, [names: string, amount?: string]>>} The inputs of an arrow, by node type and verb. */
const PORTS = {
  "world.generator": { makes: ["produces", "rate"], feeds: ["consumes", "use"], pays: ["currency", "cost"] },
  "world.job": { makes: ["produces", "rate"], feeds: ["consumes", "use"], staffs: ["workers"] },
  "world.income": { makes: ["resource", "rate"] },
  "world.extra": { makes: ["resource", "amount"], feeds: ["resource", "amount"], pays: ["resource", "amount"] },
  "world.upgrade": { pays: ["currency", "cost"], boosts: ["target", "factor"] },
  "world.modifier": { boosts: ["target", "factor"] },
  "world.recipe": { makes: ["gives", "gives"], feeds: ["takes", "takes"] },
  "world.loot": { makes: ["gives", "amount"], feeds: ["takes", "takes"] },
  "world.prestige": { makes: ["gives", "gain"], resets: ["resets"] },
  "world.store": { fills: ["resources", "cap"] },
  "gameplay.change": { changes: ["resource", "amount"] },
};
/** The verbs whose tail is what the input names. For the rest that is the head. */
const INWARD = ["feeds", "pays", "staffs", "fills"];
/** @type {Record<string, string>} The arrow that each kind of Extra makes. */
const EXTRA_VERBS = { output: "makes", input: "feeds", cost: "pays" };

/** @param {Arrow} arrow */
const portsOfArrow = (arrow) => PORTS[nodeAt(arrow)?.type ?? ""]?.[arrow.verb] ?? [];

/**
 * An arrow's two boxes: the one whose input it is, and the one that this names.
 * @param {Arrow} arrow
 */
export function endsOf({ from, to, verb, against }) {
  const ends = [drawn.boxes.get(from), drawn.boxes.get(to)];
  const [owner, named] = INWARD.includes(verb) !== Boolean(against) ? ends.reverse() : ends;
  return { owner, named };
}

/** @param {Arrow} arrow */
export function amountOf(arrow) {
  const [names, amount = ""] = portsOfArrow(arrow);
  const slot = slotOf(arrow, amount);
  return slot && names === amount ? amountIn(slot, endsOf(arrow).named?.name ?? "") : slot;
}

/** @param {string} name */
const listed = (name) => (/[,:]/.test(name) ? `[${name}]` : name);

/** @param {string} entry As in "Wood" or "Wood: 3". */
const nameIn = (entry) => fold(piecesOfAmounts(entry)[0].text.replace(/^\s*\[(.*)\]\s*$/, "$1"));

/**
 * What an input lists, whether by wires or as text.
 * @param {End | Place} place
 * @param {string} port
 */
function entriesOf(place, port) {
  const wired = wiresInto(place, port).map(({ source }) => {
    const table = tableOf({ graph: place.graph, node: source.id });
    return listed((table ?? source).values.name?.trim() ?? "");
  });
  if (wired.length) return wired;
  const node = ("fresh" in place && place.fresh) || nodeAt(place);
  const text = (place.row ? slotOf(place, port)?.text : node?.values[port]) ?? "";
  const parted = piecesOfAmounts(text).map((piece) => (piece.text === "," ? "\0" : piece.text));
  return parted
    .join("")
    .split("\0")
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/**
 * Sets some inputs' texts. For one row of a table those are cells, in new columns if need be.
 * @param {Place} place
 * @param {Record<string, string>} texts
 * @returns {Edit[]}
 */
function setting(place, texts) {
  const [{ graph, node: id, row }, table, entries] = [place, tableOf(place), Object.entries(texts)];
  if (!row || !table?.table)
    return entries.map(([port, text]) => ({ op: "setValue", graph, id, port, value: text || null }));
  const added = entries.filter(([port, text]) => text && columnFor(place, port) < 0);
  const value = table.table.map((cells, at) => [
    ...cells,
    ...added.map(([port, text]) => (at ? (at === row ? text : "") : port)),
  ]);
  return [
    ...(added.length ? [{ op: "setTable", graph, id: table.id, value }] : []),
    ...entries.flatMap(([port, text]) => {
      const column = columnFor(place, port);
      return column < 0 ? [] : { op: "setCell", graph, id: table.id, row, column, value: text };
    }),
  ];
}

/**
 * Takes one thing out of what an input lists, adds one, or both.
 * @param {Place} place
 * @param {string} port
 * @param {{out?: (entry: string) => boolean, into?: End, amount?: string, also?: Record<string, string>}} change `also` sets other inputs.
 * @returns {Edit[]}
 */
function relist(place, port, { out = () => false, into, amount, also = {} }) {
  const { graph, node: id, row } = place;
  const [wires, entries] = [wiresInto(place, port), entriesOf(place, port)];
  const unwire = (/** @type {typeof wires} */ some) =>
    some.map(({ wire }) => ({ op: "removeWire", graph, id: wireId(wire) }));
  if (wires.length && !row && !into?.row) {
    const wire = into && { op: "addWire", graph, value: { from: `${into.node}.thing`, to: `${id}.${port}` } };
    return [...unwire(wires.filter((_, at) => out(entries[at]))), ...(wire ? [wire] : []), ...setting(place, also)];
  }
  /** @type {Edit[]} */
  const edits = unwire(wires);
  // A wire would beat the row's cell, so the other rows now have its name from the card.
  if (wires.length && row) edits.push({ op: "setValue", graph, id, port, value: entries.join(", ") });
  const kept = entries.filter((entry) => !out(entry));
  if (into) {
    const holder = into.fresh ?? (into.rows ? tableOf(into) : nodeAt(into));
    let { name } = into;
    if (!into.row && holder && !holder.values.name?.trim()) {
      name = namer(shownGraph())(typeOf(holder.type).title, holder.type);
      edits.push({ op: "setValue", graph, id: holder.id, port: "name", value: name });
    }
    kept.push(amount ? `${listed(name)}: ${amount}` : listed(name));
  }
  return [...edits, ...setting(place, { ...also, [port]: kept.join(", ") })];
}

/**
 * The edits that remove an arrow or, with a box, that make it end there. There are none if no single entry makes it.
 * @param {Arrow} arrow
 * @param {End} [into]
 * @returns {Edit[]}
 */
export function reaiming(arrow, into) {
  const [[port, amount], { named }] = [portsOfArrow(arrow), endsOf(arrow)];
  if (!port || !named) return [];
  const entries = entriesOf(arrow, port);
  const out = (/** @type {string} */ entry) => nameIn(entry) === fold(named.name);
  if (!entries.some(out)) return [];
  if (!into && entries.length === 1 && !tableOf(arrow) && nodeAt(arrow)?.type === "world.extra") {
    return [{ op: "removeNode", graph: arrow.graph, id: arrow.node }];
  }
  const edits = relist(arrow, port, { out, into, amount: port === amount ? amountOf(arrow)?.text : "" });
  // An emptied cell falls back on the card, so a row cannot shed what the card gives to all.
  return arrow.row && !into && entries.length === 1 && (!slotOf(arrow, port)?.cell || nodeAt(arrow)?.values[port])
    ? []
    : edits;
}

/**
 * What an arrow from one box to another could mean.
 * @param {End} from
 * @param {End} to
 * @returns {Meaning[]}
 */
export function meaningsOf(from, to) {
  /** @type {Meaning[]} */
  const meanings = [];
  /**
   * @param {End} owner
   * @param {string} does
   * @param {string} port
   * @param {{many?: boolean, amount?: string, extra?: string, also?: Record<string, string>}} [how] `extra` is the kind of Extra that adds a second.
   */
  function offer(owner, does, port, { many, amount, extra, also } = {}) {
    const other = owner === from ? to : from;
    const entries = entriesOf(owner, port);
    if (entries.some((entry) => nameIn(entry) === fold(other.name))) return;
    if (extra && drawn.arrows.has(`${from.key} ${EXTRA_VERBS[extra]} ${to.key}`)) return;
    const title = `${owner.name} ${does} ${other.name}`;
    const edits = () => relist(owner, port, { out: () => !many, into: other, amount, also });
    const replaces = entries.length && !many ? `In place of ${entries.join(", ")}` : "";
    const partly = !owner.row && slotOf(owner, port)?.cell ? `For the rows with no ${port} of their own` : "";
    meanings.push({ title, detail: partly || replaces, edits });
    if (!entries.length || !extra) return;
    const values = { kind: extra, target: listed(owner.name), resource: listed(other.name) };
    const offered = { type: "world.extra", values, title: "", detail: "", words: "", tag: "" };
    meanings.push({
      title: `${title} too`,
      detail: "Adds an Extra",
      edits: () => [{ op: "addNode", value: nodeFor(offered) }],
    });
  }
  const is = (/** @type {End} */ end, /** @type {string} */ kinds) => kinds.split(" ").includes(end.kind);
  const [fromStock, toStock] = [is(from, "resource generator"), is(to, "resource generator")];
  const rate = slotOf(to, "rate")?.text.trim() || "1";
  const unused = ["", "0"].includes(slotOf(to, "use")?.text.trim() ?? "");

  if (toStock && is(from, "generator job")) offer(from, "makes", "produces", { extra: "output" });
  if (toStock && is(from, "income")) offer(from, "adds to", "resource");
  if (is(from, "recipe") && (toStock || is(to, "upgrade"))) offer(from, "gives", "gives", { many: true, amount: "1" });
  if (is(from, "prestige") && is(to, "resource")) offer(from, "gives", "gives");
  if (is(from, "prestige") && is(to, "resource generator upgrade job recipe loot prestige"))
    offer(from, "resets", "resets", { many: true });
  if (is(from, "upgrade modifier") && is(to, "generator income job"))
    offer(from, "multiplies", "target", { many: true });
  if (is(from, "bot") && is(to, "generator upgrade recipe loot")) offer(from, "buys", "among", { many: true });
  if (fromStock && is(to, "job")) offer(to, "is staffed by", "workers");
  if (fromStock && is(to, "generator job"))
    offer(to, "consumes", "consumes", { extra: "input", also: unused ? { use: "1" } : undefined });
  if (fromStock && is(to, "generator upgrade")) offer(to, "is paid for in", "currency", { extra: "cost" });
  if (fromStock && is(to, "recipe loot")) offer(to, "takes", "takes", { many: true, amount: "1" });
  if (is(from, "resource") && is(to, "store")) offer(to, "holds", "resources", { many: true });
  if (is(from, "resource") && is(to, "income") && !slotOf(to, "rate")?.wire) {
    offer(to, "drains", "resource", {
      also: { rate: rate.startsWith("-") ? rate : /^[\w.]+$/.test(rate) ? `-${rate}` : `-(${rate})` },
    });
  }
  return meanings;
}
