import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./canvas.js";

/** Runs in the page, and lists what is untidy in the shown graph. */
async function untidiness() {
  const { scene } = await import("/static/js/editor/geometry/scene.js");
  const { overlaps } = await import("/static/js/editor/geometry/rect.js");
  const [cards, frames] = [[...scene.boxes.values()], [...scene.frames.values()]];
  const clashes = (list) =>
    list.flatMap((a, i) => list.slice(i + 1).flatMap((b) => (overlaps(a, b) ? `${a.id} overlaps ${b.id}` : [])));
  const holds = (frame, { x, y, w, h }) =>
    x >= frame.x && y >= frame.y && x + w <= frame.x + frame.w && y + h <= frame.y + frame.h;
  const loose = cards.filter((card) => !frames.some((frame) => holds(frame, card)));
  return [...clashes(cards), ...clashes(frames), ...loose.map(({ id }) => `${id} is in no frame`)];
}

const graphsOf = (file) =>
  JSON.parse(readFileSync(`examples/${file}`, "utf8")).graphs.map((graph) => ({ ...graph, id: `${file}-${graph.id}` }));

test("every card of every example lies in a frame, clear of the others", async ({ canvas, page }) => {
  // One project holds them all, so that the page loads once. The last graph is untidy on purpose.
  const graphs = readdirSync("examples")
    .filter((name) => name.endsWith(".json"))
    .flatMap(graphsOf);
  const pile = { id: "pile", profile: "world", nodes: ["a", "b"].map((id) => ({ id, type: "data.add", x: 0, y: 0 })) };
  await canvas.open(graphs[0].id, { name: "Examples", graphs: [...graphs, pile] });
  const inspect = async (id) => {
    await page.evaluate(async (graph) => (await import("/static/js/editor/api.js")).reveal(graph), id);
    await expect(canvas.area).toHaveAttribute("data-drawn", id);
    return page.evaluate(untidiness);
  };
  for (const { id } of graphs) expect.soft(await inspect(id), id).toEqual([]);
  expect(await inspect("pile")).toEqual(["a overlaps b", "a is in no frame", "b is in no frame"]);
});

test("a card says which inputs its table fills, as the table changes", async ({ canvas, page }) => {
  await canvas.open("harbour", JSON.parse(readFileSync("examples/tycoon.json", "utf8")));
  await page.evaluate(async () => (await import("/static/js/editor/api.js")).reveal("harbour", "refits"));
  const cost = canvas.port("refit.cost").locator(".value");
  await expect(cost).toHaveText("from the table");
  await expect(canvas.port("refit.factor").locator(".value")).toHaveText("RefitBoost");
  await canvas.click(canvas.card("refits").getByText("Edit table"));
  await canvas.click(page.locator("#table-editor").getByText("250000", { exact: true }));
  await canvas.press("Delete");
  await expect(cost).toHaveText("0");
});
