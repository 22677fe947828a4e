import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../static/js/arena/camera.js";
import { Crowd } from "../../static/js/arena/crowd.js";
import { pixelOf, Raster, spriteOf } from "../../static/js/arena/raster.js";

const kinds = [
  { name: "Base", shape: "square", size: "100" },
  { name: "Scout", shape: "triangle", size: "10" },
];

/** Packs rows of [id, x, y, kind]. */
function crowdOf(rows, encode = (bytes) => bytes) {
  const words = Int32Array.from(rows.flatMap(([id, x, y, kind]) => [id, x * 1024, y * 1024, kind]));
  const units = encode(Buffer.from(words.buffer));
  return new Crowd({ ticks: 0, world: 1, width: "1000", height: "500", kinds, total: rows.length, units });
}

test("units read the same from base64 as from bytes", () => {
  const rows = [[70000, -2.5, 499.25, 1]];
  const crowd = crowdOf(rows, (bytes) => bytes.toString("base64"));
  assert.deepEqual(crowd, crowdOf(rows));
  assert.deepEqual([crowd.id[0], crowd.at(0)], [70000, { x: -2.5, y: 499.25 }]);
});

test("a unit glides on from where it was drawn, whoever else came or went", () => {
  const first = crowdOf([
    [9, 0, 0, 0],
    [2, 50, 50, 1],
    [3, 100, 100, 1],
    [4, 990, 0, 1],
  ]);
  const second = crowdOf([
    [9, 0, 0, 0],
    [3, 100, 140, 1],
    [4, 5, 0, 1],
    [10, 300, 300, 1],
  ]);
  assert.deepEqual(second.follow(first), [1]);
  second.progress = 0.5;
  assert.deepEqual(second.at(1), { x: 100, y: 120 });
  assert.equal(second.heading[1], 4, "it faces down");
  assert.deepEqual(second.at(2), { x: 5, y: 0 }, "one that wrapped around jumps");
  assert.deepEqual(second.at(3), { x: 300, y: 300 }, "a new one appears in place");
  const third = crowdOf([[3, 100, 140, 1]]);
  assert.deepEqual(third.follow(second), [0, 2, 3]);
  assert.deepEqual(third.at(0), { x: 100, y: 120 });
  assert.equal(third.heading[0], 4, "it keeps its heading at rest");
});

test("a click picks the unit on top, or else the nearest within reach", () => {
  const crowd = crowdOf([
    [1, 100, 100, 0],
    [2, 110, 100, 1],
  ]);
  assert.deepEqual(
    [108, 120, 153, 160].map((x) => crowd.pick({ x, y: 100 }, 6)),
    [1, 0, 0, -1],
  );
});

test("zooming holds the point under the pointer, and panning cannot lose the arena", () => {
  const camera = new Camera();
  camera.resize(400, 400);
  camera.watch(crowdOf([]));
  const held = camera.toArena({ x: 300, y: 220 });
  camera.zoom(1e9, { x: 300, y: 220 });
  assert.equal(camera.scale, 4);
  const { x, y } = camera.toPixels(held);
  assert.ok(Math.hypot(x - 300, y - 220) < 1e-6);
  camera.pan(1e9, -1e9);
  assert.deepEqual(camera.centre, { x: 0, y: 500 });
});

test("a sprite blends, and is cut at every edge", () => {
  const [black, white, gray] = [0, 255, 127].map((level) => pixelOf(`rgb(${level}, ${level}, ${level})`));
  const sprite = spriteOf({ width: 2, data: new Uint8Array(Uint32Array.of(0x80ffffff, white, white, 0).buffer) }, 3);
  const raster = new Raster(3, 3);
  raster.fill(-5, -5, 9, 9, black);
  for (const [x, y] of [
    [0, 1],
    [3, 3],
    [0, 0],
    [-1, 1],
    [4, 1],
    [2, 0],
  ])
    raster.stamp(sprite, x, y);
  assert.deepEqual([...raster.pixels], [white, white, black, black, black, black, black, black, gray]);
});
