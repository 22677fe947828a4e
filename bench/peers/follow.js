// follow: from an edit in the page to its price in a running game. Defined in docs/reference/benchmarks.md.
import { readFileSync } from "node:fs";
import { launchBrowser } from "./browser.js";
import { startEditor } from "./editor.js";
import { quantile } from "./measure.js";

const WARM_UP = 5;
const EDITS = 41;
const MOST = 2;

/** Runs in the page: changes a cost, and times the frames that show it saved and in the shop. */
async function timeEdit({ edit, item }) {
  const { doc } = await import("/static/js/editor/api.js");
  const row = document.querySelector(`#game li[data-key="${item}"]`);
  const inShop = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!row.textContent.includes(edit.value)) return;
      observer.disconnect();
      // The shop is drawn within a frame, which has ended by the next task.
      setTimeout(resolve);
    });
    observer.observe(row, { subtree: true, childList: true, characterData: true });
  });
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const start = performance.now();
  doc.apply([edit]);
  const since = () => performance.now() - start;
  return Promise.all([doc.saved().then(drawn).then(since), inShop.then(since)]);
}

const browser = await launchBrowser();
const editor = await startEditor();
try {
  const body = readFileSync(new URL("../../examples/clicker.json", import.meta.url));
  const world = JSON.parse(body).graphs.find(({ profile }) => profile === "world");
  const { id: table, table: rows } = world.nodes.find((node) => node.table?.[0].includes("rate"));
  const { id } = await (await fetch(`${editor.origin}/api/projects`, { method: "POST", body })).json();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${editor.origin}/p/${id}`);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  const item = rows[1][rows[0].indexOf("name")];
  await page.locator(`#game li[data-key="${item}"]`).first().waitFor();

  const times = [];
  for (let turn = 0; turn < WARM_UP + EDITS; turn++) {
    const cell = { row: 1, column: rows[0].indexOf("cost"), value: String(700 + turn) };
    times.push(await page.evaluate(timeEdit, { edit: { op: "setCell", graph: world.id, id: table, ...cell }, item }));
    // A person's edits do not fall in step with the frames.
    await page.waitForTimeout(200 + turn);
  }
  const [saved, shown] = [0, 1].map((part) =>
    quantile(
      times.slice(WARM_UP).map((pair) => pair[part]),
      0.5,
    ),
  );
  console.log(
    `\nfollow: an edit of a running clicker is saved in ${saved.toFixed(1)} ms, and shows in ${shown.toFixed(1)} ms`,
  );
  console.log(
    `  ${(shown / saved).toFixed(2)}x (target ${MOST}x at most: ${shown / saved <= MOST ? "met" : "MISSED"})`,
  );
} finally {
  await browser.close();
  await editor.stop();
}
