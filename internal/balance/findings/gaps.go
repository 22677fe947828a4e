package findings

import (
	"fmt"
	"math"
	"slices"

	"tickloom/internal/spell"
)

// A gap is a step in a ladder's prices that is this many times any other.
const gaping = 1000

// gaps finds the walls that a trickle of upgrades hides, and those that lie mostly past the horizon.
func (r *record) gaps() (found []verdict) {
	for _, l := range r.ladders() {
		var steps []float64
		for i, o := range l.rungs[1:] {
			steps = append(steps, r.read(&r.samples[0], o.item).price-r.read(&r.samples[0], l.rungs[i].item).price)
		}
		if len(steps) < 2 {
			continue
		}
		at, usual := slices.Index(steps, slices.Max(steps)), slices.Sorted(slices.Values(steps))[len(steps)-2]
		below, above := l.rungs[at].item, l.rungs[at+1].item
		end := r.read(r.last(), above)
		if steps[at]-usual < math.Log10(gaping) || !r.known[below] || !r.known[above] && (!end.open || end.affordable) {
			continue
		}
		w := wait{from: r.firstBought(below), to: r.firstBought(above), absence: r.longestAbsence}
		farShort := !r.known[above] && end.price-size(r.read(r.last(), l.currency).lifetime) >= math.Log10(sheerness)
		if !farShort && !w.towersOver(max(w.from, shortestWall/2), sheerness) {
			continue
		}
		evidence := fmt.Sprintf("It costs %s times as much as %s, where no other step is more than %s times. The player goes without it for the %s after that.",
			spell.Power(steps[at]), r.name(below), spell.Power(usual), spell.Time(w.length()))
		found = append(found, r.flaw(above, "A wall before "+r.name(above), evidence, wallAdvice))
	}
	return found
}

// firstBought is the tick of an item's first purchase, or else of the run's end.
func (r *record) firstBought(t id) int64 {
	if at := slices.IndexFunc(r.novelties, func(w wait) bool { return w.endedBy == t }); at >= 0 {
		return r.novelties[at].to
	}
	return r.last().ticks
}
