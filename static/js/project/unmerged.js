// The list of edits that could not be merged: what each was, and the buttons that apply or dismiss it.
import { nameColumn, splitEndpoint } from "../document/model.js";
import { sentence } from "../document/request.js";
import { replacedBy } from "../document/seen.js";
import { portsOf, titleOf } from "../editor/catalogue.js";
import { confirmed } from "../page/confirm.js";
import { clone, closest, element, find } from "../page/dom.js";

/** @import { Edit, Node, Project } from "../document/model.js" */
/** @import { Entry } from "../document/unmerged.js" */

/** @typedef {{what: string, mine?: string, theirs?: string}} Line */

const MOST_LINES = 20;

/** @param {string[][]} rows */
const tabbed = (rows) => rows.map((row) => row.join("\t")).join("\n");

/** @param {Pick<Node, "values" | "table">} holder A node or a scenario. */
const valuesOf = ({ values = {}, table = [] }) =>
  [...Object.entries(values).map(([key, text]) => `${key}: ${text}`), tabbed(table)].filter(Boolean).join("\n");

/**
 * @param {Edit} edit
 * @param {Entry} entry
 * @param {Project} project
 * @returns {Line}
 */
function describe(edit, { context, edits }, project) {
  const { op, id = "", port, row, column = 0, value, seen } = edit;
  const home = context.find((graph) => graph.id === edit.graph);
  /** @type {(id: string) => Node | undefined} */
  const nodeOf = (id) =>
    home?.nodes.find((node) => node.id === id) ??
    project.graphs.get(edit.graph ?? "")?.nodes.get(id) ??
    edits.find((other) => other.op === "addNode" && other.value.id === id)?.value ??
    (op === "removeNode" ? (edit.was ?? seen?.was) : undefined);
  /** @type {(id: string, key?: string) => string} */
  const title = (id, key) => {
    const found = nodeOf(id);
    if (!found) return "a deleted node";
    const node = { ...found, values: found.values ?? {} };
    const { inputs, outputs } = portsOf(node);
    const label = key && ([...inputs, ...outputs].find((each) => each.key === key)?.label ?? key);
    return [titleOf(node), label].filter(Boolean).join(" · ");
  };
  /** @param {string[]} ends */
  const wire = (ends) => ends.map((end) => title(splitEndpoint(end).node, splitEndpoint(end).port)).join(" to ");
  /** @type {(what: string) => Line} */
  const setting = (what) => {
    // A cell may have moved since, so what is in its place says nothing.
    const now = seen?.rows ? undefined : replacedBy(edit, project);
    return {
      what,
      mine: value ?? "(the default)",
      theirs: now === null ? "(the default)" : /** @type {string} */ (now),
    };
  };
  const cell = () => {
    const [header = [], cells = []] = [seen?.rows?.[0], seen?.rows?.[seen.row ?? 0]];
    const heading = op === "rename" ? "name" : header[column];
    return [title(id), cells[nameColumn(header)] || `row ${row ?? 0}`, heading].filter(Boolean).join(" · ");
  };
  /** @type {Record<string, (() => Line) | undefined>} */
  const lines = {
    setValue: () => setting(title(id, port)),
    rename: () => setting(row ? cell() : title(id, port ?? "name")),
    setCell: () => setting(cell()),
    setTable: () => ({
      what: `The cells of ${title(id)}`,
      mine: tabbed(value),
      theirs: tabbed(/** @type {string[][] | undefined} */ (replacedBy(edit, project)) ?? []),
    }),
    setName: () => setting("The project's name"),
    setHorizon: () => setting("The forecast's horizon"),
    setScenario: () => setting(`${port} in the scenario ${id}`),
    setScenarios: () => ({ what: "All the scenarios", mine: value.map(valuesOf).join("\n\n") }),
    addScenario: () => ({ what: `Add the scenario ${value.name}`, mine: valuesOf(value) }),
    renameScenario: () => ({ what: `The name of the scenario ${id}`, mine: value }),
    removeScenario: () => ({ what: `Delete the scenario ${id}` }),
    addGraph: () => ({ what: `Add the graph ${value.name}` }),
    renameGraph: () => setting(`The name of the graph ${home?.name}`),
    removeGraph: () => ({ what: `Delete the graph ${home?.name}` }),
    addNode: () => ({ what: `Add ${title(value.id)} to ${home?.name ?? "its graph"}`, mine: valuesOf(value) }),
    removeNode: () => ({ what: `Delete ${title(id)}` }),
    addWire: () => ({ what: `Wire ${wire([value.from, value.to])}` }),
    removeWire: () => ({ what: `Break the wire from ${wire(id.split(">"))}` }),
    addFrame: () => ({ what: "Add a comment", mine: value.title }),
    setFrame: () => ({ what: "Change a comment", mine: value.title }),
    removeFrame: () => ({ what: "Delete a comment" }),
    collapse: () => ({ what: `Collapse nodes into ${value.name}` }),
    expand: () => ({ what: `Expand ${title(id)}` }),
  };
  return lines[op]?.() ?? { what: op === "moveNode" ? `Move ${title(id)}` : "Reroute a wire" };
}

