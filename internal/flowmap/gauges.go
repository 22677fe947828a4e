package flowmap

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// longestName is the most characters of a name that a note has room for.
const longestName = 12

// gauges says how each kind of thing fills its box, given the things behind the box and their sums.
var gauges = map[bytecode.Kind]func(r *reader, g *Gauge, sum *view.Flow, things []*view.Flow){
	bytecode.Resource:  (*reader).gaugeStock,
	bytecode.Warehouse: (*reader).gaugeStock,
	bytecode.UnitKind:  func(_ *reader, g *Gauge, sum *view.Flow, _ []*view.Flow) { g.Value = figure(sum.Amount) },
	bytecode.Income: func(_ *reader, g *Gauge, sum *view.Flow, _ []*view.Flow) {
		g.State = idleAt(sum.Amount)
	},
	bytecode.Generator: func(r *reader, g *Gauge, sum *view.Flow, things []*view.Flow) {
		g.Value, g.Note, g.State = "×"+figure(sum.Amount), r.price(things), idleAt(sum.Amount)
	},
	bytecode.Job: func(_ *reader, g *Gauge, sum *view.Flow, _ []*view.Flow) {
		g.Value, g.Note, g.State = outOf(sum), "Workers", idleAt(sum.Amount)
	},
	bytecode.Recipe: func(_ *reader, g *Gauge, sum *view.Flow, _ []*view.Flow) {
		if g.Note = figure(sum.Amount) + " crafted"; !sum.Queued.IsZero() {
			g.Note += " · " + figure(sum.Queued) + " queued"
		}
	},
	bytecode.Loot:    func(_ *reader, g *Gauge, sum *view.Flow, _ []*view.Flow) { g.Note = figure(sum.Amount) + " drawn" },
	bytecode.Layer:   func(_ *reader, g *Gauge, sum *view.Flow, _ []*view.Flow) { g.Note = "Would give " + figure(sum.Amount) },
	bytecode.Upgrade: (*reader).gaugeUpgrade,
	bytecode.Milestone: func(_ *reader, g *Gauge, sum *view.Flow, things []*view.Flow) {
		if g.Note, g.State = fmt.Sprintf("%s of %d reached", figure(sum.Amount), len(things)), idleAt(sum.Amount); len(things) == 1 {
			g.Note = either(sum.Amount, "Not reached", "Reached")
		}
	},
	bytecode.Player: func(_ *reader, g *Gauge, sum *view.Flow, _ []*view.Flow) {
		g.Note, g.State = either(sum.Amount, "Away", "Playing"), idleAt(sum.Amount)
	},
}

func (r *reader) gauge(things []*view.Flow) *Gauge {
	sum := view.Flow{Limited: true, Locked: true}
	var held *view.Flow
	for _, f := range things {
		sum.Amount, sum.Limit, sum.Rate, sum.Queued = sum.Amount.Add(f.Amount), sum.Limit.Add(f.Limit), sum.Rate.Add(f.Rate), sum.Queued.Add(f.Queued)
		sum.Limited, sum.Locked = sum.Limited && f.Limited, sum.Locked && f.Locked
		if f.HeldBy != bytecode.None && (held == nil || f.Pace.Cmp(held.Pace) < 0) {
			held = f
		}
	}
	g := &Gauge{}
	gauges[r.code.Things[things[0].ID].Kind](r, g, &sum, things)
	switch {
	case held != nil:
		why := "short of "
		if g.State, g.Fill = Starved, share(held.Pace, num.FromInt(1)); held.NoRoom {
			g.State, why = Blocked, "no room for "
		}
		g.Note = fmt.Sprintf("%s · %s%s", percent(g.Fill), why, r.shortName(held.HeldBy))
	case sum.Locked && sum.Amount.IsZero():
		g.State, g.Note = Locked, "Locked"
	}
	if len(things) == 1 {
		g.Factors = r.factorsOf(things[0])
	}
	return g
}

