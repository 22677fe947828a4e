// Lists in words what has changed since a version.
import { splitEndpoint } from "../document/model.js";
import { element, find } from "../page/dom.js";
import { brief, change, settingChanges, tableChanges } from "./changes.js";

/** @import { ProjectDocument } from "../document/document.js" */
/** @import { Mark, Node, Project } from "../document/model.js" */

const MOST_ROWS = 200;
const KINDS = {
  changed: { sign: "~", tone: "warn" },
  added: { sign: "+", tone: "good" },
  removed: { sign: "−", tone: "bad" },
  moved: { sign: "→", tone: "accent" },
};

/**
 * @param {ProjectDocument} doc
 * @param {Mark[]} marks
 */
export function listDifferences(doc, marks) {
  const groups = Object.entries(KINDS).map(([kind, { tone }]) => ({
    kind,
    tone,
    members: marks.filter((mark) => mark.kind === kind),
  }));
  const counts = groups
    .filter(({ members }) => members.length > 0)
    .map(({ kind, tone, members }) => element("span", { class: `badge ${tone}` }, `${members.length} ${kind}`));
  find("#difference-counts").replaceChildren(...(marks.length > 0 ? counts : ["The project is the same as then."]));
  find("#restore").toggleAttribute("disabled", marks.length === 0);
  const sorted = groups.flatMap(({ members }) => members);
  find("#differences").replaceChildren(...differenceRows(doc, doc.project, sorted));
}

/**
 * @param {ProjectDocument} doc
 * @param {Project} project The later of the two versions.
 * @param {Mark[]} marks
 */
export function differenceRows(doc, project, marks) {
  const gone = new Map(
    marks.filter((mark) => mark.item === "node").map((mark) => [`${mark.graph} ${mark.id}`, mark.old]),
  );
  /** @type {(graph: string, id: string) => Node | undefined} */
  const lookUp = (graph, id) => project.graphs.get(graph)?.nodes.get(id) ?? gone.get(`${graph} ${id}`);
  const rows = marks.slice(0, MOST_ROWS).map((mark) => row(doc, mark, describe(doc, project, mark, lookUp)));
  const more = marks.length - MOST_ROWS;
  return more > 0 ? [...rows, element("li", { class: "empty" }, `and ${more} more`)] : rows;
}

/**
 * @param {ProjectDocument} doc
 * @param {Mark} mark
 * @param {{title: string, details: string[], node?: string}} description
 */
function row(doc, { kind, graph }, { title, details, node }) {
  const { sign, tone } = KINDS[kind];
  const button = element(
    "button",
    { type: "button", class: "difference" },
    element("span", { class: `badge ${tone}`, role: "img", "aria-label": kind }, sign),
    element("span", { class: "grow clip" }, title, ...details.map((text) => element("small", { class: "clip" }, text))),
  );
  button.addEventListener("click", () => doc.project.graphs.has(graph) && doc.emit("reveal", { graph, node }));
  return element("li", {}, button);
}

/**
 * @param {ProjectDocument} doc
 * @param {Project} project
 * @param {Mark} mark
 * @param {(graph: string, id: string) => Node | undefined} lookUp
 */
function describe(doc, project, { item, graph, id, old, ports = [] }, lookUp) {
  const home = project.graphs.get(graph);
  const name = (/** @type {string} */ id) => {
    const node = lookUp(graph, id);
    return node?.values?.name || (doc.catalogue.types.find((type) => type.id === node?.type)?.title ?? id);
  };
  switch (item) {
    case "project":
      return { title: "Project settings", details: brief(ports.flatMap((key) => settingChanges(key, old, project))) };
    case "graph":
      return { title: `Graph ${(home ?? old)?.name || id}`, details: [] };
    case "frame":
      return { title: `Comment: ${(home?.frames.get(id) ?? old)?.title ?? ""}`, details: [] };
    case "wire": {
      const wire = home?.wires.get(id) ?? old;
      if (!wire) return { title: "Wire", details: [] };
      const [from, to] = [wire.from, wire.to].map(splitEndpoint);
      return { title: `${name(from.node)} → ${name(to.node)}`, details: [`${from.port} to ${to.port}`], node: to.node };
    }
    default: {
      const node = lookUp(graph, id);
      const details = ports.flatMap((port) => {
        const [before, after] = [old.values?.[port], node?.values?.[port]];
        if (before !== after) return change(port, before, after);
        return port === "table" ? tableChanges(old.table, node?.table) : port;
      });
      return { title: name(id), details: brief(details), node: id };
    }
  }
}
