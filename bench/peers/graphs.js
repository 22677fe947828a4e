// Terse builders for the two graph engines.
import behave from "@behave-graph/core";
import litegraph from "litegraph.js";

export function liteBuilder() {
  const graph = new litegraph.LGraph();
  const add = (type, properties, ...inputs) => {
    const node = graph.add(litegraph.LiteGraph.createNode(type));
    for (const [name, value] of Object.entries(properties)) node.setProperty(name, value);
    for (const [slot, input] of inputs.entries()) input?.node.connect(input.slot, node, slot);
    return (node.outputs ?? []).map((_, slot) => ({ node, slot }));
  };
  // A constant operand is a property of the node, so it costs no node of its own.
  const op = (a, OP, b) => {
    const properties = { OP };
    const operand = (name, value) => {
      if (typeof value !== "number") return value;
      properties[name] = value;
    };
    const type = /[<>]/.test(OP) ? "math/condition" : "math/operation";
    return add(type, properties, operand("A", a), operand("B", b))[0];
  };
  return { graph, add, op };
}

export function behaveBuilder(...hostNodes) {
  const registry = new behave.Registry();
  const lifecycle = new behave.ManualLifecycleEventEmitter();
  behave.registerCoreProfile(registry, undefined, lifecycle);
  behave.registerSceneProfile(registry);
  registry.nodes.register(...hostNodes);

  const nodes = [];
  const add = (type, inputs = {}, { flows = {}, configuration, socket = "result" } = {}) => {
    const id = String(nodes.length);
    const map = (object, f) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, f(value)]));
    const parameters = map(inputs, (input) => (typeof input === "number" ? { value: input } : { link: input }));
    nodes.push({
      id,
      type,
      configuration,
      parameters,
      flows: map(flows, ({ nodeId }) => ({ nodeId, socket: "flow" })),
    });
    return { nodeId: id, socket };
  };
  // Loads the graph, with `first` as the node that each tick triggers.
  const start = (first, variables = []) => {
    add("lifecycle/onTick", {}, { flows: { flow: first } });
    const graph = behave.readGraphFromJSON({ nodes, variables }, registry);
    const engine = new behave.Engine(graph);
    const tick = () => {
      lifecycle.tickEvent.emit();
      engine.executeAllSync();
    };
    return { graph, tick };
  };
  return { add, start };
}
