package flow

import (
	"container/heap"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/ticks"
)

// Carry takes over the records, the events and the waiting flows from before an edit. The things have been carried already.
func (s *Scheduler) Carry(old *Scheduler, match *carry.Match) {
	for i, record := range old.Records {
		to := slices.Index(match.New.Records, match.Old.Records[i])
		if value, kept := match.Value(record.Type, record.Value); kept && to >= 0 {
			s.Records[to].Type, s.Records[to].Value = record.Type, value
		}
	}
	s.carryEvents(old, match)
	for _, f := range old.waitingFlows() {
		if !s.carryFlow(f, match) {
			match.Say("A flow has ended, since the node at which it waited, or what it was saving for, is gone.")
		}
	}
	s.Skip = old.Skip
}

func (s *Scheduler) carryEvents(old *Scheduler, match *carry.Match) {
	was, played, due := map[bytecode.SiteID]bool{}, map[bytecode.SiteID]bool{}, map[bytecode.SiteID]ticks.Instant{}
	for _, e := range old.graphs(&[2]*Events{}) {
		for i := range e.whens {
			if site, found := match.Site(e.whens[i].Site); found {
				was[site] = e.whens[i].was
			}
		}
		for i := range e.bots {
			if site, found := match.Site(e.bots[i].Site); found {
				played[site] = e.bots[i].Played
			}
		}
	}
	for _, t := range old.timers {
		if site, found := match.Site(t.site); found && t.flow == nil {
			due[site] = t.due
		}
	}
	for _, e := range s.graphs(&[2]*Events{}) {
		for i := range e.whens {
			e.whens[i].was = was[e.whens[i].Site]
		}
		for i := range e.bots {
			e.bots[i].Played = played[e.bots[i].Site]
		}
		for _, event := range e.script.Timers {
			if s.World != nil {
				s.rearm(&timer{due: ticks.Instant{Whole: s.m.Tick}, site: event.Site, code: event.Code})
			}
		}
	}
	// An Every fires when it would have, unless its period is now too short for that.
	for _, t := range s.timers {
		if earlier, found := due[t.site]; found && earlier.Tick() <= t.due.Tick() {
			t.due = earlier
		}
	}
	heap.Init(&s.timers)
}

func (s *Scheduler) carryFlow(old *flow, match *carry.Match) bool {
	thread, kept := match.Thread(&old.Thread)
	waits := match.Old.Sites[old.Site].Waits
	if !kept || waits == bytecode.Buy && match.Thing(old.order.Item.ID) == bytecode.None {
		return false
	}
	f := s.suspend(&flow{Thread: thread, begun: old.begun, end: old.end}, thread.Site)
	switch s.await(f, f.Site); waits {
	case bytecode.Wait:
		s.timers.add(f, old.timer.due)
	case bytecode.Delay:
		s.delays.add(f, old.timer.due)
	case bytecode.WaitUntil:
		s.waiters.add(f)
	case bytecode.Buy:
		item := s.economy.Thing(match.Thing(old.order.Item.ID))
		if !item.ForSale() {
			s.unlist(f)
			return false
		}
		f.order.Place(item, old.order.Count, old.order.Most)
		s.savers.add(f)
	default:
		s.forwards.add(f)
	}
	return true
}

// StartAdded runs the world's On Start flows that an edit has added, and reports whether there were any.
// The Idle graph's make worlds, and so wait for a restart.
func (s *Scheduler) StartAdded(old *Scheduler, match *carry.Match) (ran bool) {
	started := map[bytecode.SiteID]bool{}
	for _, e := range old.graphs(&[2]*Events{}) {
		for _, event := range e.script.Starts {
			if site, found := match.Site(event.Site); found {
				started[site] = true
			}
		}
	}
	for _, e := range s.graphs(&[2]*Events{}) {
		for _, event := range e.script.Starts {
			switch {
			case started[event.Site] || s.gone(e):
			case e == s.Idle:
				match.Say("A new On Start of the Idle graph runs only after a restart.")
			default:
				s.fire(s.newFlow(event.Site))
				ran = true
			}
		}
	}
	return ran
}
