// The top bar's Run, speed, Skip ahead and Stop, and the same as commands.
import * as editor from "../editor/api.js";
import { closest, find } from "../page/dom.js";
import { mountPace } from "./pace.js";
import { part, setText } from "./patch.js";

/** @import { RunClient } from "./client.js" */

/** @param {RunClient} run */
export function mountControls(run) {
  const bar = find("#run-controls");
  /** @type {HTMLButtonElement} */
  const start = find("[data-starts-run]", bar);
  const { stop, speeds, skips } = mountPace(run);
  const restart = () => run.start(run.running ? run.frame?.scenario : "");

  document.addEventListener("click", (event) => closest(event, "[data-starts-run]") && restart());
  start.disabled = false;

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

  run.onFrame(() => {
    setText(part(bar, "start"), run.running ? "Restart" : "Run");
    start.classList.toggle("primary", !run.running);
  });
}
