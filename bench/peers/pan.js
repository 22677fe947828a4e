// pan: editor smoothness. Defined in docs/reference/benchmarks.md.
// Usage: node pan.js [--alone] measures Tickloom beside the peers, or without them.
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { launchBrowser } from "./browser.js";
import { editorSubjects, startEditor } from "./editor.js";
import { quantile } from "./measure.js";

const PEERS = { "litegraph.js": "litegraph.js", "react-flow": "reactflow.jsx" };
const VIEWPORT = { width: 1600, height: 900 };
const ZOOMS = { "100%": 1, fit: 0.075 };
const NODES = 5000;
const LOADS = 3;
const NEW_WINDOW_MS = 1500; // Chromium spends a second of CPU on a new window's own interface, which is no page's cost
const WARM_UP_MOVES = 20;
const MOVES = 120;
const END = { x: 15, y: 0 }; // leaves the viewport's centre between two rows, on empty canvas

/** Runs in the page: notes the first draw, then the time of every frame in which the view has moved. */
function record() {
  const log = { moves: [] };
  window.panLog = log;
  let [last, drawn] = [undefined, false];
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    const view = window.view?.();
    if (drawn) log.firstDraw ??= performance.now(); // a frame after it was drawn, so painting counts
    drawn = Boolean(view ?? window.drawn?.());
    if (last && (view.x !== last.x || view.y !== last.y)) log.moves.push(performance.now());
    last = view;
  });
}

/**
 * Drags along a figure of eight, then to END. Each move waits until the page has taken the last:
 * a faster stream of injected moves can starve a slow page of frames altogether.
 * It goes through CDP because page.mouse.move adds round trips to the page during a drag.
 */
async function drag(page, moves, start, input) {
  const cdp = await page.context().newCDPSession(page);
  const mouse = (type, { x, y }) =>
    cdp.send("Input.dispatchMouseEvent", {
      type,
      x: start.x + x,
      y: start.y + y,
      ...input,
    });
  await mouse("mousePressed", { x: 0, y: 0 });
  for (let i = 1; i < moves; i++) {
    const angle = (2 * Math.PI * i) / moves;
    await mouse("mouseMoved", { x: Math.round(200 * Math.sin(angle)), y: Math.round(100 * Math.sin(2 * angle)) });
  }
  await mouse("mouseMoved", END);
  await mouse("mouseReleased", END);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/**
 * Measures a page that, once drawn, defines `window.view = () => ({nodes, zoom, x, y})`, x and y in pixels.
 * One whose view() has to wait for requests says that it has drawn through `window.drawn()`.
 */
async function measurePage(browser, { address, viewport, init, prepare, start, input }, zoom) {
  const firstDraws = [];
  const frames = [];
  for (let i = 0; i < LOADS; i++) {
    const url = await address(zoom);
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => console.error(`${url}: ${error.message}`));
    await page.addInitScript(record);
    if (init) await page.addInitScript(...init);
    await page.waitForTimeout(NEW_WINDOW_MS);
    await page.goto(url);
    await page.waitForFunction(() => window.panLog.firstDraw && window.view);
    await prepare?.(page, zoom);
    await drag(page, WARM_UP_MOVES, start(zoom), input);
    const before = await page.evaluate(() => {
      window.panLog.moves = [];
      return window.view();
    });
    await drag(page, MOVES, start(zoom), input);
    const { after, firstDraw, moves } = await page.evaluate(() => ({ after: window.view(), ...window.panLog }));
    await page.close();

    const got = [after.nodes, after.zoom, Math.round(after.x - before.x), Math.round(after.y - before.y)].join();
    const want = [NODES, zoom, END.x, END.y].join();
    if (got !== want) throw new Error(`pan on ${url}: nodes,zoom,dx,dy are ${got}, want ${want}`);
    firstDraws.push(firstDraw);
    frames.push(...moves.slice(1).map((time, j) => time - moves[j]));
  }
  const ms = (values, q) => Number(quantile(values, q).toFixed(1));
  return {
    median_ms: ms(frames, 0.5),
    p95_ms: ms(frames, 0.95),
    first_draw_ms: ms(firstDraws, 0.5),
    frames: frames.length,
  };
}

/** Bundles the peers' pages into dist/ and serves them on loopback. */
async function servePeers() {
  const here = fileURLToPath(new URL(".", import.meta.url));
  const dist = join(here, "dist");
  for (const [name, source] of Object.entries(PEERS)) {
    const outfile = join(dist, `${name}.bundle.js`);
    await build({
      entryPoints: [join(here, "pages", source)],
      outfile,
      bundle: true,
      minify: true,
      jsx: "automatic",
      logLevel: "error",
    });
    const css = existsSync(join(dist, `${name}.bundle.css`)) ? `<link rel="stylesheet" href="${name}.bundle.css">` : "";
    const body = `<body style="margin:0;overflow:hidden"><script src="${name}.bundle.js"></script>`;
    writeFileSync(join(dist, `${name}.html`), `<!doctype html><meta charset="utf-8">${css}${body}`);
  }
  const files = new Map(readdirSync(dist).map((name) => [`/${name}`, readFileSync(join(dist, name))]));
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer((request, response) => {
    const [path] = request.url.split("?");
    if (files.has(path)) response.writeHead(200, { "content-type": types[extname(path)] }).end(files.get(path));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.keys(PEERS).map((engine) => ({
    workload: "pan",
    engine,
    address: (zoom) => `http://127.0.0.1:${server.address().port}/${engine}.html?zoom=${zoom}`,
    viewport: VIEWPORT,
    start: () => ({ x: VIEWPORT.width / 2, y: VIEWPORT.height / 2 }),
    input: { button: "left" },
  }));
}

/** Prints each target as a ratio of a peer's time to Tickloom's. */
function printTargets(results) {
  const of = (engine, zoom) =>
    results.find((row) => row.workload === "pan" && row.engine === engine && row.zoom === zoom);
  const report = (what, theirs, ours, least) =>
    console.log(
      `${what}: ${(theirs / ours).toFixed(2)}x faster, target ${least}x${theirs / ours < least ? "  MISSED" : ""}`,
    );
  for (const [zoom, least] of Object.entries({ "100%": 1, fit: 4 })) {
    const best = Math.min(...Object.keys(PEERS).map((peer) => of(peer, zoom).p95_ms));
    const ours = of("tickloom", zoom);
    report(`95th-percentile frame at ${zoom}, against the better peer`, best, ours.p95_ms, least);
    report(`first draw at ${zoom}, against React Flow`, of("react-flow", zoom).first_draw_ms, ours.first_draw_ms, 1);
  }
}

const alone = process.argv.includes("--alone");
const browser = await launchBrowser();
const editor = await startEditor();
try {
  const subjects = [...(await editorSubjects(browser, editor.origin, VIEWPORT)), ...(alone ? [] : await servePeers())];
  const results = [];
  for (const [zoom, scale] of Object.entries(ZOOMS)) {
    for (const subject of subjects) {
      const { workload, engine } = subject;
      results.push({ workload, engine, zoom, ...(await measurePage(browser, subject, scale)) });
      console.log(JSON.stringify(results.at(-1)));
    }
  }
  if (!alone) printTargets(results);
} finally {
  await browser.close();
  await editor.stop();
}
