// The pinned baseline. The browser keeps only what was run, since running that again gives the same result.
import { AWAY } from "../../document/codes.js";
import { RequestError } from "../../document/request.js";
import { doc } from "../../editor/api.js";
import { toast } from "../../page/toast.js";
import { forecastOf, isComplete, settingOf } from "./forecaster.js";

/** @import { Subject } from "../model.js" */
/** @import { Forecast } from "./forecaster.js" */

const KEY = `tickloom.baseline.${doc.id}`;

export class Baseline {
  /** @type {Subject | null} */
  subject = JSON.parse(localStorage.getItem(KEY) ?? "null");
  /** @type {Forecast | undefined} */
  forecast;
  /** @type {{setting: string, work: AbortController} | undefined} */
  #flight;
  /** The project's scenarios as they were when it last ran. */
  #lent = "";

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  /** @param {Forecast} [forecast] None takes the pin out. */
  pin(forecast) {
    this.pause();
    // A live run moves on, so a baseline that is run again goes from the start.
    this.subject = forecast ? { ...forecast.subject, run: undefined } : null;
    this.forecast = forecast && isComplete(forecast) ? forecast : undefined;
    localStorage.setItem(KEY, JSON.stringify(this.subject));
    this.draw();
  }

  pause() {
    this.#flight?.work.abort();
    this.#flight = undefined;
  }

  /**
   * Runs the baseline again if the horizon or the scenarios are not the ones that it was run with.
   * @param {string[]} scenarios
   */
  async follow(scenarios) {
    const [setting, work] = [settingOf(scenarios), new AbortController()];
    const lent = JSON.stringify(doc.project.scenarios);
    const borrows = [...(this.forecast?.courses.values() ?? [])].some(({ loan }) => loan);
    const current = setting === (this.forecast ?? this.#flight)?.setting && !(borrows && lent !== this.#lent);
    if (!this.subject || current) return;
    this.pause();
    this.#lent = lent;
    [this.forecast, this.#flight] = [undefined, { setting, work }];
    try {
      this.forecast = await forecastOf(this.subject, scenarios, work.signal);
      this.draw();
    } catch (error) {
      if (work.signal.aborted) return;
      if (!(error instanceof RequestError)) throw error;
      if (error.code === AWAY) this.pause();
      else toast(`The baseline cannot be drawn: ${error.message}.`, "bad", { label: "Unpin", run: () => this.pin() });
    }
  }
}
