import assert from "node:assert/strict";
import { test } from "node:test";
import { scaleOf } from "../../static/js/balance/figure/scale.js";
import { movementOf } from "../../static/js/balance/model.js";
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

test("values sort by size past a double's range, and what is missing stays last", () => {
  const rising = ["-2e400", "-1e400", "-3", "0", "9", "10", "1e309", "2e309", "1e9000", "draw", undefined];
  const same = (value) => value;
  assert.deepEqual(sortedBy(rising.toReversed(), same), rising);
  assert.deepEqual(sortedBy(["1", undefined, "2"], same, -1), ["2", "1", undefined]);
});

test("seeds that miss a milestone count as late", () => {
  const values = ["6", "5", "4", "3", "2", "1", undefined, undefined, undefined, undefined];
  assert.deepEqual(percentiles(values, milestone), ["1", "3", "5", undefined, undefined]);
  assert.deepEqual(percentiles(values, record), ["1", "2", "3", "5", "6"]);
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
