// The field for one input of one node: it saves on Enter or on leaving, and Escape puts the old text back.
import { newId } from "../../document/model.js";
import { request } from "../../document/request.js";
import { clone, element, find } from "../../page/dom.js";
import { toast } from "../../page/toast.js";
import { fold } from "../../rules/tokens.js";
import { edit } from "../actions/edit.js";
import { defaultOf, graphName } from "../catalogue.js";
import { composing } from "../commands.js";
import { rank } from "../fuzzy.js";
import { scene } from "../geometry/scene.js";
import { marks } from "../marks.js";
import { completions, isRead } from "../names.js";
import { doc } from "../state.js";
import { OptionList } from "./option-list.js";

/** @import { Port, Problem } from "../../document/model.js" */
/** @import { Completion } from "../names.js" */

const PREVIEW_DELAY_MS = 100;
const MOST_COMPLETIONS = 7;

/**
 * What a choice or graph input can be set to, as value and label.
 * @param {Port} port
 * @returns {string[][]}
 */
export function optionsOf(port) {
  if (port.field === "choice") return (port.choices ?? []).map((choice) => [choice, choice]);
  const graphs = [...doc.project.graphs.values()].filter(
    ({ id, profile }) => profile === port.profile && id !== scene.id,
  );
  return graphs.map(({ id, name }) => [id, name]);
}

/**
 * Saves what was typed into an input.
 * @param {string} graph
 * @param {string} id
 * @param {Port} port
 * @param {string} text
 */
export function saveValue(graph, id, port, text) {
  const node = doc.seen.graphs.get(graph)?.nodes.get(id);
  if (!node) return toast(`That node has just been deleted, so this was not saved: ${text}`, "bad");
  if (text === (node.values[port.key] ?? "")) return;
  const old = node.values[port.key];
  if (!text && port.field === "name" && isRead(old)) {
    return toast(`${old} is used by name, so its name cannot be empty. Type a new one, and every use follows.`, "bad");
  }
  const renames = text && (port.field === "name" || (node.type === "world.unitKind" && port.key === "fields"));
  edit([
    renames
      ? { op: "rename", graph, id, port: port.key, value: text }
      : { op: "setValue", graph, id, port: port.key, value: text || null },
  ]);
}

/**
 * Splits text around a problem's part of it, whose offsets count UTF-8 bytes.
 * @param {string} text
 * @param {Problem} problem
 */
function splitAround(text, { start = 0, end = 0 }) {
  const bytes = new TextEncoder().encode(text);
  const parts = [bytes.slice(0, start), bytes.slice(start, end), bytes.slice(Math.max(start, end))];
  return start || end ? parts.map((part) => new TextDecoder().decode(part)) : ["", text, ""];
}

/**
 * @param {string} node
 * @param {Port} port
 */
const problemsAt = (node, port) => marks.problems.at(node).filter(({ port: key, row }) => key === port.key && !row);

export class TextField {
  view = clone("field-template");
  input = /** @type {HTMLTextAreaElement} */ (find("textarea", this.view));
  #graph = scene.id;
  #dirty = false;
  #timer = 0;
  /** @type {{text: string, value: string, problems: Problem[] | null} | undefined} */
  #preview;
  /** The end of the text before the caret that a completion replaces. */
  #typed = "";
  /** @type {string | undefined} */
  #dragged;

