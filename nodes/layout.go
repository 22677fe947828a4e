package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// A layout is a graph made ready for look-ups, less the nodes and wires that
// [graph.Check] has already found wrong.
type layout struct {
	graph *graph.Graph
	cards []*card
	// miswired holds the inputs whose wire was left out.
	miswired map[graph.Endpoint]bool
}

// A card is one node of a layout.
type card struct {
	index           int
	node            *graph.Node
	decl            *declaration
	inputs, outputs []graph.Port
	// from and to hold the far ends of the wires at each input and each output, in file order.
	from, to map[string][]end
	feedsAny bool
}

// An end is one port of a card.
type end struct {
	card int
	port string
}

func findPort(ports []graph.Port, key string) *graph.Port {
	for i := range ports {
		if ports[i].Key == key {
			return &ports[i]
		}
	}
	return nil
}

func (c *compiler) layout(g *graph.Graph) *layout {
	if l := c.layouts[g]; l != nil {
		return l
	}
	l := &layout{graph: g, miswired: map[graph.Endpoint]bool{}}
	c.layouts[g] = l
	byID := make(map[string]*card, len(g.Nodes))
	for _, n := range g.Nodes {
		t := Catalogue().Type(n.Type)
		if t == nil || byID[n.ID] != nil || !slices.Contains(g.Profile.Categories(), t.Category) {
			continue
		}
		k := &card{index: len(l.cards), node: n, decl: declarations()[n.Type], from: map[string][]end{}, to: map[string][]end{}}
		k.inputs, k.outputs = Catalogue().Ports(c.project, n)
		l.cards, byID[n.ID] = append(l.cards, k), k
	}
	for _, w := range g.Wires {
		from, to := byID[w.From.Node], byID[w.To.Node]
		if !fits(from, to, w) {
			l.miswired[w.To] = true
			continue
		}
		from.feedsAny = true
		from.to[w.From.Port] = append(from.to[w.From.Port], end{to.index, w.To.Port})
		to.from[w.To.Port] = append(to.from[w.To.Port], end{from.index, w.From.Port})
	}
	for _, k := range l.cards {
		for _, port := range k.inputs {
			slices.SortStableFunc(k.from[port.Key], func(a, b end) int { return a.card - b.card })
		}
	}
	return l
}

func fits(from, to *card, w graph.Wire) bool {
	if from == nil || to == nil {
		return false
	}
	output, input := findPort(from.outputs, w.From.Port), findPort(to.inputs, w.To.Port)
	return output != nil && input != nil && output.Type.Fits(input.Type)
}

// expandedSize counts a project's nodes with its functions and tables expanded, without expanding them.
func expandedSize(project *graph.Project) int64 {
	const beyond = bytecode.MaxSize + 1
	graphs := map[string]*graph.Graph{}
	for _, g := range project.Graphs {
		graphs[g.ID] = g
	}
	sizes := map[*graph.Graph]int64{}
	var size func(g *graph.Graph) int64
	size = func(g *graph.Graph) int64 {
		if known, visited := sizes[g]; visited || g == nil {
			return known
		}
		sizes[g] = 0 // a function that calls itself is a problem of its own
		total, rows := int64(len(g.Nodes)), map[string]int64{}
		for _, n := range g.Nodes {
			rows[n.ID] = int64(len(n.Table))
			if n.Type == "gameplay.call" {
				total += size(graphs[n.Values["function"]])
			}
		}
		for _, w := range g.Wires {
			total += rows[w.From.Node]
		}
		sizes[g] = min(total, beyond)
		return sizes[g]
	}
	var total int64
	for _, g := range project.Graphs {
		total += size(g)
	}
	return total
}
