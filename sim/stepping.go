package sim

import (
	"tickloom/sim/bytecode"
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
	if st.streak == ticksPerSecond && st.cause == nil {
		st.cause = s.steppingCause()
	}
}

func (s *Session) steppingCause() *view.Stepping {
	site, reason := s.whyStepping()
	if reason == "" {
		return nil
	}
	return &view.Stepping{Place: s.placeOf(site), Reason: reason}
}

// whyStepping names the node that keeps the engine from skipping now, if one does.
func (s *Session) whyStepping() (site bytecode.SiteID, reason string) {
	w := s.blackboard.world
	if w == nil {
		return 0, ""
	}
	for _, fs := range s.flowSessions(&[2]*FlowSession{}) {
		if ticks := fs.script.Ticks; len(ticks) > 0 {
			return ticks[0].Site, "On Tick runs on every tick"
		}
	}
	for _, t := range s.timers {
		if t.flow == nil && t.period.tick() == 1 {
			return t.site, "it fires on every tick"
		}
	}
	if s.try(func() { s.foresee(w) }) != nil {
		return 0, ""
	}
	for i := range s.watches {
		switch watch := &s.watches[i]; {
		case watch.stale() || watch.stock != nil && !watch.exact || s.holds(watch, w.tick+1):
		case watch.stock != nil:
			return watch.site, "it depends on " + watch.stock.thing.Name + ", which changes on every tick"
		default:
			return watch.site, "its formula can change on every tick"
		}
	}
	return 0, ""
}
