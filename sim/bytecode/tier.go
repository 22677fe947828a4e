package bytecode

import "slices"

// MostTiers is how many generators in a line, each making the next, can follow a polynomial.
const MostTiers = 64

// FindTiers numbers the generators of a script whose counts can follow a polynomial, and marks the outputs that they can feed as one.
// It lists the script's stocks, each after the generators that make it. Chains and stores must have been found.
func (p *Program) FindTiers(script int32) (stocks []ThingID) {
	madeBy, lumpy, bounded := map[ThingID][]ThingID{}, map[ThingID]bool{}, map[ThingID]bool{}
	for _, chain := range p.Scripts[script].Chains {
		for _, id := range chain.Stocks {
			bounded[id] = true
		}
	}
	for _, id := range p.Scripts[script].Things {
		t := &p.Things[id]
		if t.Kind.Is(Stocked) {
			stocks, bounded[id] = append(stocks, id), bounded[id] || t.Store != None
		}
		for _, term := range t.Outputs {
			if lumpy[term.Stock] = lumpy[term.Stock] || t.Cycle != 0; t.Kind.Is(Stocked) {
				madeBy[term.Stock] = append(madeBy[term.Stock], id)
			}
		}
	}
	rings := Rings(stocks, madeBy)
	stocks = stocks[:0]
	for _, ring := range rings {
		stocks = append(stocks, ring...)
		id := ring[0]
		t := &p.Things[id]
		if len(ring) > 1 || slices.Contains(madeBy[id], id) || lumpy[id] || bounded[id] || t.Cap != 0 || len(t.Inputs) > 0 || t.Cycle != 0 {
			continue
		}
		t.Tier = 1
		for _, maker := range madeBy[id] {
			t.Tier = max(t.Tier, p.Things[maker].Tier+1)
		}
		if t.Tier > MostTiers {
			t.Tier = 0
		}
		for i := range t.Outputs {
			t.Outputs[i].Tiered = t.Tier > 0 && !bounded[t.Outputs[i].Stock]
		}
	}
	return stocks
}
