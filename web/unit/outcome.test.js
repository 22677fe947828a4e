import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.localStorage = { getItem: () => null };
const { outcomeOf } = await import("../../static/js/run/outcome.js");

const outcome = (winner, names) => {
  const records = [
    { name: "Gold", value: "12" },
    { name: "Winner", value: winner },
  ];
  return outcomeOf({ names, view: { players: [true, false], records } });
};

test("a record called Winner names a seat's player, and comes first", () => {
  assert.deepEqual(outcome("1", ["Ada", undefined]), ["Winner: Ada (seat 1)", "Gold: 12"]);
  assert.deepEqual(outcome("2", ["Ada", undefined]), ["Winner: seat 2", "Gold: 12"]);
  for (const noSeat of ["0", "3", "1.5"]) assert.deepEqual(outcome(noSeat), ["Gold: 12", `Winner: ${noSeat}`]);
});
