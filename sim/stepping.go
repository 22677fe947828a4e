package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/view"
)

// stepping watches how many ticks are run and how many left out.
type stepping struct {
	// run and skipped count those of the present stretch.
	run, skipped int64
	// cause is what first made a stretch mostly run.
	cause *view.Stepping
}

// noteSkip notes how many ticks are left out before the next one.
func (s *Session) noteSkip(skipped int64) {
	const stretch = 2 * ticks.PerSecond
	st := &s.stepping
	if st.run, st.skipped = st.run+1, st.skipped+skipped; st.run < stretch && st.skipped <= stretch {
		return
	}
	if st.skipped <= st.run && st.cause == nil {
		st.cause = s.steppingCause()
	}
	st.run, st.skipped = 0, 0
}

// steppingCause names the node that keeps the engine from skipping now, if one does.
func (s *Session) steppingCause() *view.Stepping {
	if s.blackboard.world == nil {
		return nil
	}
	network := s.economy.Network
	at := func(site bytecode.SiteID, reason string, drifting bool) *view.Stepping {
		return &view.Stepping{Place: s.m.Place(site), Reason: reason, Drifting: drifting && s.economy.PrecisionWouldHold(site)}
	}
	if site, reason := s.flows.Restless(); reason != "" {
		return at(site, reason, false)
	}
	if s.m.Try(network.Foresee) != nil {
		return nil
	}
	if site, reason, drifting := s.m.Memos.Restless(s.m.Tick); reason != "" {
		return at(site, reason, drifting)
	}
	if site, reason := network.Restless(); reason != "" {
		return at(site, reason, false)
	}
	if site, streak := s.m.Busiest(); streak > busyTicks {
		return at(site, "it fires on most ticks", false)
	}
	return nil
}

// busyTicks is for how many ticks a node must have kept firing to be blamed.
const busyTicks = 30
