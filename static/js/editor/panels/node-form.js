// The inspector's form for one node: every port, with its field and its wires.
import { clone, closest, element, find } from "../../page/dom.js";
import { CALL } from "../../rules/ports.js";
import { TABLE } from "../../rules/scope.js";
import { endOf, nameOf, removal } from "../actions/connect.js";
import { edit } from "../actions/edit.js";
import { reveal } from "../actions/navigate.js";
import { searchMates } from "../actions/wire-search.js";
import { linkedGraph, portsOf, titleOf, typeOf } from "../catalogue.js";
import { iconOf } from "../drawing/icons.js";
import { linksAt, pinOf, scene } from "../geometry/scene.js";
import { scrubByLabel } from "../gestures/scrub.js";
import { marks } from "../marks.js";
import { isPlainNumber } from "../scrubbing.js";
import { doc } from "../state.js";
import { ChoiceField, TextField } from "./field.js";
import { bind } from "./plain-field.js";
import { portList } from "./port-list.js";
import { usesList } from "./uses.js";

/** @import { Port } from "../../document/model.js" */
/** @import { Box, Link } from "../geometry/scene.js" */
/** @import { Form } from "./inspector.js" */

const MOST_WIRES = 30;

/**
 * @param {Link} link
 * @param {boolean} output Which side of the inspected node it is on.
 */
function wireChip(link, output) {
  const far = endOf(link, !output);
  const chip = clone("wire-template");
  const [go, remove] = /** @type {HTMLElement[]} */ ([...chip.children]);
  go.textContent = `${output ? "→" : "←"} ${nameOf(far)}`;
  go.addEventListener("click", () => reveal(scene.id, far.node.id));
  Object.assign(remove, { ariaLabel: `Break the wire ${output ? "to" : "from"} ${nameOf(far)}`, hidden: doc.readOnly });
  remove.addEventListener("click", () => edit([removal(link)]));
  return chip;
}

/**
 * @param {Box} box
 * @param {Port} port
 * @param {boolean} output
 * @returns {Form}
 */
function portForm(box, port, output) {
  const view = clone("inspector-port-template");
  const [label, wire, wires] = [find("label", view), find("button", view), find(".wires", view)];
  Object.assign(view.dataset, { port: port.key, side: output ? "out" : "in" });
  const traits = [port.type, port.required && "required"].filter(Boolean).join(", ");
  const help = `${port.label}${traits && ` (${traits})`}${port.help ? `: ${port.help}` : ""}`;
  Object.assign(label, { textContent: port.label, title: help });
  view.classList.toggle(
    "wide",
    port.field === "ports" || port.field === "amounts" || (port.field === "formula" && !port.type),
  );
  find(".pin", view).dataset.type = port.type ?? "none";
  Object.assign(wire, { ariaLabel: `Wire ${port.label}`, hidden: !port.type || doc.readOnly });
  wire.addEventListener("click", () => searchMates({ node: box.node, port, output }));

  const chosen = port.field === "choice" || port.field === "graph";
  const typed = port.field && !output && port.field !== "ports";
  const field = typed ? new (chosen ? ChoiceField : TextField)(box.id, port) : undefined;
  if (field) {
    label.setAttribute("for", field.input.id);
    field.input.ariaDescription = port.help ?? null;
  }
  if (field instanceof TextField) scrubByLabel(label, field);
  wires.after(field?.view ?? (port.field === "ports" ? portList(box.node) : ""));

  const hint = field?.input.getAttribute("placeholder") ?? "";
  let shown = "";
  return {
    view,
    commit: () => field instanceof TextField && field.commit(),
    refresh() {
      const links = linksAt(box.id, port.key, output);
      const summary = JSON.stringify(links.map((link) => [link.id, nameOf(endOf(link, !output))]));
      if (summary !== shown) wires.replaceChildren(...links.slice(0, MOST_WIRES).map((link) => wireChip(link, output)));
      shown = summary;
      view.classList.toggle("wired", links.length > 0);
      // A wire beats what is typed, except where the input takes many things.
      if (field) field.view.hidden = links.length > 0 && !port.many && !box.node.values[port.key];
      if (field instanceof TextField) {
        field.input.setAttribute("placeholder", pinOf(box, port.key, false)?.tabled ? "from the table" : hint);
        const number = port.field === "formula" && isPlainNumber(box.node.values[port.key] || field.input.placeholder);
        label.classList.toggle("scrubs", number && !links.length && !doc.readOnly);
      }
      field?.refresh();
    },
  };
}

