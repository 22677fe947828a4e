import { LGraph, LGraphCanvas, LiteGraph } from "litegraph.js/build/litegraph.core.js";
import { cells, HEIGHT, start, WIDTH, wires } from "./grid.js";

LiteGraph.MAX_NUMBER_OF_NODES = cells.length;
LiteGraph.registerNodeType("bench/node", class {});

// Loaded as a saved graph: connecting nodes one by one would re-sort the graph for every wire.
const bar = LiteGraph.NODE_TITLE_HEIGHT;
const nodes = cells.map(({ title, x, y }, id) => ({
  id,
  title,
  type: "bench/node",
  pos: [x, y + bar],
  size: [WIDTH, HEIGHT - bar],
  inputs: ["a", "b"].map((name) => ({ name, type: "number", link: null })),
  outputs: ["x", "y"].map((name) => ({ name, type: "number", links: [] })),
}));
const links = wires.map(({ from, to }, id) => {
  nodes[from].outputs[0].links.push(id);
  nodes[to].inputs[0].link = id;
  return [id, from, 0, to, 0, "number"];
});
const graph = new LGraph({ nodes, links });

const element = Object.assign(document.createElement("canvas"), { width: innerWidth, height: innerHeight });
const canvas = new LGraphCanvas(document.body.appendChild(element), graph, { skip_render: true });
const { ds } = canvas;
canvas.show_info = false;
canvas.background_image = null; // a plain background, as on the React Flow page
ds.scale = start.zoom;
ds.offset = [start.x / ds.scale, start.y / ds.scale];
canvas.startRendering();

window.view = () => ({
  nodes: graph._nodes.length,
  zoom: ds.scale,
  x: ds.offset[0] * ds.scale,
  y: ds.offset[1] * ds.scale,
});
