// Tabs that edit one project at once, or cut off from each other, lose nothing that was typed.
import { setTimeout as delay } from "node:timers/promises";
import { readProject, wireId } from "../../static/js/document/model.js";
import { request } from "../../static/js/document/request.js";
import { mine } from "./canvas.js";
import { expect, test } from "./fixture.js";
import { plain, seeded, Tab } from "./tabs.js";

const set = (id, port, value) => ({ op: "setValue", id, port, value });
const add = (id, type, values = {}) => ({ op: "addNode", value: { id, type, values } });
const join = (from, to) => ({ op: "addWire", value: { from, to } });
const collapse = (id, ...nodes) => ({ op: "collapse", id, value: { id, name: "Function 1", nodes } });

/** Has A and B each do some things while B is cut off, and gives what comes of it. */
async function apart(server, byA, byB, project = mine()) {
  const id = await server.importProject(project);
  const [a, b] = await Promise.all([new Tab(server, id).load(), new Tab(server, id).load()]);
  b.cut = true;
  await byB(b);
  await byA(a);
  await a.settle();
  const outcome = async () => {
    await b.settle();
    const { graphs, scenarios } = await server.exportProject(id);
    return {
      nodes: Object.fromEntries(graphs.flatMap(({ nodes = [] }) => nodes.map((node) => [node.id, node]))),
      wires: graphs.flatMap(({ wires = [] }) => wires.map(wireId)),
      left: b.doc.unmerged.entries.flatMap(({ edits }) => edits.map(({ value, op }) => value ?? op)),
      scenarios,
    };
  };
  const insist = () => {
    for (const entry of b.doc.unmerged.entries) b.doc.insist(entry.id);
    return outcome();
  };
  return { ...(await outcome()), insist, id };
}

test("only the wire gives way when two tabs add nodes at one pin", async ({ server }) => {
  const { nodes, wires, left, insist } = await apart(
    server,
    (a) => a.edit("main", add("log", "gameplay.log"), join("begin.next", "log.in")),
    (b) => {
      b.edit("main", add("record", "gameplay.record"), join("begin.next", "record.in"));
      b.edit("main", set("record", "name", "Gold at the end"));
      b.edit("main", add("wait", "idle.delay", { seconds: "9" }), join("record.next", "wait.in"));
    },
  );
  expect([nodes.record.values.name, nodes.wait.values.seconds]).toEqual(["Gold at the end", "9"]);
  expect(wires).toEqual(expect.arrayContaining(["begin.next>log.in", "record.next>wait.in"]));
  expect(left).toEqual([{ from: "begin.next", to: "record.in" }]);
  const after = await insist();
  expect([after.wires.filter((wire) => wire.startsWith("begin")), after.left]).toEqual([["begin.next>record.in"], []]);
});

test("edits follow a collapse and a rename, and pass over a deleted card", async ({ server }) => {
  const { nodes, left, scenarios } = await apart(
    server,
    (a) => {
      a.edit("mine", collapse("f", "twice"));
      a.edit("mine", { op: "rename", id: "gold", value: "Old coin" });
      a.edit("mine", { op: "rename", id: "base", value: "Pace" });
      a.edit("main", { op: "removeNode", id: "delay" });
      a.doc.apply([{ op: "renameScenario", id: "Keen", value: "Eager" }]);
    },
    (b) => {
      b.edit("main", ...["start", "delay", "make"].map((id) => ({ op: "moveNode", id, value: [5, 6] })));
      b.edit("mine", set("twice", "b", "Gold * 2"));
      b.edit("mine", set("twice", "b", "Gold * 3"));
      b.edit("mine", collapse("g", "more"));
      b.edit("mine", set("more", "b", "8"));
      b.edit("mine", add("spend", "world.income", { resource: "Gold", rate: "-[Base rate]" }));
      b.doc.apply([{ op: "setScenario", id: "Keen", port: "Base rate", value: "4" }]);
    },
    { ...mine(), scenarios: [{ name: "Keen", values: {} }] },
  );
  expect([nodes.start.x, nodes.make.x, nodes.delay]).toEqual([5, 5, undefined]);
  expect([nodes.twice.values.b, nodes.more.values.b]).toEqual(["[Old coin] * 3", "8"]);
  expect(nodes.spend.values).toEqual({ resource: "Old coin", rate: "-Pace" });
  expect([scenarios, left]).toEqual([[{ name: "Eager", values: { Pace: "4" } }], []]);
});