/** @param {Line} line */
function lineView({ what, mine, theirs }) {
  /** @type {(label: string, text: string | undefined) => HTMLElement[]} */
  const pair = (label, text) => (text ? [element("dt", {}, label), element("dd", { class: "mono" }, text)] : []);
  return element(
    "li",
    {},
    element("strong", {}, what),
    element("dl", {}, ...pair("Yours", mine), ...pair("Now", theirs)),
  );
}

/** @param {import("../document/document.js").ProjectDocument} doc */
export function mountUnmerged(doc) {
  const [opener, list] = [find("#unmerged-button"), find("#unmerged-entries")];
  /** @type {HTMLDialogElement} */
  const dialog = find("#unmerged");

  /** @param {Entry} entry */
  function entryView(entry) {
    const view = clone("unmerged-template");
    const more = entry.edits.length - MOST_LINES;
    const lines = entry.edits.slice(0, MOST_LINES).map((edit) => describe(edit, entry, doc.project));
    find("ul", view).append(...[...lines, ...(more > 0 ? [{ what: `And ${more} more` }] : [])].map(lineView));
    find("p", view).textContent = sentence(entry.reasons[0]);
    view.dataset.key = entry.id;
    return view;
  }

  let shown = "";
  function draw() {
    const views = doc.unmerged.entries.map(entryView);
    // Drawing it anew would take the focus, and the selection of a value that is being copied.
    const summary = views.map((view) => view.outerHTML).join();
    if (summary === shown) return;
    shown = summary;
    const focused = list.matches(":focus-within");
    list.replaceChildren(...views);
    if (focused) list.querySelector("button")?.focus();
  }

  function refresh() {
    const count = doc.unmerged.entries.length;
    opener.hidden = count === 0;
    find(".badge", opener).textContent = String(count);
    find(".dialog-actions", dialog).hidden = count < 2;
    if (count === 0) dialog.close();
    else if (dialog.open) draw();
  }

  doc.unmerged.on("change", refresh);
  doc.on("change", () => dialog.open && draw());
  opener.addEventListener("click", draw);
  list.addEventListener("click", (event) => {
    const [does, id = ""] = [closest(event, "[data-does]")?.dataset.does, closest(event, "[data-key]")?.dataset.key];
    if (does === "apply") doc.insist(id);
    if (does === "dismiss") doc.unmerged.dismiss(id);
  });
  find("#unmerged-apply").addEventListener("click", () => {
    for (const { id } of doc.unmerged.entries) doc.insist(id);
  });
  find("#unmerged-dismiss").addEventListener("click", async () => {
    const { entries } = doc.unmerged;
    if (!(await confirmed(`Dismiss all ${entries.length} edits?`, "Their values will be gone."))) return;
    for (const { id } of entries) doc.unmerged.dismiss(id);
  });
}
