// Where the chosen thing's numbers come from: the sum or the product that makes each, and the inputs and cells behind that.
import { edit } from "../editor/actions/edit.js";
import { openNode, reveal } from "../editor/actions/navigate.js";
import { portsOf, titleOf } from "../editor/catalogue.js";
import { composing } from "../editor/commands.js";
import { doc } from "../editor/state.js";
import { element, find, icon } from "../page/dom.js";
import { fold as folded } from "../rules/tokens.js";
import { editTable, fold, reaim, remove, searchJoins } from "./actions.js";
import { inView } from "./camera.js";
import { choose, chosen, onChoice } from "./chosen.js";
import { drawn } from "./drawing.js";
import { spelt } from "./gauges.js";
import { amountOf, endsOf } from "./links.js";
import { entry } from "./model.js";
import { moment, onMoment } from "./moment.js";
import { showMap, view } from "./shown.js";
import { nameSlots, nodeAt, sharedByRows, slotsOf, sourcesOf, tableOf } from "./slots.js";

/** @import { Arrow, Box } from "./model.js" */
/** @import { Slot } from "./slots.js" */

/** @typedef {{name: string, text: string, key?: string, total?: boolean}} Line A key is of the box or arrow that it comes from. */

const MOST_LINES = 14;
const DEEPEST = 4;

const panel = find("#map-detail");
const sums = element("div", { class: "map-sums" });
let shownLines = "";

/**
 * @param {string} label
 * @param {() => unknown} run
 */
function button(label, run, kind = "button small") {
  const made = element("button", { type: "button", class: kind }, label);
  made.addEventListener("click", run);
  return made;
}

/** @param {string} key */
const nameOf = (key) => drawn.boxes.get(key)?.name ?? "";

/** @param {Arrow} arrow */
const rateOf = ({ key }) => spelt(entry(moment.reading?.arrows, key)?.text);

/**
 * The product that an arrow carries.
 * @param {Arrow} arrow
 * @returns {Line[]}
 */
function productOf(arrow) {
  const { owner, named } = endsOf(arrow);
  const [current, gauge] = [entry(moment.reading?.arrows, arrow.key), entry(moment.reading?.boxes, owner?.key ?? "")];
  if (!current?.weight || !owner) return [];
  const total = {
    name: `${named?.name} ${arrow.verb === "feeds" ? "used" : "made"}`,
    text: rateOf(arrow),
    total: true,
  };
  if (!current.each) return [total];
  const cycle = slotsOf(owner).find(({ label }) => label === "Cycle" || label === "Seconds");
  const factors = (gauge?.factors ?? []).filter(({ speed }) => speed || arrow.verb === "makes");
  const [pace, why] = ["starved", "blocked"].includes(gauge?.state ?? "") ? spelt(gauge?.note).split(" · ") : [];
  return [
    { name: cycle ? "Each, a cycle" : "Each, a second", text: spelt(current.each) },
    ...(gauge?.value ? [{ name: owner.kind === "job" ? "Workers" : "Owned", text: spelt(gauge.value) }] : []),
    ...factors.map(({ key, name, text, speed }) => ({
      key,
      name: speed ? `${name}, on speed` : name,
      text: spelt(text),
    })),
    ...(cycle?.text ? [{ name: "Seconds a cycle", text: `÷${cycle.text}` }] : []),
    ...(pace ? [{ name: `Pace, ${why}`, text: `×${pace}` }] : []),
    total,
  ];
}

/**
 * @param {Box | Arrow} item
 * @returns {Line[]}
 */
function linesOf(item) {
  if (!("kind" in item)) return productOf(item);
  const arrows = [...drawn.arrows.values()].filter(({ key, from, to }) => {
    return (from === item.key || to === item.key) && entry(moment.reading?.arrows, key)?.weight;
  });
  const main = arrows.find((arrow) => arrow.verb === "makes" && endsOf(arrow).owner === item);
  const others = arrows.filter((arrow) => arrow !== main).slice(0, MOST_LINES);
  return [
    ...(main ? productOf(main) : []),
    ...others.map((arrow) => {
      const [leaves, rate] = [arrow.from === item.key, rateOf(arrow)];
      const sign = item.kind !== "resource" || rate.startsWith("−") ? "" : leaves && !arrow.against ? "−" : "+";
      return {
        key: arrow.key,
        name: leaves ? `To ${nameOf(arrow.to)}` : `From ${nameOf(arrow.from)}`,
        text: sign + rate,
      };
    }),
  ];
}

