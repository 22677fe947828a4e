// Fills in how luck spreads a forecast, once its seed 0 is drawn.
import { RequestError } from "../../document/request.js";
import { compute } from "../compute.js";
import { horizon } from "../panel.js";
import { isComplete, isOneOfMany } from "./forecaster.js";

/** @import { Cohort } from "../model.js" */
/** @import { Forecast } from "./forecaster.js" */

/** It waits for so many milliseconds, so that it takes no core from an edit that follows at once. */
const CALM = 300;

export class Luck {
  /** @type {Map<string, Cohort>} */
  #cohorts = new Map();
  /** @type {Forecast | undefined} What those are of. */
  #forecast;
  #work = new AbortController();
  /** Why they cannot be worked out, if so. */
  #trouble = "";

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  pause() {
    this.#work.abort();
  }

  /**
   * Gives a forecast's cohorts so far, by scenario.
   * @param {Forecast} forecast
   */
  of(forecast) {
    return forecast === this.#forecast ? this.#cohorts : new Map();
  }

  /**
   * Says what the bands on a forecast's chart are.
   * @param {Forecast} forecast
   */
  describe(forecast) {
    if (forecast === this.#forecast && this.#trouble) return `Only seed 0: ${this.#trouble}`;
    const [first] = this.of(forecast).values();
    if (!first) return "";
    const seeds = first.runs < first.seeds ? `${first.runs} of ${first.seeds} seeds so far` : `${first.seeds} seeds`;
    return `Band: p10 to p90 of ${seeds}, median dotted`;
  }

  /**
   * Runs a forecast's other seeds, unless it has none or they are under way or done.
   * @param {Forecast} forecast
   * @param {string[]} scenarios The first gets bands.
   */
  follow(forecast, scenarios) {
    const done = this.#cohorts.size > 0 && [...this.#cohorts.values()].every(({ runs, seeds }) => runs === seeds);
    if (forecast === this.#forecast && (done || !this.#work.signal.aborted)) return;
    const failed = [...forecast.courses.values()].some(({ error }) => error);
    if (!isOneOfMany(forecast) || !isComplete(forecast) || failed) return;
    this.pause();
    [this.#forecast, this.#cohorts, this.#trouble, this.#work] = [forecast, new Map(), "", new AbortController()];
    const { signal } = this.#work;
    const question = { ...forecast.subject, scenarios, charted: 1, horizon: horizon() };
    setTimeout(() => signal.aborted || this.#fill(question, signal), CALM);
  }

  /**
   * @param {object} question
   * @param {AbortSignal} signal
   */
  async #fill(question, signal) {
    try {
      await compute("players", question, signal, {
        cohort: (/** @type {Cohort} */ cohort) => {
          this.#cohorts.set(cohort.scenario, cohort);
          this.draw();
        },
      });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof RequestError)) throw error;
      this.#trouble = error.message;
      this.draw();
    }
  }
}
