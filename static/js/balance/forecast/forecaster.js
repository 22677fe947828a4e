// Keeps a forecast in step with the project, and remembers the one to compare it with.
import { compute } from "../compute.js";
import { horizon } from "../panel.js";

/** @import { History } from "../../chart/history.js" */
/** @import { Outcome, Outline, Pacing, Parameter, Subject, Target } from "../model.js" */
/** @import { Panel } from "../panel.js" */

/**
 * @typedef {{unused: string[]}} Loan Today's values of a scenario, run on a version that lacks it.
 * @typedef {{scenario: string, loan?: Loan, parameters: Parameter[], targets?: Target[]}} Setup
 * @typedef {Outcome & Pacing & Setup & {chart: History}} Course
 * @typedef {{outline: Outline, subject: Subject, setting: string, courses: Map<string, Course>}} Forecast
 *
 * @typedef {object} Hand How the change that is forecast came about.
 * @property {boolean} passing Whether it is still being made.
 * @property {string} [streak] Shared by key presses in a row, which count as one change.
 */

/** A newer edit lets a forecast run for this many milliseconds, or a moving hand would never see one drawn. */
const GRACE = 140;

/** @param {string[]} scenarios */
export const settingOf = (scenarios) => JSON.stringify([horizon(), scenarios]);

/**
 * @param {Subject} subject
 * @param {string[]} scenarios
 * @param {AbortSignal} signal
 * @param {(forecast: Forecast) => void} [grown] Called as each course comes in or gets further.
 * @returns {Promise<Forecast>}
 */
export async function forecastOf(subject, scenarios, signal, grown) {
  const forecast = /** @type {Forecast} */ ({ setting: settingOf(scenarios), courses: new Map() });
  await compute("forecast", { ...subject, scenarios, horizon: horizon() }, signal, {
    outline(outline) {
      Object.assign(forecast, { outline, subject: { ...subject, revision: outline.revision } });
    },
    course(course) {
      forecast.courses.set(course.scenario, course);
      grown?.(forecast);
    },
  });
  return forecast;
}

/** @param {Forecast} forecast */
const fingerprint = ({ courses }) =>
  JSON.stringify([...courses.values()].map(({ scenario, hash, results }) => [scenario, hash, results]).sort());

/** @param {Forecast} forecast */
export const isComplete = ({ courses }) => [...courses.values()].every(({ status }) => status !== "running");

/**
 * Whether it is seed 0 of many that differ. One from a live run has that run's luck.
 * @param {Forecast} forecast
 */
export const isOneOfMany = ({ outline, subject }) => outline.random && !subject.run;

export class Forecaster {
  /** @type {Forecast | undefined} What is drawn, which may be incomplete. */
  shown;
  /** @type {Forecast | undefined} The last complete one that no hand was still changing. */
  #settled;
  /** @type {Forecast | undefined} The last before that which came out otherwise. */
  #before;
  /** @type {{streak: string, forecast: Forecast} | undefined} The last of a streak, which settles once that ends. */
  #held;
  /** @type {{began: number, drawn: boolean, signal: AbortSignal} | undefined} */
  #flight;
  /** @type {(() => void) | undefined} Starts the forecast that waits for the one in flight. */
  #next;

  /**
   * @param {Panel} panel
   * @param {() => void} draw
   */
  constructor(panel, draw) {
    this.panel = panel;
    this.draw = draw;
  }

  /** Whether a newer forecast than the one that is shown has been asked for. */
  get superseded() {
    return Boolean(this.#next) || this.#flight?.drawn === false;
  }

  /** The forecast before the one that is shown. */
  get previous() {
    const previous = this.shown === this.#settled ? this.#before : this.#settled;
    return previous?.setting === this.shown?.setting ? previous : undefined;
  }

  /**
   * @param {Subject} subject
   * @param {string[]} scenarios
   * @param {Hand} hand
   */
  request(subject, scenarios, hand) {
    this.#next = () => this.panel.attempt((signal) => this.#fly(subject, scenarios, hand, signal));
    if (hand.passing) this.#giveWay();
    else this.#startNext();
  }

  /** @param {Forecast} forecast */
  #settle(forecast) {
    if (this.#settled && fingerprint(this.#settled) !== fingerprint(forecast)) this.#before = this.#settled;
    this.#settled = forecast;
  }

  #giveWay() {
    const flight = this.#flight;
    if (!flight || flight.signal.aborted || (flight.drawn && performance.now() - flight.began > GRACE)) {
      this.#startNext();
    }
  }

  #startNext() {
    const next = this.#next;
    this.#next = undefined;
    if (this.panel.shown) next?.();
  }

  /**
   * @param {Subject} subject
   * @param {string[]} scenarios
   * @param {Hand} hand
   * @param {AbortSignal} signal
   */
  async #fly(subject, scenarios, { passing, streak }, signal) {
    if (this.#held && this.#held.streak !== streak) {
      this.#settle(this.#held.forecast);
      this.#held = undefined;
    }
    const flight = { began: performance.now(), drawn: false, signal };
    this.#flight = flight;
    try {
      await forecastOf(subject, scenarios, signal, (forecast) => {
        if (forecast.courses.size < scenarios.length) return;
        flight.drawn = true;
        this.shown = forecast;
        if (!passing && isComplete(forecast)) {
          if (streak) this.#held = { streak, forecast };
          else this.#settle(forecast);
        }
        this.draw();
        this.panel.drawn(!this.#next);
        this.#giveWay();
      });
    } finally {
      if (this.#flight === flight) {
        this.#flight = undefined;
        if (!signal.aborted) this.#startNext();
      }
    }
  }
}
