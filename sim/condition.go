package sim

import (
	"slices"

	"tickloom/sim/bytecode"
)

// conclude checks the conditions between ticks, and lets the held flows go on.
func (s *Session) conclude() {
	for s.settle(); len(s.held) > 0; s.settle() {
		f := s.held[0]
		s.held = slices.Delete(s.held, 0, 1)
		s.result = value{x: bytecode.Truth(f.reached)}
		s.fire(f)
	}
}

// settle goes through the conditions, kind by kind, until none fires. A pass
// is needed only if something that a condition may have read has changed.
func (s *Session) settle() {
	for s.stirred {
		s.stirred = false
		if w := s.blackboard.world; w != nil {
			s.checkMilestones(w)
		}
		for _, fs := range s.flowSessions(&[2]*FlowSession{}) {
			s.checkWhens(fs)
		}
		s.checkWaiting(&s.waiters, (*Session).waitIsOver)
		s.checkWaiting(&s.savers, (*Session).savingIsOver)
		for _, fs := range s.flowSessions(&[2]*FlowSession{}) {
			for i := 0; i < len(fs.bots) && !s.gone(fs) && s.blackboard.world != nil; i++ {
				s.play(&fs.bots[i])
			}
		}
		s.checkForwards()
	}
}

func (s *Session) checkMilestones(w *WorldData) {
	for i := 0; i < len(w.flows.milestones) && !w.disposed; i++ {
		milestone := &w.flows.milestones[i]
		t := s.things[milestone.Thing]
		if t.reached || !s.truth(&milestone.condition) {
			continue
		}
		t.reached, t.reachedAt = true, w.tick
		milestone.condition.drop()
		s.touch(&t.changed)
		if s.skip != nil && s.skip.ToMilestone {
			s.skip.End = w.tick
		}
		s.spend(milestone.Site)
		s.fire(s.newFlow(milestone.Site))
	}
}

func (s *Session) checkWhens(fs *FlowSession) {
	for i := 0; i < len(fs.whens) && !s.gone(fs); i++ {
		when := &fs.whens[i]
		was := when.was
		if when.was = s.truth(&when.condition); when.was && !was {
			s.spend(when.Site)
			s.fire(s.newFlow(when.Site))
		}
	}
}

// checkWaiting lets each flow of a list go on whose wait is over. Those flows may change the list.
func (s *Session) checkWaiting(list *waitList, isOver func(*Session, *flow) bool) {
	for i := 0; i < len(*list); {
		f := (*list)[i]
		if !isOver(s, f) {
			i++
			continue
		}
		site, serial := f.site, f.serial
		*list = slices.Delete(*list, i, i+1)
		s.spend(site)
		s.fire(f)
		i = list.after(site, serial)
	}
}

// awaited readies the condition that a flow waits for at a site.
func (s *Session) awaited(f *flow, site bytecode.SiteID) *live {
	f.until.drop()
	f.until.code, f.until.flow = s.code.Sites[site].Until, f
	return &f.until
}

func (s *Session) waitIsOver(f *flow) bool { return s.truth(&f.until) }

// checkForwards ends the Fast Forwards that are done. Their flows are held until the tick is.
func (s *Session) checkForwards() {
	for i := 0; i < len(s.forwards); {
		f := s.forwards[i]
		if f.reached = s.truth(&f.until); !f.reached && s.ticks() < f.end {
			i++
			continue
		}
		s.forwards, s.held, s.interrupted = slices.Delete(s.forwards, i, i+1), append(s.held, f), true
	}
}
