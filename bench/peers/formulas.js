// formulas: the examples' kinds of formula, on every tick. Defined in docs/reference/benchmarks.md.
import litegraph from "litegraph.js";
import { liteBuilder } from "./graphs.js";
import { measure } from "./measure.js";

const TICKS = 1000;

litegraph.LiteGraph.allow_scripts = true;
// litegraph.js has no stock node for these.
for (const [name, wrapped] of Object.entries({
  ceil: (a) => Math.ceil(a),
  sqrt: (a) => Math.sqrt(a),
  cbrt: (a) => Math.cbrt(a),
  log10: (a) => Math.log10(a),
})) {
  litegraph.LiteGraph.wrapFunctionAsNode(`math/${name}`, wrapped, ["number"], "number");
}

/** A node for each operation. */
function wired({ add, op }, owned, held, bank) {
  const call = (name, a) => add(`math/${name}`, {}, a)[0];
  const choose = (condition, A, B) => {
    const [a, b] = [A, B].map((value) => add("basic/const", { value })[0]);
    return add("math/gate", {}, condition, a, b)[0];
  };
  const tier = () => call("floor", op(owned, "/", 10));
  const both = (a, b) => add("logic/AND", {}, a, b)[0];
  return [
    call("ceil", op(15, "*", op(1.15, "^", owned))),
    op(10, "*", op(1e3, "^", tier())),
    op(2, "^", tier()),
    op(call("floor", call("cbrt", op(bank, "/", 1e12))), "-", held),
    op(call("floor", op(150, "*", call("sqrt", op(bank, "/", 1e15)))), "-", held),
    op(1, "+", op(0.25, "*", held)),
    op(1, "+", op(held, "*", op(1, "+", op(bank, "/", 100)))),
    choose(op(held, "<", 5), 7, 1),
    choose(both(op(held, ">", 3), op(owned, ">=", op(50, "max", op(2, "*", held)))), 1, 0),
    choose(op(op(2000, "/", op(held, "+", 4)), "<", op(1500, "/", held)), 1, 0),
    op(op(owned, "/", 10), "min", op(held, "/", 8)),
    op(op(10, "*", call("sqrt", owned)), "min", 200),
    call("floor", call("log10", bank)),
  ];
}

/** A Formula node for each formula, which compiles its text as JavaScript. */
function scripted({ add }, owned, held, bank) {
  return [
    ["Math.ceil(15 * 1.15 ** x)", owned],
    ["10 * 1e3 ** Math.floor(x / 10)", owned],
    ["2 ** Math.floor(x / 10)", owned],
    ["Math.floor(Math.cbrt(x / 1e12)) - y", bank, held],
    ["Math.floor(150 * Math.sqrt(x / 1e15)) - y", bank, held],
    ["1 + 0.25 * x", held],
    ["1 + y * (1 + x / 100)", bank, held],
    ["x < 5 ? 7 : 1", held],
    ["y > 3 && x >= Math.max(50, 2 * y) ? 1 : 0", owned, held],
    ["2000 / (x + 4) < 1500 / x ? 1 : 0", held],
    ["Math.min(x / 10, y / 8)", owned, held],
    ["Math.min(10 * Math.sqrt(x), 200)", owned],
    ["Math.floor(Math.log10(x))", bank],
  ].map(([formula, ...inputs]) => add("math/formula", { formula }, ...inputs)[0]);
}

const leadingDigits = (x) => Number(x.toExponential(8).split("e")[0].replace(".", ""));

const lite = (formulas) => () => {
  const builder = liteBuilder();
  const { graph, add, op } = builder;
  const total = (input) => add("math/accumulate", {}, input)[0];
  const tick = total(add("basic/const", { value: 1 })[0]);
  const variable = { varname: "bank", container: 1 }; // 1: stored in graph.vars
  const bank = op(add("basic/variable", variable)[0], "*", 1.015);
  add("basic/variable", variable, bank);
  graph.vars.bank = 1.7e12;
  const totals = formulas(builder, op(tick, "%", 200), op(op(tick, "%", 37), "+", 1), bank).map(total);
  return () => {
    for (let t = 0; t < TICKS; t++) graph.runStep();
    return totals.reduce((sum, { node }) => sum + leadingDigits(node.properties.value), 0);
  };
};

measure(
  { workload: "formulas", unit: "tick", units: TICKS, checksum: 5693754821 },
  { "litegraph.js": lite(wired), "litegraph.js, Formula nodes": lite(scripted) },
);
