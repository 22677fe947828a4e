package findings

import (
	"fmt"
	"math"
	"slices"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
)

const (
	// A generator dwarfs the rest while it makes this share of a stock, for most of the time that any is made.
	dwarfShare = 0.9
	dwarfTime  = 0.6
	// The dearest generator is expected to lead, so it must also give this many times more than any other for its first price.
	dwarfValue = 5
	// An upgrade dwarfs the rest if its factor is this many times theirs.
	dwarfBoost = 20
)

const dwarfAdvice = "Lower its rate, or raise its cost or growth."

func dwarfs(r *record) (found []verdict) {
	if !r.played {
		return r.outliers(true)
	}
	for _, d := range r.dominant() {
		name := r.name(d.leader)
		evidence := fmt.Sprintf("For %s of the time it makes nine tenths of all %s or more, and %s on average. That leaves %s with little to do.",
			spell.Percent(d.time), r.name(d.stock), spell.Percent(d.share), spell.List(r.names(d.rivals), 3))
		found = append(found, r.flaw(d.leader, name+" dwarfs the rest", evidence, dwarfAdvice))
	}
	return slices.Concat(found, r.outliers(true), r.towering())
}

// A dominance is a generator that dwarfs its rivals in making a stock. Over a share of the time, it makes a share of that.
type dominance struct {
	leader, stock id
	rivals        []id
	time, share   float64
}

func (r *record) dominant() (found []dominance) {
	makers, firstPrice := map[id][]id{}, map[id]float64{}
	for _, t := range r.things {
		if outputs := r.thing(t).Outputs; len(outputs) > 0 {
			makers[outputs[0].Stock] = append(makers[outputs[0].Stock], t)
			firstPrice[t] = r.read(&r.samples[0], t).price
		}
	}
	for _, stock := range r.things {
		var whole float64
		led := map[id]*dominance{}
		for i := range r.samples {
			s := &r.samples[i]
			leader, share := r.leader(s, makers[stock])
			if leader == bytecode.None {
				continue
			}
			whole += float64(s.span)
			if rivals := r.dwarfed(s, leader, makers[stock], firstPrice); share >= dwarfShare && rivals != nil {
				if led[leader] == nil {
					led[leader] = &dominance{leader: leader, stock: stock}
				}
				d := led[leader]
				d.rivals, d.time, d.share = rivals, d.time+float64(s.span), d.share+share*float64(s.span)
			}
		}
		// At most one can lead for most of the time.
		for _, d := range led {
			if d.time > dwarfTime*whole {
				d.time, d.share = d.time/whole, d.share/d.time
				found = append(found, *d)
			}
		}
	}
	return found
}

// leader is the maker with the greatest output, and its share of all theirs.
func (r *record) leader(s *sample, makers []id) (leader id, share float64) {
	most, total := nothing, 0.0
	for _, t := range makers {
		if output := r.read(s, t).output; output > most {
			leader, most = t, output
		}
	}
	for _, t := range makers {
		total += math.Pow(10, r.read(s, t).output-most)
	}
	return leader, 1 / total
}

// dwarfed lists the leader's rivals, unless it leads only as the newest and dearest generator should.
func (r *record) dwarfed(s *sample, leader id, makers []id, firstPrice map[id]float64) (rivals []id) {
	if r.thing(leader).Kind != bytecode.Generator {
		return nil
	}
	value := func(t id) float64 {
		g := r.read(s, t)
		if g.amount.Sign() > 0 {
			return g.output - size(g.amount) - firstPrice[t]
		}
		return g.adds - firstPrice[t]
	}
	outranked, best := false, nothing
	for _, t := range makers {
		if t == leader || r.thing(t).Kind != bytecode.Generator || r.thing(t).Costs[0].Stock != r.thing(leader).Costs[0].Stock {
			continue
		}
		if r.read(s, t).amount.Sign() > 0 || r.inReach(s, t) {
			rivals, outranked, best = append(rivals, t), outranked || firstPrice[t] > firstPrice[leader], max(best, value(t))
		}
	}
	if len(rivals) < 2 || !outranked && value(leader)-best < math.Log10(dwarfValue) {
		return nil
	}
	return rivals
}

// towering finds a bought upgrade whose factor is out of all scale with the others'.
func (r *record) towering() []verdict {
	var top id
	var boosts []float32
	for _, t := range r.ofKind(bytecode.Upgrade) {
		// A factor that grows with the game is judged as it starts.
		if boost := r.read(&r.samples[0], t).boost; boost > 1 {
			if boosts = append(boosts, boost); boost > r.read(&r.samples[0], top).boost {
				top = t
			}
		}
	}
	slices.Sort(boosts)
	n := len(boosts)
	if n < 3 || boosts[n-1] < dwarfBoost*boosts[n-2] || !r.everOwned(top) {
		return nil
	}
	times := func(boost float32) string { return spell.Power(math.Log10(float64(boost))) }
	evidence := fmt.Sprintf("It multiplies by %s. None of the other %d upgrades multiplies by more than %s.", times(boosts[n-1]), n-1, times(boosts[n-2]))
	return []verdict{r.flaw(top, r.name(top)+" dwarfs the rest", evidence, "Lower its factor, or spread it over several levels.")}
}

func (r *record) everOwned(t id) bool {
	return slices.ContainsFunc(r.samples, func(s sample) bool { return r.read(&s, t).amount.Sign() > 0 })
}
