// The bar under a replay's canvas: scrubbing, stepping and playing, and whether the run still plays as it did.

import { sentence } from "../document/request.js";
import * as editor from "../editor/api.js";
import { element, find } from "../page/dom.js";
import { formatClock } from "../run/format.js";
import { TICKS_A_SECOND } from "../run/frame.js";
import { part, setText } from "../run/patch.js";

/** @import { ReplayClient } from "./client.js" */

/** The time between two ticks that are shown while playing, in milliseconds. */
const FRAME = 100;

/**
 * What is known of the run's hashes, and the badge's colour.
 * @param {ReplayClient} run
 */
function describe({ moment, replay, trouble }) {
  if (trouble) return ["", ""];
  if (moment?.pending)
    return [`Playing it again: ${Math.floor((100 * moment.reached) / (replay.last || 1))}%`, "accent"];
  if (moment?.parting) return [moment.older ? "Older rules" : "Parts ways", "warn"];
  if (moment?.checked) return ["Hashes agree", "good"];
  return moment?.older ? ["Older rules", "warn"] : ["", ""];
}

/**
 * Why the tick on show may not be as it was in the run, if it may not.
 * @param {ReplayClient} run
 */
function doubtOf({ moment, replay }) {
  const stored = replay.shown && !replay.shown.page.notice ? " The last tick shows the stored results." : "";
  if (moment?.parting) return sentence(moment.parting.message) + stored;
  if (!moment?.older || moment.checked || moment.pending) return "";
  return `This tick was recorded under older rules. It is played by today's, so it may differ.${stored}`;
}

/** @param {ReplayClient} run */
export function mountTimeline(run) {
  const bar = find("#timeline");
  const { last, marks } = run.replay;
  /** @type {HTMLInputElement[]} */
  const [slider, typed] = [find("[type=range]", bar), find("[type=number]", bar)];
  /** @type {HTMLSelectElement} */
  const speed = find("select", bar);
  let player = 0;

  function pause() {
    clearInterval(player);
    player = 0;
    run.redraw();
  }

  /** @param {number} tick */
  function go(tick) {
    pause();
    run.go(tick);
  }

  function playOrPause() {
    if (player) return pause();
    run.go(run.tick < last ? run.tick + 1 : 0);
    player = setInterval(() => {
      if (run.tick >= last || run.trouble) pause();
      else if (!run.busy) run.go(run.tick + (Number(speed.value) * TICKS_A_SECOND * FRAME) / 1000);
    }, FRAME);
  }

  for (const tick of marks) {
    part(bar, "marks").appendChild(element("i")).style.left = `${(100 * tick) / (last || 1)}%`;
  }
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  typed.addEventListener("change", () => {
    go(typed.valueAsNumber);
    typed.value = String(run.tick);
  });
  /** @type {[name: string, title: string, key: string, act: () => void][]} */
  const moves = [
    ["back", "Step back", ",", () => go(run.tick - 1)],
    ["forward", "Step forward", ".", () => go(run.tick + 1)],
    ["play", "Play or pause the replay", "K", playOrPause],
  ];
  for (const [name, title, key, act] of moves) {
    part(bar, name).addEventListener("click", act);
    editor.addCommand({ id: title, title, keys: [key], group: "Replay", run: act });
  }

  let drawn = last;
  run.onFrame(() => {
    const { tick, moment } = run;
    if (tick !== drawn) slider.value = typed.value = String(tick);
    drawn = tick;
    bar.ariaBusy = String(run.busy);
    slider.ariaValueText = `Tick ${tick}, ${formatClock(tick / TICKS_A_SECOND)}`;
    setText(part(bar, "play"), player ? "Pause" : "Play");
    setText(part(bar, "length"), `${formatClock(tick / TICKS_A_SECOND)} of ${formatClock(last / TICKS_A_SECOND)}`);
    const hash = (tick === last && moment?.parting && run.replay.hash) || moment?.hash;
    if (hash) setText(part(bar, "hash"), hash);
    const [word, tone] = describe(run);
    part(bar, "check").className = `badge ${tone}`;
    setText(part(bar, "check"), word);
    const trouble = run.trouble || doubtOf(run);
    setText(part(bar, "trouble"), trouble);
    part(bar, "trouble").hidden = !trouble;
  });

  // A tick may also have been typed while the page was loading.
  run.go(Number(new URLSearchParams(location.search).get("tick") || typed.value));
}
