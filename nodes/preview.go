package nodes

import (
	"context"
	"maps"
	"slices"

	"tickloom/graph"
	"tickloom/nodes/internal/check"
	"tickloom/sim"
)

// Preview tries a text in one input of a node. It gives that input's problems
// and, for a formula, its value as a run starts, where it has one then.
func Preview(project *graph.Project, graphID, nodeID, port, text string) (value string, problems []graph.Problem) {
	sample, problems := check.Input(language(), withValue(project, graphID, nodeID, port, text), graphID, nodeID, port)
	if sample == nil {
		return "", problems
	}
	session, err := sim.NewSession(context.Background(), program(sample.Plan), sim.Options{})
	if err != nil {
		return "", nil
	}
	return session.Sample(sample.Script, int32(sample.Code)), nil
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
