import assert from "node:assert/strict";
import { test } from "node:test";
import {
  formatClock,
  formatDuration,
  formatExact,
  formatNumber,
  formatPrice,
  timesApart,
} from "../../static/js/run/format.js";
import { compact, fitted } from "../../static/js/run/typed.js";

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
    const got = ["short", "scientific", "engineering"].map((notation) => formatNumber(text, notation, "nearest"));
    assert.deepEqual(got, want, text);
  }
});

test("the exact form keeps every digit", () => {
  assert.equal(formatExact("-12345678901234567890123.4567"), "-12,345,678,901,234,567,890,123.4567");
  assert.equal(formatExact("1e309"), "1e309");
});

test("times read in their largest units", () => {
  const spans = [0, 0.6, 9.999, 59.6, 11520, 604800, Infinity].map((span) => formatDuration(span));
  assert.deepEqual(spans, ["0 s", "0.6 s", "10 s", "1 min", "3 h 12 min", "7 d", "1,000 y or more"]);
  assert.deepEqual(
    [59.99, 184325].map((time) => formatClock(time)),
    ["00:00:59", "2 d 03:12:05"],
  );
});

test("a price reads as more than the bank exactly when it is more", () => {
  assert.equal(formatNumber("99960000", "short"), "99.9M");
  assert.equal(formatPrice("100040000", "100010000", "short"), "101M");
  const near = [
    "0.0009999",
    "0.001",
    "14.999",
    "15",
    "15.001",
    "999.995",
    "1000",
    "1231",
    "1234",
    "1239",
    "1240",
    "999999",
    "1e6",
  ];
  for (const [bank, price] of near.flatMap((bank) => near.map((price) => [bank, price]))) {
    const shown = Number(formatPrice(price, bank, "scientific")) > Number(formatNumber(bank, "scientific"));
    assert.equal(shown, Number(price) > Number(bank), `${price} with ${bank}`);
  }
  assert.equal(
    formatPrice("1.00000000000000000000000002e400", "1.00000000000000000000000001e400", "short"),
    "1.01e400",
  );
});

test("times carry the digits that tell them apart", () => {
  const noon = 36 * 3600 * 60;
  const ticks = [600, noon, noon + 1, noon + 420, noon + 7200, noon + 7200, 2 * noon + 1];
  const want = ["10 s", "1 d 12 h", "1 d 12 h 0.02 s", "1 d 12 h 7 s", "1 d 12 h 2 min", "1 d 12 h 2 min", "3 d"];
  assert.deepEqual(ticks.map(timesApart(ticks)), want);
  for (const start of [0, 540, 3540, 215940, 5183940, 365 * 5184000 - 60, 2000 * 365 * 5184000]) {
    const row = Array.from({ length: 120 }, (_, at) => start + at);
    assert.equal(new Set(row.map(timesApart(row))).size, row.length, `from ${start}`);
  }
  assert.equal(formatDuration(0.0004), "0.0004 s");
  assert.equal(formatClock(61.1, true), "00:01:01.10");
});

test("a number that lacks room keeps its size", () => {
  const texts = ["330000000", "2500000000000000", "1234567", "0.0000025", "1.50", "Gold * 1000000"];
  assert.deepEqual(texts.map(compact), ["330M", "2.5e15", "1234567", "2.5e-6", "1.5", "Gold * 1000000"]);
  for (const [text, want] of [
    ["10000000", "10000000"],
    ["750000000000", "750B"],
    ["1234567890123", "≈1.2346T"],
    ["-1.23456789e300", "≈-1e300"],
    ["0.3333333333", "≈0.33333"],
    ["999999.99999K", "≈1B"],
    ["Gold * 1000000", "Gold * 1000000"],
  ]) {
    assert.equal(fitted(text, 8), want);
  }
});
