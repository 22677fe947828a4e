// Package sketch builds projects from a few lines of text, for tests.
//
//	world mine                              a graph: idle, world or function, and its id
//	gold: resource name=Gold | initial=5    a node: its id, its type less the category, its values
//	t: table name=T | rows=name,cost/A,1    a Table's rows are parted by slashes
//	start -> wait -> branch.true -> set     wires; a bare node means its next or its in
//
// Lines before any graph belong to the World graph w. With no Idle graph, the
// project gets one that makes the first world and begins it.
package sketch

import (
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/nodes"
)

// Project builds a project from a sketch.
func Project(text string) *graph.Project {
	p := &graph.Project{Name: "Sketch"}
	add(p, text)
	if !slices.ContainsFunc(p.Graphs, func(g *graph.Graph) bool { return g.Profile == graph.IdleProfile }) {
		add(p, Chain(p.Graphs[0].ID))
	}
	return p
}

// Chain is the sketch of the usual Idle graph, whose nodes are start, make and begin.
func Chain(world string) string {
	return "\nidle main\nstart: start\nmake: makeWorld worldGraph=" + world +
		"\nbegin: beginSimulation\nstart -> make -> begin\nmake.world -> begin.world\n"
}

func add(p *graph.Project, text string) {
	var g *graph.Graph
	begin := func(profile, id string) {
		g = &graph.Graph{ID: id, Name: id, Profile: graph.GraphContextProfile(profile)}
		p.Graphs = append(p.Graphs, g)
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		first, rest, _ := strings.Cut(line, " ")
		id, isNode := strings.CutSuffix(first, ":")
		switch {
		case line == "":
			continue
		case !isNode && !strings.Contains(line, "->"):
			begin(first, rest)
			continue
		case g == nil:
			begin("world", "w")
		}
		if isNode {
			g.Nodes = append(g.Nodes, node(id, rest))
		} else {
			g.Wires = append(g.Wires, wires(line)...)
		}
	}
}

func node(id, text string) *graph.Node {
	short, values, _ := strings.Cut(text, " ")
	n := &graph.Node{ID: id, Type: short, Values: map[string]string{}}
	for _, t := range nodes.Catalogue().Types() {
		if strings.HasSuffix(t.ID, "."+short) && n.Type == short {
			n.Type = t.ID
		}
	}
	for pair := range strings.SplitSeq(values, " | ") {
		switch key, value, _ := strings.Cut(pair, "="); key {
		case "":
		case "rows":
			for row := range strings.SplitSeq(value, "/") {
				n.Table = append(n.Table, strings.Split(row, ","))
			}
		default:
			n.Values[key] = value
		}
	}
	return n
}

func wires(line string) (list []graph.Wire) {
	ends := strings.Split(line, " -> ")
	for i := 1; i < len(ends); i++ {
		from, to := endpoint(ends[i-1], "next"), endpoint(ends[i], "in")
		if i < len(ends)-1 {
			// In the middle of a chain, the port is the one by which the flow leaves.
			to.Port = "in"
		}
		list = append(list, graph.Wire{From: from, To: to})
	}
	return list
}

func endpoint(text, port string) graph.Endpoint {
	if node, named, found := strings.Cut(text, "."); found {
		return graph.Endpoint{Node: node, Port: named}
	}
	return graph.Endpoint{Node: text, Port: port}
}
