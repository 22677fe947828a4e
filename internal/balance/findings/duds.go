package findings

import (
	"fmt"
	"math"
	"slices"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
)

// An item is a dud if the best buy always gives this many times more for the money: a lot more if it was
// bought all the same, and somewhat more if the player passed it over for things that cost ten times as much.
const (
	boughtDud = 20
	passedDud = 3
)

const dudAdvice = "Make it cheaper or stronger, or remove it."

// A market is the items that turn one currency into more of one stock.
type market struct{ currency, stock id }

// An offer is what an item adds a second for each one of its currency, as a logarithm.
type offer struct {
	item  id
	value float64
}

// A standing is an item at its best, and the poorest best buy among its rivals from when it came within reach.
type standing struct {
	market
	best     float64
	rival    offer
	outspent bool
}

func duds(r *record) (found []verdict) {
	standings, giants, laggards := r.standings(), dwarfs(r), r.outliers(false)
	for _, t := range r.ofKind(bytecode.Generator, bytecode.Upgrade) {
		title := r.name(t) + " is never worth buying"
		st := standings[t]
		switch {
		case r.doesNothing(t):
			found = append(found, r.flaw(t, title, "It makes nothing, boosts nothing, and no formula reads it.", "Give it a rate or a target, or remove it."))
		case st == nil || st.rival.item == bytecode.None || !r.played:
		case r.blames(giants, st.rival.item):
			// The fault is the rival's.
		case st.rival.value-st.best >= math.Log10(boughtDud), st.rival.value-st.best >= math.Log10(passedDud) && st.outspent && !r.everOwned(t):
			found = append(found, r.flaw(t, title, r.compare(st), dudAdvice))
		case !r.blames(laggards, t):
			found = append(found, r.acquit(t))
		}
	}
	found = append(found, laggards...)
	// An upgrade of a dud is mended with it.
	excused := map[string]bool{}
	for _, t := range r.ofKind(bytecode.Upgrade) {
		targets := r.thing(t).Targets
		excused[r.name(t)] = len(targets) == 1 && r.blames(found, targets[0])
	}
	return slices.DeleteFunc(found, func(v verdict) bool { return excused[v.Name] && !v.acquits })
}

func (r *record) blames(verdicts []verdict, t id) bool {
	return slices.ContainsFunc(verdicts, func(v verdict) bool { return !v.acquits && v.Name == r.name(t) })
}

func (r *record) compare(st *standing) string {
	rival := r.name(st.rival.item)
	switch payback := -st.best; {
	case st.best == nothing:
		return fmt.Sprintf("One more never adds any %s, while %s does.", r.name(st.stock), rival)
	case st.currency == st.stock && payback < 10:
		ticks := func(value float64) string { return spell.Time(int64(60 * math.Pow(10, -value))) }
		return fmt.Sprintf("At its best it takes %s to earn its price back. There is always something that takes %s or less, such as %s.", ticks(st.best), ticks(st.rival.value), rival)
	}
	return fmt.Sprintf("Even at its best, something such as %s adds %s times as much %s for the same %s.",
		rival, spell.Power(st.rival.value-st.best), r.name(st.stock), r.name(st.currency))
}

func (r *record) doesNothing(t id) bool {
	thing := r.thing(t)
	return len(thing.Outputs) == 0 && len(thing.Targets) == 0 && !r.isSpent(t) && !r.isRead(t, anywhere, append(countFields, bytecode.Output)...) &&
		!slices.ContainsFunc(r.things, func(other id) bool {
			return slices.Contains(r.thing(other).Targets, t) && thing.Kind == bytecode.Generator
		})
}

// comparable reports whether a purchase on trial tells all that an item is good for.
func (r *record) comparable(t id) bool {
	thing := r.thing(t)
	makers := thing.Targets
	if thing.Kind == bytecode.Generator {
		makers = []id{t}
	}
	if len(thing.Costs) != 1 || len(makers) == 0 || len(r.thing(makers[0]).Outputs) != 1 {
		return false
	}
	stock := r.thing(makers[0]).Outputs[0].Stock
	return !slices.ContainsFunc(makers, func(maker id) bool {
		m := r.thing(maker)
		onCost := slices.ContainsFunc(m.Factors[bytecode.CostStat], func(f bytecode.Factor) bool { return f.Upgrade == t })
		return onCost || len(m.Inputs) > 0 || len(m.Outputs) != 1 || m.Outputs[0].Stock != stock
	})
}

// standings judges each item that has no use but what it adds. Others still count as its rivals.
func (r *record) standings() map[id]*standing {
	items := slices.DeleteFunc(r.ofKind(bytecode.Generator, bytecode.Upgrade), func(t id) bool { return !r.comparable(t) })
	standings := map[id]*standing{}
	for i := range r.samples {
		s := &r.samples[i]
		tops, dearest := r.bestBuys(i, items)
		for _, t := range items {
			item, currency := r.read(s, t), r.thing(t).Costs[0].Stock
			st := standings[t]
			// Nothing can be told of an upgrade whose targets are idle, or of anything while production has stopped.
			if item.makes != bytecode.None && r.inReach(s, t) && tops[market{currency, item.makes}] != nil && r.hasWork(s, t) {
				if st == nil {
					st = &standing{market: market{currency, item.makes}, best: nothing}
					standings[t] = st
				}
				st.best, st.outspent = max(st.best, item.adds-item.price), st.outspent || dearest[currency] >= item.price+1
			}
			if st == nil {
				continue
			}
			rivals := tops[st.market]
			if at := slices.IndexFunc(rivals, func(o offer) bool { return o.item != t }); at >= 0 && (st.rival.item == bytecode.None || rivals[at].value < st.rival.value) {
				st.rival = rivals[at]
			}
		}
	}
	for _, t := range items {
		if r.hasOtherUse(t) {
			delete(standings, t)
		}
	}
	return standings
}

func (r *record) hasOtherUse(t id) bool {
	return r.isSpent(t) || r.isRead(t, r.outsideGoals, countFields...)
}

func (r *record) hasWork(s *sample, t id) bool {
	targets := r.thing(t).Targets
	return len(targets) == 0 || slices.ContainsFunc(targets, func(target id) bool { return r.read(s, target).output > nothing })
}

// bestBuys gives each market's two best offers within reach in a sample, and the highest price that was paid in each currency before the next.
func (r *record) bestBuys(at int, items []id) (tops map[market][]offer, dearest map[id]float64) {
	s, next := &r.samples[at], &r.samples[min(at+1, len(r.samples)-1)]
	tops, dearest = map[market][]offer{}, map[id]float64{}
	for _, t := range items {
		item, currency := r.read(s, t), r.thing(t).Costs[0].Stock
		if _, known := dearest[currency]; !known {
			dearest[currency] = nothing
		}
		if later := r.read(next, t); item.open && (later.maxed || later.price > item.price) {
			dearest[currency] = max(dearest[currency], item.price)
		}
		if item.adds == nothing || item.price == nothing || !r.inReach(s, t) {
			continue
		}
		m, o := market{currency, item.makes}, offer{t, item.adds - item.price}
		place := slices.IndexFunc(append(tops[m], offer{value: nothing}), func(other offer) bool { return other.value < o.value })
		tops[m] = slices.Insert(tops[m], place, o)[:min(len(tops[m])+1, 2)]
	}
	return tops, dearest
}