test("what would erase another's value is listed, and can be applied", async ({ server }) => {
  const { nodes, left, insist } = await apart(
    server,
    (a) => a.edit("mine", set("gold", "initial", "newer"), set("more", "b", "unseen"), { op: "removeNode", id: "dig" }),
    (b) => {
      for (const value of ["1", "2", "older"]) b.edit("mine", set("gold", "initial", value));
      b.edit("mine", { op: "removeNode", id: "more" }, { op: "removeNode", id: "twice" });
      b.edit("mine", set("dig", "rate", "orphan"));
    },
  );
  expect([nodes.gold.values.initial, nodes.more.values.b, nodes.twice]).toEqual(["newer", "unseen", undefined]);
  expect(left).toEqual(["older", "removeNode", "orphan"]);
  const after = await insist();
  expect([after.nodes.gold.values.initial, after.nodes.more, after.left]).toEqual(["older", undefined, []]);
  expect(after.nodes.dig.values).toEqual({ resource: "Gold", rate: "orphan" });
});

test("applying a table's edit keeps the cells that others have set elsewhere", async ({ server }) => {
  const rows = (text) => text.split("/").map((row) => row.split(","));
  const setTable = (text) => (tab) => tab.edit("mine", { op: "setTable", id: "table", value: rows(text) });
  const project = mine();
  project.graphs[1].nodes.push({ id: "table", type: "data.table", table: rows("name,cost/Hut,1/Farm,2") });
  const ofB = setTable("name,cost/Hut,5/Farm,2");
  const crossed = await apart(server, setTable("name,cost/Hut,6/Farm,7/Mill,8"), ofB, project);
  expect((await crossed.insist()).nodes.table.table).toEqual(rows("name,cost/Hut,5/Farm,7/Mill,8"));
  const deleted = await apart(server, (a) => a.edit("mine", { op: "removeNode", id: "table" }), ofB, project);
  expect((await deleted.insist()).nodes.table.table).toEqual(rows("name,cost/Hut,5/Farm,2"));
});

test("what an undo brings back follows a rename made meanwhile", async ({ server }) => {
  const id = await server.importProject(mine());
  const [a, b] = await Promise.all([new Tab(server, id).load(), new Tab(server, id).load()]);
  b.edit("mine", { op: "removeNode", id: "dig" });
  await b.settle();
  a.edit("mine", { op: "rename", id: "gold", value: "Coins" });
  await a.settle();
  await b.hear();
  b.doc.undo();
  await b.settle();
  expect(b.doc.project.graphs.get("mine").nodes.get("dig").values.resource).toBe("Coins");
});

test("undo and redo of a rename reach what others have written since, and else are exact", async ({ server }) => {
  const id = await server.importProject(mine());
  const [a, b] = await Promise.all([new Tab(server, id).load(), new Tab(server, id).load()]);
  const after = async (tab, action) => {
    action();
    await tab.settle();
    await Promise.all([a.hear(), b.hear()]);
    return ["twice", "more"].map((node) => a.doc.project.graphs.get("mine").nodes.get(node).values.b);
  };
  const rename = () => a.edit("mine", { op: "rename", id: "gold", value: "Coins" });
  await after(b, () => b.edit("mine", set("twice", "b", "gold + Coins")));
  await after(a, rename);
  await after(b, () => b.edit("mine", set("more", "b", "7")));
  expect(await after(a, () => a.doc.undo())).toEqual(["gold + Coins", "7"]);

  await after(b, () => b.edit("mine", set("twice", "b", "Gold")));
  await after(a, rename);
  await a.load();
  await after(b, () => b.edit("mine", set("more", "b", "Coins * 2")));
  expect(await after(a, () => a.doc.undo())).toEqual(["Gold", "Gold * 2"]);
  await after(b, () => b.edit("mine", set("twice", "b", "Gold / 3")));
  expect(await after(a, () => a.doc.redo())).toEqual(["Coins / 3", "Coins * 2"]);
});

