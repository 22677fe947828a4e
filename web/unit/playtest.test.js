import assert from "node:assert/strict";
import { test } from "node:test";
import { axisOf, stripsOf } from "../../static/js/playtest/model.js";

const tester = (ticks, played, ...milestones) => ({ progress: { ticks, played, milestones } });

test("strips stand in the order of their milestones, by either clock", () => {
  const testers = [tester(9000, 700, { name: "Renamed", tick: 8000, played: 90 }), tester(0, 0)];
  const bots = [{ results: { "milestone:Late": "5000" }, played: { Late: 600 } }];
  const spell = (played) =>
    stripsOf(testers, bots, ["Never", "Late"], played).map(
      ({ name, testers, bots }) => `${name} ${testers.map(({ ticks }) => ticks)}/${bots}`,
    );
  assert.deepEqual(spell(false), ["Late /5000", "Renamed 8000/", "Never /", "Stopped playing 9000,0/"]);
  assert.deepEqual(spell(true), ["Renamed 90/", "Late /600", "Never /", "Stopped playing 700,0/"]);
});

test("the axis has a place for any time", () => {
  for (const times of [[], [0], [3600], [5, 1e6], [1e15]]) {
    const { marks, place } = axisOf([{ testers: [], bots: times }]);
    assert.ok(marks.length > 1 && times.every((time) => place(time) >= 0 && place(time) <= 1), String(times));
  }
});
