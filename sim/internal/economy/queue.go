package economy

import (
	"cmp"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// mostBatches is how many different ends a recipe's running crafts may have. Past it the rest wait, whatever its slots.
const mostBatches = 10_000

// A queue is a recipe's crafts that are paid for and not yet done. Each end is known
// when its craft begins, so nothing happens in between and the run can skip to it.
type queue struct {
	// Queued counts them all, and Busy those that have a slot.
	Queued num.Number `json:"queued"`
	Busy   num.Number `json:"busy"`
	// Running stands in the order of its ends.
	Running []batch `json:"running,omitempty"`
}

// A batch is crafts that began together.
type batch struct {
	Begun int64         `json:"begun"`
	End   ticks.Instant `json:"end"`
	Count num.Number    `json:"count"`
}

// BeginCrafts gives waiting crafts the slots that are free, and tells the next tick on
// which one is done. Like [Network.Plan], it must run only when the next tick does.
func (e *Economy) BeginCrafts() (next int64) {
	next = ticks.Never
	for _, r := range e.timed {
		if r.fillSlots(ticks.Instant{Whole: e.m.Tick}); len(r.Running) > 0 {
			next = min(next, r.Running[0].End.Tick())
		}
	}
	return next
}

// FinishCrafts completes those that are due. The next in line begins at the very instant, so that fractions of a tick add up.
func (e *Economy) FinishCrafts() {
	for _, r := range e.timed {
		for len(r.Running) > 0 && r.Running[0].End.Tick() <= e.m.Tick {
			done := r.Running[0]
			r.Running, r.Busy = slices.Delete(r.Running, 0, 1), r.Busy.Sub(done.Count)
			e.m.Work += 100
			r.finish(done.Count)
			r.fillSlots(done.End)
		}
	}
}

func (r *recipe) fillSlots(now ticks.Instant) {
	if r.Queued.Cmp(r.Busy) <= 0 || len(r.Running) >= mostBatches {
		return
	}
	count := bytecode.Lesser(r.Queued, bytecode.FloorOf(r.slots.Number())).Sub(r.Busy)
	if count.Sign() <= 0 {
		return
	}
	begun := batch{Begun: now.Whole, End: now.Plus(r.duration()), Count: count}
	at, _ := slices.BinarySearchFunc(r.Running, begun.End, func(b batch, end ticks.Instant) int {
		return cmp.Or(cmp.Compare(b.End.Whole, end.Whole), cmp.Compare(b.End.Billionths, end.Billionths), -1)
	})
	r.Running, r.Busy = slices.Insert(r.Running, at, begun), r.Busy.Add(count)
}
