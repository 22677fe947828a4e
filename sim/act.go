package sim

import (
	"errors"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// halt is the address that ends a flow's turn on the machine.
const halt = -1

// act does an instruction of a flow, and gives the address of the next.
func (s *Session) act(in *bytecode.Instr, pc int32) int32 {
	s.at = in.Site
	f := s.cx.flow
	switch in.Op {
	case bytecode.Enter:
		s.pulls++
		s.cx.pull = s.pulls
		s.work += int64(in.B)
		s.visited[in.Site] = true
	case bytecode.Trap:
		return s.trap(in.A, pc)
	case bytecode.Return:
		if len(f.loops) == 0 {
			return halt
		}
		return s.code.Sites[f.loops[len(f.loops)-1].site].Resume
	case bytecode.Open, bytecode.Turn, bytecode.TurnIf, bytecode.Step:
		return s.steer(f, in, pc)
	case bytecode.Take:
		s.store(in.Type, in.A, &s.result)
	case bytecode.Keep:
		s.keep(f, in.A, s.load(in.Type, in.B))
	case bytecode.Store:
		t := s.things[in.A]
		t.value = s.load(in.Type, in.B)
		s.touch(&t.changed)
	case bytecode.StoreAt, bytecode.Increase:
		t, v := s.thingAt(s.fixeds[in.A]), s.load(in.Type, in.B)
		if in.Op == bytecode.Increase {
			v = s.sum(in.Type, t.value, v)
		}
		t.value = v
		s.touch(&t.changed)
	case bytecode.UnitSet, bytecode.UnitAdd, bytecode.Spawn, bytecode.Despawn, bytecode.EachUnit:
		s.actOnUnits(in)
	case bytecode.Signal:
		s.send(in)
	case bytecode.Record:
		s.records[in.A] = record{in.Type, s.load(in.Type, in.B)}
	case bytecode.Log:
		s.journal.log(line{site: in.Site, tick: s.ticks(), text: in.A, record: record{in.Type, s.load(in.Type, in.B)}})
	case bytecode.Fail:
		panic(failure{errors.New(s.code.Texts[in.A])})
	case bytecode.Change:
		s.change(s.thingAt(s.fixeds[in.A]), s.numbers[in.B])
	case bytecode.Prestige:
		s.prestige(s.thingAt(s.fixeds[in.A]))
	case bytecode.Pick:
		s.result = value{x: num.Fixed(s.pick(&s.code.Pickers[in.A]))}
	case bytecode.Buy, bytecode.Wait, bytecode.WaitUntil, bytecode.Delay, bytecode.FastForward, bytecode.Hold:
		if s.wait(f, in); f.waiting {
			return halt
		}
	default:
		s.direct(in)
	}
	return pc
}

// steer does the instructions of loops.
func (s *Session) steer(f *flow, in *bytecode.Instr, pc int32) int32 {
	if in.Op == bytecode.Open {
		l := loop{site: in.Site, since: s.spent}
		if in.Type == bytecode.Number {
			l.count = wholeOf(s.numbers[in.B])
		}
		f.loops = append(f.loops, l)
		return pc
	}
	l := &f.loops[len(f.loops)-1]
	goesOn, exit := l.index < l.count, in.A
	switch in.Op {
	case bytecode.Turn:
		s.result.number = num.FromInt(l.index)
	case bytecode.TurnIf:
		goesOn = s.fixeds[in.B] != 0
	default:
		goesOn, pc = l.index < int64(in.B), pc+int32(l.index)
	}
	if !goesOn {
		f.loops = f.loops[:len(f.loops)-1]
		return exit
	}
	l.index++
	s.spend(in.Site)
	return pc
}

// wait does the instructions at which a flow may wait.
func (s *Session) wait(f *flow, in *bytecode.Instr) {
	switch in.Op {
	case bytecode.Buy:
		s.buyInFlow(f, in)
	case bytecode.Wait:
		s.sleep(f, in.Site, spanOf(s.numbers[in.A]))
	case bytecode.WaitUntil:
		if !s.truth(s.awaited(f, in.Site)) {
			s.suspend(f, in.Site)
			s.waiters.add(f)
		}
	case bytecode.Delay:
		s.delay(f, in.Site, s.numbers[in.A])
	case bytecode.FastForward:
		s.awaited(f, in.Site)
		s.fastForward(f, in.Site, spanOf(s.numbers[in.A]))
	default:
		if s.inTick {
			s.suspend(f, in.Site)
			s.held = append(s.held, f)
		}
	}
}

// direct does the instructions of the Idle nodes.
func (s *Session) direct(in *bytecode.Instr) {
	switch in.Op {
	case bytecode.MakeWorld:
		s.result = value{x: s.makeWorld(in.A).handle()}
	case bytecode.BeginSimulation:
		s.beginSimulation(s.hostAt(s.fixeds[in.A]), s.worldAt(s.fixeds[in.B]))
	case bytecode.EndSimulation:
		s.result = value{x: s.endSimulation(s.hostAt(s.fixeds[in.A])).handle()}
	case bytecode.DisposeWorld:
		s.disposeWorld(s.worldAt(s.fixeds[in.A]))
	case bytecode.SetPlayspeed:
		s.publishPlayspeed(int(in.A))
	}
}
