package sim

import (
	"slices"

	"tickloom/sim/bytecode"
)

// await readies the milestones at which a headless run is to stop.
func (s *Session) await(names []string) {
	s.until = nil
	if len(names) == 0 {
		return
	}
	named := s.economy.MilestonesByName()
	for _, name := range names {
		s.until = append(s.until, named[name])
	}
}

// Arrived reports whether the last world has reached all of [Limit.Until], if that names any.
func (s *Session) Arrived() bool {
	for _, alike := range s.until {
		if !slices.ContainsFunc(alike, func(id bytecode.ThingID) bool { return s.economy.Thing(id) != nil && s.economy.Milestone(id).Reached() }) {
			return false
		}
	}
	return len(s.until) > 0
}
