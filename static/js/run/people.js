// The world panel's player, jobs and stores.
import { closest, find } from "../page/dom.js";
import { ratio } from "./decimal.js";
import { formatTicks } from "./format.js";
import { short } from "./notation.js";
import { byName, part, patchList, setFill, setNumber, setRate, setText } from "./patch.js";

/** @import { Playable } from "./source.js" */
/** @import { Job, Player } from "./frame.js" */

/** @param {Playable} run */
export function mountPeople(run) {
  const presence = find("#game-player");
  const jobs = find("#game-jobs");

  find("button", presence).addEventListener("click", () => {
    run.command({ type: run.frame?.view.player?.online ? "away" : "back" });
  });
  jobs.addEventListener("click", (event) => {
    const job = closest(event, "[data-key]")?.dataset.key;
    const button = closest(event, "[aria-disabled=false]");
    if (job && button)
      run.command({ type: "assign", job, count: Number(button.dataset.step) * (event.shiftKey ? 10 : 1) });
  });

  /** @param {Player} player */
  function showPlayer({ name, online, real, stopped, played }) {
    const state = online ? "is here" : stopped ? "is away, and production has stopped" : "is away";
    setText(part(presence, "text"), `${name} ${state}. Played for ${formatTicks(played)}.`);
    const button = find("button", presence);
    button.hidden = !real || !run.playable;
    setText(button, online ? "Go away" : "Come back");
  }

  /**
   * @param {HTMLElement} row
   * @param {Job} job
   */
  function fillJob(row, { name, assigned, max, workers, free, open, produces, output }) {
    setNumber(part(row, "owned"), assigned);
    setText(part(row, "name"), name, name);
    const room = max && assigned === max ? "at its max" : `${short(free)} ${workers} free`;
    if (produces && output) setRate(part(row, "about"), output, "", ` ${produces}/s, ${room}`);
    else setText(part(row, "about"), room);
    for (const [step, allowed, verb] of /** @type {const} */ ([
      [-1, assigned !== "0", "Release a"],
      [1, open, "Assign a"],
    ])) {
      const button = find(`[data-step="${step}"]`, row);
      button.ariaDisabled = String(!allowed || !run.playable);
      button.ariaLabel = `${verb} ${name}`;
    }
  }

  run.onFrame((frame) => {
    const view = frame?.view;
    presence.hidden = !view?.player;
    if (view?.player) showPlayer(view.player);
    patchList(jobs, "job", view?.jobs ?? [], byName, fillJob);
    patchList(find("#game-stores"), "store", view?.stores ?? [], byName, (row, { name, amount, cap }) => {
      setText(part(row, "name"), name, name);
      setNumber(part(row, "amount"), amount);
      setNumber(part(row, "cap"), cap, "/ ");
      setFill(part(row, "capped"), cap ? ratio(amount, cap) : 0);
    });
  });
}
