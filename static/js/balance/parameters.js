// Reading and changing a parameter's value, in the project or in one of its scenarios.
import { doc } from "../editor/api.js";
import { fold, isOneNumber } from "../rules/tokens.js";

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

const TRUTH = /^\s*(true|false)\s*$/i;

/**
 * What tells a parameter from the others, whatever it is renamed to.
 * @param {Parameter} parameter
 */
export const placeOf = ({ graph, node }) => `${graph}/${node}`;

/** @param {Parameter} parameter */
export const nodeOf = ({ graph, node }) => doc.project.graphs.get(graph)?.nodes.get(node);

/**
 * Whether a parameter is written as true or false, and the scenario has it at one of those.
 * @param {Parameter} parameter
 */
export const isSwitch = (parameter) =>
  TRUTH.test(nodeOf(parameter)?.values.value ?? "") && ["0", "1"].includes(parameter.value);

/**
 * Whether a new value would replace only a number, and not a formula or a wire.
 * @param {Parameter} parameter
 * @param {string} scenario
 */
export function isAdjustable(parameter, scenario) {
  const graph = doc.project.graphs.get(parameter.graph);
  const text = nodeOf(parameter)?.values.value ?? "0";
  const wired = graph?.wiresAt(parameter.node).some(({ to }) => to === `${parameter.node}.value`);
  return keyIn(parameter, scenario) !== undefined || (!wired && (isOneNumber(text) || TRUTH.test(text)));
}

/**
 * The edits after which a scenario runs with these values: its own where it sets the parameter, else the node's.
 * @param {{parameter: Parameter, scenario: string, value: string}[]} changes
 * @returns {Edit[]}
 */
export function editsFor(changes) {
  /** @type {Edit[]} */
  const edits = [];
  for (const { parameter, scenario, value } of changes) {
    const { graph, node } = parameter;
    const key = keyIn(parameter, scenario);
    if (key !== undefined) {
      edits.push({ op: "setScenario", id: scenario, port: key, value });
    } else if (nodeOf(parameter)) {
      edits.push({ op: "setValue", graph, id: node, port: "value", value });
    }
  }
  return edits;
}
