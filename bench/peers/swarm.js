// swarm: one small graph evaluated for each of many units. Defined in docs/reference/benchmarks.md.
// Neither engine has entities, so host nodes read and write the current unit; stock nodes do the arithmetic.
import bg from "@behave-graph/core";
import litegraph from "litegraph.js";
import { behaveBuilder, liteBuilder } from "./graphs.js";
import { measure } from "./measure.js";

const UNITS = 10000;
const TICKS = 200;
const SPEED = 7.375;
const ARRIVALS = 38590;

class Swarm {
  arrivals = 0;
  cursor = 0;
  units = Array.from({ length: UNITS }, (_, i) => {
    const home = new bg.Vec2((i * 37) % 997, (i * 61) % 991);
    const target = new bg.Vec2((i * 89 + 500) % 983, (i * 113 + 250) % 977);
    return { home, target, pos: home.clone() };
  });

  get unit() {
    return this.units[this.cursor];
  }

  /** Ends the current unit's turn at (x, y). */
  move(x, y) {
    this.unit.pos.set(x, y);
    this.cursor = (this.cursor + 1) % UNITS;
  }

  /** Ends the current unit's turn on its target. */
  arrive() {
    const { unit } = this;
    [unit.home, unit.target] = [unit.target, unit.home];
    this.arrivals++;
    this.move(unit.home.x, unit.home.y);
  }
}

/** Proves that the checksum does not depend on rounding, and derives it without simulating. */
function checkDesign() {
  let arrivals = 0;
  for (const { home, target } of new Swarm().units) {
    const steps = Math.hypot(target.x - home.x, target.y - home.y) / SPEED;
    if (Math.abs(steps - Math.round(steps)) < 1e-4)
      throw new Error(`swarm: a leg of ${steps} steps depends on rounding`);
    arrivals += Math.floor(TICKS / Math.ceil(steps));
  }
  if (arrivals !== ARRIVALS) throw new Error(`swarm: the formulas give ${arrivals} arrivals, want ${ARRIVALS}`);
}

let swarm; // the one being run

litegraph.LiteGraph.registerNodeType(
  "unit/read",
  class {
    constructor() {
      for (const name of ["x", "y", "target x", "target y"]) this.addOutput(name, "number");
    }
    onExecute() {
      const { pos, target } = swarm.unit;
      this.setOutputData(0, pos.x);
      this.setOutputData(1, pos.y);
      this.setOutputData(2, target.x);
      this.setOutputData(3, target.y);
    }
  },
);

litegraph.LiteGraph.registerNodeType(
  "unit/write",
  class {
    constructor() {
      this.addInputs([
        ["arrived", "boolean"],
        ["x", "number"],
        ["y", "number"],
      ]);
    }
    onExecute() {
      if (this.getInputData(0)) swarm.arrive();
      else swarm.move(this.getInputData(1), this.getInputData(2));
    }
  },
);

function lite() {
  swarm = new Swarm();
  const { graph, add, op } = liteBuilder();
  const [x, y, targetX, targetY] = add("unit/read", {});
  const dx = op(targetX, "-", x);
  const dy = op(targetY, "-", y);
  const distance = op(op(op(dx, "*", dx), "+", op(dy, "*", dy)), "^", 0.5);
  const scale = op(SPEED, "/", distance);
  add("unit/write", {}, op(distance, "<=", SPEED), op(x, "+", op(dx, "*", scale)), op(y, "+", op(dy, "*", scale)));
  return () => {
    for (let t = 0; t < TICKS; t++) graph.runStep(UNITS);
    return swarm.arrivals;
  };
}

const query = (name, exec) => new bg.FunctionDesc({ name, out: "vec2", exec });
const action = (name, vectors, exec) =>
  new bg.NodeDescription(name, "Action", name, (description, graph) => {
    const inputs = [new bg.Socket("flow", "flow"), ...vectors.map((socket) => new bg.Socket("vec2", socket))];
    const node = new bg.FlowNode(description, graph, inputs);
    node.triggered = () => exec(node);
    return node;
  });

function behave() {
  swarm = new Swarm();
  const { add, start } = behaveBuilder(
    query("unit/pos", () => swarm.unit.pos),
    query("unit/target", () => swarm.unit.target),
    action("unit/arrive", [], () => swarm.arrive()),
    action("unit/move", ["to"], (node) => {
      const { x, y } = node.readInput("to");
      swarm.move(x, y);
    }),
  );
  const op = (name, a, b) => add(`math/${name}`, { a, b });
  const pos = add("unit/pos");
  const d = op("subtract/vec2", add("unit/target"), pos);
  const distance = add("math/length/vec2", { a: d });
  const to = op("add/vec2", pos, op("scale/vec2", d, op("divide/float", SPEED, distance)));
  const flows = { true: add("unit/arrive"), false: add("unit/move", { to }) };
  const branch = add("flow/branch", { condition: op("lessThanOrEqual/float", distance, SPEED) }, { flows });
  const { tick } = start(add("flow/forLoop", { startIndex: 0, endIndex: UNITS }, { flows: { loopBody: branch } }));
  return () => {
    for (let t = 0; t < TICKS; t++) tick();
    return swarm.arrivals;
  };
}

checkDesign();
measure(
  { workload: "swarm", unit: "unit-tick", units: UNITS * TICKS, checksum: ARRIVALS },
  { "litegraph.js": lite, "behave-graph": behave },
);
