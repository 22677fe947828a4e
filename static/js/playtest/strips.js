// Draws each milestone as a strip of time, with a dot for each tester over a bar for each of the bots' scenarios.
import { element } from "../page/dom.js";
import { formatTicks } from "../run/format.js";
import { axisOf } from "./model.js";

/** @import { Strip } from "./model.js" */

const MOST_STRIPS = 100;

/**
 * @param {HTMLElement} mark
 * @param {Record<string, string | number>} values Its style's variables.
 */
function styled(mark, values) {
  for (const [name, value] of Object.entries(values)) mark.style.setProperty(`--${name}`, String(value));
  return mark;
}

/** @param {number} at The first colour is the testers'. */
const tint = (at) => `var(--series-${(at % 7) + 2})`;

/** @param {string} scenario */
const botName = (scenario) => (scenario ? `Bot: ${scenario}` : "Bot");

/** @param {string[]} scenarios */
export const drawLegend = (scenarios) => [
  element("span", {}, element("i", { class: "dot" }), "Tester"),
  ...scenarios.map((name, at) =>
    element("span", {}, styled(element("i", { class: "bot" }), { tint: tint(at) }), botName(name)),
  ),
];

/**
 * @param {Strip[]} all The last is for where the testers stopped.
 * @param {string[]} scenarios
 */
export function drawStrips(all, scenarios) {
  const strips = [...all.slice(0, -1).slice(0, MOST_STRIPS), ...all.slice(-1)];
  const { marks, place } = axisOf(strips);
  const everyone = strips[strips.length - 1].testers.length;
  /** @type {(name: string, track: HTMLElement[], count: string) => HTMLElement} */
  const row = (name, track, count) =>
    element(
      "div",
      { class: "strip" },
      element("span", { class: "clip", title: name }, name),
      element("div", { class: "track" }, ...track),
      element("span", { class: "muted number" }, count),
    );
  const rows = strips.map(({ name, testers, bots }, index) => {
    const stops = index === strips.length - 1;
    const rules = marks.map((mark) => styled(element("i", { class: "rule" }), { at: place(mark) }));
    const bars = bots.flatMap((ticks, at) => {
      const title = `${botName(scenarios[at])}, ${formatTicks(ticks ?? 0)}`;
      return ticks === undefined
        ? []
        : styled(element("i", { class: "bot", title }), {
            at: place(ticks),
            tint: tint(at),
            share: 1 / bots.length,
            row: at,
          });
    });
    const dots = testers.map(({ tester: { id, number }, ticks }) => {
      const attributes = {
        class: stops ? "dot stop" : "dot",
        title: `Tester ${number}, ${formatTicks(ticks)}`,
        "data-tester": id,
      };
      return styled(element("i", attributes), { at: place(ticks), lane: (number % 3) - 1 });
    });
    return row(name, [...rules, ...bars, ...dots], stops ? "" : `${testers.length} of ${everyone}`);
  });
  const labels = marks.map((mark) =>
    styled(element("small", { class: "muted" }, formatTicks(mark)), { at: place(mark) }),
  );
  return [...rows, row("", labels, "")];
}
