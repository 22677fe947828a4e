package bytecode

import "slices"

// A Chain is consumers that can hold one another back, so that their paces are worked out together.
type Chain struct {
	// Consumers stand in file order.
	Consumers []ThingID
	// Stocks are those that can slow them: their inputs, and their outputs that have a cap. Upstream ones come first.
	Stocks []ThingID
	// Looped is true if something that they make can come round to be their input.
	Looped bool
}

// FindChains sorts a script's consumers into chains, each after those that feed it.
func (p *Program) FindChains(script int32) (chains []Chain) {
	var consumers []ThingID
	// These say what each thing's pace hangs on, and where its goods come from.
	hangsOn, comesFrom := map[ThingID][]ThingID{}, map[ThingID][]ThingID{}
	// A generator is both a consumer and a stock, so as a stock it has its id negated.
	for _, id := range p.Scripts[script].Things {
		t := &p.Things[id]
		if len(t.Inputs) == 0 {
			continue
		}
		consumers = append(consumers, id)
		for i, term := range slices.Concat(t.Inputs, t.Outputs) {
			stock, isInput := -term.Stock, i < len(t.Inputs)
			if hangsOn[stock] = append(hangsOn[stock], id); isInput || !term.Spills && (p.Things[term.Stock].Cap != 0 || p.Things[term.Stock].Store != None) {
				hangsOn[id] = append(hangsOn[id], stock)
			}
			if isInput {
				comesFrom[id] = append(comesFrom[id], stock)
			} else {
				comesFrom[stock] = append(comesFrom[stock], id)
			}
		}
	}
	chainOf := map[ThingID]int{}
	var all []ThingID
	for _, members := range Rings(consumers, hangsOn) {
		for _, id := range members {
			chainOf[id] = len(chains)
		}
		chains, all = append(chains, Chain{}), append(all, members...)
	}
	for _, id := range consumers {
		c := &chains[chainOf[id]]
		c.Consumers = append(c.Consumers, id)
	}
	for _, members := range Rings(all, comesFrom) {
		for _, id := range members {
			if c := &chains[chainOf[id]]; id < 0 {
				c.Stocks, c.Looped = append(c.Stocks, -id), c.Looped || len(members) > 1
			}
		}
	}
	return chains
}

// Rings parts all that can be reached from some roots into sets whose members all reach one another.
// A set comes after every other that it reaches.
func Rings[V comparable](roots []V, edges map[V][]V) (rings [][]V) {
	const done = -1
	var open []V
	// places holds each vertex's place among the open ones, from 1.
	places := map[V]int{}
	var visit func(v V) (lowest int)
	visit = func(v V) int {
		open = append(open, v)
		own := len(open)
		places[v] = own
		lowest := own
		for _, next := range edges[v] {
			reached := places[next]
			if reached == 0 {
				reached = visit(next)
			}
			if reached != done {
				lowest = min(lowest, reached)
			}
		}
		if lowest < own {
			return lowest
		}
		rings, open = append(rings, slices.Clone(open[own-1:])), open[:own-1]
		for _, member := range rings[len(rings)-1] {
			places[member] = done
		}
		return done
	}
	for _, root := range roots {
		if places[root] == 0 {
			visit(root)
		}
	}
	return rings
}