  /**
   * @param {string} node
   * @param {Port} port
   * @param {() => void} [done] Called after Enter or Escape.
   */
  constructor(node, port, done) {
    this.node = node;
    this.port = port;
    const { input, view } = this;
    const [list, note] = [find("[role=listbox]", view), find("output", view)];
    for (const part of [input, list, note]) part.id = newId("field-");
    Object.assign(input, {
      placeholder: defaultOf(port) || ({ names: "Add by name", amounts: "Wood: 3, Stone: 2" }[port.field ?? ""] ?? ""),
      readOnly: doc.readOnly,
    });
    input.setAttribute("aria-describedby", note.id);
    view.classList.toggle("mono", port.field === "formula" || port.field === "amounts");

    /** @param {Completion} option */
    const render = ({ title, tag }) => element("li", { role: "option" }, title, element("small", {}, tag));
    this.options = new OptionList(input, list, render, (option) => this.#complete(option));

    input.addEventListener("input", () => this.#changed());
    input.addEventListener("focus", () => this.#askServer());
    input.addEventListener("pointerdown", () => this.options.show([]));
    input.addEventListener("blur", () => this.commit());
    input.addEventListener("keydown", (event) => {
      if (composing(event) || this.options.handle(event, event.shiftKey ? ["Enter"] : ["Enter", "Tab"])) return;
      const offering = this.options.items.length > 0;
      if (/^(Arrow|Home|End|Escape)/.test(event.key)) this.options.show([]);
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      if (offering) return event.stopPropagation();
      this.commit(event.key === "Enter");
      done?.();
    });
    this.refresh();
  }

  /** @param {boolean} [keep] False puts the old text back. */
  commit(keep = true) {
    const dirty = this.#dirty;
    this.#dirty = false;
    this.options.show([]);
    if (dirty && keep) saveValue(this.#graph, this.node, this.port, this.input.value.trim());
    if (dirty) doc.setTyping(false);
    this.refresh();
  }

  /** @param {string} [dragged] A number to show in place of the document's, until this is called without one. */
  show(dragged) {
    this.#dragged = dragged;
    this.refresh();
  }

  /** Shows the document's text, unless something is being typed, and what is known of it. */
  refresh() {
    const { input, port } = this;
    const saved = this.#dragged ?? doc.project.graphs.get(this.#graph)?.nodes.get(this.node)?.values[port.key] ?? "";
    if (!this.#dirty && input.value !== saved) input.value = saved;
    const text = input.value;
    const preview = document.activeElement === input && this.#preview?.text === text ? this.#preview : undefined;
    const known = problemsAt(this.node, port);
    const [problem] = preview?.problems?.length ? preview.problems : this.#dirty ? [] : known;

    // The mirror lies behind the text. It gives the field its height, and draws the underline.
    const [before, wrong, after] = problem ? splitAround(text, problem) : [text, "", ""];
    find(".mirror", this.view).replaceChildren(
      before,
      ...(problem && text ? [element("mark", {}, wrong || " ")] : []),
      `${after} `,
    );
    input.ariaInvalid = String(Boolean(problem));
    const value = preview?.value && preview.value !== text.trim() ? `= ${preview.value}` : "";
    find("output", this.view).textContent = problem?.message ?? value;
  }

  #changed() {
    const { input, port } = this;
    this.#dirty = true;
    doc.setTyping(true);
    this.refresh();
    this.#askServer();
    const graph = doc.project.graphs.get(this.#graph);
    if (!graph || !["formula", "names", "amounts"].includes(port.field ?? "")) return;
    const { typed, options } = completions(graph, port, input.value.slice(0, input.selectionStart));
    const wanted = fold(typed.replace("[", ""));
    const offered = options.filter(({ title }) => ` ${fold(title)}`.includes(` ${wanted}`));
    // With nothing typed, or a name typed in full, Enter must save and not choose.
    const settled = options.some(({ text }) => fold(text) === fold(typed)) || (!typed && port.field !== "formula");
    this.#typed = typed;
    this.options.show(settled ? [] : rank(offered, wanted).slice(0, MOST_COMPLETIONS));
  }

  /** @param {Completion} option */
  #complete({ text }) {
    const caret = this.input.selectionStart;
    this.input.setRangeText(text, caret - this.#typed.length, caret, "end");
    this.#changed();
  }

  #askServer() {
    clearTimeout(this.#timer);
    const text = this.input.value;
    if ((this.port.field !== "formula" && this.port.field !== "amounts") || !text.trim()) return;
    this.#timer = setTimeout(async () => {
      await doc.saved();
      const question = { graph: this.#graph, node: this.node, port: this.port.key, text };
      // With the server away there is no value to show, and the top bar already says why.
      const answer = await request("POST", `/p/${doc.id}/preview`, question).catch(() => undefined);
      if (!answer || text !== this.input.value) return;
      this.#preview = { text, ...answer };
      this.refresh();
    }, PREVIEW_DELAY_MS);
  }
}

export class ChoiceField {
  input = element("select", { class: "input", id: newId("field-") });
  #note = element("output");
  view = element("div", { class: "text-field" }, this.input, this.#note);

  /**
   * @param {string} node
   * @param {Port} port
   */
  constructor(node, port) {
    this.node = node;
    this.port = port;
    this.input.disabled = doc.readOnly;
    this.input.addEventListener("change", () => saveValue(scene.id, node, port, this.input.value));
    this.refresh();
  }

  refresh() {
    const { input, port } = this;
    const saved = scene.boxes.get(this.node)?.node.values[port.key] || defaultOf(port);
    const options = optionsOf(port);
    const unlisted = port.field === "graph" ? graphName(saved) : saved;
    const chosen = options.find(([value]) => fold(value) === fold(saved)) ?? [
      saved,
      saved ? unlisted : "Choose a graph",
    ];
    if (!options.includes(chosen)) options.unshift(chosen);
    const shown = [...input.options].map((option) => [option.value, option.text]);
    if (String(shown) !== String(options))
      input.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
    input.value = chosen[0];
    const [problem] = problemsAt(this.node, port);
    input.ariaInvalid = String(Boolean(problem));
    this.#note.textContent = problem?.message ?? "";
  }
}
