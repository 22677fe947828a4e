package sim

import (
	"context"
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/vm"
)

// Updated gives the run as it is now, but of an edited project. It keeps its time, its stocks and its purchases, and flows
// go on waiting where their nodes are still there. The notes say what could not be carried over.
//
// The parameters take the project's values, or those given, as in [Options]. The session itself is left as it was.
// The error is [ErrBusy] during a Fast Forward, or else wraps [ErrRefused], [ErrParameter] or [ErrMemory].
func (s *Session) Updated(ctx context.Context, program *Program, parameters map[string]string) (next *Session, notes []string, err error) {
	switch err := s.settle(); {
	case err != nil:
		return nil, nil, err
	case s.Forwarding():
		return nil, nil, ErrBusy
	}
	options := s.options
	options.Parameters = parameters
	if next, err = NewSession(ctx, program, options); err != nil {
		return nil, nil, err
	}
	match := carry.Pair(s.code, next.code)
	if next.status == Running {
		next.guard(func() { next.carry(s, match) })
	}
	switch {
	case next.status == Stopped:
		return nil, nil, context.Cause(ctx)
	case next.fault != nil:
		return nil, nil, fmt.Errorf("%w: the edited project would fail: %w", ErrRefused, next.fault)
	}
	return next, match.Notes(), nil
}

func prepareUpdate(*Session, Command) (func(), error) {
	return nil, fmt.Errorf("%w: only a server has a project to update a run to; here, load the edited project with a save", ErrRefused)
}

func (s *Session) carry(old *Session, match *carry.Match) {
	s.started, s.now, s.ticksRun, s.window = true, old.now, old.ticksRun, old.window
	if old.properties.host != nil {
		s.properties.host = &SimulationHost{}
	}
	if w := old.last; w != nil {
		graph := old.code.Scripts[w.script].Graph
		script := slices.IndexFunc(s.code.Scripts, func(script bytecode.Script) bool { return script.Graph == graph })
		if script <= bytecode.IdleScript {
			vm.Fail("the graph of the run's world, %q, is gone; restart the run", graph)
		}
		s.newWorld(int32(script), w.serial)
		s.m.Tick = old.m.Tick
		match.PairKinds(w.script)
		s.herd.Carry(old.herd, match)
	}
	match.Machine(old.m, s.m)
	old.economy.SayGone(match)
	s.economy.Carry(old.economy, bytecode.IdleScript, match)
	if s.last != nil {
		if s.economy.Carry(old.economy, s.last.script, match); old.last.disposed {
			s.disposeWorld(s.last)
		}
	}
	if b := old.binding; b != nil {
		s.beginSimulation(nil, s.last)
		s.binding.playspeed, s.binding.debt = b.playspeed, b.debt
	}
	s.flows.Carry(old.flows, match)
	s.journal.Carry(&old.journal, match, old.economy.Series(), s.economy.Series())
	s.m.Renew(0, 0)
	if s.flows.StartAdded(old.flows, match) {
		s.conclude()
	}
	if s.binding != nil {
		// What would fail on the next tick is refused now, while there is a run to go back to.
		s.economy.Network.Foresee()
		s.economy.SayCut(old.economy, match)
	}
}

// ShiftSeed adds to the seed, so that a copy of a run has other luck from here on.
func (s *Session) ShiftSeed(by uint64) {
	s.options.Seed += by
	s.m.Dice.Seed = s.options.Seed
}
