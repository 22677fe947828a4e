package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/flow"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/units"
	"tickloom/sim/num"
)

// Hash digests the run's logical state. It leaves out the seed, the session time, the playspeed and the log.
func (s *Session) Hash() string {
	return s.saveState(snapshot.Keys{Code: s.code, Hashing: true}, units.Digest).Hash()
}

// Snapshot saves the run, for [Restore].
func (s *Session) Snapshot() []byte {
	keys := snapshot.Keys{Code: s.code}
	file := snapshot.File{Version: snapshot.Version, State: s.saveState(keys, units.Pack), Pace: s.savePace(), Journal: s.journal.Save(keys)}
	file.Journal.Lost = s.economy.Lost(keys)
	return file.Encode()
}

func (s *Session) saveState(keys snapshot.Keys, writeColumn func(values []num.Fixed) []byte) snapshot.State {
	state := snapshot.State{Host: s.properties.host != nil, Bound: s.binding != nil, Things: s.economy.Save(keys), Units: s.herd.Save(keys, writeColumn)}
	if w := s.last; w != nil {
		state.World = &snapshot.World{Graph: s.code.Scripts[w.script].Graph, Serial: w.serial, Tick: s.m.Tick, Disposed: w.disposed}
	}
	keys.SaveMachine(s.m, &state)
	s.flows.Save(keys, &state)
	return state
}

func (s *Session) savePace() snapshot.Pace {
	pace := snapshot.Pace{
		Seed: s.options.Seed, Status: string(s.status), Started: s.started, Time: s.now, Ticks: s.ticksRun,
		Spent: s.m.Spent, Cost: s.m.Cost, Window: s.window,
	}
	if f := s.fault; f != nil {
		pace.Fault = &snapshot.Fault{Message: f.Message, Graph: f.Graph, Node: f.Node, Tick: f.Tick}
	}
	if b := s.binding; b != nil {
		pace.Playspeed, pace.Debt = b.playspeed, b.debt
	}
	s.flows.SavePace(&pace)
	return pace
}

// Restore carries a run on from a snapshot of the same project. The seed and
// the parameters come from the snapshot, and not from the options.
func Restore(ctx context.Context, program *Program, data []byte, options Options) (*Session, error) {
	file, err := snapshot.Decode(data)
	if err != nil {
		return nil, err
	}
	options.Seed = file.Pace.Seed
	s, err := newSession(ctx, program, options)
	if err != nil {
		return nil, err
	}
	if err := s.m.Try(func() { s.restore(file) }); errors.Is(err, ErrMemory) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("the snapshot does not fit this project: %w", err)
	}
	return s, nil
}

func (s *Session) restore(file *snapshot.File) {
	state, x := &file.State, snapshot.NewIndex(s.code)
	snapshot.Require(file.Version == snapshot.Version && len(state.Parameters) == len(s.code.Parameters), "its version and parameters")
	s.restoreWorld(state)
	x.RestoreMachine(s.m, state)
	s.herd.Restore(state.Units, x)
	s.economy.Restore(state.Things, file.Journal.Lost, x)
	s.flows.Restore(file, x)
	s.restorePace(&file.Pace)
	s.journal.Restore(&file.Journal, x, s.economy.Series())
}

func (s *Session) restoreWorld(state *snapshot.State) {
	if state.Host {
		s.properties.host = &SimulationHost{}
	}
	if saved := state.World; saved != nil {
		script := slices.IndexFunc(s.code.Scripts, func(script bytecode.Script) bool { return script.Graph == saved.Graph })
		snapshot.Require(script > bytecode.IdleScript && saved.Tick >= 0 && saved.Tick <= never, saved.Graph)
		s.newWorld(int32(script), saved.Serial)
		if s.m.Tick = saved.Tick; saved.Disposed {
			s.disposeWorld(s.last)
		}
	}
	if state.Bound {
		s.beginSimulation(nil, s.last)
	}
}

func (s *Session) restorePace(pace *snapshot.Pace) {
	s.status, s.started = Status(pace.Status), pace.Started
	snapshot.Require(slices.Contains([]Status{Running, Finished, Stopped, Failed}, s.status) && flow.ValidPlayspeed(int64(pace.Playspeed)) &&
		pace.Debt < second && pace.Time >= 0 && pace.Time <= forever && (pace.Skip == nil || s.binding != nil), "its pace")
	s.now, s.ticksRun, s.window = pace.Time, pace.Ticks, pace.Window
	s.m.Renew(pace.Spent, pace.Cost)
	if f := pace.Fault; f != nil {
		s.fault = &Fault{Message: f.Message, Graph: f.Graph, Node: f.Node, Tick: f.Tick}
	}
	if b := s.binding; b != nil {
		b.playspeed, b.debt = pace.Playspeed, pace.Debt
	}
}
