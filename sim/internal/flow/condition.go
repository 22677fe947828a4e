package flow

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/economy"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// Holding reports whether flows are held until [Scheduler.Conclude].
func (s *Scheduler) Holding() bool { return len(s.held) > 0 }

// Conclude checks the conditions between ticks, and lets the held flows go on.
func (s *Scheduler) Conclude() {
	for s.settle(); len(s.held) > 0; s.settle() {
		f := s.held[0]
		s.held = slices.Delete(s.held, 0, 1)
		s.m.Result = vm.Value{X: bytecode.Truth(f.reached)}
		s.fire(f)
	}
}

// settle goes through the conditions, kind by kind, until none fires. A pass
// is needed only if something that a condition may have read has changed.
func (s *Scheduler) settle() {
	for memos := &s.m.Memos; memos.Stirred; {
		memos.Stirred = false
		if s.World != nil {
			s.economy.SettleJobs()
			s.checkMilestones(s.World)
		}
		for _, e := range s.graphs(&[2]*Events{}) {
			s.checkWhens(e)
		}
		s.checkWaiting(&s.waiters, (*Scheduler).waitIsOver)
		s.checkWaiting(&s.savers, (*Scheduler).savingIsOver)
		for _, e := range s.graphs(&[2]*Events{}) {
			s.playBots(e)
		}
		s.checkForwards()
	}
}

func (s *Scheduler) checkMilestones(e *Events) {
	for i := e.stirredMilestones.Next(0); i >= 0 && !s.gone(e); i = e.stirredMilestones.Next(i + 1) {
		g := &e.milestones[i]
		if g.milestone.Reached() || !g.condition.Truth() {
			continue
		}
		g.condition.Drop()
		g.milestone.Reach()
		// A headless run may be waiting to stop here.
		s.Interrupted = true
		if s.Skip != nil && s.Skip.ToMilestone {
			s.Skip.End = s.m.Tick
		}
		s.m.Spend(g.site)
		s.fire(s.newFlow(g.site))
	}
}

func (s *Scheduler) checkWhens(e *Events) {
	for i := e.stirredWhens.Next(0); i >= 0 && !s.gone(e); i = e.stirredWhens.Next(i + 1) {
		when := &e.whens[i]
		was := when.was
		if when.was = when.condition.Truth(); when.was && !was {
			s.m.Spend(when.Site)
			s.fire(s.newFlow(when.Site))
		}
	}
}

func (s *Scheduler) playBots(e *Events) {
	for i := 0; i < len(e.bots) && !s.gone(e) && s.World != nil; i++ {
		if item := e.bots[i].Play(); item != nil {
			s.m.Result = vm.Value{X: num.Fixed(item.ID)}
			s.fire(s.newFlow(e.bots[i].Site))
		}
	}
}

// conditions visits each that could set a flow off, with the value at which it does not, and each item that a flow saves up for.
func (s *Scheduler) conditions(visit func(condition *vm.Input, quiet bool), saved func(item *economy.Thing)) {
	for _, e := range s.graphs(&[2]*Events{}) {
		for i := range e.milestones {
			if g := &e.milestones[i]; !g.milestone.Reached() {
				visit(&g.condition, false)
			}
		}
		for i := range e.whens {
			visit(&e.whens[i].condition, e.whens[i].was)
		}
	}
	for _, list := range [...]waitList{s.waiters, s.forwards} {
		for _, f := range list {
			visit(&f.until, false)
		}
	}
	for _, f := range s.savers {
		saved(f.order.Item)
	}
}

// checkWaiting lets each flow of a list go on whose wait is over. Those flows may change the list.
func (s *Scheduler) checkWaiting(list *waitList, isOver func(*Scheduler, *flow) bool) {
	for i := 0; i < len(*list); {
		f := (*list)[i]
		if !isOver(s, f) {
			i++
			continue
		}
		site, serial := f.Site, f.serial
		*list = slices.Delete(*list, i, i+1)
		s.m.Spend(site)
		s.fire(f)
		i = list.after(site, serial)
	}
}

// await readies the condition that a flow waits for at a site.
func (s *Scheduler) await(f *flow, site bytecode.SiteID) {
	s.m.Reuse(&f.until, s.m.Code.Sites[site].Until)
	f.until.Thread = &f.Thread
}

func (s *Scheduler) waitUntil(in *bytecode.Instr) {
	f := s.running
	if s.await(f, in.Site); !s.waitIsOver(f) {
		s.waiters.add(s.suspend(f, in.Site))
	}
}

func (s *Scheduler) waitIsOver(f *flow) bool { return f.until.Truth() }

// buy does a Buy node, whose result is the count bought.
func (s *Scheduler) buy(in *bytecode.Instr) {
	m, f, count := s.m, s.running, num.FromInt(1)
	if in.B != bytecode.Most {
		if m.Numbers[in.B].Sign() < 0 {
			vm.Fail("the count to buy cannot be negative, but it is %s", m.Numbers[in.B])
		}
		count = bytecode.FloorOf(m.Numbers[in.B])
	}
	m.Result = vm.Value{}
	if m.Fixeds[in.A] == 0 || count.IsZero() {
		return
	}
	f.order.Place(s.economy.ItemAt(m.Fixeds[in.A]), count, in.B == bytecode.Most)
	if !s.savingIsOver(f) && m.Fixeds[in.C] != 0 {
		m.At = in.Site
		s.savers.add(s.suspend(f, in.Site))
		return
	}
	f.order.Drop()
}

// savingIsOver makes a flow's purchase if it can, and reports whether the flow goes on, with the count as the result.
func (s *Scheduler) savingIsOver(f *flow) bool {
	switch f.order.Judge() {
	case economy.Payable:
		s.m.Result = vm.Value{Number: f.order.Fulfil()}
	case economy.Maxed:
		s.m.Result = vm.Value{}
	default:
		return false
	}
	return true
}
