// The world panel's arena, fed by the run.
import { ArenaPanel } from "../arena/panel.js";
import { find } from "../page/dom.js";
import { outcomeOf } from "./outcome.js";
import { part, setText } from "./patch.js";

/** @import { Playable } from "./source.js" */
/** @import { Frame } from "./frame.js" */

/** @param {Playable} run */
export function mountArena(run) {
  const root = find(".arena");
  const panel = new ArenaPanel(root, run);
  /** @type {string | undefined} The run whose arena shows. */
  let shown;

  /** @param {string | undefined} id */
  function turnTo(id) {
    if (id !== shown) panel.reset();
    shown = id;
  }

  // A run's first arena may come before its first frame, so the server's arenas name their run.
  run.stream.on("arena", (/** @type {import("../arena/crowd.js").Arena & {run?: string}} */ arena) => {
    turnTo(arena.run ?? run.frame?.id);
    if (arena.kinds?.length) panel.show(arena);
    else panel.reset();
  });
  run.stream.on("run", (/** @type {Frame | null} */ frame) => turnTo(frame?.id));
  run.onFrame((frame) => {
    if (!frame) return;
    const { seat, players, actions } = frame.view;
    setText(part(root, "outcome"), frame.status === "finished" ? ["Game over", ...outcomeOf(frame)].join("\n") : "");
    panel.play({ seat: seat || 1, players: players ?? [], playable: run.playable, actions });
  });
  document.addEventListener("aim", (event) => panel.aim(/** @type {CustomEvent<string>} */ (event).detail));
}
