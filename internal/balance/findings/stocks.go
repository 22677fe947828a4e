package findings

import (
	"cmp"
	"fmt"
	"slices"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
)

const (
	// A store sits full if it holds nearlyFull of its cap for fullTime of the run.
	nearlyFull = 0.98
	fullTime   = 0.75
	// A resource piles up if this share of what the run's second half brings is still there at the end.
	hoarded = 0.99
)

func fullStores(r *record) (found []verdict) {
	if !r.played && r.hasShop() {
		return nil
	}
	flagged := map[id]bool{}
	for _, t := range append(r.ofKind(bytecode.Warehouse), r.ofKind(bytecode.Resource)...) {
		goods, name := []id{t}, r.name(t)
		if r.thing(t).Kind == bytecode.Warehouse {
			goods = r.thing(t).Members
			name = cmp.Or(name, "The store of "+spell.List(r.names(goods), 3))
		}
		// A full house of workers is at work, and a gauge that nothing takes from is meant to fill.
		if flagged[r.thing(t).Store] || r.staffing[t] || !slices.ContainsFunc(goods, func(good id) bool { return r.priced[good] || r.falls(good) }) {
			continue
		}
		if share, since, wasteful := r.timeFull(t, goods); share >= fullTime && wasteful {
			flagged[t] = true
			evidence := fmt.Sprintf("It is at its cap for %s of the time, first by %s. Meanwhile, what would go into it is lost or held up.", spell.Percent(share), spell.Time(since))
			v := r.flaw(t, name+" sits full", evidence, "Raise the cap, slow what fills it, or add more that uses it.")
			v.Name = name
			found = append(found, v)
		}
	}
	return found
}

// timeFull gives the share of the run for which a cap is met, when it first is, and whether more was then on its way.
func (r *record) timeFull(t id, goods []id) (share float64, since int64, wasteful bool) {
	var full int64
	for i := 1; i < len(r.samples); i++ {
		if s := &r.samples[i]; r.read(s, t).fill >= nearlyFull {
			full, since = full+s.span, cmp.Or(since, s.ticks)
			wasteful = wasteful || slices.ContainsFunc(goods, func(good id) bool {
				return r.read(s, good).fed || r.read(s, good).lifetime.Cmp(r.read(&r.samples[i-1], good).lifetime) > 0
			})
		}
	}
	return float64(full) / float64(max(r.last().ticks, 1)), since, wasteful
}

// falls reports whether a stock was seen to drain or to drop, other than by a prestige.
func (r *record) falls(t id) bool {
	for i := 1; i < len(r.samples); i++ {
		s, before := &r.samples[i], &r.samples[i-1]
		if r.read(s, t).drained || s.resets == before.resets && r.read(s, t).amount.Cmp(r.read(before, t).amount) < 0 && r.thing(t).Store == bytecode.None {
			return true
		}
	}
	return false
}

func piles(r *record) (found []verdict) {
	resources := r.ofKind(bytecode.Resource)
	for _, t := range resources {
		end, title := r.read(r.last(), t), r.name(t)+" only piles up"
		// What a formula reads is a score or a bonus, and so is a game's one number. A prestige answers for its own reward.
		isReward := slices.ContainsFunc(r.things, func(layer id) bool { return slices.Contains(r.thing(layer).Gives, t) })
		isRead := r.isRead(t, anywhere, stockFields...) || r.thing(t).Store != bytecode.None && r.isRead(r.thing(t).Store, anywhere, bytecode.Amount)
		switch {
		case isReward || isRead || len(resources) == 1 && !r.priced[t] || end.lifetime.IsZero():
		case !r.isSpent(t) && !r.falls(t):
			evidence := fmt.Sprintf("The player ends with %s. Nothing costs it, nothing uses it, and no formula reads it.", spell.Number(end.amount))
			found = append(found, r.flaw(t, title, evidence, "Add something to spend it on, or remove it."))
		case r.played && r.priced[t] && !r.staffing[t] && !r.changed[t]:
			found = append(found, r.glut(t, title)...)
		}
	}
	return found
}

// glut judges a resource that has uses, by whether they keep up with it in the run's second half.
func (r *record) glut(t id, title string) []verdict {
	last := r.last()
	middle := &r.samples[slices.IndexFunc(r.samples, func(s sample) bool { return s.ticks >= last.ticks/2 })]
	was, end := r.read(middle, t), r.read(last, t)
	earned := end.lifetime.Sub(was.lifetime)
	if earned.Sign() <= 0 {
		return nil
	}
	// The player may be saving up, or the bots may be ignoring what a person would buy.
	wanted := slices.ContainsFunc(r.things, func(item id) bool {
		i := r.read(last, item)
		dear := r.thing(item).Costs != nil && (r.thing(item).Costs[0].Stock != t || i.price > size(end.amount)-1)
		return r.costs(item, t) && !i.maxed && (i.affordable || dear)
	})
	if wanted || ratio(end.amount.Sub(was.amount), earned) < hoarded || ratio(end.amount, end.lifetime) < 0.9 {
		return []verdict{r.acquit(t)}
	}
	evidence := fmt.Sprintf("From %s on, the player earns %s and spends next to none, with nothing to save it for. They end with %s.",
		spell.Time(middle.ticks), spell.Number(earned), spell.Number(end.amount))
	return []verdict{r.flaw(t, title, evidence, "Add something to spend it on that grows with the game, or make less of it.")}
}
