// The top bar's Run, speed, Skip ahead and Stop, and the same as commands.
import * as editor from "../editor/api.js";
import { closest, find, findAll } from "../page/dom.js";
import { part, setText } from "./patch.js";

/** @import { RunClient } from "./client.js" */

/** @param {RunClient} run */
export function mountControls(run) {
  const bar = find("#run-controls");
  /** @type {(selector: string) => HTMLButtonElement[]} */
  const buttons = (selector) => findAll(selector, bar);
  const [start] = buttons("[data-starts-run]");
  const [stop] = buttons("#run-stop");
  const [skip] = buttons("#run-skip");
  const speeds = buttons("[data-speed]");
  const skips = buttons("[data-seconds]");
  const restart = () => run.start(run.running ? run.frame?.scenario : "");

  document.addEventListener("click", (event) => closest(event, "[data-starts-run]") && restart());
  start.disabled = false;
  stop.addEventListener("click", () => run.stop());
  for (const button of speeds) {
    button.addEventListener("click", () => run.command({ type: "playspeed", speed: Number(button.dataset.speed) }));
  }
  for (const button of skips) {
    const { seconds = "", until = "" } = button.dataset;
    button.addEventListener("click", () => run.command({ type: "skip", seconds, until }));
  }

  editor.addCommand({ id: "run", title: "Run", keys: ["Mod+Enter"], group: "Run", edits: true, run: restart });
  /** @type {(button: HTMLButtonElement, title: string, keys?: string[]) => void} */
  const offer = (button, title, keys) =>
    editor.addCommand({
      id: title,
      title,
      keys,
      group: "Run",
      enabled: () => !button.disabled,
      run: () => button.click(),
    });
  offer(stop, "Stop the run", ["Mod+Shift+Enter"]);
  for (const button of speeds) offer(button, `Play at ${button.textContent}`);
  for (const button of skips) offer(button, `Skip ahead: ${button.textContent?.trim().toLowerCase()}`);

  run.onFrame((frame) => {
    setText(part(bar, "start"), run.running ? "Restart" : "Run");
    start.classList.toggle("primary", !run.running);
    stop.disabled = !run.running || run.doc.readOnly;
    skip.disabled = !run.playable;
    for (const button of speeds) {
      button.disabled = !run.playable;
      button.ariaPressed = String(
        run.running && frame?.view.bound && frame.view.playspeed === Number(button.dataset.speed),
      );
    }
    const ahead = frame?.view.milestones.some((milestone) => !milestone.reached);
    for (const button of skips) button.disabled = !run.playable || (Boolean(button.dataset.until) && !ahead);
  });
}
