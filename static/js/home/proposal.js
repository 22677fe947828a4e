// The project that a dropped workbook or CSV file suggests, shown before it is made.
import { request, sentence } from "../document/request.js";
import { element, find } from "../page/dom.js";
import { allAnswered, chooser, counted, notesOf, questionsOf, refill, remarksOf, rowsOf } from "../table/preview.js";

/** @import { Choices, Question, Reading } from "../table/preview.js" */

/**
 * @typedef {Partial<Reading> & {name: string, kind: string, count: number, error: string}} Proposed
 * @typedef {{sheets: Proposed[], notes: string[], problems: string[], problemCount: number, project: unknown}} Proposal
 * @typedef {{questions: Question[], proposal: Proposal | null}} Answer
 */

/** @type {[string, string][]} */
const KINDS = [
  ["world.generator", "Generators"],
  ["world.upgrade", "Upgrades"],
  ["world.resource", "Resources"],
  ["world.milestone", "Milestones"],
  ["data.table", "A table for formulas"],
  ["none", "Left out"],
];

/**
 * @param {Proposed} sheet
 * @param {Choices} choices
 * @param {() => void} changed
 */
function sheetOf(sheet, choices, changed) {
  const { name, kind, count, error } = sheet;
  const heading = element("header", { class: "row" }, element("h3", { class: "clip" }, name));
  const section = element("section", { class: "import-sheet", "aria-label": name }, heading);
  if (error) {
    section.append(element("p", { class: "notice warn" }, `${sentence(error)} This sheet is left out.`));
    return section;
  }
  const select = chooser(`What the rows of ${name} are`, KINDS, kind, (chosen) => {
    Object.assign(choices, { kind: chosen, columns: undefined });
    changed();
  });
  heading.append(element("span", { class: "muted grow" }, counted(count, "row")), select);
  if (kind === "none") return section;
  const reading = /** @type {Reading} */ (sheet);
  const rematched = () => {
    choices.kind = kind;
    changed();
  };
  section.append(...questionsOf(reading.questions, choices, changed), rowsOf(reading, choices, rematched));
  section.append(...remarksOf(reading));
  return section;
}

/** @param {Proposal} proposal */
function problemsOf({ problems, problemCount }) {
  const lead = `It will open with ${counted(problemCount, "problem")} to mend, in the grid or in the sheet:`;
  const list = element("ul", { class: "import-notes" }, ...problems.map((text) => element("li", {}, sentence(text))));
  return element("div", { class: "notice warn", role: "status" }, lead, list);
}

/**
 * Rejects if the file cannot be read at all.
 * @param {File} file
 */
export async function proposeFrom(file) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#proposal"));
  const create = /** @type {HTMLButtonElement} */ (find("#proposal-create"));
  const refusal = find("#proposal-error");
  /** @type {Choices} */
  const choices = { sheets: {} };
  let asked = 0;

  /** @returns {Promise<Answer>} */
  function read() {
    const query = new URLSearchParams({ name: file.name, choices: JSON.stringify(choices) });
    return request("POST", `/proposal?${query}`, file);
  }

  /** @param {Error} error */
  const refuse = ({ message }) => Object.assign(refusal, { hidden: false, textContent: sentence(message) });

  function readAgain() {
    const turn = ++asked;
    create.disabled = true;
    read().then((answer) => turn === asked && dialog.open && show(answer), refuse);
  }

  /** @param {Answer} answer */
  function show({ questions, proposal }) {
    const sheets = proposal?.sheets ?? [];
    const open = sheets.flatMap((sheet) => sheet.questions ?? []).filter(({ answer }) => !answer).length;
    for (const at of sheets.keys()) choices.sheets[at] ??= {};
    const sections = sheets.map((sheet, at) => sheetOf(sheet, choices.sheets[at], readAgain));
    const used = sheets.some(({ kind }) => kind !== "none");
    if (proposal?.problemCount && !open) sections.unshift(problemsOf(proposal));
    if (proposal && used && !open) {
      const heading = element("h3", {}, "Added, to make it play");
      sections.push(element("section", { class: "import-sheet" }, heading, notesOf(proposal.notes)));
    }
    refill(find("#proposal-sheets"), [...questionsOf(questions, choices, readAgain), ...sections]);
    refusal.hidden = true;
    create.disabled = !used || open > 0 || !allAnswered(questions);
    const waiting = open
      ? `${counted(open, "question")} to answer`
      : used || !proposal
        ? ""
        : "Every sheet is left out";
    const problems = proposal?.problemCount ? counted(proposal.problemCount, "problem") : "";
    find("#proposal-state").textContent = waiting || problems;
    create.onclick = () => {
      create.disabled = true;
      request("POST", "/api/projects", proposal?.project)
        .then(({ id }) => location.assign(`/p/${id}#graph=world&desk=${problems ? "build" : "balance"}`), refuse)
        .finally(() => (create.disabled = false));
    };
  }

  show(await read());
  find("#proposal-title").textContent = `A project from ${file.name}`;
  dialog.showModal();
  if (!create.disabled) create.focus();
}
