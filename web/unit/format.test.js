import assert from "node:assert/strict";
import { test } from "node:test";
import { formatClock, formatDuration, formatExact, formatNumber } from "../../static/js/run/format.js";

test("numbers are shortened in each notation", () => {
  for (const [text, ...want] of [
    ["0", "0", "0", "0"],
    ["0.125", "0.125", "0.125", "0.125"],
    ["14.9833333", "14.98", "14.98", "14.98"],
    ["999.994", "999.99", "999.99", "999.99"],
    ["999.995", "1.00K", "1.00e3", "1.00e3"],
    ["-12345", "−12.3K", "−1.23e4", "−12.3e3"],
    ["999499", "999K", "9.99e5", "999e3"],
    ["999999", "1.00M", "1.00e6", "1.00e6"],
    ["9.995e35", "1.00e36", "1.00e36", "1.00e36"],
    ["1e309", "1.00e309", "1.00e309", "1.00e309"],
    ["2.5e9000000000000001", "2.50e9000000000000001", "2.50e9000000000000001", "25.0e9000000000000000"],
    ["0.00025", "2.50e-4", "2.50e-4", "250e-6"],
    ["true", "true", "true", "true"],
  ]) {
    const got = ["short", "scientific", "engineering"].map((notation) => formatNumber(text, notation));
    assert.deepEqual(got, want, text);
  }
});

test("the exact form keeps every digit", () => {
  assert.equal(formatExact("-12345678901234567890123.4567"), "-12,345,678,901,234,567,890,123.4567");
  assert.equal(formatExact("1e309"), "1e309");
});

test("times read in their largest units", () => {
  const spans = [0, 0.6, 9.999, 59.6, 11520, 604800, Infinity].map(formatDuration);
  assert.deepEqual(spans, ["0 s", "0.6 s", "10 s", "1 min", "3 h 12 min", "7 d", "1,000 y or more"]);
  assert.deepEqual([59.99, 184325].map(formatClock), ["00:00:59", "2 d 03:12:05"]);
});
