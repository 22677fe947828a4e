package sim

import (
	"time"

	"tickloom/sim/bytecode"
)

const (
	// maxSpent is the budget of one tick, or of 1/60 s without ticks.
	maxSpent = 10_000_000
	// workSlice is the work of one Advance: a few milliseconds.
	workSlice = 300_000
)

// A budget keeps any graph from hanging a run.
type budget struct {
	// spent counts loop turns, timer firings, signals and conditions that fired.
	// It is part of the run: it does not depend on what is cached.
	spent int64
	// window is the 1/60 s of session time in which something last happened between ticks.
	window int64
	// work is about the number of instructions run. It only paces the caller.
	work, workLimit, nextLook int64
}

// spend counts one turn against the budget.
func (s *Session) spend(site bytecode.SiteID) {
	if s.spent++; s.spent > maxSpent {
		s.overspent(site)
	}
	if s.work += 4; s.work > s.nextLook {
		s.lookUp()
	}
}

// lookUp ends the run if its context has ended.
func (s *Session) lookUp() {
	s.nextLook = s.work + workSlice/4
	if s.ctx.Err() != nil {
		panic(cancelled{})
	}
}

// overspent blames the innermost loop that accounts for most of what its flow
// has spent or, if no loop has run long, the event that keeps beginning the flow.
func (s *Session) overspent(site bytecode.SiteID) {
	if f := s.cx.flow; f != nil {
		if s.code.Sites[site].Waits == bytecode.Open {
			site = f.origin
		}
		least := int64(maxSpent / 10)
		for _, l := range f.loops {
			if used := s.spent - l.since; used >= least && l.index > 1 && s.code.Flow[s.code.Sites[l.site].Resume].Op != bytecode.Step {
				site, least = l.site, max(least, used/2)
			}
		}
	}
	s.at = site
	s.fail("endless loop: more than 10,000,000 loop turns, timers, signals and conditions in one tick; let the loop end, or put a Wait in it")
}

// renewBudget gives a Delay or a command a new budget, if it comes in a new 1/60 s.
func (s *Session) renewBudget() {
	const threeWindows = 50 * time.Millisecond
	if window := int64(s.now/threeWindows*3 + s.now%threeWindows*3/threeWindows); window != s.window {
		s.window, s.spent = window, 0
	}
}
