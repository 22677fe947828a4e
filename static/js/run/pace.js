// The buttons that set a run's pace: speed, Skip ahead and Stop.
import { find, findAll } from "../page/dom.js";

/** @import { RunClient } from "./client.js" */

/**
 * @param {RunClient} run
 * @param {() => boolean} [paceable] Whether this person may set the pace now.
 */
export function mountPace(run, paceable = () => run.playable) {
  const bar = find("#run-controls");
  /** @type {(selector: string) => HTMLButtonElement[]} */
  const buttons = (selector) => findAll(selector, bar);
  const [stop] = buttons("#run-stop");
  const [skip] = buttons("#run-skip");
  const speeds = buttons("[data-speed]");
  const skips = buttons("[data-seconds]");

  stop.addEventListener("click", () => run.stop());
  for (const button of speeds) {
    button.addEventListener("click", () => run.command({ type: "playspeed", speed: Number(button.dataset.speed) }));
  }
  for (const button of skips) {
    const { seconds = "", until = "" } = button.dataset;
    button.addEventListener("click", () => run.command({ type: "skip", seconds, until }));
  }

  run.onFrame((frame) => {
    stop.disabled = !run.steerable;
    skip.disabled = !paceable();
    for (const button of speeds) {
      button.disabled = !paceable();
      button.ariaPressed = String(
        run.running && frame?.view.bound && frame.view.playspeed === Number(button.dataset.speed),
      );
    }
    const ahead = frame?.view.milestones.some((milestone) => !milestone.reached);
    for (const button of skips) button.disabled = !paceable() || (Boolean(button.dataset.until) && !ahead);
  });
  return { stop, speeds, skips };
}
