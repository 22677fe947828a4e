// Which moment the Map shows: the one under the cursor on a forecast, else the run's, else how the project begins.
import { request } from "../document/request.js";
import { doc, on } from "../editor/state.js";
import { find } from "../page/dom.js";
import { formatClock } from "../run/format.js";
import { TICKS_A_SECOND } from "../run/frame.js";
import { setText } from "../run/patch.js";
import { sendBursts, showBeads } from "./beads.js";
import { drawn, onDrawing } from "./drawing.js";
import { showReading } from "./gauges.js";
import { mapShown } from "./shown.js";

/** @import { RunClient } from "../run/client.js" */
/** @import { Reading } from "./model.js" */

/** @typedef {{reading?: Reading, title: string, flowing: boolean, tone?: string}} Moment */
/** @typedef {{scenario: string, tick: number}} Pointed With the rest of a forecast's question. */

const REST_A_BOX_MS = 4;

/** @type {Moment} */
export const moment = { title: "", flowing: false };
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Pointed | undefined} */
let pointed;
/** @type {Moment | undefined} */
let foreseen;
let asking = false;

/** @param {() => void} listener */
export const onMoment = (listener) => listeners.push(listener);

/** @param {Reading} reading */
const clockOf = ({ ticks }) => formatClock(Math.floor(ticks / TICKS_A_SECOND));

/**
 * @param {RunClient} run
 * @returns {Moment}
 */
function choose({ frame, running }) {
  const fits = (/** @type {Reading | undefined} */ reading) => reading?.graph === drawn.drawing?.graph;
  if (foreseen && fits(foreseen.reading)) return foreseen;
  const reading = /** @type {Reading | undefined} */ (frame?.map);
  if (frame && reading && fits(reading)) {
    const time = clockOf(reading);
    if (doc.replay) return { reading, title: `Replay · ${time}`, flowing: true, tone: "accent" };
    const flowing = frame.view.playspeed > 0 && !frame.paused && !frame.halted;
    if (running) return { reading, title: `${flowing ? "Live" : "Paused"} · ${time}`, flowing, tone: "good" };
    if (frame.revision >= doc.revision) return { reading, title: `Ended · ${time}`, flowing: false };
  }
  const start = drawn.drawing?.start;
  if (start && fits(start)) return { reading: start, title: "At the start", flowing: true };
  return {
    reading: undefined,
    title: drawn.drawing?.abridged
      ? "Working out the rates…"
      : doc.problems.length
        ? "No rates until the problems are fixed"
        : "Not running",
    flowing: false,
  };
}

/** @param {RunClient} run */
export function mountMoments(run) {
  const [title, verdict] = [find("#map-moment"), find("#map-verdict")];

  function show() {
    if (!mapShown() || !drawn.drawing) return;
    Object.assign(moment, { tone: "" }, choose(run));
    showReading(moment.reading);
    showBeads(moment.reading, moment.flowing);
    setText(title, moment.title);
    title.className = `badge number ${moment.tone}`;
    setText(verdict, moment.reading?.verdict ?? "");
    verdict.hidden = !moment.reading?.verdict;
    for (const listener of listeners) listener();
  }

  /** Asks for the moment that is pointed at, and then for the latest if the pointer has moved on meanwhile. */
  async function foresee() {
    if (asking) return;
    asking = true;
    for (let asked; pointed && pointed !== asked && mapShown(); ) {
      asked = pointed;
      // The forecast itself says why, if it cannot be run.
      const reading = await request("POST", `/p/${doc.id}/forecast/moment`, asked).catch(() => null);
      const name = ["Forecast", asked.scenario, reading && clockOf(reading)].filter(Boolean).join(" · ");
      foreseen = pointed && reading ? { reading, title: name, flowing: true, tone: "accent" } : undefined;
      show();
    }
    asking = false;
  }

  let rest = 0;
  let missed = false;
  /** A large Map takes long to repaint, so it rests between frames in step with its size, and then shows the latest. */
  function showInTurn() {
    missed = rest !== 0;
    if (missed) return;
    show();
    rest = setTimeout(() => {
      rest = 0;
      if (missed) showInTurn();
    }, REST_A_BOX_MS * drawn.boxes.size);
  }

  /** @type {unknown} */
  let pulsed;
  run.onFrame((frame) => {
    showInTurn();
    if (mapShown() && run.running && frame !== pulsed) sendBursts(frame?.view.pulses ?? []);
    pulsed = frame;
  });
  onDrawing(show);
  on(["view"], show);
  doc.on("problems", show);
  document.addEventListener("forecastpointed", (event) => {
    pointed = /** @type {CustomEvent<Pointed | undefined>} */ (event).detail ?? undefined;
    if (pointed) foresee();
    else foreseen = undefined;
    show();
  });
}
