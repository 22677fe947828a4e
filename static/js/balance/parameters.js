// Reading and changing a parameter's value, in the project or in one of its scenarios.
import { doc } from "../editor/api.js";
import { fold } from "../editor/names.js";
import { isPlainNumber } from "../editor/scrubbing.js";

/** @import { Edit } from "../document/model.js" */
/** @import { Parameter } from "./model.js" */

/**
 * The key under which a scenario sets a parameter, if it does.
 * @param {Parameter} parameter
 * @param {string} scenario
 */
export function keyIn({ name }, scenario) {
  const { values = {} } = doc.project.scenarios.find((each) => each.name === scenario) ?? {};
  return Object.keys(values).find((key) => fold(key) === fold(name));
}

/**
 * Whether a new value would replace only a number, and not a formula or a wire.
 * @param {Parameter} parameter
 * @param {string} scenario
 */
export function isAdjustable(parameter, scenario) {
  const graph = doc.project.graphs.get(parameter.graph);
  const text = graph?.nodes.get(parameter.node)?.values.value ?? "0";
  const wired = graph?.wiresAt(parameter.node).some(({ to }) => to === `${parameter.node}.value`);
  return keyIn(parameter, scenario) !== undefined || (!wired && (isPlainNumber(text) || /^(true|false)$/i.test(text)));
}

/**
 * The edits after which a scenario runs with these values: its own where it sets the parameter, else the node's.
 * @param {{parameter: Parameter, scenario: string, value: string}[]} changes
 * @returns {Edit[]}
 */
export function editsFor(changes) {
  /** @type {Edit[]} */
  const edits = [];
  let { scenarios } = doc.project;
  for (const { parameter, scenario, value } of changes) {
    const { graph, node } = parameter;
    const key = keyIn(parameter, scenario);
    if (key !== undefined) {
      scenarios = scenarios.map((each) =>
        each.name === scenario ? { ...each, values: { ...each.values, [key]: value } } : each,
      );
    } else if (doc.project.graphs.get(graph)?.nodes.has(node)) {
      edits.push({ op: "setValue", graph, id: node, port: "value", value });
    }
  }
  return scenarios === doc.project.scenarios ? edits : [...edits, { op: "setScenarios", value: scenarios }];
}

/** @param {number} value */
export const tidy = (value) => String(Number(value.toPrecision(12))).replace("+", "");

/**
 * The span worth trying for a parameter: its bounds, or else from zero to twice its value.
 * It steps by whole numbers only where the bounds and the value are all whole.
 * @param {Parameter} parameter
 */
export function spanOf({ value, min, max }) {
  const now = Number(value);
  const reach = Math.abs(now) || 1;
  const low = Math.min(now, min ? Number(min) : now < 0 ? now - reach : 0);
  const high = Math.max(now, max ? Number(max) : now + reach);
  const whole = Boolean(min && max) && [low, now, high].every(Number.isInteger);
  const step = 10 ** Math.floor(Math.log10((high - low) / 50 || 1));
  return { low, high, step: whole ? Math.max(1, step) : step };
}
