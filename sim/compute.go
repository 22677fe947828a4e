package sim

import (
	"fmt"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// compute does an instruction that routines may use, other than NumberCall, which exec does in line.
func (s *Session) compute(in *bytecode.Instr) {
	s.at = in.Site
	f, n := s.fixeds, s.numbers
	switch in.Op {
	case bytecode.NumberMove:
		n[in.A] = n[in.B]
	case bytecode.NumberCompare:
		f[in.A] = bytecode.Truth(in.Fn.Holds(n[in.B].Cmp(n[in.C])))
	case bytecode.ToFixed:
		var fits bool
		if f[in.A], fits = n[in.B].Fixed(); !fits {
			s.failRange(n[in.B])
		}
	case bytecode.ToNumber:
		n[in.A] = f[in.B].Number()
	case bytecode.Pull:
		s.pullOnce(bytecode.Code(in.B))
	case bytecode.Load:
		t := s.things[in.B]
		s.depend(&t.changed)
		s.store(in.Type, in.A, &t.value)
	case bytecode.Recall:
		s.store(in.Type, in.A, s.recall(in.B))
	case bytecode.Read:
		n[in.A] = s.read(s.thingAt(f[in.B]), bytecode.Field(in.C))
	case bytecode.Ticks:
		s.depend(&s.blackboard.changed)
		s.moves()
		n[in.A] = num.FromInt(s.ticks())
	case bytecode.Item:
		f[in.A] = num.Fixed(s.cx.item)
	case bytecode.Target:
		f[in.A] = num.Fixed(s.cx.target)
	case bytecode.Nth:
		n[in.A] = zero
		if sale := s.cx.pricing; sale != nil {
			n[in.A] = s.read(sale.thing, bytecode.Bought)
		}
	case bytecode.Host:
		s.depend(&s.blackboard.changed)
		f[in.A] = bytecode.Truth(s.properties.host != nil) / num.One
	case bytecode.InWorld:
		f[in.A] = bytecode.Truth(s.inWorld(in.B))
	case bytecode.NeedWorld:
		if !s.inWorld(in.A) {
			s.failUnbound(s.code.Texts[in.B])
		}
	case bytecode.Random:
		s.draw(in)
	case bytecode.Offer:
		if f[in.A] != 0 {
			s.offers = append(s.offers, s.itemAt(f[in.A]))
		}
	case bytecode.Seat, bytecode.Seated, bytecode.CheckSeat, bytecode.HasPlayer, bytecode.LoadAt:
		s.computeSeats(in)
	default:
		s.computeUnits(in)
	}
}

// pullOnce runs a shared routine, unless it has already run in this pull.
func (s *Session) pullOnce(code bytecode.Code) (bounded bool) {
	if s.pulled[code] == s.cx.pull {
		return true
	}
	r := &s.code.Routines[code]
	s.work += int64(len(r.Code))
	bounded = s.exec(r.Code, 0)
	s.pulled[code] = s.cx.pull
	return bounded
}

func (s *Session) inWorld(script int32) bool {
	s.depend(&s.blackboard.changed)
	return s.blackboard.world != nil && s.blackboard.world.script == script
}

func (s *Session) failUnbound(name string) {
	why := "there is no world yet; put Make World before this"
	if w := s.blackboard.world; w != nil {
		why = fmt.Sprintf("the world of graph %q has no such name", s.code.Scripts[w.script].Graph)
	} else if s.last != nil {
		why = "its world has been disposed; put this before Dispose World"
	}
	panic(unbound{fmt.Errorf("%w: %s is needed, but %s", ErrInvalidOperation, name, why)})
}
