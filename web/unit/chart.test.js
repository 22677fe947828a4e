import assert from "node:assert/strict";
import { test } from "node:test";
import { legible, valueAt } from "../../static/js/chart/axes.js";
import { extend, linesOf, measuresOf, toCsv, withPresent } from "../../static/js/chart/history.js";
import { formatNumber } from "../../static/js/run/format.js";

const history = {
  ticks: [0, 60, 120],
  amounts: [{ name: "Gold", values: ["0", "1e399", "2e400"] }],
  variables: [],
  outputs: [
    { name: "Farm", into: "Gold", values: ["0", "1", "1e500"] },
    { name: "Mine", into: "Gold", values: ["0", "1", "3e500"] },
    { name: "Tax", into: "Gold", values: ["0", "-5", "-5"] },
  ],
  marks: [],
};
const [amounts, , share] = measuresOf(history);

test("both scales reach past 1e308", () => {
  assert.deepEqual(linesOf([{ history }], amounts, true).lines[0].heights, [null, 399, 400 + Math.log10(2)]);
  const { lines, shift } = linesOf([{ history }], amounts, false);
  assert.deepEqual(lines[0].heights, [0, 0.1, 2]);
  assert.equal(formatNumber(valueAt(1.5, false, shift), "short"), "1.50e400");
  assert.equal(formatNumber(valueAt(400, true, 0), "short"), "1.00e400");
});

test("shares of income are stacked, and leave drains out", () => {
  const { lines } = linesOf([{ history }], share, true);
  assert.equal(share.title, "Share of Gold income");
  assert.deepEqual(
    lines.map((line) => line.values.join()),
    ["0,50,25", "0,50,75", "0,0,0"],
  );
  assert.deepEqual(lines[1].heights, [0, 100, 100]);
});

test("an update replaces the points from its index on", () => {
  const update = { ...history, ticks: [150, 180], amounts: [{ name: "Gold", values: ["7", "8"] }], outputs: [] };
  const { ticks, amounts } = extend(history, update, 2);
  assert.deepEqual(ticks, [0, 60, 150, 180]);
  assert.deepEqual(amounts[0].values, ["0", "1e399", "7", "8"]);
});

test("a history is carried on to the moment shown", () => {
  const view = {
    ticks: 130,
    resources: [{ name: "Gold", amount: "9" }],
    variables: [],
    shop: [{ name: "Farm", output: "2" }],
  };
  const { ticks, amounts, outputs } = withPresent(history, view);
  assert.deepEqual(
    [ticks, ...[amounts[0], ...outputs].map((series) => series.values)].map((list) => list[3]),
    [130, "9", "2", "3e500", "-5"],
  );
  assert.equal(withPresent(history, { ...view, ticks: 120 }), history);
});

test("CSV has every digit of every layer, and no formula", () => {
  const overlay = { ...history, ticks: [90], amounts: [{ name: '=A1;@"x"', values: ["5"] }] };
  const { lines } = linesOf([{ history }, { history: overlay, label: "Idler" }], amounts, true);
  const want = `\ufefftick,seconds,"Gold","'=A1;'@""x"" · Idler"\n0,0,0,\n60,1,1e399,\n90,1.5,,5\n120,2,2e400,\n`;
  assert.equal(toCsv(lines), want);
});

test("an axis leaves out the labels that it cannot show whole", () => {
  const labels = ["1 d 12 h", "1 d 12 h 30 min", "1 d 13 h", "1 d 13 h 30 min"];
  assert.deepEqual(legible(labels, [40, 100, 160, 220], 240), ["1 d 12 h", "", "1 d 13 h", ""]);
});

test("a chart's file has distinct headings", () => {
  const lines = ["Gold", "gold", "Seconds"].map((label) => ({ label, ticks: [], values: [] }));
  assert.equal(toCsv(lines), '\ufefftick,seconds,"Gold","gold (2)","Seconds (2)"\n');
});
