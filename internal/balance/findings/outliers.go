package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
)

// An outlier gives this many times more for its first price than the two generators next to it, or as many times less.
const outlying = 20

// A ladder is a market's generators as the game begins, the cheapest first.
type ladder struct {
	market
	rungs []offer
}

func (r *record) ladders() (ladders []ladder) {
	start := &r.samples[0]
	for _, t := range r.ofKind(bytecode.Generator) {
		if g := r.read(start, t); r.comparable(t) && g.adds > nothing && g.price > nothing {
			m := market{r.thing(t).Costs[0].Stock, g.makes}
			at := slices.IndexFunc(ladders, func(l ladder) bool { return l.market == m })
			if at < 0 {
				at, ladders = len(ladders), append(ladders, ladder{market: m})
			}
			ladders[at].rungs = append(ladders[at].rungs, offer{t, g.adds - g.price})
		}
	}
	for _, l := range ladders {
		slices.SortStableFunc(l.rungs, func(a, b offer) int { return cmp.Compare(r.read(start, a.item).price, r.read(start, b.item).price) })
	}
	return ladders
}

// outliers finds the generators that are out of step with their ladder: those far better than their neighbours, or else far worse.
// A long run evens such a slip out, as the better one gets dear, so it shows only in the first prices.
func (r *record) outliers(better bool) (found []verdict) {
	for _, l := range r.ladders() {
		for i, o := range l.rungs {
			a, b, where := r.neighbours(l.rungs, i, better)
			if where == "" {
				continue
			}
			name, stock, neighbours := r.name(o.item), r.name(l.stock), r.name(a.item)+" and "+r.name(b.item)+", which come "+where+" it"
			lead, lag := o.value-max(a.value, b.value), min(a.value, b.value)-o.value
			const evidence = "For its first price it makes %s times %s %s than %s."
			switch {
			case better && lead >= math.Log10(outlying):
				found = append(found, r.flaw(o.item, name+" dwarfs the rest", fmt.Sprintf(evidence, spell.Power(lead), "more", stock, neighbours), dwarfAdvice))
			case !better && lag >= math.Log10(outlying) && !r.hasOtherUse(o.item):
				found = append(found, r.flaw(o.item, name+" is hardly worth buying", fmt.Sprintf(evidence, spell.Power(lag), "less", stock, neighbours), dudAdvice))
			}
		}
	}
	return found
}

// neighbours are the two rungs that one is held to, and where they lie, which is empty if it has none.
// A ladder may well open with a bargain, end on a trophy or get ever better, so an end is judged only if it breaks the order.
func (r *record) neighbours(rungs []offer, i int, better bool) (a, b offer, where string) {
	adds := func(at int) float64 { return r.read(&r.samples[0], rungs[at].item).adds }
	switch last := len(rungs) - 1; {
	case i > 0 && i < last:
		return rungs[i-1], rungs[i+1], "before and after"
	case last < 2:
	case i == 0 && adds(0) > max(adds(1), adds(2)):
		return rungs[1], rungs[2], "after"
	case i == 0 || !r.reachedBy(r.last().ticks, rungs[i].item):
	case better && rungs[i-1].value <= rungs[i-2].value, adds(i) < min(adds(i-1), adds(i-2)):
		return rungs[i-2], rungs[i-1], "before"
	}
	return a, b, ""
}
