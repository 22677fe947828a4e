// Small projects for the tests of runs and tables.

export const node = (id, type, values) => ({ id, type, values });

const wire = (text) => {
  const [from, to] = text.split(" > ");
  return { from, to };
};

/** The usual Idle chain around a World graph called Game. Wires are written "from.port > to.port". */
export function projectOf(nodes, wires = []) {
  const chain = [
    node("start", "gameplay.start"),
    node("make", "idle.makeWorld", { worldGraph: "game" }),
    node("begin", "idle.beginSimulation"),
  ];
  const links = ["start.next > make.in", "make.next > begin.in", "make.world > begin.world"];
  const placed = nodes.map((card, at) => ({ ...card, x: (at % 3) * 300, y: Math.floor(at / 3) * 300 }));
  return {
    format: 1,
    name: "Trial",
    graphs: [
      { id: "main", name: "Main", profile: "idle", nodes: chain, wires: links.map(wire) },
      { id: "game", name: "Game", profile: "world", nodes: placed, wires: wires.map(wire) },
    ],
  };
}
