import assert from "node:assert/strict";
import { test } from "node:test";
import { scaleOf } from "../../static/js/balance/figure/scale.js";
import { counterpartOf, failedBefore, movementOf, shortfallOf } from "../../static/js/balance/model.js";
import { spanOf, valuesToSweep } from "../../static/js/balance/span.js";
import { percentiles, sortedBy } from "../../static/js/balance/sweep/statistics.js";
import { isPlainNumber, scrubbed } from "../../static/js/editor/scrubbing.js";

const [milestone, record] = [{ kind: "milestone" }, { kind: "record" }];

test("a movement is put into words", () => {
  for (const [result, before, after, text] of [
    [milestone, "838800", "691200", "41 min sooner"],
    [milestone, "60", "61", "0.02 s later"],
    [milestone, "0", "60", "1 s later"],
    [milestone, undefined, "60", "now reached"],
    [milestone, "216000", undefined, "was 1 h"],
    [milestone, undefined, undefined, ""],
    [record, "4e309", "5e309", "+25%"],
    [record, "1", "1e400", "changed"],
    [record, "2", "100", "×50"],
    [record, "-4", "-5", "−25%"],
    [record, "5", "0", "−100%"],
    [record, "won", "lost", "changed"],
  ]) {
    assert.equal(movementOf(result, before, after).text, text, `${before} to ${after}`);
  }
});

test("a result is found in another version by its node, and then by its name", () => {
  const version = (origins) => ({ origins, results: [...Object.keys(origins), "wait"].map((key) => ({ key })) });
  const before = version({ Rich: "a", Poor: "b", Remade: "c" });
  const after = version({ Wealthy: "a", Rich: "b", Remade: "d", Added: "e" });
  const found = after.results.map(({ key }) => counterpartOf(key, after, before));
  assert.deepEqual(found, ["Rich", "Poor", "Remade", undefined, "wait"]);
});

test("a failed run keeps only the milestones that it reached", () => {
  const run = { error: {}, results: { early: "60", gold: "5" } };
  assert.equal(failedBefore(run, { ...milestone, key: "early" }), false);
  assert.equal(failedBefore(run, { ...milestone, key: "late" }), true);
  assert.equal(failedBefore(run, { ...record, key: "gold" }), true);
  assert.equal(failedBefore({ results: {} }, { ...milestone, key: "late" }), false);
});

test("a nudge that a bound holds short of a tenth says so", () => {
  assert.equal(shortfallOf("1.11", "1.1"), "only −0.9%, to its min");
  assert.equal(shortfallOf("-10", "-9.5"), "only +5.0%, to its max");
  assert.equal(shortfallOf("1.15", "1.035"), "");
  assert.equal(shortfallOf("-2e400", "-2.2e400"), "");
});

test("suggested values keep to the bounds, or else near the value and on its side of 1", () => {
  for (const [parameter, want] of [
    [{ value: "1.15" }, "1.09..1.29:0.02"],
    [{ value: "1.001" }, "1.0005..1.002:0.0001"],
    [{ value: "0.9" }, "0.45..1:0.05"],
    [{ value: "4" }, "2..8:1"],
    [{ value: "-4" }, "-8..-2:1"],
    [{ value: "0" }, "0..1:0.1"],
    [{ value: "600", min: "0" }, "0..1200:100"],
    [{ value: "1.15", min: "1.1", max: "1.25" }, "1.1..1.25:0.01"],
    [{ value: "0", min: "0", max: "1" }, "0, 1"],
    [{ value: "3", min: "3", max: "3" }, "3"],
    [{ value: "1e400" }, "1e400"],
  ]) {
    assert.equal(valuesToSweep(parameter, false), want, JSON.stringify(parameter));
  }
  assert.deepEqual(spanOf({ value: "1.15" }, false), { low: 1.075, high: 1.3, step: 0.001 });
  assert.deepEqual(spanOf({ value: "1" }, true), { low: 0, high: 1, step: 1 });
  assert.equal(valuesToSweep({ value: "1" }, true), "0, 1");
});

test("values sort by size past a double's range, and what is missing stays last", () => {
  const rising = ["-2e400", "-1e400", "-3", "0", "9", "10", "1e309", "2e309", "1e9000", "draw", undefined];
  const same = (value) => value;
  assert.deepEqual(sortedBy(rising.toReversed(), same), rising);
  assert.deepEqual(sortedBy(["1", undefined, "2"], same, -1), ["2", "1", undefined]);
});

test("seeds that miss a milestone count as late", () => {
  const values = ["6", "5", "4", "3", "2", "1", undefined, undefined, undefined, undefined];
  assert.deepEqual(percentiles(values, milestone), ["1", "3", "5", undefined, undefined]);
  assert.deepEqual(percentiles(values, record), percentiles(values, milestone));
  assert.deepEqual(percentiles(values, { kind: "amount" }), ["1", "2", "3", "5", "6"]);
});

test("an axis has round ticks, and turns logarithmic for a wide span", () => {
  assert.deepEqual(scaleOf(["1.1", "1.2"]).ticks(6), ["1.1", "1.12", "1.14", "1.16", "1.18", "1.2"]);
  assert.equal(scaleOf(["1", "1e400"]).place("1e200"), 0.5);
  assert.equal(scaleOf(["7", "7"]).place("7").toFixed(6), "0.500000");
  assert.ok(Number.isNaN(scaleOf(["1", undefined, "text"]).place(undefined)));
});

test("a dragged number keeps its form", () => {
  for (const [text, steps, fine, want] of [
    ["1.15", 5, false, "1.2"],
    ["1.15", -1, true, "1.149"],
    ["0.1", 2, false, "0.12"],
    ["3", 2, false, "5"],
    ["3", -9, false, "0"],
    ["-3", 5, false, "2"],
    ["130000", 1, false, "131000"],
    ["1e309", 3, false, "1.3e309"],
    ["10min", -4, false, "6min"],
    ["1.50M", 0, false, "1.50M"],
  ]) {
    assert.equal(scrubbed(text, steps, fine), want, `${text} by ${steps}`);
  }
  assert.deepEqual(["2 * Rate", "Gold", "", "1..2", "true"].filter(isPlainNumber), []);
});
