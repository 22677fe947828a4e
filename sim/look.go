package sim

import (
	"context"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// look shows the run to [Limit.Look], between two ticks, and gives the tick that no skip may pass.
func (s *Session) look() int64 {
	at, work := s.m.At, s.m.Work
	present, shopping := s.economy.Attendance()
	next := s.looker(s, view.Moment{World: s.m.World, Ticks: s.m.Tick, Present: present, Shopping: shopping})
	s.m.At = at
	s.m.Overlook(s.m.Work - work)
	return next
}

// Bargain weighs one more of an item of the last world. What would fault is left at zero.
func (s *Session) Bargain(id bytecode.ThingID) (b view.Bargain) {
	_ = s.m.Try(func() { s.economy.Thing(id).Weigh(&b) })
	return b
}

// A Sandbox is a copy of a run to try a player's commands on. No time passes in it, no condition fires and no bot plays.
type Sandbox struct {
	s *Session
	// fresh makes the copy anew.
	fresh func() (*Session, error)
}

// Sandbox copies a run whose world is bound.
func (s *Session) Sandbox(ctx context.Context) (*Sandbox, error) {
	if s.binding == nil {
		return nil, errNoWorld
	}
	program, saved := s.program, s.Snapshot()
	fresh := func() (*Session, error) { return Restore(ctx, program, saved, Options{}) }
	copied, err := fresh()
	return &Sandbox{copied, fresh}, err
}

// Do does a command, and says why if it is refused. After one that faults or ends the world, the sandbox is as it began.
func (b *Sandbox) Do(c Command) (err error) {
	s, world := b.s, b.s.m.World
	s.guard(func() {
		s.m.Renew(0, 0)
		var effect func()
		if effect, err = s.prepare(c); err != nil {
			return
		}
		effect()
		s.flows.Deliver()
		// A recipe of zero seconds would be done on the next tick.
		s.economy.BeginCrafts()
		s.economy.FinishCrafts()
	})
	if s.status == Running && s.binding != nil && s.m.World == world {
		return err
	}
	if copied, err := b.fresh(); err == nil {
		b.s = copied
	}
	return errNoWorld
}

// Fill sets a stock to an amount, or to as much as it has room for.
func (b *Sandbox) Fill(id bytecode.ThingID, amount num.Number) {
	_ = b.s.m.Try(func() { b.s.economy.Thing(id).Fill(amount) })
}

// Amount is what a stock holds.
func (b *Sandbox) Amount(id bytecode.ThingID) num.Number { return b.s.economy.Thing(id).Amount() }

// Flows is [Session.Flows] of the copy.
func (b *Sandbox) Flows() view.Flows {
	flows, _ := b.s.Flows()
	return flows
}
