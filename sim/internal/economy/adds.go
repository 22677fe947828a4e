package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// mostWeighed is for how many of a shop's items a view works out what one more would add. Each takes a purchase on trial.
const mostWeighed = 100

// adds is what one more of an item would add to the rates of the stocks that it, or its targets, make and use.
func (t *Thing) adds() (added []view.Value) {
	var stocks []*stock
	for _, id := range append([]bytecode.ThingID{t.ID}, t.Targets...) {
		for _, term := range slices.Concat(t.e.things[id].Outputs, t.e.things[id].Inputs) {
			if st := t.e.things[term.Stock].stock; !slices.Contains(stocks, st) {
				stocks = append(stocks, st)
			}
		}
	}
	before := make([]num.Number, len(stocks))
	for i, st := range stocks {
		before[i] = st.rate()
	}
	bought := t.e.newTrial()
	defer bought.end()
	bought.grant(t, one)
	for i, st := range stocks {
		if more := st.rate().Sub(before[i]); !more.IsZero() {
			added = append(added, view.Value{Name: st.Name(), Value: more.String()})
		}
	}
	return added
}

// show adds a generator or an upgrade to the shop.
func (s *sale) show(v *view.Run, item view.Item, describe func(*view.Item)) {
	item = s.shown(item, describe)
	if !item.Locked && !item.Maxed && len(v.Shop) < mostWeighed {
		_ = s.m.Try(func() { item.Adds = s.thing.adds() })
	}
	v.Shop = append(v.Shop, item)
}
