import assert from "node:assert/strict";
import { test } from "node:test";
import { describeAbsence } from "../../static/js/game/absence.js";
import { fromAscii85 } from "../../static/js/game/ascii85.js";
import { Clock } from "../../static/js/game/clock.js";
import { kinTo } from "../../static/js/game/kin.js";
import { Vault } from "../../static/js/game/vault.js";
import { difference } from "../../static/js/run/decimal.js";

/** A browser's storage, with room for so many characters of values. */
function storageOf(room = Infinity) {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (at) => [...items.keys()][at],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if ([...new Map(items).set(key, text).values()].join("").length > room) throw new Error("full");
      items.set(key, text);
    },
  };
}

const texts = (vault) => vault.kept().map(({ text }) => text);

test("a damaged save is never written over, even when there is no room to move it", () => {
  for (const room of [10, 100]) {
    const vault = new Vault(storageOf(room), "Mine");
    vault.write("damaged");
    vault.read();
    vault.spare();
    assert.equal(vault.write("new"), room === 100);
    assert.deepEqual([vault.read(), ...texts(vault)], room === 100 ? ["new", "damaged"] : ["damaged"]);
  }
});

test("a full storage keeps the last save, and gives up a spare one only if that helps", () => {
  const vault = new Vault(storageOf(10), "Mine");
  vault.write("one");
  vault.keep("update", "spare");
  assert.equal(vault.write("far too long"), false);
  assert.deepEqual([vault.read(), ...texts(vault)], ["one", "spare"]);
  assert.equal(vault.write("longer"), true);
  assert.deepEqual([vault.read(), ...texts(vault)], ["longer"]);
});

test("a tab knows when another has saved, and games keep apart", () => {
  const storage = storageOf();
  const [first, second, other] = ["Mine", "Mine", "Mine.update"].map((name) => new Vault(storage, name));
  first.write("1");
  other.write("other");
  assert.deepEqual([first.overtaken, second.read(), texts(first)], [false, "1", []]);
  second.write("2");
  assert.deepEqual([first.overtaken, second.overtaken], [true, false]);
});

test("a renamed game finds the save of the one that stood in its place", () => {
  const storage = storageOf();
  const old = new Vault(storage, "Mine");
  assert.equal(old.inherit("here"), null);
  old.write("1");
  assert.deepEqual(
    ["here", "here", "there"].map((place) => new Vault(storage, "Deep mine").inherit(place)),
    ["1", "1", null],
  );
});

/** A project whose world has a resource for each id, or id:name. */
function projectOf(things) {
  const nodes = things
    .split(" ")
    .map((thing) => thing.split(":"))
    .map(([id, name]) => ({ id, type: "world.resource", values: { name } }));
  return { graphs: [{ profile: "idle" }, { profile: "world", nodes }] };
}
const saveOf = (things) => JSON.stringify({ project: projectOf(things) });
const vaultOf = (storage, title, things) => new Vault(storage, title, kinTo(JSON.stringify(projectOf(things))));

test("a save is kin to a game that has grown, shrunk, been renamed throughout or been pasted anew", () => {
  const isKin = kinTo(JSON.stringify(projectOf("a:Gold b:Gems c d")));
  for (const things of ["a", "a b c d e f g h i j", "a:Coin b:Ruby x y", "x:Gold y:Gems z"])
    assert.equal(isKin(saveOf(things)), true, things);
  assert.deepEqual([saveOf("a:Gold x y z"), '{"save":1,'].map(isKin), [false, undefined]);
});

test("two games with one title, or at one address, each keep their own save", () => {
  const storage = storageOf();
  const [bees, ants] = ["gold hive comb", "gold nest leaf"];
  for (const things of [bees, ants]) {
    const vault = vaultOf(storage, "New project", things);
    assert.deepEqual([vault.read(), vault.inherit("game.html")], [null, null]);
    vault.write(saveOf(things));
  }
  const first = vaultOf(storage, "New project", `${bees} queen`);
  assert.equal(first.read(), saveOf(bees));
  assert.equal(vaultOf(storage, "Ants", ants).inherit("game.html"), saveOf(ants));
  first.write("damaged");
  assert.deepEqual(
    [bees, ants].map((things) => vaultOf(storage, "New project", things).read()),
    ["damaged", saveOf(ants)],
  );
});

test("a clock that is set back is followed from there", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1e9 });
  t.mock.method(performance, "now", () => 0);
  const clock = new Clock(2e9);
  assert.deepEqual(clock.read(), { passed: 0, slept: false });
  t.mock.timers.tick(3600_000);
  assert.deepEqual(clock.read(), { passed: 3600_000, slept: true });
});

test("Ascii85 is read to its last byte", () => {
  const bytes = [0, 0, 0, 0, 255, 255, 255, 255, 85, 1, 2, 3];
  for (const [count, text] of [
    [0, ""],
    [4, "z"],
    [9, "zs8W-!~~"],
    [10, "zs8W-!~~3"],
    [11, "zs8W-!~~3."],
    [12, "zs8W-!~~3.'"],
  ])
    assert.deepEqual([...fromAscii85(text)], bytes.slice(0, count));
});

test("a difference has every digit", () => {
  for (const [a, b, want] of [
    ["0.3", "0.1", "0.2"],
    ["1", "1.001", "-0.001"],
    ["1200", "200", "1000"],
    ["5", "5", "0"],
    ["0", "0", "0"],
    ["1.0000000000000000000000001e400", "1e400", "1e375"],
    ["1e9000000000", "1", "1e9000000000"],
    ["true", "false", "0"],
  ])
    assert.equal(difference(a, b), want);
});

test("an absence is told by the Player's rules", () => {
  const told = (player) => describeAbsence({ player }, 3 * 3600_000).replace("You were away for 3 h.", "");
  assert.equal(told(undefined), "");
  assert.equal(told({ offlineRate: "0.5", offlineCap: "86400" }), " Production ran at 50%.");
  assert.equal(told({ offlineRate: "1", offlineCap: "7200" }), " Production ran for 2 h, which is its limit.");
  assert.equal(told({ offlineRate: "0" }), " Production waited for you.");
});
