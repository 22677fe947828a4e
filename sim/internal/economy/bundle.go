package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/pace"
	"tickloom/sim/internal/vm"
)

// Some items do nothing alone: the second stage of a chain, an upgrade for what is not yet owned,
// research that only unlocks, a store that lets a price be saved up. They are weighed in bundles.

const (
	// mostWaves is how long a line of items may be, each of which opens the next.
	mostWaves = 8
	// mostLevels is how many of each idle item are tried when nothing useful can be paid for.
	mostLevels = 16
)

// A member is one purchase of a bundle.
type member struct {
	item *Thing
	// offer is its index, or -1 if other members must open it.
	offer int
	// useful is true if it does something alone.
	useful bool
}

// weighBundles looks for purchases that do more together, and ranks the first of them by what they all do.
// It begins with every item that might help, and leaves out as many as it can.
func (a *appraisal) weighBundles() {
	var idle, useful []member
	for i, o := range a.offers {
		if a.idle(i) && !a.outpaced(o.item.sale.bill()) {
			idle = append(idle, member{o.item, i, false})
		}
	}
	if len(idle) == 0 {
		return
	}
	for i, o := range a.offers {
		if slices.ContainsFunc(a.worths[i].gains, func(g gain) bool { return g.added.Sign() > 0 }) && o.rank.tier != useless && !a.outpaced(o.item.sale.bill()) {
			useful = append(useful, member{o.item, i, true})
		}
	}
	cheapestFirst := func(x, y member) int { return x.item.sale.next()[0].Cmp(y.item.sale.next()[0]) }
	slices.SortStableFunc(idle, cheapestFirst)
	slices.SortStableFunc(useful, cheapestFirst)
	first := a.weighBundle(useful, idle, a.best.tier != payable)
	if len(a.currencies) == 1 {
		return
	}
	// A bundle holds back only the currency that it begins with, so the others may each have one too.
	for _, purse := range a.currencies {
		other := func(m member) bool { return m.item.sale.purses[0] != purse }
		if own := slices.DeleteFunc(slices.Clone(idle), other); purse != first && len(own) > 0 {
			needed := slices.ContainsFunc(a.offers, func(o offer) bool { return o.rank.tier == payable && slices.Contains(o.item.sale.purses, purse) })
			a.weighBundle(slices.DeleteFunc(slices.Clone(useful), other), own, !needed)
		}
	}
}

// weighBundle finds one bundle, if there is any, and gives the currency of its first member. With deep, it tries several levels of each item.
func (a *appraisal) weighBundle(useful, idle []member, deep bool) *stock {
	for levels := 1; levels == 1 || deep && levels <= mostLevels; levels *= 4 {
		bundle := slices.Concat(useful, a.withOpened(idle, levels))
		if r, helps := a.rankBundle(bundle); helps {
			bundle, r = a.trim(bundle, r)
			a.promote(bundle[0].offer, r)
			return bundle[0].item.sale.purses[0]
		}
	}
	return nil
}

// withOpened lists some levels of each idle item, and then the items that those open.
func (a *appraisal) withOpened(idle []member, levels int) (bundle []member) {
	t, open := a.e.newTrial(), a.e.newMark()
	defer t.end()
	for _, item := range a.open {
		item.mark = open
	}
	_ = a.e.m.Try(func() {
		for range levels {
			for _, m := range idle {
				if m.item.sale.inStock() {
					bundle = append(bundle, m)
					t.grant(m.item, one)
				}
			}
		}
		for wave, from := 0, -1; wave < mostWaves && from < len(bundle); wave++ {
			from = len(bundle)
			for _, item := range a.all {
				if item.mark != open && item.sale.opensOnTrial() && a.passes(item) {
					item.mark, bundle = open, append(bundle, member{item: item, offer: -1})
				}
			}
			for _, m := range bundle[from:] {
				t.grant(m.item, one)
			}
		}
	})
	a.e.m.Frame.Item = bytecode.None
	return bundle
}

// opensOnTrial reports whether an item could be saved for. A trial leaves the memos of conditions as they are, so this reads none.
func (s *sale) opensOnTrial() bool {
	return s.inStock() && s.m.TruthIn(vm.Frame{}, s.thing.Requires) && !s.outOfRoom()
}

// rankBundle ranks some purchases together, and reports whether they can be made in turn and do more than their useful members.
func (a *appraisal) rankBundle(bundle []member) (r rank, helps bool) {
	if len(bundle) < 2 || bundle[0].offer < 0 {
		return r, false
	}
	t, kept := a.e.newTrial(), len(a.gains)
	_ = a.e.m.Try(func() {
		var total bill
		var without []gain
		for i, m := range bundle {
			if !m.useful && i > 0 && bundle[i-1].useful {
				without = a.measure(total.purses[0])
			}
			if m.offer < 0 && !m.item.sale.opensOnTrial() {
				return
			}
			total.add(m.item.sale.bill())
			t.grant(m.item, one)
		}
		with := a.measure(total.purses[0])
		r = a.rankOf(total, with)
		helps = r.tier != useless && !bundle[len(bundle)-1].useful && slices.ContainsFunc(with, func(g gain) bool { return g.exceeds(without) })
	})
	t.end()
	a.gains = a.gains[:kept]
	a.e.m.Work += int64(20 * len(bundle))
	return r, helps
}

// exceeds reports whether a gain is more, and not by dust, than what a list of others adds to its gauge.
func (g gain) exceeds(others []gain) bool {
	less := zero
	for _, other := range others {
		if other.gauge == g.gauge && other.stages == g.stages {
			less = other.added
		}
	}
	return g.added.Cmp(bytecode.Greater(less, zero)) > 0 && !pace.Near(g.added, less, g.added.Add(g.gauge.now.Abs()))
}

// trim leaves members out for as long as that does no harm: half at a time at first, the dearest first.
func (a *appraisal) trim(bundle []member, r rank) ([]member, rank) {
	for size := (len(bundle) + 1) / 2; ; size = (size + 1) / 2 {
		for end := len(bundle); end > 0; end -= size {
			fewer := slices.Concat(bundle[:max(end-size, 0)], bundle[end:])
			if better, helps := a.rankBundle(fewer); helps && better.compare(r) <= 0 {
				bundle, r = fewer, better
			}
		}
		if size == 1 {
			return bundle, r
		}
	}
}
