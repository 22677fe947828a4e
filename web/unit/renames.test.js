import assert from "node:assert/strict";
import { test } from "node:test";
import { withRenames } from "../../static/js/rules/tokens.js";

const names = new Map(Object.entries({ oven: "Oven2", "big oven": "Big oven2", min: "Min2", e5: "x" }));

for (const [field, text, want] of [
  ["formula", "OVEN.owned * [Big oven].owned + Ovens", "Oven2.owned * [Big oven2].owned + Ovens"],
  ["formula", "min(min, 10min) + row.oven + 1e5", "min(Min2, 10min) + row.oven + 1e5"],
  ["formula", '"Oven"', '"Oven"'],
  ["names", "Oven, Big oven ,Old oven, [Oven]", "Oven2, Big oven2 ,Old oven, [Oven2]"],
  ["amounts", "Big oven: min(oven, 2), Oven, [Oven]:1", "Big oven2: min(Oven2, 2), Oven2, [Oven2]:1"],
  ["text", "Oven", "Oven"],
]) {
  test(`a copy's ${field} ${text} reads the other copies`, () => {
    assert.equal(withRenames(text, field, names.get.bind(names)), want);
  });
}
