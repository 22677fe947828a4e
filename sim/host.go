package sim

// A SimulationHost ticks the world that is bound to it.
type SimulationHost struct {
	world *WorldData
}

// update runs up to count ticks, and at least one. It ends early when the
// slice of work is used up, or after a tick that interrupts.
func (h *SimulationHost) update(s *Session, count int64) (ran int64) {
	w := h.world
	first := w.tick
	last := first + count
	s.interrupted = false
	for {
		s.plan(w)
		if !s.options.NoSkip {
			quiet := s.quietThrough(w, min(last, s.journal.nextSample(s.options.Chart))-1)
			s.noteSkip(quiet - w.tick)
			s.ticksRun += quiet - w.tick
			w.tick = quiet
		}
		s.tick(w)
		if w.tick >= last || s.interrupted || s.work >= s.workLimit {
			return w.tick - first
		}
	}
}

// tick runs the five steps of one tick. Production is no more than moving the
// clock, since each stock is a function of time.
func (s *Session) tick(w *WorldData) {
	w.tick++
	s.ticksRun++
	s.spent, s.inTick = 0, true
	s.work += 8
	s.passTime(w.tick)

	if w.tick >= w.nextPayment {
		s.payCycles(w)
	}
	s.fireTimers(w.tick)
	for _, flows := range [...]*FlowSession{w.flows, s.idle} {
		for _, event := range flows.script.Ticks {
			s.fire(s.newFlow(event.Site))
		}
	}
	for _, f := range s.forwards {
		s.stirred = s.stirred || w.tick >= f.end
	}
	s.settle()

	s.inTick = false
	if s.skip != nil && w.tick >= s.skip.End {
		s.skip, s.interrupted = nil, true
	}
	if w.tick >= s.journal.nextSample(s.options.Chart) {
		s.sample(w)
	}
	if len(s.held) > 0 {
		s.conclude()
	}
}
