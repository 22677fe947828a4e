// away: the exported clicker catches up a week. Defined in docs/reference/benchmarks.md.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.js";
import { quantile } from "./measure.js";

const WEEK = 7 * 24 * 3600_000;
const RUNS = 5;
const TIMES_FASTER = 10;

/** Runs in the page before the game: a clock that stands still, and that notes when a new time is first read. */
function stopClock() {
  Date.now = () => {
    globalThis.readAt ??= performance.now();
    return Number(sessionStorage.now ?? 1e12);
  };
}

/** Runs in the page: moves the clock on, and times the game from seeing that to the frame with its greeting. */
async function stayAway(milliseconds) {
  const dialog = document.querySelector("#welcome");
  dialog.close();
  sessionStorage.now = Date.now() + milliseconds;
  globalThis.readAt = undefined;
  let [last, pause] = [performance.now(), 0];
  while (!dialog.open) {
    await new Promise(requestAnimationFrame);
    [last, pause] = [performance.now(), Math.max(pause, performance.now() - last)];
  }
  const honey = Number(dialog.querySelector("[data-key=Honey] b").title.replaceAll(",", ""));
  return { time: last - globalThis.readAt, pause, honey };
}

/** Runs in the page: the same week, tick by tick, looking at one goal on each. */
function loop({ rate, ticks }) {
  const start = performance.now();
  const income = new globalThis.Decimal(rate).div(60);
  let [honey, goal] = [new globalThis.Decimal(0), new globalThis.Decimal(1e6)];
  for (let tick = 0; tick < ticks; tick++) {
    honey = honey.add(income);
    if (honey.gte(goal)) goal = goal.mul(1000);
  }
  return { time: performance.now() - start, honey: honey.toNumber() };
}

const folder = mkdtempSync(join(tmpdir(), "tickloom-away-"));
const file = join(folder, "clicker.html");
const browser = await launchBrowser();
try {
  execFileSync(
    "go",
    ["run", "./cmd/tickloom", "export", "examples/clicker.json", "--as", "game", "--seed", "1", "-o", file],
    {
      cwd: join(import.meta.dirname, "../.."),
    },
  );
  const page = await browser.newPage({ viewport: { width: 390, height: 760 } });
  await page.addInitScript(stopClock);
  await page.goto(pathToFileURL(file).href);
  await page.getByRole("button", { name: "Gather" }).click({ clickCount: 15 });
  // A few days' play: each morning the player buys one of every maker that they can, the dearest first.
  for (let day = 0; day < 6; day++) {
    await page.evaluate(async () => {
      for (const button of [...document.querySelectorAll("#game-generators [data-part=buy]")].reverse()) {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        button.click();
      }
    });
    await page.evaluate(stayAway, WEEK / 7);
  }
  const rate = (await page.locator("[data-key=Honey] .rate").getAttribute("title")).replaceAll(",", "");
  const peer = await browser.newPage();
  await peer.addScriptTag({
    path: createRequire(import.meta.url).resolve("break_infinity.js/dist/break_infinity.min.js"),
  });

  const [ours, theirs] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    // A player who comes back has just loaded the page, so each run has an engine that has not warmed up.
    await page.reload();
    await page.locator("[data-key=Honey]").waitFor();
    ours.push(await page.evaluate(stayAway, WEEK));
    theirs.push(await peer.evaluate(loop, { rate, ticks: (WEEK / 1000) * 60 }));
    const [got, want] = [ours[run].honey, theirs[run].honey];
    if (!(Math.abs(got / want - 1) < 1e-4)) throw new Error(`away: the game made ${got} Honey, and the loop ${want}`);
  }
  const median = (runs, key) =>
    quantile(
      runs.map((each) => each[key]),
      0.5,
    );
  const ratio = median(theirs, "time") / median(ours, "time");
  console.log(`\naway: a week of the exported clicker, a file of ${(statSync(file).size / 1e6).toFixed(2)} MB`);
  console.log(
    `  ${Math.round(median(ours, "time"))} ms, against ${Math.round(median(theirs, "time"))} ms for break_infinity.js:`,
    `${ratio.toFixed(1)}x faster (target ${TIMES_FASTER}x: ${ratio >= TIMES_FASTER ? "met" : "MISSED"});`,
    `the longest frame took ${Math.round(median(ours, "pause"))} ms`,
  );
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
