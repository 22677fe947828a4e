package sim

import (
	"fmt"

	"tickloom/sim/view"
)

// Unchecked names each Expect that a run has ended without checking, though a flow waited ahead of it.
// A run that goes on, has failed, or was stopped by [Limit.Until] has none.
// A restored session knows only of the checks that it has made itself.
func (s *Session) Unchecked() (list []Fault) {
	if s.status == Running || s.status == Failed || s.status == Stopped && s.Arrived() {
		return nil
	}
	// An Expect in a function has a site for each call.
	named := map[view.Place]bool{}
	for _, u := range s.flows.Unchecked() {
		expect, waiting := s.m.Place(u.Expect), s.m.Place(u.Waiting)
		if named[expect] {
			continue
		}
		named[expect] = true
		where := fmt.Sprintf("node %q", waiting.Node)
		if waiting.Graph != expect.Graph {
			where = fmt.Sprintf("graph %q, %s", waiting.Graph, where)
		}
		list = append(list, Fault{
			Message: "unchecked Expect: the run ended before a flow that waited at " + where + " came to it", Graph: expect.Graph, Node: expect.Node, Tick: s.m.Tick,
		})
	}
	return list
}
