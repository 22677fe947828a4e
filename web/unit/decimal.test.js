import assert from "node:assert/strict";
import { test } from "node:test";
import { log10, parseDecimal } from "../../static/js/run/decimal.js";

test("numbers are read without passing through a double", () => {
  assert.deepEqual(parseDecimal("-0.0250"), { negative: true, digits: "25", exponent: -2 });
  assert.deepEqual(parseDecimal("1.5e309"), { negative: false, digits: "15", exponent: 309 });
  assert.equal(parseDecimal("(1, 2)"), null);
});

test("logarithms go past 1e308, and only positive numbers have one", () => {
  assert.deepEqual(["1e1000000", "1000", "0", "-1"].map(log10), [1000000, 3, null, null]);
});
