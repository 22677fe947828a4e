package check

import (
	"slices"

	"tickloom/sim/bytecode"
)

// linkChains adds what the paces of each script's consumers depend on.
//
// That includes all else that feeds or drains their stocks, since what arrives on a tick can be used on it.
// A producer that reads those very paces, such as a rebate on a smelter's output, cannot come first. It is marked late.
func (c *checker) linkChains() {
	things := c.program.Things
	slowed := map[bytecode.ThingID][]vertex{}
	inChain, stockOf := map[bytecode.ThingID]vertex{}, map[bytecode.ThingID]vertex{}
	for i := range c.program.Scripts {
		script := &c.program.Scripts[i]
		script.Chains = c.program.FindChains(int32(i))
		for _, chain := range script.Chains {
			paces := vertex{thing: chain.Consumers[0], aspect: supply}
			for _, id := range chain.Consumers {
				inChain[id] = paces
				c.link(vertex{thing: id, aspect: yield}, paces)
				c.link(paces, vertex{thing: id, aspect: potential})
			}
			for _, id := range chain.Stocks {
				stockOf[id] = paces
				store := &things[things[id].Store]
				c.link(paces, vertex{code: things[id].Cap})
				c.link(paces, vertex{code: store.Cap})
				for _, id := range append([]bytecode.ThingID{id}, store.Members...) {
					slowed[id] = append(slowed[id], paces)
					c.link(paces, vertex{thing: id})
				}
			}
		}
		script.Stocks = c.program.FindTiers(int32(i))
	}
	type feed struct {
		term      *bytecode.Term
		paces, by vertex
	}
	var feeds []feed
	var roots []vertex
	for id := range bytecode.ThingID(len(things)) {
		for i := range things[id].Outputs {
			term := &things[id].Outputs[i]
			for _, paces := range slowed[term.Stock] {
				// Of the rest of a store, a chain reads only what comes from producers with no inputs.
				if inChain[id] != paces && (len(things[id].Inputs) == 0 || stockOf[term.Stock] == paces) {
					f := feed{term, paces, vertex{thing: id, aspect: yield}}
					feeds, roots = append(feeds, f), append(roots, paces)
					c.link(paces, f.by)
				}
			}
		}
	}
	ringOf := map[vertex]int{}
	for i, ring := range bytecode.Rings(roots, c.edges) {
		for _, v := range ring {
			ringOf[v] = i
		}
	}
	for _, f := range feeds {
		if ringOf[f.paces] == ringOf[f.by] {
			f.term.Late = true
			c.edges[f.paces] = slices.DeleteFunc(c.edges[f.paces], func(v vertex) bool { return v == f.by })
		}
	}
}
