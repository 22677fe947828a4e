package economy

import (
	"slices"

	"tickloom/sim/internal/pace"
	"tickloom/sim/num"
)

// A gauge is a currency's rate or, with no stock, the goal.
type gauge struct {
	stock *stock
	now   num.Number
	// wanted is true if something useful is bought with it.
	wanted bool
}

// A gain is what a purchase adds to a gauge, or takes from it.
type gain struct {
	gauge *gauge
	added num.Number
	// stages counts the stocks that it must first pile up, as a Factory does Mines.
	// With any, added is the average over the first second, and grows as that power of the time.
	stages int
}

// part is the gain as a part of what its gauge was. Raising a rate from nothing counts as doubling it.
func (g gain) part() num.Number {
	if g.gauge.now.Sign() <= 0 {
		return num.FromInt(int64(g.added.Sign()))
	}
	return g.added.Div(g.gauge.now)
}

// earnedBack is the seconds that the gain takes to earn what it would in some seconds, if it never grew.
func (g gain) earnedBack(seconds num.Number) num.Number {
	if g.stages == 0 {
		return seconds
	}
	return seconds.Pow(one.Div(num.FromInt(int64(g.stages + 1))))
}

// A pile is a stock that is made but neither spent nor used up, and its rate before any trial.
type pile struct {
	*stock
	was num.Number
}

// listPiles finds the piles that have room to grow.
func (a *appraisal) listPiles(mark uint64) {
	a.piles = a.piles[:0]
	for _, st := range a.e.Network.driven {
		if st.budget.appraised == mark || slices.ContainsFunc(st.paced, func(l *line) bool { return l.input }) {
			continue
		}
		if limit, capped := st.cap(); !capped || st.amount().Cmp(amountOf(limit)) < 0 {
			a.piles = append(a.piles, pile{st, st.rate()})
		}
	}
}

// measure lists the gauges that the present trial has moved. One that would fault has not.
// With a goal, the rate of the currency that pays for the trial does not count.
func (a *appraisal) measure(paying *stock) []gain {
	from := len(a.gains)
	_ = a.e.m.Try(func() {
		for i := range a.gauges {
			g := &a.gauges[i]
			if value := a.read(g); a.counts(g, paying) && a.differ(value, g.now) {
				a.gains = append(a.gains, gain{gauge: g, added: value.Sub(g.now)})
			}
		}
		if slices.ContainsFunc(a.piles, func(p pile) bool { return a.differ(p.rate(), p.was) }) {
			a.measurePiling(paying)
		}
	})
	return a.gains[from:len(a.gains):len(a.gains)]
}

func (a *appraisal) counts(g *gauge, paying *stock) bool {
	return g.stock != paying || a.gauges[0].stock != nil
}

func (a *appraisal) read(g *gauge) num.Number {
	if g.stock != nil {
		return g.stock.rate()
	}
	return a.e.m.Number(a.picker.Goal)
}

// differ reports whether two rates do by more than the dust that shares leave.
func (a *appraisal) differ(value, was num.Number) bool {
	return value.Cmp(was) != 0 && (len(a.e.Network.chains) == 0 || !pace.Near(value, was, was.Abs()))
}

// measurePiling lets what the trial adds to piles grow for a second, stage by stage, and lists the gauges that this raises.
func (a *appraisal) measurePiling(paying *stock) {
	t := a.e.newTrial()
	defer t.end()
	piles, more, values := slices.Clone(a.piles), make([]num.Number, len(a.piles)), make([]num.Number, len(a.gauges))
	for i := range a.gauges {
		values[i] = a.read(&a.gauges[i])
	}
	for stages, grew := 1, true; stages <= len(piles) && grew; stages++ {
		grew = false
		for i, p := range piles {
			if piles[i].was, more[i] = p.rate(), zero; a.differ(piles[i].was, p.was) {
				more[i] = piles[i].was.Sub(p.was)
			}
		}
		for i, p := range piles {
			if more[i].Sign() > 0 {
				t.shift(p.stock, more[i].Div(num.FromInt(int64(stages+1))))
				grew = true
			}
		}
		for i, was := range values {
			g := &a.gauges[i]
			if values[i] = a.read(g); a.counts(g, paying) && values[i].Cmp(was) > 0 && a.differ(values[i], was) {
				a.gains = append(a.gains, gain{g, values[i].Sub(was), stages})
			}
		}
	}
}
