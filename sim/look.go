package sim

import (
	"context"
	"errors"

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
type Sandbox struct{ s *Session }

// Sandbox copies a run whose world is bound.
func (s *Session) Sandbox(ctx context.Context) (*Sandbox, error) {
	copied, err := Restore(ctx, s.program, s.Snapshot(), Options{})
	if err == nil && copied.binding == nil {
		err = errNoWorld
	}
	return &Sandbox{copied}, err
}

// Do does a command, and says why if it is refused or faults. The sandbox can be used again afterwards.
func (b *Sandbox) Do(c Command) (err error) {
	s := b.s
	if s.binding == nil {
		return errNoWorld
	}
	s.fault = nil
	s.guard(func() {
		s.m.Renew(0, 0)
		var effect func()
		if effect, err = s.prepare(c); err == nil {
			effect()
			s.flows.Deliver()
		}
	})
	if s.fault != nil {
		return s.fault
	}
	if s.status == Stopped {
		return errors.New("cancelled")
	}
	return err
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
