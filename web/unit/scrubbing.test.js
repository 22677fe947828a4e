import assert from "node:assert/strict";
import { test } from "node:test";
import { bounded } from "../../static/js/editor/scrubbing.js";

test("a dragged number stops at its bounds, in whatever form they are written", () => {
  for (const [text, floor, ceiling, want] of [
    ["5", "1", "10", "5"],
    ["11", "1", "10", "10"],
    ["-3", "-2.5", "", "-2.5"],
    ["1600", "", "1.5k", "1.5k"],
    ["61min", "30s", "1h", "1h"],
    ["59min", "30s", "1h", "59min"],
    ["3e400", "0", "2e400", "2e400"],
    ["0e400", "1", "", "1"],
    ["7", "1e-400", "1e400", "7"],
    ["7", "Least", "2 * Most", "7"],
  ]) {
    assert.equal(bounded(text, [floor], [ceiling]), want, `${text} within ${floor} and ${ceiling}`);
  }
});
