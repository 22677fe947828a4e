package check

import (
	"slices"

	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

// checkCaps reports caps that read each other's amounts. Each is read before the tick, so together they would flicker past their total.
func (c *checker) checkCaps() {
	var roots []vertex
	for id := range bytecode.ThingID(len(c.program.Things)) {
		if t := &c.program.Things[id]; t.Cap != 0 && t.Kind.Is(bytecode.Storable) {
			roots = append(roots, vertex{thing: id, aspect: amount})
		}
	}
	// Only formulas are followed, and an amount leads on to its cap.
	edges := map[vertex][]vertex{}
	for next := slices.Clone(roots); len(next) > 0; next = next[1:] {
		v := next[0]
		if _, seen := edges[v]; seen {
			continue
		}
		if edges[v] = nil; v.code != 0 {
			edges[v] = c.edges[v]
		} else if v.aspect == amount && v.thing != bytecode.None && c.program.Things[v.thing].Cap != 0 {
			edges[v] = []vertex{{code: c.program.Things[v.thing].Cap}}
		}
		next = append(next, edges[v]...)
	}
	for _, ring := range bytecode.Rings(roots, edges) {
		ring = slices.DeleteFunc(ring, func(v vertex) bool { return v.code != 0 })
		if len(ring) > 1 {
			if at := c.origins[c.program.Things[ring[0].thing].Cap]; at.m != nil {
				at.Object(capsReadEachOther.With(c.nameOf(ring[0].thing), c.nameOf(ring[1].thing)))
			}
		}
	}
}

var capsReadEachOther = reason.Declare("caps_read_each_other",
	"the caps of {one} and {other} read each other's amounts, so together they would overshoot; put both in a Store")
