package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A Blackboard holds what the Idle graph's nodes share: the world, from Make World until Dispose World.
type Blackboard struct {
	world *WorldData
	// changed stirs the Idle graph's formulas, whose names bind to the world.
	changed source
}

// A PropertyStore holds what lasts for the whole run: the host, once one is made.
type PropertyStore struct {
	host *SimulationHost
}

// In a register, a world is its serial and the property store's host is 1. Zero is none.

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
		s.fail("%w: there is already a world; use End Simulation and Dispose World before making another", ErrInvalidOperation)
	}
	w := s.build(script)
	for _, event := range w.flows.script.Starts {
		s.run(s.newFlow(event.Site))
	}
	s.startTimers(w.flows)
	s.startTimers(s.idle)
	s.journal.begin()
	if s.options.Chart {
		s.sample(w)
	}
	return w
}

func (s *Session) beginSimulation(host *SimulationHost, w *WorldData) {
	switch b := s.binding; {
	case w == nil:
		s.fail("%w: there is no world to begin; Make World must run first", ErrInvalidOperation)
	case b != nil && (b.host.world != w || host != nil && host != b.host):
		s.fail("%w: another world or host is bound; use End Simulation first", ErrInvalidOperation)
	case w.disposed:
		s.fail("%w: this world has been disposed; use Make World first", ErrInvalidOperation)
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

func (s *Session) endSimulation(host *SimulationHost) *WorldData {
	if s.binding != nil {
		if host != nil && host != s.binding.host {
			s.fail("%w: another host is bound; give End Simulation that one, or none", ErrInvalidOperation)
		}
		s.binding, s.interrupted = nil, true
		s.endForwards()
	}
	return s.blackboard.world
}

func (s *Session) disposeWorld(w *WorldData) {
	if w == nil {
		w = s.blackboard.world
	}
	switch {
	case s.binding != nil:
		s.fail("%w: the world is still running; use End Simulation first", ErrInvalidOperation)
	case w == nil:
		return
	case w.disposed:
		s.fail("%w: this world has already been disposed; use Make World first", ErrInvalidOperation)
	}
	w.disposed, s.blackboard.world = true, nil
	if host := s.properties.host; host != nil {
		host.world = nil
	}
	s.dropWaiting()
	s.idle.forgetWorld(s)
	s.touch(&s.blackboard.changed)
	s.stirred = true
}

// dropWaiting drops the flows that wait on the world: its own, and the Idle
// graph's that wait for its time, its names or a purchase.
func (s *Session) dropWaiting() {
	drop := func(f *flow) bool {
		site := &s.code.Sites[f.site]
		if site.Waits == bytecode.WaitUntil && site.Script == bytecode.IdleScript &&
			s.code.Routines[site.Until].Traits&bytecode.ReadsWorld == 0 {
			return false
		}
		s.waiting--
		s.release(f)
		return true
	}
	for _, t := range s.timers {
		if t.flow != nil {
			drop(t.flow)
		}
	}
	s.timers, s.waiters, s.savers = nil, slices.DeleteFunc(s.waiters, drop), slices.DeleteFunc(s.savers, drop)
}
