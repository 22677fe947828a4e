// Tickloom's side of the pan workload: the real editor, on a real server.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cells, wires } from "./pages/cells.js";

const DRAGGED = 2000;

const project = {
  format: 1,
  name: "Pan",
  graphs: [
    {
      id: "main",
      name: "Main",
      profile: "idle",
      nodes: cells.map(({ x, y }, i) => ({ id: `n${i}`, type: "data.add", x, y })),
      wires: wires.map(({ from, to }) => ({ from: `n${from}.value`, to: `n${to}.a` })),
    },
  ],
};

/** Runs in the page: once the editor has drawn, defines view() as the window's place of the node `id`. */
function defineView(id) {
  window.drawn = () => document.getElementById("canvas")?.dataset.drawn;
  addEventListener("DOMContentLoaded", async () => {
    const [{ camera, toWindow, viewport }, { scene }] = await Promise.all([
      import("/static/js/editor/geometry/camera.js"),
      import("/static/js/editor/geometry/scene.js"),
    ]);
    while (!viewport.dataset.drawn) await new Promise(requestAnimationFrame);
    window.view = () => ({ nodes: scene.boxes.size, zoom: camera.zoom, ...toWindow(scene.boxes.get(id)) });
  });
}

/** Builds and starts the server. */
export async function startEditor() {
  const folder = mkdtempSync(join(tmpdir(), "tickloom-pan-"));
  const binary = join(folder, "tickloom");
  execFileSync("go", ["build", "-o", binary, "./cmd/tickloom"], { cwd: new URL("../..", import.meta.url) });
  const server = spawn(binary, ["serve", "--addr", "127.0.0.1:0", "--db", join(folder, "pan.db")]);
  const [origin] = /http:\/\/[\d.:]+/.exec(await once(server.stdout, "data"));
  async function stop() {
    server.kill();
    await once(server, "close");
    rmSync(folder, { recursive: true });
  }
  return { origin, stop };
}

/**
 * The editor as two subjects for the driver: panning, and dragging 2,000 selected nodes.
 * Its window is enlarged until the canvas alone is as large as the peers' whole page.
 */
export async function editorSubjects(browser, origin, size) {
  async function address(zoom) {
    const answer = await fetch(`${origin}/api/projects`, { method: "POST", body: JSON.stringify(project) });
    return `${origin}/p/${(await answer.json()).id}#x=0&y=0&zoom=${zoom}`;
  }
  const page = await browser.newPage({ viewport: size });
  await page.goto(await address(1));
  const viewport = { ...size };
  let canvas = await page.locator("#canvas").boundingBox();
  // The panes beside it grow a little with the window.
  while (canvas.width < size.width || canvas.height < size.height) {
    for (const side of ["width", "height"]) viewport[side] += Math.ceil(size[side] - canvas[side]);
    await page.setViewportSize(viewport);
    canvas = await page.locator("#canvas").boundingBox();
  }
  await page.close();
  const centre = { x: canvas.x + size.width / 2, y: canvas.y + size.height / 2 };
  const grabbed = cells.findIndex(({ x, y }) => x > 0 && y > 0);
  const shared = { engine: "tickloom", address, viewport, init: [defineView, `n${grabbed}`] };

  /** Selects the middle 40 columns with a box, from far enough out to see them all. */
  async function prepare(page, zoom) {
    const look = async (scale) => {
      await page.evaluate((hash) => location.assign(hash), `#x=0&y=0&zoom=${scale}`);
      await page.waitForFunction((wanted) => window.view().zoom === wanted, scale);
    };
    await look(0.05);
    await page.mouse.move(centre.x - 200, centre.y - 160);
    await page.mouse.down();
    await page.mouse.move(centre.x + 200, centre.y + 160);
    await page.mouse.up();
    await page.getByRole("heading", { name: `${DRAGGED} nodes` }).waitFor();
    await look(zoom);
  }
  const onCard = (zoom) => ({
    x: centre.x + (cells[grabbed].x + 70) * zoom,
    y: centre.y + (cells[grabbed].y + 20) * zoom,
  });
  return [
    { ...shared, workload: "pan", start: () => centre, input: { button: "middle" } },
    // Alt turns snapping off, so that every move of the mouse moves the nodes.
    { ...shared, workload: "drag", start: onCard, input: { button: "left", modifiers: 1 }, prepare },
  ];
}
