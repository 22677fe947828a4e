package sim

import (
	"context"
	"time"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/economy"
	"tickloom/sim/internal/flow"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/units"
	"tickloom/sim/internal/vm"
	"tickloom/sim/view"
)

// Options are what a run is made from, besides its program.
type Options struct {
	Seed uint64
	// Parameters replaces the values of the project's parameters, by name. The
	// values are numbers as formulas spell them, such as "1.5M" or "true".
	Parameters map[string]string
	// NoSkip runs every tick, even those on which nothing happens. The outcome is the same.
	NoSkip bool
	// Chart keeps a thinned history of the world's amounts, for [Session.Chart].
	Chart bool
	// OnEvent, unless nil, is told of each purchase, prestige and milestone, the same ones whether ticks are
	// skipped or not. It is called in the middle of a tick, so it must not use the session.
	OnEvent func(view.Event)
}

// Status says whether a run goes on, and if not, why.
type Status string

// A run is finished when no binding exists and no Idle flow can go on, stopped
// when it is ended from outside, and failed on a [Fault].
const (
	Running  Status = "running"
	Finished Status = "finished"
	Stopped  Status = "stopped"
	Failed   Status = "failed"
)

// A Session is one run. [Session.Advance] and [Session.Apply] are the only ways
// in; no other method changes the run, though none may be called concurrently.
//
// It keeps the clock, the commands and the life of worlds. The rest of the run is in its parts.
type Session struct {
	program *Program
	code    *bytecode.Program
	options Options

	m       *vm.Machine
	economy *economy.Economy
	flows   *flow.Scheduler
	herd    *units.Herd
	journal journal.Journal

	status  Status
	fault   *Fault
	started bool
	// now is the session time, and ticksRun the ticks of all its worlds together.
	now      time.Duration
	ticksRun int64
	// window is the 1/60 s of session time in which something last happened between ticks.
	window int64
	// workLimit is where the present slice of work ends, and workDone where the last change to the run did.
	workLimit, workDone int64
	// planning is true while the next tick's rates are worked out, so that a fault belongs to that tick.
	planning bool
	stepping stepping
	// until has, for each name in a limit's Until, the milestones of that name in any world.
	until [][]bytecode.ThingID
	// looker is a limit's Look.
	looker func(*Session, view.Moment) int64

	blackboard Blackboard
	properties PropertyStore
	binding    *SimulationBinding
	// last is the latest world, even once it is disposed.
	last *WorldData
}

// NewSession prepares a run, whose On Start flows run in the first Advance.
// Cancelling ctx stops the run, even within a long tick.
func NewSession(ctx context.Context, program *Program, options Options) (*Session, error) {
	s, err := newSession(ctx, program, options)
	if err != nil {
		return nil, err
	}
	given, err := parseParameters(s.code, options.Parameters)
	if err != nil {
		return nil, err
	}
	s.guard(func() { err = setParameters(s.m, given) })
	if err != nil {
		return nil, err
	}
	return s, nil
}

func newSession(ctx context.Context, program *Program, options Options) (*Session, error) {
	s := &Session{program: program, code: program.code, options: options, status: Running, journal: journal.Journal{Charting: options.Chart}}
	s.m = vm.New(ctx, s.code, vm.NewDice(options.Seed, program.places), program.costs)
	if err := s.m.Memory.Afford(0); err != nil {
		return nil, err
	}
	s.herd = units.NewHerd(s.m)
	s.economy = economy.New(s.m, s.herd, &s.journal)
	s.economy.Listener = options.OnEvent
	s.flows = flow.New(s.m, s.economy, &s.journal)
	s.flows.HandleUnitLoops(ctx, s.herd, program.kernels)
	s.flows.HearPlayspeed = s.hearPlayspeed
	s.handleWorlds()
	return s, nil
}

// Status says whether the run goes on.
func (s *Session) Status() Status { return s.status }

// Fault is what made the run fail, or nil.
func (s *Session) Fault() *Fault { return s.fault }

// start runs the Idle graph's On Start flows.
func (s *Session) start() {
	if !s.started {
		s.started = true
		s.economy.Initialize(bytecode.IdleScript)
		s.flows.Start()
	}
}