function showSums() {
  const item = chosen();
  const lines = item ? linesOf(item) : [];
  const shape = JSON.stringify(lines.map(({ name, key, total }) => [name, key, total]));
  // The rows stay while only their numbers change, so that a click on one can land.
  if (shape !== shownLines) {
    shownLines = shape;
    sums.replaceChildren(
      ...lines.map(({ name, key, total }) => {
        const target = [key, key?.replace(/#\d+$/, "")].find(
          (each = "") => drawn.boxes.has(each) || drawn.arrows.has(each),
        );
        const label = target ? button(name, () => choose(target), "link") : element("span", {}, name);
        return element("div", { class: total ? "total" : "" }, label, element("b", { class: "number" }));
      }),
    );
  }
  for (const [at, { text }] of lines.entries()) find("b", sums.children[at]).textContent = text;
}

/** @param {Slot} slot */
function fieldOf(slot) {
  const input = element("input", {
    class: "input mono",
    "aria-label": slot.label,
    autocomplete: "off",
    spellcheck: "false",
  });
  Object.assign(input, { value: slot.text, readOnly: doc.readOnly });
  const save = () => {
    if (input.value.trim() !== slot.text.trim()) edit([slot.edit(input.value.trim())]);
    slot.text = input.value;
    doc.setTyping(false);
  };
  input.addEventListener("input", () => doc.setTyping(true));
  input.addEventListener("blur", save);
  input.addEventListener("keydown", (event) => {
    if (composing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
    if (event.key === "Escape") input.value = slot.text;
    view.focus();
  });
  return input;
}

/**
 * An input, and under it all that it reads.
 * @param {ReturnType<typeof sourcesOf>[number]} source
 * @returns {HTMLElement[]}
 */
function treeOf(source, depth = 0) {
  if (!("edit" in source)) {
    const table = source.table && nodeAt(source.table);
    const box = [...drawn.boxes.values()].find(({ name }) => folded(name) === folded(source.name));
    const go = table ? () => openNode(table) : box && (() => choose(box.key));
    return [element("li", {}, go ? button(source.name, go, "link") : source.name)];
  }
  const { cell, wire, label } = source;
  const place =
    cell &&
    button(
      `${titleOf(cell.table)}${cell.row ? `, row ${cell.row}` : ""}`,
      () => openNode(cell.table, cell.row),
      "link",
    );
  const own = wire ? element("span", { class: "muted" }, "By wire") : place && !cell.row ? place : fieldOf(source);
  const below = depth < DEEPEST ? sourcesOf(source).flatMap((each) => treeOf(each, depth + 1)) : [];
  if (place && cell.row) below.unshift(element("li", {}, icon("table"), place));
  const shared = sharedByRows(source) ? [element("small", { class: "muted" }, " all rows")] : [];
  const row = element("div", {}, element("span", { class: "clip", title: label }, label, ...shared), own);
  return [element("li", {}, row, ...(below.length ? [element("ul", {}, ...below)] : []))];
}

/** @param {Box | Arrow} item */
function buttonsOf(item) {
  const card = button("Show the card", () => {
    showMap(false);
    reveal(item.graph, item.node);
  });
  if (!("kind" in item)) return doc.readOnly ? [card] : [card, button("Remove", () => reaim(item))];
  const node = nodeAt(item);
  const [table, takesRows] = [tableOf(item), node && portsOf(node).inputs.some(({ key }) => key === "rows")];
  return [
    doc.readOnly ? [] : button("Join to…", () => searchJoins(item)),
    item.rows || item.row ? button(item.open || item.row ? "Hide the rows" : "Show the rows", () => fold(item)) : [],
    table || (takesRows && !doc.readOnly)
      ? button(table ? "Open the table" : "Make a table", () => editTable(item))
      : [],
    card,
    doc.readOnly || (item.row && item.rows) ? [] : button("Delete", () => remove(item)),
  ].flat();
}

function show() {
  const item = chosen();
  // What is being typed stays, whatever comes from the server meanwhile.
  if (item && panel.dataset.key === item.key && panel.querySelector("input:focus")) return;
  panel.hidden = !item;
  if (!item) return;
  const isBox = "kind" in item;
  const place = isBox && item.rows ? { ...item, row: undefined } : item;
  const slots = isBox
    ? [...(item.rows || item.row ? nameSlots(place) : []), ...slotsOf(place)]
    : [amountOf(item) ?? []].flat();
  const close = element(
    "button",
    { type: "button", class: "button quiet square", "aria-label": "Close" },
    icon("close"),
  );
  close.addEventListener("click", () => choose(""));
  const title = isBox ? item.name : `${nameOf(item.from)} → ${nameOf(item.to)}`;
  panel.replaceChildren(
    element("header", {}, element("h2", { class: "clip" }, title), close),
    ...(isBox && item.says ? [element("p", { class: "muted" }, item.says)] : []),
    sums,
    element("ul", { class: "map-sources" }, ...slots.flatMap((slot) => treeOf(slot))),
    element("footer", {}, ...buttonsOf(item)),
  );
  // It takes the side that the thing is not on, and keeps that while the same thing is chosen.
  const { x, w } = inView(isBox ? item : (drawn.boxes.get(item.from) ?? { x: 0, y: 0, w: 0, h: 0 }));
  if (panel.dataset.key !== item.key)
    panel.classList.toggle("left", x + w > view.clientWidth - panel.offsetWidth - 24 && x > panel.offsetWidth);
  panel.dataset.key = item.key;
  showSums();
}

onChoice(show);
onMoment(() => panel.hidden || showSums());
