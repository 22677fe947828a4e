// Takes a file or a paste into the open table. A preview comes first, unless a paste leaves nothing to decide.
import { request, sentence } from "../document/request.js";
import { element, find } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { place } from "./cells.js";
import { effectOf } from "./effect.js";
import { allAnswered, chooser, counted, questionsOf, refill, remarksOf, rowsOf } from "./preview.js";

/** @import { Area } from "./cells.js" */
/** @import { TableNode } from "./node.js" */
/** @import { Choices, Question, Reading } from "./preview.js" */

/**
 * @typedef {{content: Blob, name?: string, own?: boolean}} Source A file has a name. With `own`, the table's cells are read again.
 * @typedef {{questions: Question[], sheets: string[], sheet: number, reading: Reading | null, error: string}} Answer
 */

const MAX_FILE_SIZE = 32 * 2 ** 20;

/**
 * @param {TableNode} table
 * @param {Area} area Where a block of cells goes.
 * @param {Source} source
 */
export async function importInto(table, area, { content, name = "", own = false }) {
  const { graph, id, doc } = table;
  const dialog = /** @type {HTMLDialogElement} */ (find("#table-preview"));
  const accept = /** @type {HTMLButtonElement} */ (find("#table-accept"));
  /** @type {Choices} */
  const choices = { left: area.left };
  let shown = new AbortController();

  /** @returns {Promise<Answer>} */
  async function read() {
    // The server would say so too, but a browser shows an upload that is cut short as a lost connection.
    if (content.size > MAX_FILE_SIZE) throw new Error("a file may have at most 32 MB");
    await doc.saved();
    const query = new URLSearchParams({ graph, node: id, name, choices: JSON.stringify(choices) });
    return request("POST", `/p/${doc.id}/table?${query}${own ? "&own" : ""}`, content);
  }

  /** @param {Reading} reading */
  function take({ block, rows, edits, notes }) {
    if (table.graph !== graph || table.id !== id) return;
    if (block) table.setRows(place(table.rows, area, rows));
    else if (doc.apply(edits) && !own) {
      toast(
        [`The table now holds ${counted(rows.length - 1, "row")}.`, ...(dialog.open ? [] : notes)].join(" "),
        "good",
      );
    }
  }

  async function readAgain() {
    shown.abort();
    shown = new AbortController();
    const { signal } = shown;
    accept.disabled = true;
    const answer = await read().catch((/** @type {Error} */ error) => error);
    if (signal.aborted) return;
    if (!(answer instanceof Error)) return show(answer);
    find("#table-reading > [role=alert]").replaceWith(refusal(answer.message));
  }

  /** @param {Answer} answer */
  function show({ questions, sheets, sheet, reading, error }) {
    const asked = [...questions, ...(reading?.questions ?? [])];
    const parts = [...questionsOf(asked, choices, readAgain), refusal(error)];
    if (sheets.length > 1) {
      const options = sheets.map((title, at) => /** @type {[string, string]} */ ([String(at), title]));
      const select = chooser("Sheet", options, String(sheet), (at) => {
        Object.assign(choices, { sheet: Number(at), columns: undefined });
        readAgain();
      });
      parts.unshift(element("label", { class: "row" }, "Sheet", select));
    }
    if (reading) parts.push(rowsOf(reading, choices, readAgain), ...remarksOf(reading));
    accept.disabled = !reading || !allAnswered(asked);
    if (reading && !reading.block && !accept.disabled) {
      const isNew = table.rows.length < 2;
      if (!isNew && (!own || reading.edits.length)) parts.push(effectOf(reading, shown.signal));
    }
    accept.textContent =
      own || !reading ? "Apply" : `Import ${counted(reading.rows.length - Number(!reading.block), "row")}`;
    accept.onclick = () => {
      if (reading) take(reading);
      dialog.close();
    };
    refill(find("#table-reading"), parts);
  }

  try {
    const answer = await read();
    const { reading, questions } = answer;
    const isPlain = !name && !own && !questions.length && !reading?.questions.length && !reading?.warnings.length;
    if (isPlain && reading && !reading.inputs.some(({ proposed }) => proposed)) return take(reading);
    find("#table-preview-title").textContent = own ? "What each column fills" : name ? `Import ${name}` : "Paste";
    show(answer);
    dialog.addEventListener("close", () => shown.abort(), { once: true });
    dialog.showModal();
    if (!accept.disabled) accept.focus();
  } catch (error) {
    toast(`${sentence(/** @type {Error} */ (error).message)} Nothing was changed.`, "bad");
  }
}

/** @param {string} message */
function refusal(message) {
  /** @type {HTMLElement} */
  const notice = element("p", { class: "notice bad", role: "alert" }, sentence(message));
  notice.hidden = !message;
  return notice;
}
