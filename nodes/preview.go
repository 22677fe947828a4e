package nodes

import (
	"context"
	"maps"
	"slices"

	"tickloom/graph"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// Preview tries a text in one input of a node. It gives that input's problems
// and, for a formula, its value as a run starts, where it has one then.
func Preview(project *graph.Project, graphID, nodeID, port, text string) (value string, problems []graph.Problem) {
	c := compile(withValue(project, graphID, nodeID, port, text))
	for _, problem := range c.problems {
		if problem.Graph == graphID && problem.Node == nodeID && problem.Port == port {
			problems = append(problems, problem)
		}
	}
	i := slices.IndexFunc(c.members, func(m *member) bool { return m.in.graph.ID == graphID && m.node.ID == nodeID })
	if i < 0 || len(problems) > 0 || c.unsafe {
		return "", problems
	}
	m := c.members[i]
	input := findPort(m.inputs, port)
	if input == nil || input.Field != graph.FormulaField {
		return "", nil
	}
	var code bytecode.Code
	known := len(c.problems)
	c.withinLimit(func() { code = c.sample(m, input) })
	if len(c.problems) > known {
		return "", nil
	}
	script := m.in.script
	if m.in.outside && len(c.worlds) > 0 {
		script = c.worlds[0].script
	}
	session, err := sim.NewSession(context.Background(), c.finished(), sim.Options{})
	if err != nil {
		return "", nil
	}
	return session.Sample(script, int32(code)), nil
}

// sample compiles an input for the first of the node's rows, targets and items.
func (c *compiler) sample(m *member, input *graph.Port) bytecode.Code {
	p := c.place(m)
	if len(m.rows) > 0 {
		p.scope.row = m.rows[0].row
	}
	p.scope.seat = 1
	p.scope.priced = slices.Contains(input.Locals, "n")
	return c.Routine(func() bytecode.Operand {
		if targets := p.things("target", factorTargets); len(targets) > 0 {
			p.scope.target = &local{things: targets}
		}
		p.walk("among", definitions, func(ref operand) {
			if p.scope.item == nil {
				p = p.with(ref)
			}
		}, func(operand) {})
		return p.input(input.Key).Operand
	})
}

// withValue copies just enough of a project to change one value.
func withValue(project *graph.Project, graphID, nodeID, port, text string) *graph.Project {
	changed := *project
	changed.Graphs = slices.Clone(project.Graphs)
	for i, g := range changed.Graphs {
		at := slices.IndexFunc(g.Nodes, func(n *graph.Node) bool { return n.ID == nodeID })
		if g.ID != graphID || at < 0 {
			continue
		}
		own, node := *g, *g.Nodes[at]
		node.Values = map[string]string{}
		maps.Copy(node.Values, g.Nodes[at].Values)
		node.Values[port] = text
		own.Nodes = slices.Clone(g.Nodes)
		own.Nodes[at], changed.Graphs[i] = &node, &own
	}
	return &changed
}
