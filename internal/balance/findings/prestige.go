package findings

import (
	"fmt"
	"math"
	"slices"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A prestige pays if it gets the player back to where they first took it in this share of the time.
const paysWithin = 0.9

// laps is how the play between one layer's prestiges went.
type laps struct {
	// first is how long the first lap took, and earned what it made of each resource that the layer resets.
	first  int64
	earned map[id]num.Number
	// began is each one's lifetime as this lap began, and due the tick on which the lap is judged, or zero if it has been.
	began map[id]num.Number
	due   int64
	// judged counts the laps that lasted until then. The best of all made this share of what the first did, of a resource.
	judged int
	best   float64
	of     id
}

func (w *watcher) lifetimes(layer id) map[id]num.Number {
	flows, lifetimes := w.flows(), map[id]num.Number{}
	for _, t := range w.thing(layer).Resets {
		if at, known := w.place[t]; known && w.thing(t).Kind == bytecode.Resource {
			lifetimes[t] = flows.Things[at].Lifetime
		}
	}
	return lifetimes
}

func (w *watcher) endLap(layer id, now int64) {
	l := w.laps[layer]
	if l != nil && l.best >= 1 || now == 0 {
		return
	}
	lifetimes := w.lifetimes(layer)
	if l == nil {
		l = &laps{first: now, earned: lifetimes}
		w.laps[layer] = l
	} else if l.due != 0 {
		w.compareLap(layer, lifetimes)
	}
	l.began, l.due = lifetimes, now+max(int64(paysWithin*float64(l.first)), 1)
}

// checkLaps judges the laps that are due, and gives the tick of the next.
func (w *watcher) checkLaps(now int64) (next int64) {
	next = math.MaxInt64
	for layer, l := range w.laps {
		if l.due != 0 && l.due <= now {
			w.compareLap(layer, w.lifetimes(layer))
			l.judged, l.due = l.judged+1, 0
		} else if l.due != 0 {
			next = min(next, l.due)
		}
	}
	return next
}

func (w *watcher) compareLap(layer id, lifetimes map[id]num.Number) {
	l := w.laps[layer]
	for _, t := range w.thing(layer).Resets {
		if first := l.earned[t]; first.Sign() > 0 {
			if share := ratio(lifetimes[t].Sub(l.began[t]), first); l.of == bytecode.None || share > l.best {
				l.best, l.of = share, t
			}
		}
	}
}

func idlePrestiges(r *record) (found []verdict) {
	for _, layer := range r.ofKind(bytecode.Layer) {
		name, gifts := r.name(layer), r.thing(layer).Gives
		switch l := r.laps[layer]; {
		case l != nil && l.best >= 1:
			found = append(found, r.acquit(layer))
		case l != nil && l.judged > 0 && l.of != bytecode.None && !r.leavesUnspent(gifts):
			evidence := fmt.Sprintf("The player first takes it at %s, having earned %s %s. After a prestige, nine tenths of that time brings back at best %s of that, in %s.",
				spell.Time(l.first), spell.Number(l.earned[l.of]), r.name(l.of), spell.Percent(l.best), spell.Count(l.judged, "attempt"))
			found = append(found, r.flaw(layer, name+" does not pay", evidence, "Make its reward count for more, so that the way back is clearly quicker."))
		case r.rewardsNothing(layer):
			evidence := fmt.Sprintf("It gives %s, which nothing costs and no rate or price reads.", spell.List(r.names(gifts), 3))
			found = append(found, r.flaw(layer, name+" does not pay", evidence, "Add a Modifier that reads its reward, or something to buy with it."))
		case !r.played:
		case l == nil:
			found = append(found, r.doubt(layer, fmt.Sprintf("Nobody takes %s, so whether it pays was not checked. Add a flow that takes it, or look further ahead.", name)))
		case r.leavesUnspent(gifts):
			found = append(found, r.doubt(layer, fmt.Sprintf("The bots leave the reward of %s unspent, so whether it pays was not checked.", name)))
		default:
			found = append(found, r.doubt(layer, fmt.Sprintf("No lap after %s lasts long enough to check whether it pays. Look further ahead.", name)))
		}
	}
	return found
}

// leavesUnspent reports whether the bots ignore something that a reward would buy. The run then says nothing of the reward's worth.
func (r *record) leavesUnspent(gifts []id) bool {
	return slices.ContainsFunc(r.things, func(t id) bool {
		return r.read(r.last(), t).affordable && slices.ContainsFunc(gifts, func(gift id) bool { return r.costs(t, gift) })
	})
}

func (r *record) costs(item, currency id) bool {
	return slices.ContainsFunc(r.thing(item).Costs, func(term bytecode.Term) bool { return term.Stock == currency })
}

func (r *record) rewardsNothing(layer id) bool {
	counts := func(site bytecode.SiteID) bool { return r.outsideGoals(site) && site != r.thing(layer).Site }
	return !r.isRead(layer, counts, bytecode.Count) && !slices.ContainsFunc(r.thing(layer).Gives, func(gift id) bool {
		return r.thing(gift).Kind != bytecode.Resource || r.isSpent(gift) || r.isRead(gift, counts, stockFields...)
	})
}
