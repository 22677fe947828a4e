package flow

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/view"
)

// FastForward does a Fast Forward instruction, for a world that is running.
func (s *Scheduler) FastForward(in *bytecode.Instr) {
	f, now := s.running, s.m.Tick
	s.await(f, in.Site)
	s.suspend(f, in.Site)
	f.begun, f.end = now, min(now+ticks.Span(s.m.Numbers[in.A]).Tick(), ticks.Never)
	s.forwards.add(f)
	s.m.Memos.Stirred, s.Interrupted = true, true
}

// Forwarding reports whether a Fast Forward or a skip is under way.
func (s *Scheduler) Forwarding() bool { return len(s.forwards) > 0 || s.Skip != nil }

// ForwardSite is the first Fast Forward node at which a flow waits, if there is one.
func (s *Scheduler) ForwardSite() (site bytecode.SiteID, found bool) {
	if len(s.forwards) == 0 {
		return 0, false
	}
	return s.forwards[0].Site, true
}

// ForwardEnd is the first tick at which a Fast Forward or a skip runs out.
func (s *Scheduler) ForwardEnd() int64 {
	end := int64(ticks.Never)
	if s.Skip != nil {
		end = s.Skip.End
	}
	for _, f := range s.forwards {
		end = min(end, f.end)
	}
	return end
}

// Progress is that of the skip or the first Fast Forward, or nil if none is under way.
func (s *Scheduler) Progress() *view.Forward {
	switch now := s.m.Tick; {
	case s.Skip != nil:
		return &view.Forward{Done: now - s.Skip.Begun, Most: s.Skip.End - s.Skip.Begun}
	case len(s.forwards) > 0:
		f := s.forwards[0]
		return &view.Forward{Done: now - f.begun, Most: f.end - f.begun}
	}
	return nil
}

// EndForwards ends every Fast Forward and skip short of its goal.
func (s *Scheduler) EndForwards() {
	s.held, s.forwards, s.Skip = append(s.held, s.forwards...), s.forwards[:0], nil
}

// checkForwards ends the Fast Forwards that are done. Their flows are held until the tick is.
func (s *Scheduler) checkForwards() {
	for i := 0; i < len(s.forwards); {
		f := s.forwards[i]
		if f.reached = f.until.Truth(); !f.reached && s.m.Tick < f.end {
			i++
			continue
		}
		s.forwards, s.held, s.Interrupted = slices.Delete(s.forwards, i, i+1), append(s.held, f), true
	}
}
