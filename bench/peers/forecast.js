// forecast: from an edit in the page to its redrawn week. Defined in docs/reference/benchmarks.md.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { launchBrowser } from "./browser.js";
import { startEditor } from "./editor.js";
import { quantile } from "./measure.js";

const WEEK = 7 * 24 * 60 * 60 * 60;
const WARM_UP = 5;
const EDITS = 21;
const AIM_MS = 100;
const TIMES_FASTER = 20;
const TIMES_THE_ENGINE = 1.5;

const output = (command, ...words) => execFileSync(command, words, { cwd: import.meta.dirname, encoding: "utf8" });

/** Runs in the page: moves the Growth slider, and times the frame that shows the complete forecast. */
async function timeEdit({ value, saved }) {
  const panel = document.querySelector("#forecast");
  const slider = panel.querySelector("[type=range][aria-label=Growth]");
  const honey = () => panel.querySelector('[data-result="amount:Honey"] td span').title;
  const before = honey();
  const finished = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (panel.ariaBusy === "true") return;
      observer.disconnect();
      resolve();
    });
    observer.observe(panel, { attributeFilter: ["aria-busy"] });
  });
  const start = performance.now();
  slider.value = value;
  slider.dispatchEvent(new Event(saved ? "change" : "input", { bubbles: true }));
  await finished;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const time = performance.now() - start;
  if (honey() === before) throw new Error(`forecast: Growth ${value} changed nothing`);
  return time;
}

const peer = output(process.execPath, "economy.js")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .find(({ engine }) => engine === "break_infinity.js");
const peerWeek = (peer.ns_per_unit * WEEK) / 1e6;

const alone = ["-C", "..", "run", ".", "-trial", "clicker, Casual player", "week"];
const engineWeek = (JSON.parse(output("go", ...alone)).ns_per_unit * WEEK) / 1e6;

const browser = await launchBrowser();
const editor = await startEditor();
try {
  const body = readFileSync(new URL("../../examples/clicker.json", import.meta.url));
  const { id } = await (await fetch(`${editor.origin}/api/projects`, { method: "POST", body })).json();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${editor.origin}/p/${id}`);
  await page.getByRole("button", { name: "Balance desk" }).click();
  await page.locator("#forecast[aria-busy=false] .slider").first().waitFor();

  console.log(`\nforecast: seven days of clicker; a week of the ${peer.engine} loop takes ${Math.round(peerWeek)} ms`);
  console.log(`  the engine alone: ${Math.round(engineWeek)} ms`);
  for (const saved of [true, false]) {
    const times = [];
    for (let edit = 0; edit < WARM_UP + EDITS; edit++) {
      times.push(await page.evaluate(timeEdit, { value: edit % 2 ? "1.15" : "1.16", saved }));
    }
    const median = quantile(times.slice(WARM_UP), 0.5);
    const verdict = (met) => (met ? "met" : "MISSED");
    console.log(
      `  ${saved ? "a saved edit:   " : "a moving slider:"} ${Math.round(median)} ms (aim ${AIM_MS} ms: ${verdict(median <= AIM_MS)}),`,
      `${(peerWeek / median).toFixed(1)}x faster (target ${TIMES_FASTER}x: ${verdict(peerWeek / median >= TIMES_FASTER)}),`,
      `${(median / engineWeek).toFixed(2)}x the engine (target ${TIMES_THE_ENGINE}x: ${verdict(median / engineWeek <= TIMES_THE_ENGINE)})`,
    );
  }
} finally {
  await browser.close();
  await editor.stop();
}
