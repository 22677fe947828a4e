// The top bar's Run, speed, Skip ahead and Stop, and the same as commands.
import * as editor from "../editor/api.js";
import { closest, find } from "../page/dom.js";
import { mountPace } from "./pace.js";
import { part, setText } from "./patch.js";

/** @param {import("../debug/client.js").DebugClient} run */
export function mountControls(run) {
  const bar = find("#run-controls");
  /** @type {HTMLButtonElement[]} */
  const [start, step] = [find("[data-starts-run]", bar), find("#run-step")];
  const { stop, speeds, skips } = mountPace(run);
  const label = run.doc.readOnly ? "Run a copy" : "Run";
  const restart = () => (run.running ? run.restart() : run.start());

  document.addEventListener("click", (event) => closest(event, "[data-starts-run]") && restart());
  start.disabled = false;
  step.addEventListener("click", () => run.step());
  // Whoever picks a speed wants the run to go on, from a breakpoint too.
  for (const button of speeds.slice(1)) button.addEventListener("click", () => run.resumable && run.resume());

  editor.addCommand({ id: "run", title: label, keys: ["Mod+Enter"], group: "Run", run: restart });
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
  offer(step, "Step one tick", ["."]);
  for (const button of speeds) offer(button, `Play at ${button.textContent}`);
  for (const button of skips) offer(button, `Skip ahead: ${button.textContent?.trim().toLowerCase()}`);

  run.onFrame(() => {
    setText(part(bar, "start"), run.steerable ? "Restart" : label);
    find(".editor").classList.toggle("own-copy", Boolean(run.frame?.copy));
    find("#play-news").classList.toggle("good", run.running);
    step.disabled = !run.steppable;
    start.classList.toggle("primary", !run.steerable);
  });
}
