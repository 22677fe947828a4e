package findings

import (
	"math"
	"slices"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

type id = bytecode.ThingID

// A record is what was seen of the last world of one run, from its first seat.
type record struct {
	*uses
	// things are the world's, in file order, and place gives each one's index there and in a sample.
	things []id
	place  map[id]int
	// samples stand in the order of time. The last is of the run's end.
	samples []sample
	// played is true if a bot ever played, or anything was bought.
	played bool
	pacing
	laps   map[id]*laps
	cycles []verdict
	// saving is what the bots are saving for at the end.
	saving []view.Saving
	// shopped is true if an Auto Buy ever played, and ignored then names what none of them may buy.
	shopped bool
	ignored map[string]bool
}

// A sample is the things at one moment, which stands for the span of ticks since the sample before.
type sample struct {
	ticks, span int64
	// resets counts the prestiges so far.
	resets int
	of     []reading
}

// A reading is one thing at one moment. Amounts that are only compared by size are kept as logarithms to base 10.
type reading struct {
	amount, lifetime num.Number
	// fill is the share of its cap that it holds. fed and drained say whether producers add to it and take from it.
	fill         float32
	fed, drained bool
	// open is true of an item that is on sale, and affordable if the bank covers it too. One that is sold out is maxed.
	open, affordable, maxed bool
	// price is in its first currency, output is a second, and adds is what one more would add to the stock makes.
	price, output, adds float64
	makes               id
	// discount and refund are as a [view.Bargain] has them, and boost is an upgrade's factor on output or speed.
	discount, refund, boost float32
}

var nothing = math.Inf(-1)

// size is the logarithm of an amount, which is nothing unless that is above zero.
func size(n num.Number) float64 {
	if n.Sign() <= 0 {
		return nothing
	}
	return spell.Log10(n)
}

// parsed reads a number that the engine or this package has written.
func parsed(text string) num.Number {
	n, _ := num.Parse(text)
	return n
}

func ratio(part, whole num.Number) float64 {
	if whole.Sign() <= 0 {
		return 0
	}
	return math.Pow(10, size(part)-size(whole))
}

func (r *record) hasShop() bool {
	return slices.ContainsFunc(r.things, func(t id) bool { return len(r.thing(t).Costs) > 0 })
}

func (r *record) thing(t id) *bytecode.Thing { return &r.code.Things[t] }

func (r *record) name(t id) string { return r.thing(t).Name }

func (r *record) names(list []id) (names []string) {
	for _, t := range list {
		names = append(names, r.name(t))
	}
	return names
}

func (r *record) ofKind(kinds ...bytecode.Kind) []id {
	return slices.DeleteFunc(slices.Clone(r.things), func(t id) bool { return !slices.Contains(kinds, r.thing(t).Kind) })
}

// read is a thing's reading in a sample, or an empty one for a thing that is not the world's.
func (r *record) read(s *sample, t id) *reading {
	if at, known := r.place[t]; known {
		return &s.of[at]
	}
	return &reading{price: nothing, output: nothing, adds: nothing}
}

func (r *record) last() *sample { return &r.samples[len(r.samples)-1] }

// inReach reports whether an item is on sale for no more than the player has had in all.
func (r *record) inReach(s *sample, t id) bool {
	item, purse := r.read(s, t), r.thing(t).Costs[0].Stock
	return item.open && item.price <= size(r.read(s, purse).lifetime.Add(r.read(&r.samples[0], purse).amount))
}

// reachedBy reports whether an item has come within reach by some tick.
func (r *record) reachedBy(tick int64, t id) bool {
	return slices.ContainsFunc(r.samples, func(s sample) bool { return s.ticks <= tick && r.inReach(&s, t) })
}

// flaw makes a verdict against a thing.
func (r *record) flaw(t id, title, evidence, advice string) verdict {
	return verdict{Finding: Finding{Title: title, Evidence: evidence, Advice: advice, Place: r.at(r.thing(t).Site), Name: r.name(t)}}
}

func (r *record) at(site bytecode.SiteID) view.Place {
	return view.Place{Graph: r.code.Sites[site].Graph, Node: r.code.Sites[site].Node}
}

// doubt says why a thing could not be judged.
func (r *record) doubt(t id, note string) verdict {
	v := r.flaw(t, "", "", "")
	v.doubt = note
	return v
}

func (r *record) acquit(t id) verdict {
	v := r.flaw(t, "", "", "")
	v.acquits = true
	return v
}
