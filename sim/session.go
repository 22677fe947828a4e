package sim

import (
	"context"
	"slices"
	"time"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/units"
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
type Session struct {
	ctx     context.Context
	program *Program
	code    *bytecode.Program
	options Options

	status  Status
	fault   *Fault
	started bool
	// horizon is the world's tick at which a headless run will end, if that is known.
	horizon int64
	// now is the session time, and ticksRun the ticks of all its worlds together.
	now      time.Duration
	ticksRun int64

	blackboard Blackboard
	properties PropertyStore
	binding    *SimulationBinding
	// last is the latest world, even once it is disposed.
	last *WorldData
	idle *FlowSession
	// things holds the Idle graph's things and the last world's, by id.
	things  []*thing
	records []record
	seating seating
	// units holds the last world's, and unitsChanged stirs what has read any of them.
	units        *units.Store
	unitsChanged source
	loops        *loopHost

	machine
	tracker
	schedule
	budget
	journal journal
	traps   *traps
}

// NewSession prepares a run, whose On Start flows run in the first Advance.
// Cancelling ctx stops the run, even within a long tick.
func NewSession(ctx context.Context, program *Program, options Options) (*Session, error) {
	s := newSession(ctx, program, options)
	given, err := s.parseParameters(options.Parameters)
	if err != nil {
		return nil, err
	}
	s.guard(func() {
		s.setParameters(given)
		err = s.checkRanges(given)
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func newSession(ctx context.Context, program *Program, options Options) *Session {
	code := program.code
	s := &Session{
		ctx: ctx, program: program, code: code, options: options, status: Running,
		things: make([]*thing, len(code.Things)), records: make([]record, len(code.Records)),
		machine: machine{
			fixeds: slices.Clone(code.Fixeds), numbers: slices.Clone(code.Numbers),
			pulled: make([]uint64, len(code.Routines)), slots: make([]slot, len(code.Slots)),
			draws: make([]drawCount, len(code.Draws)), visited: make([]bool, len(code.Sites)),
		},
	}
	s.stirred, s.units, s.loops = true, &units.Store{}, newLoopHost(s)
	s.playspeedSignal = int32(slices.Index(code.Signals, playspeedSignalName))
	s.createThings(bytecode.IdleScript, nil)
	s.idle = s.newFlowSession(bytecode.IdleScript)
	return s
}

// Status says whether the run goes on.
func (s *Session) Status() Status { return s.status }

// start runs the Idle graph's On Start flows.
func (s *Session) start() {
	if s.started {
		return
	}
	s.started = true
	s.initialize(bytecode.IdleScript, nil)
	for _, event := range s.idle.script.Starts {
		s.fire(s.newFlow(event.Site))
		s.conclude()
	}
	s.conclude()
}

// ticks is the last world's tick.
func (s *Session) ticks() int64 {
	if s.last == nil {
		return 0
	}
	return s.last.tick
}
