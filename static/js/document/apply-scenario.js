// Applies an edit to one scenario, as graph.Apply does on the server.
import { Conflict, expect, own, withMember } from "./values.js";

/** @import { Edit, Project } from "./model.js" */

/**
 * @param {Project["scenarios"]} scenarios
 * @param {Edit} edit
 * @returns {{scenarios: Project["scenarios"], inverse: Edit}}
 */
export function changeScenario(scenarios, edit) {
  const { op, id, port = "", row, value } = edit;
  const named = (/** @type {unknown} */ name) => scenarios.filter((each) => each.name === name);
  const claim = (/** @type {string} */ name) => {
    if (named(name).length > 0) throw new Conflict("there is already a scenario of that name");
  };
  if (op === "addScenario") {
    claim(value.name);
    const added = { values: {}, ...value };
    return {
      scenarios: scenarios.toSpliced(row ? row - 1 : scenarios.length, 0, added),
      inverse: { op: "removeScenario", id: added.name, was: added },
    };
  }
  const [scenario, twin] = named(id);
  if (!scenario) throw new Conflict("that scenario has been renamed or deleted");
  if (twin) throw new Conflict("two scenarios have that name, so rename one first");
  const at = scenarios.indexOf(scenario);
  if (op === "removeScenario") {
    expect(edit, scenario);
    return { scenarios: scenarios.toSpliced(at, 1), inverse: { op: "addScenario", row: at + 1, value: scenario } };
  }
  if (op === "renameScenario") {
    if (value !== id) claim(value);
    return { scenarios: scenarios.with(at, { ...scenario, name: value }), inverse: { op, id: value, value: id } };
  }
  const current = own(scenario.values, port);
  expect(edit, current);
  return {
    scenarios: scenarios.with(at, { ...scenario, values: withMember(scenario.values, port, value) }),
    inverse: { op, id, port, value: current, was: value },
  };
}
