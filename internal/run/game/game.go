// Package game owns the engine as a shipped game uses it: one run with its clock, its events and its save.
// The npm package, the exported page and the C library are each a thin layer over [Game].
package game

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

// maxMemory is the server's default for one run. Go cannot recover from running out, so a run must fail before that.
const maxMemory = 1 << 30

// Options are what a game starts from, besides its project.
type Options struct {
	Seed       sim.Text            `json:"seed"`
	Scenario   string              `json:"scenario"`
	Parameters map[string]sim.Text `json:"parameters"`
	// Save, unless nil, is what [Game.Save] gave. It brings its own seed and parameters.
	Save []byte `json:"-"`
}

// A Game is one run. Its methods may not be called concurrently.
type Game struct {
	// Extra is the JSON that the host kept with the save that was opened, if any.
	Extra []byte
	// Updated is true if that save was of another version of the project.
	Updated bool

	session *sim.Session
	program *sim.Program
	// project is the file as [graph.Project.Encode] writes it, on one line.
	project []byte
	// parameters are the values that the run has been given for that project.
	parameters map[string]string
	// sound is the last save that was made or opened before any fault.
	sound  []byte
	clock  clock
	record record
	events events
	// readings is what [Game.Read] has worked out since the run last changed.
	readings readings
}

// Open starts a game, or carries a saved one on. Its error is an [Error].
func Open(file []byte, options Options) (*Game, error) {
	project, err := graph.Parse(file)
	if err != nil {
		return nil, &Error{BadProject, err}
	}
	program, err := nodes.Compile(project)
	if err != nil {
		return nil, &Error{BadProject, err}
	}
	g := &Game{program: program, project: oneLine(project.Encode())}
	if options.Save != nil {
		if err := g.restore(project, options); err != nil {
			return nil, &Error{BadSave, err}
		}
	} else if err := g.start(project, options); err != nil {
		return nil, &Error{Invalid, err}
	}
	return g, nil
}

func (g *Game) start(project *graph.Project, options Options) error {
	seed, err := strconv.ParseUint(string(cmp.Or(options.Seed, "0")), 10, 64)
	if err != nil {
		return fmt.Errorf("the seed must be a whole number from 0 to 2^64-1, not %.40q", options.Seed)
	}
	scenario, err := headless.FindScenario(project, options.Scenario)
	if err != nil {
		return err
	}
	given := map[string]string{}
	for name, value := range options.Parameters {
		given[name] = string(value)
	}
	g.parameters = headless.Overlay(scenario.Values, given)
	g.record = newRecord(seed, scenario.Name, g.parameters)
	if g.session, err = sim.NewSession(limited(), g.program, sim.Options{Seed: seed, Parameters: g.parameters, OnEvent: g.events.hear}); err != nil {
		return err
	}
	// The first slice makes the world, so there is something to show before any time has passed.
	g.Work()
	return nil
}

func limited() context.Context {
	return sim.WithAllowance(context.Background(), func(need int64) (int64, error) {
		if need > maxMemory {
			return 0, fmt.Errorf("%w: a game may take at most %d MB", sim.ErrMemory, maxMemory>>20)
		}
		return maxMemory, nil
	})
}

// Apply does a command at the world's present moment, even if the game is behind. Its error is an [Error].
func (g *Game) Apply(command sim.Command) error {
	g.changed()
	if g.session.Status() != sim.Running && command.Type == "stop" {
		return nil
	}
	err := g.session.Apply(command)
	g.events.noteFault(g.session)
	if err != nil {
		return commandError(err)
	}
	g.record.add(g.session, step{Command: &command})
	return nil
}

// State is that of the HTTP API.
func (g *Game) State() sim.State { return g.session.State() }

// Fault is what made the run fail, or nil.
func (g *Game) Fault() *sim.Fault { return g.session.Fault() }

// A View is all that the world panel shows.
type View struct {
	Status sim.Status `json:"status"`
	Error  *sim.Fault `json:"error,omitempty"`
	view.Run
}

// View shows one seat's side, from 1. Zero means the first.
func (g *Game) View(seat int) (*View, error) {
	if seat < 0 || seat > g.program.Seats() {
		return nil, &Error{Invalid, fmt.Errorf("there is no seat %d", seat)}
	}
	v := &View{Status: g.session.Status(), Error: g.session.Fault(), Run: view.Run{Seat: seat}}
	g.session.Inspect(&v.Run)
	return v, nil
}

func (g *Game) changed() { g.readings = readings{} }
