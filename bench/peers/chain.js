// chain: the cost of evaluating a node. Defined in docs/reference/benchmarks.md.
import { behaveBuilder, liteBuilder } from "./graphs.js";
import { measure } from "./measure.js";

const TICKS = 1000;
const STAGES = 100;
const FACTOR = 31;
const MODULUS = 1000003;

function lite() {
  const { graph, add, op } = liteBuilder();
  const variable = { varname: "x", container: 1 }; // 1: stored in graph.vars
  let [x] = add("basic/variable", variable);
  for (let k = 1; k <= STAGES; k++) x = op(op(op(x, "*", FACTOR), "+", k), "%", MODULUS);
  add("basic/variable", variable, x);
  graph.vars.x = 1;
  return () => {
    for (let t = 0; t < TICKS; t++) graph.runStep();
    return graph.vars.x;
  };
}

function behave() {
  const { add, start } = behaveBuilder();
  const op = (a, name, b) => add(`math/${name}/float`, { a, b });
  const configuration = { variableId: "x" };
  let x = add("variable/get", {}, { configuration, socket: "value" });
  for (let k = 1; k <= STAGES; k++) x = op(op(op(x, "multiply", FACTOR), "add", k), "modulus", MODULUS);
  const store = add("variable/set", { value: x }, { configuration });
  const { graph, tick } = start(store, [{ id: "x", name: "x", valueTypeName: "float", initialValue: 1 }]);
  return () => {
    for (let t = 0; t < TICKS; t++) tick();
    return graph.variables.x.get();
  };
}

measure(
  { workload: "chain", unit: "tick", units: TICKS, checksum: 586004 },
  { "litegraph.js": lite, "behave-graph": behave },
);
