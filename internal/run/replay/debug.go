package replay

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"tickloom/graph"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

// maxReads bounds the wires that one breakpoint reads.
const maxReads = 24

// Breakpoints makes each node read the wires into it, and those that feed them, the nearest first.
func Breakpoints(project *graph.Project, places []view.Place) []view.Breakpoint {
	var points []view.Breakpoint
	sources := map[string]map[string][]graph.Endpoint{}
	for _, place := range places {
		g := project.Graph(place.Graph)
		if g == nil {
			continue
		}
		if sources[g.ID] == nil {
			sources[g.ID] = dataSources(g)
		}
		point := view.Breakpoint{Place: place}
		read := func(node string) {
			for _, from := range sources[g.ID][node] {
				probe := view.Probe{Place: view.Place{Graph: g.ID, Node: from.Node}, Port: from.Port}
				if len(point.Reads) < maxReads && !slices.Contains(point.Reads, probe) {
					point.Reads = append(point.Reads, probe)
				}
			}
		}
		read(place.Node)
		for followed := 0; followed < len(point.Reads); {
			source := point.Reads[followed]
			// Only data nodes are followed: what fed a node of a flow belongs to an earlier step.
			if followed++; source.Port == "value" {
				read(source.Node)
			}
		}
		points = append(points, point)
	}
	return points
}

// dataSources lists by node the outputs that are wired to its data inputs.
func dataSources(g *graph.Graph) map[string][]graph.Endpoint {
	sources := map[string][]graph.Endpoint{}
	for _, wire := range g.Wires {
		if wire.To.Port != "in" {
			sources[wire.To.Node] = append(sources[wire.To.Node], wire.From)
		}
	}
	return sources
}

// Watch works out formulas in a snapshot of a project's run. They read names as the Idle graph does.
func Watch(ctx context.Context, project *graph.Project, snapshot []byte, formulas []string) ([]view.Watch, error) {
	watches := make([]view.Watch, len(formulas))
	for i, formula := range formulas {
		// No editor or person gives a node such an id.
		watches[i] = view.Watch{Node: "\x00" + strconv.Itoa(i), Formula: formula}
	}
	program, err := nodes.Compile(withWatches(project, watches))
	if problems, ok := errors.AsType[graph.Problems](err); ok {
		for _, problem := range slices.Backward(problems) {
			if i := slices.IndexFunc(watches, func(w view.Watch) bool { return w.Node == problem.Node }); i >= 0 {
				watches[i].Problem = problem.Message
			}
		}
		program, err = nodes.CompileStored(withWatches(project, watches))
	}
	if err != nil {
		return nil, err
	}
	session, err := sim.Restore(ctx, program, snapshot, sim.Options{})
	if err != nil {
		return nil, err
	}
	session.Watch(watches)
	return watches, nil
}

// withWatches copies just enough of a project to give its Idle graph a Formula node for each sound watch.
func withWatches(project *graph.Project, watches []view.Watch) *graph.Project {
	changed := *project
	changed.Graphs = slices.Clone(project.Graphs)
	for i, g := range changed.Graphs {
		if g.Profile != graph.IdleProfile {
			continue
		}
		idle := *g
		idle.Nodes, changed.Graphs[i] = slices.Clip(g.Nodes), &idle
		for _, w := range watches {
			if w.Problem == "" {
				idle.Nodes = append(idle.Nodes, &graph.Node{ID: w.Node, Type: "data.formula", Values: map[string]string{"formula": w.Formula}})
			}
		}
	}
	return &changed
}