test("a rename is redone whole, even before its undo is saved", async ({ server }) => {
  const project = mine();
  project.graphs[1].nodes[3].values.b = "Gold * Hut.owned";
  project.graphs[1].nodes.push({ id: "table", type: "data.table", table: [["name"], ["Hut"]] });
  const tab = await new Tab(server, await server.importProject(project)).load();
  tab.edit("mine", { op: "rename", id: "gold", value: "Coins" });
  tab.edit("mine", { op: "rename", id: "table", row: 1, value: "Shed" });
  for (const cut of [false, true]) {
    await tab.settle();
    tab.cut = cut;
    for (const way of ["undo", "undo", "redo", "redo"]) {
      tab.doc[way]();
      if (!cut) await tab.settle();
    }
    await tab.settle();
    expect(tab.doc.project.graphs.get("mine").nodes.get("twice").values.b).toBe("Coins * Shed.owned");
  }
});

test("a version that is named offline holds the edits before it, and outlives a reload", async ({ server }) => {
  const { id } = await apart(
    server,
    () => {},
    async (b) => {
      b.edit("mine", set("gold", "initial", "before"));
      b.doc.nameVersion("Offline");
      b.edit("mine", set("gold", "initial", "after"));
      await b.load();
    },
  );
  const [{ name, revision }] = await request("GET", `${server.url}/p/${id}/versions`);
  const { project } = await request("GET", `${server.url}/p/${id}/versions/0/${revision}`);
  expect([name, project.graphs[1].nodes[0].values.initial]).toEqual(["Offline", "before"]);
});

/** One gesture, in which each text that is typed holds `token`. */
function gesture({ project }, random, token) {
  const home = random.below(4) ? project.graphs.get("mine") : random.pick([...project.graphs.values()]);
  const sums = [...home.nodes.values()].filter(({ type }) => type === "data.add").map(({ id }) => id);
  const [a, b, fresh] = [random.pick(sums) ?? "none", random.pick(sums) ?? "none", `n${token.slice(1)}`];
  const { nodes } = project.graphs.get("mine");
  const formula = `${nodes.get("gold").values.name} * ${token}`;
  const { table } = nodes.get("table");
  const row = 1 + random.below(table.length - 1);
  const inMine = (edit) => ({ graph: "mine", id: "table", ...edit });
  const scenario = random.pick(["A", "B"]);
  const edits = random.pick([
    [add(fresh, "data.add", { b: formula }), join(`${fresh}.value`, `${b}.a`)],
    [add(fresh, "data.add", { a: token })],
    [join(`${a}.value`, `${b}.b`)],
    [{ op: "removeWire", id: random.pick([...home.wires.keys()]) ?? "a.b>c.d" }],
    [{ op: "removeNode", id: a }],
    [...home.nodes.keys()].map((id) => ({ op: "moveNode", id, value: [random.below(99), 0] })),
    [set(a, "a", formula)],
    [set(a, "b", token), set(b, "a", null)],
    [inMine({ op: "rename", id: "gold", value: `Gold${token.slice(1)}` })],
    [collapse(fresh, a)],
    [{ op: "expand", id: [...home.nodes.values()].find(({ type }) => type === "gameplay.call")?.id ?? "none" }],
    [home.profile === "function" ? { op: "removeGraph" } : { op: "renameGraph", value: token }],
    [inMine({ op: "setCell", row, column: 1, value: formula })],
    [inMine({ op: "setTable", value: table.toSpliced(row, 0, [fresh, token]) })],
    [inMine({ op: "setTable", value: table.length > 3 ? table.toSpliced(row, 1) : table })],
    [{ op: random.pick(["addScenario", "addScenario", "removeScenario"]), id: scenario, value: { name: scenario } }],
    [{ op: "setScenario", id: scenario, port: random.pick(["x", "y"]), value: token }],
    [{ op: "renameScenario", id: scenario, value: random.pick(["A", "B"]) }],
    [{ op: "addFrame", value: { id: fresh, title: token, x: 0, y: 0, w: 1, h: 1 } }],
    [{ op: "setFrame", id: [...home.frames.keys()][0] ?? "none", value: random.pick([{ x: 1 }, { title: token }]) }],
  ]);
  return edits.map((edit) => ({ graph: home.id, ...edit }));
}

