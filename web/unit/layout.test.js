import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../static/js/editor/geometry/layout.js";
import { encloses, overlaps } from "../../static/js/editor/geometry/rect.js";

/** A seeded graph whose first cards stand in a frame, inside another that holds a few more. */
function randomGraph(seed, count) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const cards = Array.from({ length: count }, (_, i) => ({
    x: 300 * i,
    y: 0,
    w: 140 + 40 * below(3),
    h: 34 + 26 * below(9),
  }));
  const edges = cards.map(() => ({ from: cards[below(count)], to: cards[below(count)] }));
  const frames = [
    { title: "Outer\nWith a note", x: -40, y: -200, w: 1800, h: 600 },
    { title: "Inner", x: -20, y: -100, w: 900, h: 400 },
  ];
  return { cards, edges, frames };
}

for (const [seed, count] of [
  [1, 8],
  [2, 25],
  [3, 60],
  [4, 400],
  [5, 2000],
]) {
  test(`${count} cards with loops are laid out apart, each in the frames that it was in`, () => {
    const { cards, edges, frames } = randomGraph(seed, count);
    const places = layOut(cards, frames, edges, { x: 0, y: 0 });
    const placed = cards.map((card) => places.get(card));
    assert.equal(
      placed.find((a) => placed.some((b) => a !== b && overlaps(a, b))),
      undefined,
    );
    for (const frame of frames) {
      const held = placed.map((card) => encloses(places.get(frame), card));
      assert.deepEqual(
        held,
        cards.map((card) => encloses(frame, card)),
      );
    }
  });
}

test("a chain runs from left to right, whatever its order in the file", () => {
  const cards = Array.from({ length: 5 }, () => ({ x: 0, y: 0, w: 220, h: 68 }));
  const edges = cards.slice(1).map((from, i) => ({ from, to: cards[i] }));
  const places = layOut(cards, [], edges, { x: 100, y: 40 });
  assert.deepEqual(
    cards.map((card) => [places.get(card).x, places.get(card).y]),
    [1300, 1000, 700, 400, 100].map((x) => [x, 40]),
  );
});
