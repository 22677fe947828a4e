// Package layered lays a directed graph out in layers, so that most edges run one way and few cross.
// It knows only two axes: along the layers' order, and across it.
package layered

import (
	"math"
	"slices"
)

// A Node is a box. [Arrange] sets At, the middle of it, and Layer.
type Node struct {
	Size  Point
	At    Point
	Layer int

	// gap is the room that it keeps from its neighbours in a layer.
	gap           float64
	before, after []tie
	order         float64
}

// A Point is a place or a size.
type Point struct{ Along, Across float64 }

// An Edge joins two different nodes. [Arrange] sets Backward and Via.
type Edge struct {
	From, To *Node
	// FromOffset and ToOffset are where it meets them, across from their middles.
	FromOffset, ToOffset float64
	// Weight is how much it matters that it is short and straight, up to 1.
	Weight float64
	// Backward is true if it runs against the layers, to close a ring.
	Backward bool
	// Via holds its place in each layer that it passes, in the order of the layers.
	Via []*Node
}

// A tie is one layer's worth of an edge. shift is how far across from the other node this one should be, for it to run straight.
type tie struct {
	other         *Node
	shift, weight float64
}

// Spacing is the least room between layers, and between the nodes of one.
type Spacing struct{ Layers, Nodes float64 }

// A Band is the stretch along that a layer takes up.
type Band struct{ Start, End float64 }

// Arrange places the nodes, with the corner of them all at zero. Where edges make a ring, one of them runs backward:
// the last that weighs under 1 or, if none does, the one that is farthest from where the heavy edges begin.
func Arrange(nodes []*Node, edges []*Edge, spacing Spacing) (bands []Band, size Point) {
	if len(nodes) == 0 {
		return nil, size
	}
	breakRings(edges)
	layers := make([][]*Node, rank(nodes, edges))
	for _, n := range nodes {
		n.gap, layers[n.Layer] = spacing.Nodes, append(layers[n.Layer], n)
	}
	for _, e := range edges {
		thread(e, layers, spacing.Nodes/2)
	}
	untangle(layers)
	size.Across = straighten(layers)
	for _, layer := range layers {
		depth, slant := 0.0, 0.0
		for _, n := range layer {
			depth = max(depth, n.Size.Along)
			for _, t := range n.before {
				slant = max(slant, min(t.weight, 1)*math.Abs(n.At.Across-t.other.At.Across-t.shift))
			}
		}
		if len(bands) > 0 {
			// Edges that cross far need longer to turn.
			size.Along += spacing.Layers + min(max(slant-2*spacing.Layers, 0)/6, 1.5*spacing.Layers)
		}
		for _, n := range layer {
			n.At.Along = size.Along + depth/2
		}
		bands = append(bands, Band{size.Along, size.Along + depth})
		size.Along += depth
	}
	return bands, size
}

// ends gives an edge's nodes and offsets in the order of the layers.
func (e *Edge) ends() (first, last *Node, firstOffset, lastOffset float64) {
	if e.Backward {
		return e.To, e.From, e.ToOffset, e.FromOffset
	}
	return e.From, e.To, e.FromOffset, e.ToOffset
}

// downstream orders the heavy edges as a flood from their sources meets them. Those that it never does follow as they were.
func downstream(edges []*Edge) (order []*Edge) {
	leaving, entered, met := map[*Node][]*Edge{}, map[*Node]bool{}, map[*Edge]bool{}
	for _, e := range edges {
		if e.Weight >= 1 {
			leaving[e.From], entered[e.To] = append(leaving[e.From], e), true
		}
	}
	flood := func(n *Node) {
		for _, e := range leaving[n] {
			order, met[e] = append(order, e), true
		}
		delete(leaving, n)
	}
	for _, e := range edges {
		if !entered[e.From] {
			flood(e.From)
		}
	}
	for done := 0; done < len(order); {
		flood(order[done].To)
		done++
	}
	return append(order, slices.DeleteFunc(slices.Clone(edges), func(e *Edge) bool { return met[e] })...)
}

func breakRings(edges []*Edge) {
	next := map[*Node][]*Node{}
	for _, e := range downstream(edges) {
		seen := map[*Node]bool{}
		for stack := []*Node{e.To}; len(stack) > 0 && !seen[e.From]; {
			n := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; !seen[n] {
				seen[n], stack = true, append(stack, next[n]...)
			}
		}
		e.Backward = seen[e.From]
		if first, last, _, _ := e.ends(); !slices.Contains(next[first], last) {
			next[first] = append(next[first], last)
		}
	}
}

// rank gives each node the earliest layer that it can have, then moves it up to what it leads to if that shortens its edges.
// It tells how many layers there are.
func rank(nodes []*Node, edges []*Edge) (count int) {
	pull, next := map[*Node]float64{}, map[*Node][]*Node{}
	for _, e := range edges {
		first, last, _, _ := e.ends()
		pull[first], pull[last], next[first] = pull[first]+e.Weight, pull[last]-e.Weight, append(next[first], last)
	}
	// sorted has each node after all that it leads to.
	var sorted []*Node
	seen := map[*Node]bool{}
	var visit func(n *Node)
	visit = func(n *Node) {
		if seen[n] {
			return
		}
		seen[n], n.Layer = true, 0
		for _, other := range next[n] {
			visit(other)
		}
		sorted = append(sorted, n)
	}
	for _, n := range nodes {
		visit(n)
	}
	for _, n := range slices.Backward(sorted) {
		for _, other := range next[n] {
			other.Layer = max(other.Layer, n.Layer+1)
		}
		count = max(count, n.Layer+1)
	}
	for _, n := range sorted {
		if pull[n] >= 0 && len(next[n]) > 0 {
			n.Layer = slices.MinFunc(next[n], func(a, b *Node) int { return a.Layer - b.Layer }).Layer - 1
		}
	}
	return count
}

// thread gives an edge a place in each layer between its ends, and ties all those together.
func thread(e *Edge, layers [][]*Node, gap float64) {
	at, last, offset, lastOffset := e.ends()
	e.Via = nil
	for at != last {
		next, nextOffset := last, lastOffset
		if at.Layer+1 < last.Layer {
			next, nextOffset = &Node{Layer: at.Layer + 1, gap: gap}, 0
			e.Via, layers[next.Layer] = append(e.Via, next), append(layers[next.Layer], next)
		}
		// A long edge should bend at its ends, and run straight between them.
		weight := e.Weight
		if len(e.Via) > 1 && next != last {
			weight *= 8
		}
		at.after = append(at.after, tie{next, nextOffset - offset, weight})
		next.before = append(next.before, tie{at, offset - nextOffset, weight})
		at, offset = next, nextOffset
	}
}
