// Three copies of the page's document code edit one project on a real server, over a network that misbehaves.
import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { ProjectDocument } from "../../static/js/document/document.js";
import { Emitter } from "../../static/js/document/emitter.js";
import { readProject, wireId } from "../../static/js/document/model.js";
import { RequestError, request } from "../../static/js/document/request.js";
import { expect, test } from "./fixture.js";

const bakery = readFileSync(new URL("../../examples/bakery.json", import.meta.url), "utf8");
const plain = (project) => ({ ...project, graphs: [...project.graphs.values()].map((graph) => graph.toJSON()) });

function seeded(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

/** A client whose requests are delayed, lost, repeated and left unanswered, and whose stream drops. */
function connect(server, id, file, random, seen) {
  const away = () => new RequestError(0, { code: "away", message: "the server cannot be reached" });
  const strays = [];
  const unreliably = async (send) => {
    await delay(random.below(4));
    const fate = random.pick(["lost", "unanswered", "repeated", "fine", "fine", "fine", "fine"]);
    seen.add(fate);
    if (fate === "lost") throw away();
    if (fate === "repeated") strays.push(delay(random.below(8)).then(send).catch(away));
    const answer = await send();
    await delay(random.below(4));
    if (fate === "unanswered") throw away();
    return answer;
  };
  const changesSince = (revision) => request("GET", `${server.url}/p/${id}/changes?since=${revision}`);
  const stream = new Emitter();
  const doc = new ProjectDocument(
    { id, role: "owner", revision: 0, project: structuredClone(file) },
    {
      post: (batch) => unreliably(() => request("POST", `${server.url}/api/projects/${id}/edits`, batch)),
      changesSince: (revision) => unreliably(() => changesSince(revision)),
      retryDelay: () => random.below(4),
    },
    stream,
  );
  doc.on("refusal", (message) => seen.add(message.split(":")[0]));
  doc.on("change", ({ reset }) => reset && seen.add("reset"));

  let connection;
  let open = true;
  const listening = (async () => {
    while (open) {
      connection = new AbortController();
      const { signal } = connection;
      try {
        const response = await fetch(`${server.url}/p/${id}/events?since=${doc.revision}`, { signal });
        let rest = "";
        for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
          const events = (rest + text).split("\n\n");
          rest = events.pop();
          await delay(random.below(6));
          for (const data of events.flatMap((event) => event.match(/(?<=^event: changes\ndata: ).*/s) ?? [])) {
            stream.emit("changes", JSON.parse(data));
          }
        }
      } catch (error) {
        if (!signal.aborted) throw error;
      }
      await delay(random.below(30));
    }
  })();
  const close = () => {
    open = false;
    connection.abort();
    return Promise.all([listening, ...strays]);
  };
  return { doc, drop: () => connection.abort(), close };
}

function randomEdits(doc, random, fresh) {
  const home = random.below(8) ? doc.project.graphs.get("bakery") : random.pick([...doc.project.graphs.values()]);
  const graph = home.id;
  const [a, b] = [0, 1].map(() => random.pick([...home.nodes.keys()]) ?? "none");
  const wire = wireId(random.pick([...home.wires.values()]) ?? { from: "a.b", to: "c.d" });
  const add = { op: "addNode", graph, before: b, value: { id: fresh, type: "data.add", values: { b: "Coins" } } };
  const join = (from, to) => ({ op: "addWire", graph, value: { from, to } });
  return random.pick([
    [add],
    [add, join(`${fresh}.value`, `${b}.a`)],
    [join(`${a}.value`, `${b}.b`)],
    [{ op: "removeNode", graph, id: a }],
    [{ op: "moveNode", graph, id: a, value: [random.below(999) / 4, random.below(999)] }],
    [{ op: "setValue", graph, id: a, port: "rate", value: random.pick([null, "Coins * 2", fresh]) }],
    [{ op: "rename", graph: "bakery", id: random.pick(["coins", "bread"]), value: random.pick(["Coins", fresh]) }],
    [{ op: random.pick(["removeWire", "routeWire"]), graph, id: wire, value: [[1, 2]] }],
    [{ op: "collapse", graph, id: fresh, value: { id: fresh, name: fresh, nodes: [a] } }],
    [{ op: "expand", graph, id: a }],
    [{ op: random.pick(["addScenario", "addScenario", "removeScenario"]), id: "A", value: { name: "A" } }],
    [
      {
        op: "setScenario",
        id: random.pick(["A", "B"]),
        port: random.pick(["x", "y"]),
        value: random.pick([null, fresh]),
      },
    ],
    [{ op: "renameScenario", id: random.pick(["A", "B"]), value: random.pick(["A", "B"]) }],
    [
      {
        op: "setFrame",
        graph,
        id: [...home.frames.keys()][0],
        value: random.pick([{ x: random.below(9) }, { title: fresh }]),
      },
    ],
  ]);
}

for (const seed of [1, 2, 3]) {
  test(`three clients end with the same project, seed ${seed}`, async ({ server }) => {
    const id = await server.importProject(bakery);
    const seen = new Set();
    const clients = [1, 2, 3].map((n) => connect(server, id, JSON.parse(bakery), seeded(seed * 10 + n), seen));
    const random = seeded(seed);
    const frames = [];
    for (let step = 0; step < 400; step++) {
      const { doc, drop } = random.pick(clients);
      const choice = random.below(20);
      if (step === 150) await request("POST", `${server.url}/p/${id}/history/0/restore`);
      else if (choice === 0) drop();
      else if (choice < 5) doc.undo();
      else if (choice < 7) doc.redo();
      else if (choice < 9 && step > 150) {
        // Nothing conflicts with a new frame, so each of these must be there in the end.
        frames.push(`f${step}`);
        const value = { id: `f${step}`, title: "", x: 0, y: 0, w: 1, h: 1 };
        doc.apply([{ op: "addFrame", graph: "main", value }], { undoable: false });
      } else doc.apply(randomEdits(doc, random, `n${step}`));
      await delay(random.below(8));
    }

    await expect(async () => {
      const saved = plain(readProject(await server.exportProject(id)));
      for (const { doc } of clients) {
        expect(doc.saveState).toBe("saved");
        expect(plain(doc.project)).toEqual(saved);
      }
      expect(saved.graphs[0].frames.map((frame) => frame.id)).toEqual(expect.arrayContaining(frames));
    }).toPass({ timeout: 30_000, intervals: [100] });
    await Promise.all(clients.map((client) => client.close()));
    const trials = ["lost", "unanswered", "repeated", "reset", "That change was not made"];
    expect([...seen]).toEqual(expect.arrayContaining(trials));
  });
}
