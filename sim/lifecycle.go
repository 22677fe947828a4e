package sim

import (
	"fmt"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/flow"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// WorldData is one world that a run has made.
type WorldData struct {
	// serial counts the run's worlds from 1.
	serial   int64
	script   int32
	disposed bool
}

// A FlowSession is the events of one graph, the Idle graph or a world's, and what they remember.
type FlowSession = flow.Events

// A Blackboard holds what the Idle graph's nodes share: the world, from Make World until Dispose World.
type Blackboard struct {
	world *WorldData
	// changed stirs the Idle graph's formulas, whose names bind to the world.
	changed memo.Source
}

// A PropertyStore holds what lasts for the whole run: the host, once one is made.
type PropertyStore struct {
	host *SimulationHost
}

// handleWorlds has the session do the machine's operations on worlds, hosts and the clock.
// In a register, a world is its serial and the property store's host is 1. Zero is none.
func (s *Session) handleWorlds() {
	m, f := s.m, s.m.Fixeds
	m.Moving(bytecode.Ticks, func(in *bytecode.Instr) {
		m.Depend(&s.blackboard.changed)
		m.Moves()
		m.Numbers[in.A] = num.FromInt(m.Tick)
	}, func(in *bytecode.Instr, through int64) bool {
		m.SetRange(in.A, bytecode.Interval{Lo: num.FromInt(m.Tick), Hi: num.FromInt(through)})
		return true
	})
	m.Steady(bytecode.Host, func(in *bytecode.Instr) {
		m.Depend(&s.blackboard.changed)
		f[in.A] = bytecode.Truth(s.properties.host != nil) / num.One
	})
	m.Steady(bytecode.InWorld, func(in *bytecode.Instr) { f[in.A] = bytecode.Truth(s.inWorld(in.B)) })
	m.Steady(bytecode.NeedWorld, s.needWorld)
	m.Action(bytecode.MakeWorld, func(in *bytecode.Instr) { m.Result = vm.Value{X: s.makeWorld(in.A).handle()} })
	m.Action(bytecode.BeginSimulation, func(in *bytecode.Instr) { s.beginSimulation(s.hostAt(f[in.A]), s.worldAt(f[in.B])) })
	m.Action(bytecode.EndSimulation, func(in *bytecode.Instr) { m.Result = vm.Value{X: s.endSimulation(s.hostAt(f[in.A])).handle()} })
	m.Action(bytecode.DisposeWorld, func(in *bytecode.Instr) { s.disposeWorld(s.worldAt(f[in.A])) })
	m.Action(bytecode.SetPlayspeed, func(in *bytecode.Instr) { s.flows.SendPlayspeed(int(in.A)) })
	m.Action(bytecode.FastForward, func(in *bytecode.Instr) {
		if s.binding == nil {
			vm.Fail("%w: Fast Forward needs a world that is running; put Begin Simulation before it", ErrInvalidOperation)
		}
		s.flows.FastForward(in)
	})
}

func (s *Session) inWorld(script int32) bool {
	s.m.Depend(&s.blackboard.changed)
	return s.blackboard.world != nil && s.blackboard.world.script == script
}

func (s *Session) needWorld(in *bytecode.Instr) {
	if s.inWorld(in.A) {
		return
	}
	why := "there is no world yet; put Make World before this"
	if w := s.blackboard.world; w != nil {
		why = fmt.Sprintf("the world of graph %q has no such name", s.code.Scripts[w.script].Graph)
	} else if s.last != nil {
		why = "its world has been disposed; put this before Dispose World"
	}
	vm.FailUnbound(s.code.Texts[in.B], why)
}

func (s *Session) worldAt(handle num.Fixed) *WorldData {
	if handle == 0 {
		return nil
	}
	if s.last != nil && s.last.serial == int64(handle) {
		return s.last
	}
	return &WorldData{disposed: true}
}

func (s *Session) hostAt(handle num.Fixed) *SimulationHost {
	if handle == 0 {
		return nil
	}
	return s.properties.host
}

func (w *WorldData) handle() num.Fixed {
	if w == nil {
		return 0
	}
	return num.Fixed(w.serial)
}

func (s *Session) makeWorld(script int32) *WorldData {
	if s.blackboard.world != nil {
		vm.Fail("%w: there is already a world; use End Simulation and Dispose World before making another", ErrInvalidOperation)
	}
	s.buildWorld(script)
	s.flows.StartWorld()
	s.journal.Begin()
	if s.options.Chart {
		s.journal.Sample(s.economy.Series())
	}
	return s.last
}

// buildWorld puts a world of a script on the blackboard, with its starting values.
func (s *Session) buildWorld(script int32) {
	s.newWorld(script, s.m.World+1)
	s.economy.Initialize(script)
}

// newWorld makes a world whose things are all zero, in place of the last one.
func (s *Session) newWorld(script int32, serial int64) {
	if s.last != nil {
		s.m.LeaveWorld(s.last.script)
	}
	s.m.EnterWorld(script, serial)
	s.last = &WorldData{serial: serial, script: script}
	s.blackboard.world = s.last
	s.m.Memos.Touch(&s.blackboard.changed)
	s.economy.NewWorld(script)
	s.flows.World = s.flows.NewEvents(script)
}

func (s *Session) beginSimulation(host *SimulationHost, w *WorldData) {
	switch b := s.binding; {
	case w == nil:
		vm.Fail("%w: there is no world to begin; Make World must run first", ErrInvalidOperation)
	case b != nil && (b.host.world != w || host != nil && host != b.host):
		vm.Fail("%w: another world or host is bound; use End Simulation first", ErrInvalidOperation)
	case w.disposed:
		vm.Fail("%w: this world has been disposed; use Make World first", ErrInvalidOperation)
	case b != nil:
		return
	}
	if host == nil {
		host = s.properties.host
	}
	if host == nil {
		host = &SimulationHost{}
	}
	host.world, s.properties.host = w, host
	s.binding = &SimulationBinding{host: host, playspeed: 1}
}

func (s *Session) hearPlayspeed(speed int) {
	if s.binding != nil {
		s.binding.playspeed, s.flows.Interrupted = speed, true
	}
}

func (s *Session) endSimulation(host *SimulationHost) *WorldData {
	if s.binding != nil {
		if host != nil && host != s.binding.host {
			vm.Fail("%w: another host is bound; give End Simulation that one, or none", ErrInvalidOperation)
		}
		s.binding, s.flows.Interrupted = nil, true
		s.flows.EndForwards()
	}
	return s.blackboard.world
}

func (s *Session) disposeWorld(w *WorldData) {
	if w == nil {
		w = s.blackboard.world
	}
	switch {
	case s.binding != nil:
		vm.Fail("%w: the world is still running; use End Simulation first", ErrInvalidOperation)
	case w == nil:
		return
	case w.disposed:
		vm.Fail("%w: this world has already been disposed; use Make World first", ErrInvalidOperation)
	}
	w.disposed, s.blackboard.world = true, nil
	if host := s.properties.host; host != nil {
		host.world = nil
	}
	s.flows.DropWorld()
	s.economy.Dispose()
	s.m.Memos.Touch(&s.blackboard.changed)
	s.m.Memos.Stirred = true
}
