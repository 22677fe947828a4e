// The project's scenarios: the menu that runs one, and the dialog that edits them side by side.
import * as editor from "../editor/api.js";
import { closest, element, find, icon } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { fold } from "../rules/tokens.js";

/** @import { RunClient } from "./client.js" */

/** @param {RunClient} run */
export function mountScenarios(run) {
  const { doc } = run;
  const dialog = /** @type {HTMLDialogElement} */ (find("#scenarios"));
  const table = find("table", dialog);
  const menu = find("#scenario-choices");
  let shape = "";

  /** Each parameter with its own value, and then any name that only a scenario still knows. */
  function parameters() {
    /** @type {Map<string, {name: string, value?: string}>} */
    const found = new Map();
    for (const graph of doc.project.graphs.values()) {
      for (const { type, values } of graph.nodes.values()) {
        if (type === "data.parameter" && values?.name) {
          found.set(fold(values.name), { name: values.name, value: values.value ?? "0" });
        }
      }
    }
    for (const name of doc.project.scenarios.flatMap((scenario) => Object.keys(scenario.values))) {
      if (!found.has(fold(name))) found.set(fold(name), { name });
    }
    return [...found.values()];
  }

  /**
   * Renames a scenario, or with no name deletes it.
   * @param {number} at
   * @param {string} [name]
   */
  function replace(at, name) {
    const { scenarios } = doc.seen;
    const id = scenarios[at].name;
    // A file may give two the same name, and then only the whole list can tell them apart.
    if (scenarios.filter((each) => each.name === id).length > 1) {
      doc.apply([
        { op: "setScenarios", value: scenarios.toSpliced(at, 1, ...(name ? [{ ...scenarios[at], name }] : [])) },
      ]);
    } else doc.apply([name ? { op: "renameScenario", id, value: name } : { op: "removeScenario", id }]);
  }

  /** @param {ReturnType<typeof parameters>} rows */
  function build(rows) {
    const { scenarios } = doc.project;
    const heads = scenarios.map((_, at) => {
      const attributes = { type: "button", class: "button quiet square", "data-removes": String(at) };
      const remove = element("button", { ...attributes, "aria-label": `Delete scenario ${at + 1}` }, icon("trash"));
      const name = element("input", {
        class: "input",
        "data-at": String(at),
        "aria-label": `Name of scenario ${at + 1}`,
      });
      return element("th", {}, element("div", { class: "row" }, name, remove));
    });
    const lines = rows.map(({ name, value }) => {
      const cells = scenarios.map((_, at) => {
        const place = { "data-at": String(at), "data-parameter": name, "aria-label": `${name} in scenario ${at + 1}` };
        return element("td", {}, element("input", { class: "input", placeholder: value ?? "", ...place }));
      });
      const note = value === undefined ? [" ", element("span", { class: "badge bad" }, "No such parameter")] : [];
      return element("tr", {}, element("th", { scope: "row" }, name, ...note), ...cells);
    });
    find("thead tr", table).replaceChildren(element("th", {}, "Parameter"), ...heads);
    find("tbody", table).replaceChildren(...lines);
  }

  // The inputs are rebuilt only when the table's shape changes, so that Tab goes on to the next one after an edit.
  function show() {
    if (!dialog.open || doc.typing) return;
    const rows = parameters();
    const next = JSON.stringify([rows, doc.project.scenarios.length]);
    if (next !== shape) build(rows);
    shape = next;
    find("#scenarios-empty").hidden = rows.length > 0;
    for (const input of table.querySelectorAll("input")) {
      const { name, values } = doc.project.scenarios[Number(input.dataset.at)];
      const { parameter } = input.dataset;
      const text = parameter
        ? (Object.entries(values).find(([key]) => fold(key) === fold(parameter))?.[1] ?? "")
        : name;
      if (text !== input.defaultValue) input.value = input.defaultValue = text;
      if (parameter) input.style.minWidth = `${Math.min(44, (text || input.placeholder).length) + 3}ch`;
    }
  }

  /** @param {string} name */
  const taken = (name) => doc.project.scenarios.some((scenario) => fold(scenario.name) === fold(name));

  function endTyping() {
    doc.setTyping(false);
    show();
  }

  table.addEventListener("input", () => doc.setTyping(true));
  // Text that was typed back to what it had been is left with no change.
  table.addEventListener("focusout", () => doc.typing && endTyping());
  table.addEventListener("change", (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const [at, text, parameter] = [Number(input.dataset.at), input.value.trim(), input.dataset.parameter];
    const { name, values } = doc.seen.scenarios[at];
    if (parameter) {
      const port = Object.keys(values).find((key) => fold(key) === fold(parameter)) ?? parameter;
      doc.apply([{ op: "setScenario", id: name, port, value: text || null }]);
    } else if (text && (fold(text) === fold(name) || !taken(text))) {
      replace(at, text);
    } else {
      input.value = name;
      toast("Each scenario needs a name of its own.", "bad");
    }
    endTyping();
  });
  table.addEventListener("click", (event) => {
    const at = closest(event, "[data-removes]")?.dataset.removes;
    if (at) replace(Number(at));
  });
  find("#scenario-add").addEventListener("click", () => {
    let number = doc.project.scenarios.length + 1;
    while (taken(`Scenario ${number}`)) number++;
    doc.apply([{ op: "addScenario", value: { name: `Scenario ${number}`, values: {} } }]);
    /** @type {HTMLInputElement} */ (find("thead th:last-child input", table)).select();
  });
  doc.on("change", show);

  function open() {
    dialog.showModal();
    show();
  }
  find("#scenarios-open").addEventListener("click", open);
  editor.addCommand({ id: "scenarios", title: "Edit scenarios", group: "Run", edits: true, run: open });
  find("#run-menu").addEventListener("beforetoggle", () => {
    const choices = ["", ...doc.project.scenarios.map((scenario) => scenario.name)].map((name) => {
      const button = element("button", { type: "button" }, icon("play"), name || "The parameters as they stand");
      button.addEventListener("click", () => run.start(name));
      return button;
    });
    menu.replaceChildren(...choices);
  });
}