func (r *reader) gaugeStock(g *Gauge, sum *view.Flow, things []*view.Flow) {
	t := &r.code.Things[things[0].ID]
	g.Value = figure(sum.Amount)
	var notes []string
	if !sum.Rate.IsZero() {
		notes = append(notes, plusAt(sum.Rate)+perTime(sum.Rate))
	}
	if sum.Limited {
		g.Fill, notes = share(sum.Amount, sum.Limit), append(notes, "cap "+figure(sum.Limit))
	}
	// A store's total may lack the last digit of its cap.
	isFull := func(f *view.Flow) bool {
		return f != nil && f.Limited && f.Limit.Sub(f.Amount).Mul(num.FromInt(1e12)).Cmp(f.Limit) <= 0
	}
	switch {
	case isFull(sum) || isFull(r.flows[t.Store]) && sum.Rate.Sign() > 0:
		if g.State, notes = Full, []string{"Full", "cap " + figure(sum.Limit)}; !isFull(sum) {
			notes = []string{cmp.Or(r.shortName(t.Store), "Its store") + " is full"}
		}
	case sum.Amount.IsZero() && sum.Rate.Sign() < 0:
		g.State, notes = Empty, []string{"Empty", notes[0]}
	}
	g.Note = strings.Join(notes, " · ")
}

func (r *reader) gaugeUpgrade(g *Gauge, sum *view.Flow, things []*view.Flow) {
	g.Value, g.Note, g.State = outOf(sum), r.price(things), idleAt(sum.Amount)
	if g.Note == "" {
		g.Note = "All bought"
	}
	if effect := things[0].Effect; effect != nil && len(things) == 1 {
		factor, _ := num.Parse(effect.Factor) // It is the engine's own spelling.
		does := "×" + figure(factor)
		if effect.Adds != "" {
			does = effect.Adds
		}
		if targets := r.code.Things[things[0].ID].Targets; r.code.Things[targets[0]].Kind == bytecode.Formula {
			does = r.shortName(targets[0]) + " " + does
		}
		g.Note = does + " · " + g.Note
	}
}

// price is that of the cheapest of some things that is for sale, in its first currency.
func (r *reader) price(things []*view.Flow) string {
	var best *view.Flow
	for _, f := range things {
		if len(f.Prices) > 0 && (best == nil || best.Locked && !f.Locked || best.Locked == f.Locked && f.Prices[0].Each.Cmp(best.Prices[0].Each) < 0) {
			best = f
		}
	}
	switch {
	case best == nil:
		return ""
	case best.Locked:
		return "Locked"
	}
	text := figure(best.Prices[0].Each) + " " + r.shortName(best.Prices[0].Stock)
	if len(best.Prices) > 1 {
		text += "…"
	}
	if len(things) > 1 {
		text = "From " + text
	}
	return text
}

// factorsOf lists the steps from what one of a producer makes to what all of them really do.
func (r *reader) factorsOf(f *view.Flow) (factors []Factor) {
	const most = 12
	if !slices.ContainsFunc(f.Outputs, func(s view.Stream) bool { return !s.Full.IsZero() }) {
		return nil
	}
	for _, boost := range f.Factors {
		if boost.Value.Cmp(num.FromInt(1)) == 0 {
			continue
		}
		if len(factors) == most {
			return append(factors, Factor{Name: "And more"})
		}
		factor := Factor{Key: placeOf(r.code, boost.Site).key(r.Graph), Name: boost.Label, Text: "×" + figure(boost.Value)}
		if boost.Adds {
			bonus := boost.Value.Sub(num.FromInt(1)).Mul(num.FromInt(100))
			factor.Text = plusAt(bonus) + figure(bonus) + "%"
		}
		factor.Speed = boost.Stat == bytecode.SpeedStat
		factors = append(factors, factor)
	}
	return factors
}

func (r *reader) shortName(id bytecode.ThingID) string {
	return clipped(r.code.Things[id].Name, longestName)
}

func outOf(sum *view.Flow) string {
	if sum.Limited && sum.Limit.Cmp(num.FromInt(100)) < 0 {
		return figure(sum.Amount) + "/" + figure(sum.Limit)
	}
	return "×" + figure(sum.Amount)
}

func idleAt(amount num.Number) State { return State(either(amount, string(Idle), "")) }

func either(amount num.Number, ifZero, otherwise string) string {
	if amount.IsZero() {
		return ifZero
	}
	return otherwise
}

func plusAt(n num.Number) string {
	if n.Sign() > 0 {
		return "+"
	}
	return ""
}

// share is part over whole, from 0 to 1, in hundredths. It is 1 only if nothing is lacking.
func share(part, whole num.Number) float64 {
	if part.Cmp(whole) >= 0 {
		return 1
	}
	a, up := scientific(part)
	b, down := scientific(whole)
	return min(math.Round(100*a/b*math.Pow10(int(max(min(up-down, 0), -9)))), 99) / 100
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
