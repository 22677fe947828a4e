// arena: the arena's frame rate with 10,000 units, beside an empty animation loop. Defined in docs/reference/benchmarks.md.
import { readFileSync } from "node:fs";
import { launchBrowser } from "./browser.js";
import { startEditor } from "./editor.js";
import { quantile } from "./measure.js";

const VIEWPORT = { width: 1600, height: 900 };
const UNITS = 10_000;
const WARM_UP_MS = 3000;
const SPAN_MS = 5000;
/** The share of the empty loop's frames that the arena must draw. */
const TARGET = 0.95;
const SUBJECTS = [
  { name: "swarm", file: "../swarm.json", kind: "Bee", zooms: 0 },
  { name: "swarm, zoomed in", file: "../swarm.json", kind: "Bee", zooms: 3 },
  { name: "gatherers", file: "../../examples/gatherers.json", kind: "Gatherer", zooms: 0 },
];

/** Runs in the page: the times of the animation frames of a span, or only of those in which the arena's picture changed. */
function recordFrames({ span, painted }) {
  let changed = false;
  let last = 0;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
    const middle = new Uint32Array(image.data.buffer, 4 * image.width * (image.height >> 1), 32 * image.width);
    let sum = 0;
    for (let i = 0; i < middle.length; i++) sum = (Math.imul(sum, 31) + middle[i]) | 0;
    changed ||= sum !== last;
    last = sum;
    putImageData.call(this, image, x, y);
  };
  const times = [];
  const end = performance.now() + span;
  return new Promise((resolve) => {
    requestAnimationFrame(function frame(now) {
      if (changed || !painted) times.push(now);
      changed = false;
      if (now < end) return requestAnimationFrame(frame);
      CanvasRenderingContext2D.prototype.putImageData = putImageData;
      resolve(times);
    });
  });
}

async function measure(page, subject, painted) {
  await page.evaluate(recordFrames, { span: WARM_UP_MS, painted });
  const times = await page.evaluate(recordFrames, { span: SPAN_MS, painted });
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  const ms = (q) => Number(quantile(gaps, q).toFixed(1));
  const result = { frames_a_second: (1000 * gaps.length) / SPAN_MS, median_ms: ms(0.5), p95_ms: ms(0.95) };
  console.log(JSON.stringify({ workload: "arena", subject, ...result }));
  return result.frames_a_second;
}

async function measureRun(browser, origin, { name, file, kind, zooms }) {
  const body = readFileSync(new URL(file, import.meta.url));
  const project = await (await fetch(`${origin}/api/projects`, { method: "POST", body })).json();
  const run = await (await fetch(`${origin}/api/projects/${project.id}/runs`, { method: "POST" })).json();
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(`${origin}/p/${project.id}`);
  await page.getByRole("button", { name: "Fill the window" }).click();
  for (let i = 0; i < zooms; i++) await page.getByRole("button", { name: "Zoom the arena in" }).click();
  const rate = await measure(page, name, true);
  const count = await page.locator(`.arena-kinds [data-key=${kind}] b`).textContent();
  const sample = await page.locator(".arena [data-part=sample]").textContent();
  if (count !== UNITS.toLocaleString("en") || sample) throw new Error(`arena on ${name}: ${count} units. ${sample}`);
  await page.close();
  await fetch(`${origin}/api/runs/${run.id}`, { method: "DELETE" });
  return rate;
}

const browser = await launchBrowser();
const editor = await startEditor();
try {
  const blank = await browser.newPage({ viewport: VIEWPORT });
  const empty = await measure(blank, "empty loop", false);
  await blank.close();
  for (const subject of SUBJECTS) {
    const share = (await measureRun(browser, editor.origin, subject)) / empty;
    const verdict = share < TARGET ? "  MISSED" : "";
    console.log(`${subject.name}: ${share.toFixed(2)}x the empty loop's frame rate, target ${TARGET}x${verdict}`);
  }
} finally {
  await browser.close();
  await editor.stop();
}
