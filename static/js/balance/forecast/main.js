// The Forecast tab: the project's whole horizon, run again after each edit.
import { doc } from "../../editor/api.js";
import { closest, findAll } from "../../page/dom.js";
import { formatTicks } from "../../run/format.js";
import { patchList, setText } from "../../run/patch.js";
import { horizon, OWN_VALUES, offer, Panel, scenarioNames, setHorizon } from "../panel.js";
import { Unsaved } from "../unsaved.js";
import { Baseline } from "./baseline.js";
import { Forecaster } from "./forecaster.js";
import { Luck } from "./luck.js";
import { Pointer } from "./pointer.js";
import { Sliders } from "./sliders.js";
import { Timeline } from "./timeline.js";
import { ForecastView } from "./view.js";

const HORIZONS = [
  ["10min", "10 minutes"],
  ["1h", "1 hour"],
  ["8h", "8 hours"],
  ["1d", "1 day"],
  ["3d", "3 days"],
  ["7d", "7 days"],
  ["14d", "14 days"],
  ["30d", "30 days"],
  ["90d", "90 days"],
  ["365d", "1 year"],
];
/** The chart has this many kinds of dash. */
const MOST_OVERLAID = 4;

/** @param {import("../../run/client.js").RunClient} run */
export function mountForecast(run) {
  const unsaved = new Unsaved();
  const panel = new Panel("forecast", request, unsaved);
  const view = new ForecastView(panel.root);
  const timeline = new Timeline(panel.part("timeline"));
  const forecaster = new Forecaster(panel, draw);
  const baseline = new Baseline(draw);
  const luck = new Luck(draw);
  const sliders = new Sliders(panel.part("sliders"), () => panel.invalidate());
  const pointer = new Pointer(panel, view.chart);
  /** @type {string[]} */
  let chosen = [];
  /** @type {import("../../document/model.js").Edit[]} The edit of a number that is being dragged on a card. */
  let trial = [];

  /** @type {string | undefined} The live run that is started from. */
  let origin;

  function scenarios() {
    const names = scenarioNames();
    const shown = chosen.filter((name) => names.includes(name));
    return shown.length ? shown : names.slice(0, 1);
  }

  function request() {
    drawBar();
    luck.pause();
    const hand = { passing: sliders.moving || trial.length > 0, streak: sliders.streak };
    forecaster.request({ ...unsaved.subject([...sliders.edits, ...trial]), run: origin }, scenarios(), hand);
    baseline.follow(scenarios());
  }

  function drawBar() {
    const select = panel.field("horizon");
    offer(select, HORIZONS.some(([value]) => value === horizon()) ? HORIZONS : [[horizon(), horizon()], ...HORIZONS]);
    select.value = horizon();
    const names = scenarioNames();
    patchList(panel.part("scenarios"), "scenario-chip", names.length > 1 ? names : [], String, (chip, name) => {
      const at = scenarios().indexOf(name);
      chip.ariaPressed = String(at >= 0);
      chip.dataset.layer = String(at);
      setText(/** @type {HTMLElement} */ (chip.lastElementChild), name || OWN_VALUES);
    });
  }

  function drawSliders() {
    const [first] = scenarios();
    const parameters = forecaster.shown?.courses.get(first)?.parameters;
    if (parameters) sliders.show(parameters, first);
  }

  function draw() {
    const { shown } = forecaster;
    const pin = /** @type {HTMLButtonElement} */ (panel.part("pin"));
    Object.assign(pin, { ariaPressed: String(Boolean(baseline.subject)), disabled: !shown && !baseline.subject });
    if (!shown) return;
    const pinned = baseline.forecast?.setting === shown.setting ? baseline.forecast : undefined;
    const reference = baseline.subject ? pinned : forecaster.previous;
    view.show(shown, scenarios(), reference, "The baseline", luck.of(shown));
    if (panel.shown && !forecaster.superseded) luck.follow(shown, scenarios());
    const [first] = scenarios();
    timeline.show(shown, scenarios(), luck.of(shown).get(first));
    pointer.follow(shown, first);
    drawSliders();
    panel.part("no-sliders").hidden = shown.outline.parameters.length > 0;
    const reached = [...shown.courses.values()].filter(({ status }) => status === "running").map(({ ticks }) => ticks);
    const against = reference ? `Faint: ${baseline.subject ? "the baseline" : "before the last change"}` : "";
    const key = [luck.describe(shown), against].filter(Boolean).join(". ");
    setText(panel.part("status"), reached.length ? `Running, at ${formatTicks(Math.min(...reached))}…` : key, key);
  }

  panel.field("horizon").addEventListener("change", () => setHorizon(panel.field("horizon").value));
  const fromRun = panel.part("from-run");
  /** @param {string | undefined} id */
  function startFrom(id) {
    origin = id;
    fromRun.ariaPressed = String(Boolean(id));
    panel.invalidate();
  }
  fromRun.addEventListener("click", () => startFrom(origin ? undefined : run.frame?.id));
  run.onFrame((frame) => {
    fromRun.hidden = !run.running || Boolean(frame?.replayed);
    const live = run.running ? frame?.id : undefined;
    if (origin && origin !== live) startFrom(live);
  });
  panel.part("pin").addEventListener("click", () => {
    baseline.pin(baseline.subject ? undefined : forecaster.shown);
    baseline.follow(scenarios());
  });
  panel.part("views").addEventListener("click", (event) => {
    const pressed = closest(event, "[data-view]");
    if (!pressed) return;
    for (const button of findAll("button", panel.part("views"))) button.ariaPressed = String(button === pressed);
    timeline.root.hidden = pressed.dataset.view !== "timeline";
    draw();
  });
  panel.part("scenarios").addEventListener("click", (event) => {
    const name = closest(event, "[data-key]")?.dataset.key;
    if (name === undefined) return;
    const now = scenarios();
    const next = now.includes(name) ? now.filter((other) => other !== name) : [...now, name].slice(-MOST_OVERLAID);
    if (next.length) chosen = next;
    panel.invalidate();
  });
  doc.on("trial", (edits) => {
    trial = edits;
    sliders.streak = undefined;
    panel.invalidate();
  });
  // Sliders keep still during a save, which a forecast may outrun. The save's own change comes first.
  doc.on("save", () => queueMicrotask(() => panel.current && !forecaster.superseded && drawSliders()));
  document.addEventListener("notationchange", draw);
  document.addEventListener("tabshown", () => {
    if (panel.shown) baseline.follow(scenarios());
    else baseline.pause();
    if (panel.shown && forecaster.shown && !forecaster.superseded) luck.follow(forecaster.shown, scenarios());
    else luck.pause();
  });
}
