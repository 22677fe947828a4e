// The inspector's list of a function's inputs or outputs.
import { clone, element, find, findAll, icon } from "../../page/dom.js";
import { toast } from "../../page/toast.js";
import { parsePorts, RESERVED_KEYS } from "../../rules/ports.js";
import { setPorts } from "../actions/graphs.js";
import { composing } from "../commands.js";
import { doc } from "../state.js";

/** @import { Node } from "../../document/model.js" */

/** @param {Node} node A function's input or output node. */
export function portList(node) {
  const ports = parsePorts(node.values.ports ?? "");
  const taken = [...ports.map((port) => port.key), ...RESERVED_KEYS];

  const rows = ports.map((port, i) => {
    const row = clone("function-port-template");
    const name = /** @type {HTMLInputElement} */ (find("input", row));
    const type = /** @type {HTMLSelectElement} */ (find("select", row));
    name.value = port.key;
    type.value = port.type ?? "";
    name.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !composing(event)) name.value = port.key;
    });
    name.addEventListener("change", () => {
      const key = name.value.trim();
      if (/^[^.>,:]+$/.test(key) && !taken.includes(key)) {
        return setPorts(node, ports.with(i, { ...port, key }), { was: port.key, now: key });
      }
      if (key !== port.key) toast(`"${key}" cannot name this port. Use a free name without . > , or :`, "bad");
      name.value = port.key;
    });
    type.addEventListener("change", () => setPorts(node, ports.with(i, { ...port, type: type.value })));
    find("button", row).addEventListener("click", () => setPorts(node, ports.toSpliced(i, 1), { was: port.key }));
    return row;
  });

  const add = element("button", { type: "button", class: "button small" }, icon("plus"), "Add a port");
  add.addEventListener("click", () => {
    let key = "value";
    for (let n = 2; taken.includes(key); n++) key = `value${n}`;
    setPorts(node, [...ports, { key, label: key, type: "number" }]);
  });
  const list = element("div", { class: "port-list" }, ...rows, add);
  for (const control of findAll("input, select, button", list)) control.toggleAttribute("disabled", doc.readOnly);
  return list;
}