const tokensIn = (value) => new Set(JSON.stringify(value).match(/\b9\d{6}\b/g));
const without = (tokens, ...others) => [...tokens].filter((token) => !others.some((some) => some.has(token)));

for (const seed of process.env.SEEDS?.split(",").map(Number) ?? [1, 2, 3]) {
  test(`every value typed is in the project, knowingly replaced or listed, seed ${seed}`, async ({ server }) => {
    const project = mine();
    const rows = [["name", "cost"], ...["Hut", "Farm", "Mill"].map((name) => [name, "1"])];
    project.graphs[1].nodes.push({ id: "table", type: "data.table", table: rows });
    const id = await server.importProject(project);
    const tabs = await Promise.all([1, 2, 3].map((n) => new Tab(server, id, seeded(seed * 10 + n)).load()));
    const random = seeded(seed);
    const [typed, replaced] = [new Set(), new Set()];
    /** Whatever an action takes out of its own tab's sight is knowingly replaced, even if an expand has left a copy. */
    const knowingly = (doc, action) => {
      const before = JSON.stringify(plain(doc.project));
      action();
      const after = JSON.stringify(plain(doc.project));
      for (const token of tokensIn(before))
        if (after.split(token).length < before.split(token).length) replaced.add(token);
    };

    for (let step = 0; step < 400; step++) {
      const tab = random.pick(tabs);
      const { doc } = tab;
      const [choice, token] = [random.below(40), String(9_000_000 + step)];
      // A restore replaces everything, and sends each tab the project whole.
      if (step === 30) {
        await Promise.all(tabs.map((each) => each.settle()));
        for (const each of tabs) each.doc.noteRestore();
        await request("POST", `${server.url}/p/${id}/history/0/restore`);
        typed.clear();
      } else if (choice < 3) tab.cut = !tab.cut;
      else if (choice < 4) await tab.load();
      else if (choice < 12) await tab.hear();
      // The undo of a compound edit waits for the server, and so would be made out of sight.
      else if (choice < 16 && (doc.saveState === "saved" || tab.cut)) {
        const way = choice < 15 ? "undo" : "redo";
        const waits = doc.steps.top(way)?.batches.some(({ state, guess }) => state === "pending" && !guess.length);
        if (!waits) knowingly(doc, () => doc[way]());
      } else {
        const edits = gesture(doc, random, token);
        const undoable = edits[0]?.op !== "rename";
        knowingly(doc, () => doc.apply(edits, { undoable }));
        if (tokensIn(plain(doc.project)).has(token)) typed.add(token);
      }
      await delay(random.below(6));
    }
    await Promise.all(tabs.map((tab) => tab.settle()));
    await Promise.all(tabs.map((tab) => tab.hear()));

    const saved = plain(readProject(await server.exportProject(id)));
    for (const { doc } of tabs) expect(plain(doc.project)).toEqual(saved);
    const kept = tokensIn(saved);
    const listed = tokensIn(
      tabs.map(({ doc }) => doc.unmerged.entries.map(({ edits }) => edits.map(({ value }) => value))),
    );
    expect(without(typed, kept, replaced, listed)).toEqual([]);
    // The run must have tried each way out.
    expect(Math.min(kept.size, listed.size, replaced.size)).toBeGreaterThan(2);
    const trials = tabs.flatMap((tab) => [...tab.trials]);
    expect(trials).toEqual(expect.arrayContaining(["lost", "unanswered", "repeated", "reset"]));
  });
}
