package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
)

// An outlier gives this many times more for its first price than the generators on both sides of it, or as many times less.
const outlying = 20

// outliers finds the generators that are out of step with their ladder: those far better than their neighbours, or else far worse.
// A long run evens such a slip out, as the better one gets dear, so it shows only in the first prices.
func (r *record) outliers(better bool) (found []verdict) {
	start, ladders := &r.samples[0], map[market][]offer{}
	var markets []market
	for _, t := range r.ofKind(bytecode.Generator) {
		if g := r.read(start, t); r.comparable(t) && g.adds > nothing && g.price > nothing {
			m := market{r.thing(t).Costs[0].Stock, g.makes}
			if ladders[m] = append(ladders[m], offer{t, g.adds - g.price}); len(ladders[m]) == 1 {
				markets = append(markets, m)
			}
		}
	}
	for _, m := range markets {
		ladder := ladders[m]
		slices.SortStableFunc(ladder, func(a, b offer) int { return cmp.Compare(r.read(start, a.item).price, r.read(start, b.item).price) })
		for i := 1; i < len(ladder)-1; i++ {
			below, o, above := ladder[i-1], ladder[i], ladder[i+1]
			name, neighbours := r.name(o.item), r.name(below.item)+" and "+r.name(above.item)
			lead, lag := o.value-max(below.value, above.value), min(below.value, above.value)-o.value
			const evidence = "For its first price it makes %s times %s %s than %s, which come before and after it."
			switch {
			case better && lead >= math.Log10(outlying):
				found = append(found, r.flaw(o.item, name+" dwarfs the rest", fmt.Sprintf(evidence, spell.Power(lead), "more", r.name(m.stock), neighbours), dwarfAdvice))
			case !better && lag >= math.Log10(outlying) && !r.hasOtherUse(o.item):
				found = append(found, r.flaw(o.item, name+" is hardly worth buying", fmt.Sprintf(evidence, spell.Power(lag), "less", r.name(m.stock), neighbours), dudAdvice))
			}
		}
	}
	return found
}
