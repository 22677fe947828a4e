package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/view"
)

// stepping is the note of what first kept a run from skipping for a whole second.
type stepping struct {
	streak int64
	cause  *view.Stepping
}

// noteSkip notes how many ticks are left out before the next one.
func (s *Session) noteSkip(skipped int64) {
	st := &s.stepping
	if st.streak++; skipped > 0 {
		st.streak = 0
	}
	if st.streak == ticks.PerSecond && st.cause == nil {
		st.cause = s.steppingCause()
	}
}

func (s *Session) steppingCause() *view.Stepping {
	site, reason := s.whyStepping()
	if reason == "" {
		return nil
	}
	return &view.Stepping{Place: s.m.Place(site), Reason: reason}
}

// whyStepping names the node that keeps the engine from skipping now, if one does.
func (s *Session) whyStepping() (site bytecode.SiteID, reason string) {
	if s.blackboard.world == nil {
		return 0, ""
	}
	if site, reason = s.flows.Restless(); reason != "" || s.m.Try(s.economy.Network.Foresee) != nil {
		return site, reason
	}
	return s.m.Memos.Restless(s.m.Tick)
}
