// The Playtests tab: how far each tester has got, where they stopped, and their replays.
import { forecastOf } from "../balance/forecast/forecaster.js";
import { counted } from "../balance/model.js";
import { Panel } from "../balance/panel.js";
import { work } from "../document/events.js";
import { request, sentence } from "../document/request.js";
import { doc } from "../editor/api.js";
import { confirmed } from "../page/confirm.js";
import { closest, find, findAll } from "../page/dom.js";
import { during } from "../page/once.js";
import { toast } from "../page/toast.js";
import { formatDuration, formatTicks } from "../run/format.js";
import { short } from "../run/notation.js";
import { part, patchList, setText } from "../run/patch.js";
import { describeReach, describeStop, stripsOf } from "./model.js";
import { drawLegend, drawStrips } from "./strips.js";

/** @import { Tester } from "./model.js" */

/** The milliseconds between looks at the server, while the tab is in view. */
const PERIOD = 10_000;
const MOST_SCENARIOS = 8;

/** @param {Error} error */
const complain = ({ message }) => toast(sentence(message), "bad");

/**
 * @param {HTMLElement} row
 * @param {Tester} tester
 */
function fillTester(row, { number, label = "", imported, seen, progress }) {
  const holdings = Object.entries(progress.holdings).map(([name, amount]) => `${short(amount)} ${name}`);
  const since = (Date.now() - Date.parse(seen)) / 1000;
  setText(part(row, "name"), `Tester ${number}`);
  setText(part(row, "label"), label, label);
  setText(part(row, "played"), formatTicks(progress.played));
  setText(part(row, "visits"), counted(progress.visits, "visit"));
  setText(part(row, "reached"), describeReach(progress), holdings.join("\n"));
  setText(part(row, "stop"), describeStop(progress));
  setText(
    part(row, "seen"),
    imported ? "Imported" : since < 60 ? "Just now" : `${formatDuration(since - (since % 60))} ago`,
  );
  find("[data-does=replay]", row).ariaLabel = `Replay tester ${number}`;
  find("[data-does=delete]", row).ariaLabel = `Delete tester ${number}`;
}

export function mountPlaytests() {
  const api = `/api/projects/${doc.id}`;
  /** @type {Tester[]} */
  let testers = [];
  /** @type {{id: string, revision: number}[]} */
  let links = [];
  /** @type {import("../balance/forecast/forecaster.js").Forecast | undefined} */
  let forecast;
  const panel = new Panel("playtests", () => panel.attempt(study));
  const [clock, files] = [panel.field("clock"), panel.field("saves")];
  const outdated = () => links.filter(({ revision }) => revision < doc.revision);

  async function read() {
    [testers, links] = await Promise.all([request("GET", `${api}/testers`), request("GET", `${api}/playtests`)]);
    draw();
  }

  /** @param {AbortSignal} signal */
  async function study(signal) {
    await read();
    const names = doc.project.scenarios.slice(0, MOST_SCENARIOS).map(({ name }) => name);
    if (!testers.length) return panel.drawn();
    await forecastOf({}, names.length ? names : [""], signal, (grown) => {
      forecast = grown;
      draw();
    });
    return panel.drawn();
  }

  async function reread() {
    const had = testers.length;
    await read();
    if (!had && testers.length) panel.invalidate();
  }

  function draw() {
    /** @type {import("./model.js").Bot[]} */
    const bots = [...(forecast?.courses.values() ?? [])].sort((a, b) => a.scenario.localeCompare(b.scenario));
    const names = forecast?.outline.results.filter(({ kind }) => kind === "milestone").map(({ name }) => name) ?? [];
    const timed =
      bots.some(({ played }) => played) || testers.some(({ progress }) => progress.milestones[0]?.played !== undefined);
    const scenarios = bots.map(({ scenario }) => scenario);
    [panel.part("empty").hidden, panel.part("body").hidden] = [testers.length > 0, !testers.length];
    panel.part("clocks").hidden = !timed || !testers.length;
    if (doc.role === "owner") panel.part("update").hidden = !outdated().length;
    setText(panel.part("status"), `${counted(testers.length, "tester")} · ${counted(links.length, "open link")}`);
    panel.part("legend").replaceChildren(...drawLegend(scenarios));
    panel
      .part("strips")
      .replaceChildren(...drawStrips(stripsOf(testers, bots, names, timed && clock.value === "played"), scenarios));
    patchList(panel.part("testers"), "tester", testers, ({ id }) => id, fillTester);
  }

  /** @type {Record<string, (tester: Tester | undefined) => Promise<unknown>>} */
  const deeds = {
    replay: async (tester) => location.assign(`/runs/${(await work(`${api}/testers/${tester?.id}/replay`)).id}`),
    async delete(tester) {
      const question = tester ? `Delete tester ${tester.number}?` : "Delete all the testers?";
      const loss = "Their play will be gone from the server, but for any replay that you have added to the runs.";
      if (!(await confirmed(question, loss))) return;
      await request("DELETE", `${api}/testers${tester ? `/${tester.id}` : ""}`);
      await read();
      panel.root.focus();
    },
  };

  async function update() {
    await doc.saved();
    for (const { id } of outdated()) await request("POST", `${api}/playtests/${id}/update`);
    toast("Testers get the edits on their next visit.", "good");
    await read();
  }

  async function importSaves() {
    for (const file of [...(files.files ?? [])]) {
      const label = [...file.name.replace(/\.save$/, "")].slice(0, 32).join("");
      await request("POST", `${api}/testers?${new URLSearchParams({ label })}`, file).catch(({ message }) =>
        toast(`${file.name}: ${message}.`, "bad"),
      );
    }
    files.value = "";
    await reread();
  }

  panel.root.addEventListener("click", (event) => {
    const button = closest(event, "[data-does], [data-part=update]");
    const tester = testers.find(({ id }) => id === closest(event, "[data-key]")?.dataset.key);
    if (button) during(button, button.dataset.does ? deeds[button.dataset.does](tester) : update()).catch(complain);
    if (closest(event, "[data-part=import]")) files.click();
  });
  // A tester's row and their dots light up together.
  panel.root.addEventListener("pointerover", (event) => {
    const { key, tester = key } = closest(event, "tr[data-key], [data-tester]")?.dataset ?? {};
    for (const each of findAll("tr[data-key], [data-tester]", panel.root))
      each.classList.toggle("lit", (each.dataset.tester ?? each.dataset.key) === tester);
  });
  files.addEventListener("change", () => during(panel.part("import"), importSaves()).catch(complain));
  clock.addEventListener("change", draw);
  // A look that fails is made again, and the page says elsewhere that the server is away.
  const look = () => panel.shown && reread().catch(() => {});
  setInterval(look, PERIOD);
  document.addEventListener("tabshown", ({ target }) => target === panel.root && look());
  document.querySelector("#share")?.addEventListener("close", look);
}