/**
 * Ties the form's name field to the function that a call calls. Any other node has no such field.
 * @param {Box} box
 * @param {HTMLElement} view
 */
function bindFunctionName(box, view) {
  const label = find(".function-name", view);
  if (box.node.type !== CALL) return void label.remove();
  const show = bind(
    view,
    "function",
    () => linkedGraph(box.node)?.name ?? "",
    (value) => edit([{ op: "renameGraph", graph: box.node.values.function, value }]),
  );
  return () => {
    label.hidden = !linkedGraph(box.node);
    show();
  };
}

/**
 * A node's ports, and an input for each value that names none, so that it can be cleared.
 * @param {Box} box
 */
export function inspectedPorts({ node }) {
  const { inputs, outputs } = portsOf(node);
  const strays = Object.keys(node.values).filter((key) => !inputs.some((port) => port.key === key));
  /** @type {Port[]} */
  const extra = strays.map((key) => ({ key, label: key, field: "text", help: "This node has no such input." }));
  return { inputs: [...inputs, ...extra], outputs };
}

/**
 * @param {Box} box
 * @returns {Form}
 */
export function nodeForm(box) {
  const type = typeOf(box.node.type);
  const view = clone("inspector-node-template");
  view.dataset.category = type.category.toLowerCase();
  find("header", view).prepend(iconOf(type.id));
  find(".help", view).textContent = type.help;
  view.addEventListener("focusin", (event) => {
    find(".port-help", view).textContent = closest(event, ".form-port")?.querySelector("label")?.title ?? "";
  });

  const showUses = usesList(find(".uses", view));
  const showFunctionName = bindFunctionName(box, view);
  const { inputs, outputs } = inspectedPorts(box);
  // Fields come before the flow input, so that the first stop of the keyboard is something to type in.
  const ordered = [...inputs.filter((port) => port.field), ...inputs.filter((port) => !port.field)];
  const sides = [ordered.map((port) => portForm(box, port, false)), outputs.map((port) => portForm(box, port, true))];
  for (const [i, forms] of sides.entries()) {
    if (forms.length)
      find(".form-ports", view).append(
        element("h3", { class: "eyebrow" }, i ? "Outputs" : "Inputs"),
        ...forms.map((form) => form.view),
      );
  }

  return {
    view,
    commit() {
      for (const form of sides[0]) form.commit?.();
    },
    refresh() {
      showFunctionName?.();
      showUses();
      const title = titleOf(box.node);
      find("h2", view).textContent = title;
      find("header .badge", view).textContent = title === type.title ? type.category : type.title;
      const target = type.id === TABLE ? "Edit table" : linkedGraph(box.node) && `Open ${linkedGraph(box.node)?.name}`;
      Object.assign(find("[data-command=open]", view), { textContent: target, hidden: !target });
      const onField = (/** @type {string | undefined} */ key) =>
        inputs.some((port) => port.key === key && port.field && port.field !== "ports");
      const problems = marks.problems.at(box.id).filter(({ row, port }) => row || !onField(port));
      const notes = [
        ...marks.failed.at(box.id).map(({ message = "" }) => message),
        ...problems.map(({ row, message }) => (row ? `row ${row}: ${message}` : message)),
      ];
      find(".notes", view).replaceChildren(
        ...notes.slice(0, 20).map((note) => element("p", { class: "notice bad" }, note)),
      );
      for (const form of sides.flat()) form.refresh?.();
    },
  };
}
