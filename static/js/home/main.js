// The home page: its hints, its dialogs, and importing a file.
import { work } from "../document/events.js";
import { request } from "../document/request.js";
import { closest, find, findAll } from "../page/dom.js";
import { proposeFrom } from "./proposal.js";

const MAX_FILE_SIZE = 32 * 2 ** 20;
const WELCOMED = "tickloom:welcomed";

const welcome = find("#welcome");
welcome.hidden = localStorage.getItem(WELCOMED) !== null;
find("button", welcome).addEventListener("click", () => {
  localStorage.setItem(WELCOMED, "yes");
  welcome.hidden = true;
});

// One dialog serves every project, so the button that opens it says which.
document.addEventListener("click", (event) => {
  const { opens, action, name = "" } = closest(event, "[data-action]")?.dataset ?? {};
  if (!action) return;
  const form = find(`#${opens} form`);
  form.setAttribute("action", action);
  for (const label of findAll("[data-name]", form)) label.textContent = name;
  for (const input of form.querySelectorAll("input")) {
    input.value = name;
    input.select();
  }
});

/**
 * A file is what it holds. Only one that is not JSON goes by its name, so that the right reader says what is wrong.
 * @param {File} file
 */
async function kindOf(file) {
  try {
    return Object.hasOwn(JSON.parse(await file.text()), "replay") ? "replay" : "project";
  } catch {
    if (/\.replay(\.\w+)?$/i.test(file.name)) return "replay";
    return /\.(xls\w?|ods|csv|tsv|txt|md)$/i.test(file.name) ? "sheet" : "project";
  }
}

/** @param {File | undefined} file */
async function importFile(file) {
  if (!file) return;
  const notice = find("#import-error");
  notice.hidden = true;
  try {
    // The server would say so too, but a browser shows an upload that is cut short as a lost connection.
    if (file.size > MAX_FILE_SIZE) throw new Error("a file may have at most 32 MB");
    const kind = await kindOf(file);
    if (kind === "sheet") await proposeFrom(file);
    else if (kind === "replay") location.assign(`/runs/${(await work("/api/replays", file)).id}`);
    else location.assign(`/p/${(await request("POST", "/api/projects", file)).id}`);
  } catch (error) {
    notice.textContent = `Could not import ${file.name}: ${/** @type {Error} */ (error).message}.`;
    notice.hidden = false;
  }
}

/** @type {HTMLInputElement} */
const picker = find("#import-file");
find("#import").addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  await importFile(picker.files?.[0]);
  picker.value = "";
});

for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name === "drop") importFile(event.dataTransfer.files[0]);
  });
}
