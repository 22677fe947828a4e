import { Handle, ReactFlow } from "@xyflow/react";
import "@xyflow/react/dist/style.css";
import { memo } from "react";
import { createRoot } from "react-dom/client";
import { cells, HEIGHT, start, WIDTH, wires } from "./grid.js";

// With sizes and handles declared, React Flow need not mount hidden nodes to measure them.
const handles = [
  { id: "a", type: "target", position: "left", x: 0, y: 44 },
  { id: "b", type: "target", position: "left", x: 0, y: 64 },
  { id: "x", type: "source", position: "right", x: WIDTH, y: 44 },
  { id: "y", type: "source", position: "right", x: WIDTH, y: 64 },
];
const nodes = cells.map(({ title, x, y }, i) => ({
  id: `${i}`,
  type: "box",
  position: { x, y },
  width: WIDTH,
  height: HEIGHT,
  handles,
  data: { title },
}));
const edges = wires.map(({ from, to }) => ({
  id: `${from}-${to}`,
  source: `${from}`,
  sourceHandle: "x",
  target: `${to}`,
  targetHandle: "a",
}));

const Box = memo(({ data }) => (
  <div style={{ height: "100%", background: "#ddd", font: "14px/30px sans-serif", textIndent: 10 }}>
    {data.title}
    {handles.map(({ id, type, position, y }) => (
      <Handle key={id} id={id} type={type} position={position} style={{ top: y }} />
    ))}
  </div>
));

function onInit(flow) {
  if (!document.querySelector(".react-flow__edge")) return requestAnimationFrame(() => onInit(flow));
  const count = flow.getNodes().length;
  window.view = () => ({ nodes: count, ...flow.getViewport() });
}

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <div style={{ height: "100vh" }}>
    <ReactFlow
      defaultNodes={nodes}
      defaultEdges={edges}
      nodeTypes={{ box: Box }}
      defaultViewport={start}
      minZoom={0.01}
      onInit={onInit}
      onlyRenderVisibleElements
    />
  </div>,
);
