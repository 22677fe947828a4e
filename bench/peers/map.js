// map: the Map's frames while it is animated, and how soon it opens. Defined in docs/reference/benchmarks.md.
import { launchBrowser } from "./browser.js";
import { startEditor } from "./editor.js";
import { quantile } from "./measure.js";

const VIEWPORT = { width: 1440, height: 900 };
const [LINES, STAGES] = [20, 5];
const ROWS = 10_000;
const [SPANS, SPAN_MS] = [3, 2000];
const LOADS = 3;
const NEW_WINDOW_MS = 1200; // Chromium spends a second of CPU on a new window's own interface, which is no page's cost
const LEAST_SHARE = 0.95;

const node = (id, type, values) => ({ id, type, values });

function projectOf(nodes, wires = []) {
  const place = (list) => list.map((each, at) => ({ ...each, x: (at % 10) * 300, y: Math.floor(at / 10) * 300 }));
  const chain = [
    node("a", "gameplay.start"),
    node("b", "idle.makeWorld", { worldGraph: "w" }),
    node("c", "idle.beginSimulation"),
  ];
  const links = [
    ["a.next", "b.in"],
    ["b.next", "c.in"],
    ["b.world", "c.world"],
  ].map(([from, to]) => ({ from, to }));
  return {
    format: 1,
    name: "Map",
    graphs: [
      { id: "main", name: "Main", profile: "idle", nodes: place(chain), wires: links },
      { id: "w", name: "World", profile: "world", nodes: place(nodes), wires },
    ],
  };
}

/** Lines of converters, each of which uses less than it is given, so that every stock's amount changes in every frame. */
const factory = projectOf(
  Array.from({ length: LINES * STAGES }, (_, i) => {
    const [stage, rate] = [i % STAGES, (1 + Math.floor(i / STAGES)) * (STAGES - (i % STAGES))];
    const maker = {
      name: `Maker${i}`,
      currency: `Good${i}`,
      cost: "10",
      owned: "1",
      produces: `Good${i}`,
      rate: String(rate),
    };
    return [
      node(`r${i}`, "world.resource", { name: `Good${i}`, cap: "1000" }),
      node(`g${i}`, "world.generator", stage ? { ...maker, consumes: `Good${i - 1}`, use: String(rate) } : maker),
    ];
  }).flat(),
);

const shop = projectOf(
  [
    node("gold", "world.resource", { name: "Gold" }),
    {
      ...node("rows", "data.table", { name: "Shop" }),
      table: [
        ["name", "cost", "rate"],
        ...Array.from({ length: ROWS }, (_, i) => [`Item${i}`, String(10 + i), String(1 + i)]),
      ],
    },
    node("item", "world.generator", { currency: "Gold", produces: "Gold", growth: "1.15" }),
  ],
  [{ from: "rows.rows", to: "item.rows" }],
);

/** Runs in the page. */
async function countFrames(ms) {
  let frames = 0;
  const start = await new Promise(requestAnimationFrame);
  for (let now = start; now - start < ms; frames++) now = await new Promise(requestAnimationFrame);
  return frames;
}

/** Runs in the page: notes the frame after the first in which something is on it, so that painting counts. */
function noteFirstDraw(selector) {
  requestAnimationFrame(function frame() {
    if (!document.querySelector(selector)) requestAnimationFrame(frame);
    else requestAnimationFrame(() => Object.assign(window, { firstDraw: performance.now() }));
  });
}

const browser = await launchBrowser();
const editor = await startEditor();

async function addressOf(project) {
  const answer = await fetch(`${editor.origin}/api/projects`, { method: "POST", body: JSON.stringify(project) });
  return `${editor.origin}/p/${(await answer.json()).id}`;
}

async function newPage() {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.waitForTimeout(NEW_WINDOW_MS);
  return page;
}

async function framesOf(page) {
  const counts = [];
  for (let i = 0; i < SPANS; i++) counts.push(await page.evaluate(countFrames, SPAN_MS));
  return (quantile(counts, 0.5) * 1000) / SPAN_MS;
}

async function measureFrames() {
  const page = await newPage();
  const empty = await framesOf(page);
  await page.goto(`${await addressOf(factory)}#view=map`);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.locator("#map-moment", { hasText: "Live · 00:00:02" }).waitFor();
  await page.getByRole("button", { name: "Show the whole Map" }).click();
  const beads = () => page.locator("#map-beads").evaluate((canvas) => canvas.toDataURL());
  const before = await beads();
  const animated = await framesOf(page);
  const counts = await Promise.all(
    [".fm-box", ".fm-arrow[data-moving=true]"].map((part) => page.locator(part).count()),
  );
  const [got, want] = [
    [...counts, before !== (await beads())].join(),
    [2 * LINES * STAGES, LINES * (2 * STAGES - 1), true].join(),
  ];
  if (got !== want) throw new Error(`map: boxes,moving arrows,beads moved are ${got}, want ${want}`);
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await page.close();
  const share = animated / empty;
  console.log(`\nmap: 200 things, animated, draw ${animated} frames a second, and an empty loop ${empty}`);
  console.log(`  ${share.toFixed(2)}x (target ${LEAST_SHARE}x at least: ${share >= LEAST_SHARE ? "met" : "MISSED"})`);
}

async function measureOpening() {
  const views = { "#graph=w": '.card[data-node="item"]', "#graph=w&view=map": '[data-box="item"]' };
  const times = [[], []];
  for (let i = 0; i < LOADS; i++) {
    for (const [at, [hash, selector]] of Object.entries(views).entries()) {
      const [address, page] = [await addressOf(shop), await newPage()];
      await page.addInitScript(noteFirstDraw, selector);
      await page.goto(address + hash);
      times[at].push(await (await page.waitForFunction(() => window.firstDraw)).jsonValue());
      await page.close();
    }
  }
  const [cards, map] = times.map((each) => quantile(each, 0.5));
  console.log(
    `map: with a table of 10,000 rows it opens in ${map.toFixed(0)} ms, and the cards in ${cards.toFixed(0)} ms`,
  );
  console.log(`  ${(map / cards).toFixed(2)}x (target 1x at most: ${map <= cards ? "met" : "MISSED"})`);
}

try {
  await measureFrames();
  await measureOpening();
} finally {
  await browser.close();
  await editor.stop();
}
