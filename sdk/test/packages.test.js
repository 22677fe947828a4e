// Holds every package of `make sdk`, once installed, to the golden replays and to its own promises.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { hashes, script } from "./golden.js";
import { checkout, inChromium, Packages, run } from "./install.js";

const packages = await Packages.build();
after(packages.remove);
const scriptFile = join(packages.root, "script.txt");
await writeFile(scriptFile, script);
const starterFile = join(checkout, "examples/starter.json");
const starter = await readFile(starterFile, "utf8");

const npm = await packages.npm("sdk/test/follow.js", "sdk/test/typed.ts");
await writeFile(join(npm, "all.js"), `export * from "tickloom";`);
const { load, formatNumber, TickloomError } = await import(pathToFileURL(join(npm, "all.js")));

function holds(printed) {
  assert.ok(hashes.length > 500);
  assert.deepEqual(printed, hashes);
}

/** The starter example, with more nodes in its world. */
function starterWith(nodes) {
  const project = JSON.parse(starter);
  project.graphs[1].nodes.push(...nodes.map(([type, values], i) => ({ id: `n${i}`, type, x: 0, y: 0, values })));
  return JSON.stringify(project);
}

describe("the packages", { concurrency: 2 }, () => {
  test("C# holds under .NET, from NuGet", async () => {
    const game = await packages.dotnet("sdk/test/Checks.cs");
    holds((await game("follow", scriptFile)).split("\n"));
    await game("check", starterFile);
  });

  test("C# holds under Mono, from Unity's package, in which all has a .meta file", async () => {
    const game = await packages.mono("sdk/test/Checks.cs");
    holds((await game("follow", scriptFile)).split("\n"));
    await game("check", starterFile);
    const root = join(game.folder, "package");
    const assets = (await readdir(root, { recursive: true })).filter((name) => !/^Samples~|\.meta$/.test(name));
    const metas = await Promise.all(assets.map((name) => readFile(join(root, `${name}.meta`), "utf8")));
    assert.equal(new Set(metas.map((meta) => /^guid: (\w{32})$/m.exec(meta)[1])).size, assets.length);
    assert.ok(existsSync(join(root, JSON.parse(await readFile(join(root, "package.json"))).samples[0].path)));
  });

  test("C holds", async () => {
    const game = await packages.c("sdk/test/follow.c", "-ltickloom");
    holds((await game(scriptFile)).split("\n"));
  });

  test("C leaves its host's signals alone, and stays loaded", { skip: process.platform !== "linux" }, async () => {
    const game = await packages.c("sdk/test/guest.c", "-ldl", "-pthread");
    assert.equal(await game(JSON.stringify(JSON.parse(starter))), "1010 1.01K");
  });

  test("npm holds in Chromium", async () => holds(await inChromium(npm, "follow.js", script)));

  test("npm holds in Node, which then exits by itself", async () => {
    const main = `import follow from "./follow.js"; import fs from "node:fs";
      console.log((await follow(fs.readFileSync(process.argv[1], "utf8"))).join());`;
    holds((await run(npm, ["node", "--input-type=module", "-e", main, scriptFile])).split(","));
  });

  test("npm is typed", async () => {
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
    await run(npm, ["node", join(checkout, "node_modules/typescript/bin/tsc"), ...flags, "typed.ts"]);
  });

  test("npm's errors have codes, and its saves open in an edited project", async () => {
    const coded = (code) => (error) => error instanceof TickloomError && error.code === code;
    await assert.rejects(load(JSON.parse(starter)), coded("project"));
    await assert.rejects(load(starter, { save: "" }), coded("save"));
    await assert.rejects(load(starter, { seed: 0.5 }), coded("invalid"));
    const game = await load(starter, { seed: 2n ** 64n - 1n });
    assert.throws(() => game.advance(), coded("invalid"));
    assert.throws(() => game.apply(), coded("invalid"));
    assert.throws(() => game.read("Gold", "long"), coded("invalid"));
    assert.throws(() => game.apply({ type: "buy", item: "Mine", count: 2 }), coded("refused"));
    game.apply({ type: "skip", seconds: 5 });
    assert.throws(() => game.apply({ type: "buy", item: "Mine" }), coded("busy"));
    const save = game.save({ at: "<é>" });
    const later = await load(starterWith([["world.resource", { name: "Gem", initial: "3" }]]), { save });
    assert.deepEqual(
      [later.extra, later.updated, later.read("Gold"), later.read("Gem", "exact")],
      [{ at: "<é>" }, true, "15", "3"],
    );
  });

  test("npm catches up in slices, between which timers fire", async () => {
    const wave = ["world.income", { resource: "Gold", rate: "2 + sin(time)" }];
    const game = await load(starterWith([wave]));
    const shares = [];
    let fired = 0;
    const timer = setInterval(() => fired++, 1);
    await game.catchUp(600_000, { progress: (share) => shares.push(share) });
    clearInterval(timer);
    assert.ok(shares.length > 2 && fired > 1 && shares[0] < 1, `${shares.length} slices and ${fired} timers`);
    assert.deepEqual([game.state().ticks, game.behind, shares.at(-1)], [36_000, 0, 1]);
  });

  test("the engine shortens numbers as the pages do", async () => {
    const powers = [-400, -8, -4, -3, -1, 0, 1, 2, 3, 4, 5, 6, 33, 35, 36, 37, 400];
    const numbers = ["0", ...powers.flatMap((p) => ["1", "1.005", "-4.5678", "9.99999"].map((m) => `${m}e${p}`))];
    const nodes = numbers.flatMap((number, i) => [
      ["world.resource", { name: `R${i}`, initial: number.replace("-4", "4") }],
      ["data.parameter", { name: `P${i}`, value: number }],
      ["world.income", { resource: `R${i}`, rate: number.replace("-4", "4") }],
      ["world.upgrade", { name: `U${i}`, currency: "R0", cost: number.replace("-4", "4") }],
    ]);
    const game = await load(starterWith(nodes));
    for (const notation of ["short", "scientific", "engineering"]) {
      for (const i of numbers.keys()) {
        for (const [name, rounding] of Object.entries({
          [`P${i}`]: "down",
          [`R${i}.rate`]: "nearest",
          [`U${i}.price`]: "up",
        })) {
          assert.equal(game.read(name, notation), formatNumber(game.read(name), notation, rounding).replace("−", "-"));
        }
      }
    }
  });
});
