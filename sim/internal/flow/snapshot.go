package flow

import (
	"container/heap"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/economy"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// waitingFlows lists the flows that wait, each kind in the order in which it would go on.
func (s *Scheduler) waitingFlows() []*flow {
	var flows []*flow
	for _, t := range slices.Concat(s.timers.inOrder(), s.delays.inOrder()) {
		if t.flow != nil {
			flows = append(flows, t.flow)
		}
	}
	return slices.Concat(flows, s.waiters, s.savers, s.forwards)
}

// WaitingSites lists, in order and each once, the sites at which flows wait.
func (s *Scheduler) WaitingSites() (sites []bytecode.SiteID) {
	for _, f := range s.waitingFlows() {
		sites = append(sites, f.Site)
	}
	slices.Sort(sites)
	return slices.Compact(sites)
}

// Save fills in the records, what the events remember, and the flows that wait.
func (s *Scheduler) Save(keys snapshot.Keys, state *snapshot.State) {
	for i, r := range s.Records {
		if r.Type != bytecode.Invalid {
			state.Records = append(state.Records, keys.Value(keys.Code.Records[i], r))
		}
	}
	snapshot.ByKey(state.Records)
	for _, e := range s.graphs(&[2]*Events{}) {
		for i := range e.whens {
			if e.whens[i].was {
				state.Whens = append(state.Whens, keys.Site(e.whens[i].Site))
			}
		}
		for i := range e.bots {
			state.Bots = append(state.Bots, e.bots[i].Save(keys))
		}
	}
	for _, t := range s.timers.inOrder() {
		if t.flow == nil {
			state.Timers = append(state.Timers, snapshot.Timer{At: keys.Site(t.site), Due: t.due})
		}
	}
	for _, f := range s.waitingFlows() {
		saved := keys.SaveThread(&f.Thread)
		switch keys.Code.Sites[f.Site].Waits {
		case bytecode.Wait:
			saved.Due = f.timer.due
		case bytecode.Buy:
			saved.Item, saved.Count, saved.Most = keys.Site(f.order.Item.Site), f.order.Count, f.order.Most
		case bytecode.FastForward:
			saved.Begun, saved.End = f.begun, f.end
		}
		state.Flows = append(state.Flows, saved)
	}
}

// SavePace fills in what waits on session time, which is outside the hash.
func (s *Scheduler) SavePace(pace *snapshot.Pace) {
	pace.Skip = s.Skip
	for _, t := range s.delays.inOrder() {
		pace.Delays = append(pace.Delays, t.due.Whole)
	}
}

// Restore is the opposite of [Scheduler.Save] and [Scheduler.SavePace].
func (s *Scheduler) Restore(file *snapshot.File, x *snapshot.Index) {
	state := &file.State
	for _, kept := range state.Records {
		s.Records[snapshot.IndexIn(x.Code.Records, kept.At)] = x.Typed(kept)
	}
	s.restoreEvents(state, x)
	for i := range state.Flows {
		s.restoreFlow(&state.Flows[i], file, x)
	}
	s.Skip = file.Pace.Skip
}

func (s *Scheduler) restoreEvents(state *snapshot.State, x *snapshot.Index) {
	whens, bots, periods := map[string]*trigger{}, map[string]*economy.Bot{}, map[string]bytecode.Event{}
	for _, e := range s.graphs(&[2]*Events{}) {
		for i := range e.whens {
			whens[x.Site(e.whens[i].Site)] = &e.whens[i]
		}
		for i := range e.bots {
			bots[x.Site(e.bots[i].Site)] = &e.bots[i]
		}
		for _, event := range e.script.Timers {
			periods[x.Site(event.Site)] = event
		}
	}
	for _, key := range state.Whens {
		snapshot.Find(whens, key).was = true
	}
	for _, saved := range state.Bots {
		snapshot.Find(bots, saved.At).Restore(&saved, x)
	}
	for _, saved := range state.Timers {
		event := snapshot.Find(periods, saved.At)
		heap.Push(&s.timers, &timer{due: saved.Due, site: event.Site, code: event.Code})
	}
}

func (s *Scheduler) restoreFlow(saved *snapshot.Flow, file *snapshot.File, x *snapshot.Index) {
	f := &flow{Thread: x.RestoreThread(saved)}
	s.suspend(f, f.Site)
	s.await(f, f.Site)
	switch waits := x.Code.Sites[f.Site].Waits; waits {
	case bytecode.Wait:
		s.timers.add(f, saved.Due)
	case bytecode.Delay:
		snapshot.Require(len(s.delays) < len(file.Pace.Delays), saved.At)
		s.delays.add(f, ticks.Instant{Whole: file.Pace.Delays[len(s.delays)]})
	case bytecode.WaitUntil:
		s.waiters.add(f)
	case bytecode.Buy:
		snapshot.Require(saved.Count.Cmp(num.FromInt(1)) >= 0, saved.At)
		f.order.Place(s.economy.SavedItem(saved.Item, x), saved.Count, saved.Most)
		s.savers.add(f)
	default:
		snapshot.Require(waits == bytecode.FastForward && file.State.Bound, saved.At)
		f.begun, f.end = saved.Begun, saved.End
		s.forwards.add(f)
	}
}
