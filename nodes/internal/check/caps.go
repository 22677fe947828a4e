package check

import (
	"slices"

	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

// checkCaps reports caps that read each other's amounts. Each is read before the tick, so together they would flicker past their total.
func (c *checker) checkCaps() {
	var roots []vertex
	stores := map[bytecode.ThingID]vertex{}
	for id := range bytecode.ThingID(len(c.program.Things)) {
		if t := &c.program.Things[id]; t.Cap != 0 {
			roots = append(roots, vertex{thing: id, aspect: amount})
			for _, member := range t.Members {
				stores[member] = vertex{thing: id, aspect: amount}
			}
		}
	}
	// Only formulas are followed, and an amount leads on to its cap and its store.
	edges := map[vertex][]vertex{}
	for next := slices.Clone(roots); len(next) > 0; next = next[1:] {
		v := next[0]
		if _, seen := edges[v]; seen {
			continue
		}
		if edges[v] = nil; v.code != 0 {
			edges[v] = c.edges[v]
		} else if v.aspect == amount && v.thing != bytecode.None {
			if limit := c.program.Things[v.thing].Cap; limit != 0 {
				edges[v] = []vertex{{code: limit}}
			}
			if store, stored := stores[v.thing]; stored {
				edges[v] = append(edges[v], store)
			}
		}
		next = append(next, edges[v]...)
	}
	for _, ring := range bytecode.Rings(roots, edges) {
		within := map[vertex]bool{}
		for _, v := range ring {
			within[v] = true
		}
		ring = slices.DeleteFunc(ring, func(v vertex) bool { return v.code != 0 || !within[vertex{code: c.program.Things[v.thing].Cap}] })
		if len(ring) > 1 {
			if at := c.origins[c.program.Things[ring[0].thing].Cap]; at.m != nil {
				at.Object(capsReadEachOther.With(c.cappedName(ring[0].thing), c.cappedName(ring[1].thing)))
			}
		}
	}
}

// cappedName calls a store that has no name after what it holds.
func (c *checker) cappedName(id bytecode.ThingID) any {
	if t := &c.program.Things[id]; t.Name == "" && len(t.Members) > 0 {
		id = t.Members[0]
	}
	return c.nameOf(id)
}

var capsReadEachOther = reason.Declare("caps_read_each_other",
	"the caps of {one} and {other} read each other's amounts, so together they would overshoot; put both in a Store")
