// Breakpoints: setting them, and showing what has hit them, in the Debug tab and on the cards.
import * as editor from "../editor/api.js";
import { portsOf, titleOf } from "../editor/catalogue.js";
import { closest, find } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { showTab } from "../page/widgets.js";
import { formatExact } from "../run/format.js";
import { short } from "../run/notation.js";
import { part, patchList, pointAt, setNumber, setText } from "../run/patch.js";
import { keptList } from "./kept.js";

/** @import { DebugClient } from "./client.js" */
/** @import { Hit, Place } from "../run/frame.js" */

/** @param {Place} place */
const keyOf = ({ graph, node }) => JSON.stringify([graph, node]);

/** @param {Place} place */
const nodeAt = ({ graph, node }) => editor.doc.project.graphs.get(graph)?.nodes.get(node);

/**
 * Makes a row's button name a node, and go to it.
 * @param {HTMLElement} row
 * @param {Place & {port?: string}} place
 */
function nameNode(row, place, lead = "") {
  const node = nodeAt(place);
  const port = place.port && place.port !== "value" ? ` › ${place.port}` : "";
  setText(part(row, "name"), lead + (node ? titleOf(node) : place.node) + port);
  pointAt(part(row, "name"), place);
}

/** The selected nodes that a flow can pass. */
function selectedSteps() {
  const places = editor.selectedNodes().map((node) => ({ graph: editor.shownGraph(), node }));
  return places.filter((place) => {
    const node = nodeAt(place);
    return node && Object.values(portsOf(node)).some((ports) => ports.some((port) => port.type === "flow"));
  });
}

/**
 * A node that was hit more than once shows its first hit.
 * @param {Place[]} breakpoints
 * @param {Hit[]} hits
 */
function marksOf(breakpoints, hits) {
  const byNode = Map.groupBy(hits, keyOf);
  const values = [...byNode.values()].flatMap(([first]) => first.values).filter(({ value }) => value);
  return [
    ...breakpoints.map((place) => {
      const hit = byNode.has(keyOf(place));
      return { ...place, kind: `breakpoint ${hit ? "accent" : ""}`, text: hit ? "Hit" : "Breakpoint", title: "", hit };
    }),
    ...[...Map.groupBy(values, (each) => keyOf(each) + each.port).values()].map(([{ graph, node, port, value }]) => {
      return { graph, node, kind: "accent number", text: `→ ${short(value)}`, title: `${port}: ${formatExact(value)}` };
    }),
  ];
}

/** @param {DebugClient} run */
export function mountBreakpoints(run) {
  const panel = find("#debug");
  /** @type {ReturnType<typeof keptList<Place>>} */
  const kept = keptList(run.doc.id, "breakpoints");
  /** @type {HTMLButtonElement} */
  const resume = find("#debug-continue");
  run.breakpoints = kept.read();

  /** @param {Place[]} places */
  function toggle(places) {
    const keys = new Set(places.map(keyOf));
    const others = run.breakpoints.filter((place) => !keys.has(keyOf(place)));
    run.breakpoints = others.length + keys.size > run.breakpoints.length ? [...others, ...places] : others;
    kept.write(run.breakpoints);
    run.sendBreakpoints();
    run.redraw();
  }

  editor.addCommand({
    id: "breakpoint",
    title: "Toggle breakpoint",
    keys: ["F9"],
    inSight: true,
    group: "Debug",
    enabled: () => editor.selectedNodes().length > 0,
    run() {
      if (selectedSteps().length) toggle(selectedSteps());
      else toast("A breakpoint goes on a node that a flow passes: one with a flow port.");
    },
  });
  editor.addCommand({
    id: "continue",
    title: "Continue to the next breakpoint",
    keys: ["F8"],
    group: "Debug",
    enabled: () => run.resumable,
    run: () => run.resume(),
  });
  // The browser's tabs have one set between them, as the run does for the browser.
  addEventListener("storage", () => {
    run.breakpoints = kept.read();
    run.redraw();
  });
  const others = part(panel, "others");
  find("button", others).addEventListener("click", () => run.sendBreakpoints(true));
  resume.addEventListener("click", () => run.resume());
  find("#breakpoints").addEventListener("click", (event) => {
    const key = closest(event, "[data-removes]")?.parentElement?.dataset.key;
    if (key) toggle(run.breakpoints.filter((place) => keyOf(place) === key));
  });

  // A run forgets its breakpoints when it sleeps, as it does across a restart of the server.
  let told = "";
  run.doc.stream.on("link", () => {
    told = "";
  });
  let halted = false;
  run.onFrame((frame) => {
    if (frame && !frame.replayed && frame.id !== told && run.breakpoints.length) run.sendBreakpoints();
    told = frame?.id ?? "";
    const hits = frame?.hits ?? [];
    if (frame?.halted && !halted) showTab("debug");
    halted = Boolean(frame?.halted);

    const standing = run.breakpoints.filter(nodeAt);
    editor.setDebugMarks(marksOf(standing, hits));
    setText(find("#debug-count"), String(standing.length || ""));
    patchList(find("#breakpoints"), "breakpoint", standing, keyOf, nameNode);
    const byIndex = (/** @type {unknown} */ _, /** @type {number} */ index) => String(index);
    patchList(find("#hits"), "hit", hits, byIndex, (row, hit) => {
      nameNode(row, hit);
      const node = nodeAt(hit);
      const ports = node ? portsOf(node).inputs : [];
      patchList(part(row, "inputs"), "wire-value", hit.inputs, byIndex, (line, { name, value }) => {
        setText(part(line, "name"), ports.find((port) => port.key === name)?.label ?? name);
        pointAt(part(line, "name"), hit);
        setNumber(part(line, "value"), value);
      });
      patchList(part(row, "values"), "wire-value", hit.values, byIndex, (line, probe) => {
        nameNode(line, probe, "← ");
        setNumber(part(line, "value"), probe.value);
      });
    });
    const own = new Set(run.breakpoints.map(keyOf));
    const theirs = (frame?.breakpoints ?? []).filter((place) => !own.has(keyOf(place))).length;
    others.hidden = !theirs;
    setText(part(others, "text"), `Other editors have set ${theirs}.`);
    part(panel, "no-breakpoints").hidden = standing.length + theirs > 0;
    part(panel, "no-hits").hidden = hits.length > 0;
    resume.disabled = !run.resumable;
  });
}
