package check

import (
	"slices"

	"tickloom/graph"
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
	decl            *Declaration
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

func (c *checker) layout(g *graph.Graph) *layout {
	if l := c.layouts[g]; l != nil {
		return l
	}
	l := &layout{graph: g, miswired: map[graph.Endpoint]bool{}}
	c.layouts[g] = l
	byID := make(map[string]*card, len(g.Nodes))
	for _, n := range g.Nodes {
		t := c.language.Catalogue.Type(n.Type)
		if t == nil || byID[n.ID] != nil || !slices.Contains(g.Profile.Categories(), t.Category) {
			continue
		}
		k := &card{index: len(l.cards), node: n, decl: c.language.byID[n.Type], from: map[string][]end{}, to: map[string][]end{}}
		k.inputs, k.outputs = c.language.Catalogue.Ports(c.project, n)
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
