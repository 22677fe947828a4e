import assert from "node:assert/strict";
import { test } from "node:test";
import { firstNumber, lastFactor, turned } from "../../static/js/map/turning.js";

const doubled = (number) => number?.textOf(turned(number.start, 1));

test("a drag finds the number in each way that one is written", () => {
  for (const [text, want] of [
    ["0.25 * Price", "0.5 * Price"],
    ["-0.05 * Crew", "-0.1 * Crew"],
    ["1,700", "3400"],
    ["3.5 million", "7 million"],
    ["4.2Qa", "8.4Qa"],
    ["1e300", "2e300"],
    ["2e-3", "4e-3"],
    ["5%", "10%"],
    ["100 + 50 * Level", "200 + 50 * Level"],
    ["2 ^ Level", undefined],
    ["3 h 12 min", undefined],
    ["Price", undefined],
  ]) {
    assert.equal(doubled(firstNumber(text)), want, text);
  }
  assert.equal(doubled(lastFactor("sqrt(Crew) * 0.05")), "sqrt(Crew) * 0.1");
  assert.equal(lastFactor("Gold / 100"), undefined);
});

test("a rate passes 1 as any other number does, and a growth only nears it", () => {
  assert.deepEqual([turned(1.2, -1), turned(1.01, 1)], [0.6, 2]);
  assert.equal(turned(1.2, -1, { factor: true }), 1.1);
});
