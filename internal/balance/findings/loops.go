package findings

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
)

// leastGain is the share of what passes through a loop that it must gain. Less is the rounding of a price such as 1/3.
const leastGain = 1e-6

func loops(r *record) []verdict {
	found := slices.Clone(r.cycles)
	for _, t := range r.ofKind(bytecode.Generator) {
		if r.thing(t).Refund != 0 {
			found = append(found, r.speculation(t)...)
		}
	}
	return found
}

// findLoops notes the ways in which some trades together leave more of something and less of nothing.
func (r *record) findLoops(ctx context.Context, trades []trade, proviso string) {
	for range mostOfAKind {
		loop, counts := r.gainful(ctx, trades)
		if loop == nil {
			return
		}
		// A loop is told without the trades that it can do without.
		for i := len(loop) - 1; i >= 0; i-- {
			if i < len(loop) {
				if fewer, theirs := r.gainful(ctx, slices.Delete(slices.Clone(loop), i, i+1)); fewer != nil {
					loop, counts = fewer, theirs
				}
			}
		}
		v, blamed, gains := r.describeLoop(loop, counts)
		if v.Evidence += proviso; gains && !slices.ContainsFunc(r.cycles, func(other verdict) bool { return other.Name == v.Name }) {
			r.cycles = append(r.cycles, v)
		}
		trades = slices.DeleteFunc(slices.Clone(trades), func(t trade) bool { return t.deed == blamed.deed })
	}
}

// gainful finds how often to make each of some trades so that no stock falls and one rises. It leaves out those that are not made.
func (r *record) gainful(ctx context.Context, trades []trade) (loop []trade, counts []*big.Rat) {
	// A trade that takes what none gives is in no loop.
	for count := -1; count != len(trades); {
		given := map[id]bool{}
		for _, t := range trades {
			for stock, change := range t.changes {
				given[stock] = given[stock] || change.Sign() > 0
			}
		}
		count, trades = len(trades), slices.DeleteFunc(slices.Clone(trades), func(t trade) bool {
			for stock := range t.changes {
				if !given[stock] {
					return true
				}
			}
			return false
		})
	}
	var changes [][]*big.Rat
	for _, stock := range r.things {
		if slices.ContainsFunc(trades, func(t trade) bool { return t.changes[stock] != nil }) {
			row := make([]*big.Rat, len(trades))
			for i, t := range trades {
				row[i] = t.changes[stock]
			}
			changes = append(changes, row)
		}
	}
	for i, count := range mostGainful(ctx, changes, len(trades)) {
		if count.Sign() > 0 {
			loop, counts = append(loop, trades[i]), append(counts, count)
		}
	}
	return loop, counts
}

// describeLoop words a loop, and blames the trade that gives the most of what it gains.
func (r *record) describeLoop(loop []trade, counts []*big.Rat) (v verdict, blamed trade, gains bool) {
	scale := wholeScale(counts)
	var steps, gained, goods []string
	for i, t := range loop {
		counts[i] = new(big.Rat).Mul(counts[i], scale)
		if steps = append(steps, t.deed); counts[i].Cmp(big.NewRat(1, 1)) != 0 {
			steps[i] += " " + spelt(counts[i]) + " times"
		}
		if t.commands[0].Type == "draw" {
			steps[i] += " with poor luck"
		}
	}
	blamed = loop[0]
	for _, stock := range r.things {
		net, most, giver := new(big.Rat), new(big.Rat), loop[0]
		for i, t := range loop {
			if change := t.changes[stock]; change != nil {
				change = new(big.Rat).Mul(change, counts[i])
				if net.Add(net, change); change.Cmp(most) > 0 {
					most, giver = change, t
				}
			}
		}
		if net.Sign() <= 0 {
			continue
		}
		if share, _ := new(big.Rat).Quo(net, most).Float64(); share >= leastGain {
			if gained, goods = append(gained, spelt(net)+" "+r.name(stock)), append(goods, r.name(stock)); len(gained) == 1 {
				blamed = giver
			}
		}
	}
	sentence := strings.Join(steps, ", then ")
	return verdict{Finding: Finding{
		Title: spell.List(goods, 3) + " from nothing, by " + blamed.name,
		Evidence: fmt.Sprintf("%s%s. That leaves %s more and nothing less. It takes no time, and can be done again.",
			strings.ToUpper(sentence[:1]), sentence[1:], spell.List(gained, 3)),
		Advice: "Make the way round cost more than it gives, or give a step a Max, a Growth or some Seconds.", Place: blamed.place, Name: blamed.name,
	}}, blamed, len(gained) > 0
}

// wholeScale is what makes some counts whole, or if those would be large, what makes the least of them 1.
func wholeScale(counts []*big.Rat) *big.Rat {
	least := new(big.Rat).Inv(slices.MinFunc(counts, (*big.Rat).Cmp))
	scale := new(big.Rat).Set(least)
	for _, count := range counts {
		scale.Mul(scale, new(big.Rat).SetInt(new(big.Rat).Mul(count, scale).Denom()))
	}
	if new(big.Rat).Quo(scale, least).Cmp(big.NewRat(100, 1)) > 0 {
		return least
	}
	return scale
}

func spelt(n *big.Rat) string {
	return spell.Number(parsed(new(big.Float).SetRat(n).Text('e', 15)))
}

// speculation finds a generator that can be bought while a passing discount lasts, and sold for more once it is over.
func (r *record) speculation(t id) []verdict {
	var low, high *sample
	for i := range r.samples {
		s := &r.samples[i]
		switch now := r.read(s, t); {
		case now.discount == 0:
		case low == nil || s.resets != low.resets || high == nil && now.discount < r.read(low, t).discount:
			low, high = s, nil
		case now.discount*now.refund > r.read(low, t).discount*1.001:
			high = s
		case high != nil && now.discount*1.001 < r.read(high, t).discount*r.read(high, t).refund:
			sold, currency := r.read(high, t), r.name(r.thing(t).Costs[0].Stock)
			evidence := fmt.Sprintf("Buy it at %s, while it is marked down, and sell it at %s. The refund is %s times what was paid, and by %s it is marked down again.",
				spell.Time(low.ticks), spell.Time(high.ticks), spell.Power(math.Log10(float64(sold.discount*sold.refund/r.read(low, t).discount))), spell.Time(s.ticks))
			return []verdict{r.flaw(t, currency+" from nothing, by "+r.name(t), evidence, "Keep its Refund below the deepest discount.")}
		}
	}
	return nil
}
