// Tells the page which moment of the forecast was last pointed at, by a "forecastpointed" event on the document.
// Its detail is the question that gives that moment, or null once the forecast is out of sight.
import { horizon } from "../panel.js";

/** @import { Forecast } from "./forecaster.js" */

export class Pointer {
  /** @type {number | undefined} */
  #tick;
  /** @type {object | undefined} */
  #question;
  #told = "null";

  /**
   * @param {import("../panel.js").Panel} panel
   * @param {import("../../chart/panel.js").ChartPanel} chart
   */
  constructor(panel, chart) {
    chart.onPoint = (tick) => {
      this.#tick = tick;
      this.#tell();
    };
    for (const name of ["tabshown", "deskshown"]) {
      document.addEventListener(name, () => {
        if (!panel.shown) this.#tick = undefined;
        this.#tell();
      });
    }
  }

  /**
   * @param {Forecast} forecast
   * @param {string} scenario
   */
  follow({ subject }, scenario) {
    this.#question = { ...subject, scenario, horizon: horizon() };
    this.#tell();
  }

  #tell() {
    const detail = this.#tick === undefined ? null : { ...this.#question, tick: this.#tick };
    if (JSON.stringify(detail) === this.#told) return;
    this.#told = JSON.stringify(detail);
    document.dispatchEvent(new CustomEvent("forecastpointed", { detail }));
  }
}
