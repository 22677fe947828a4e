// Package live owns the runs that a server has under way. It gives each a
// goroutine and the wall clock, logs its commands, shows it to its watchers,
// puts it to sleep when nobody looks, and wakes it where it would have been.
package live

import (
	"context"
	"errors"
	"sync"
	"time"

	"tickloom/internal/bytecode"
	"tickloom/internal/failure"
	"tickloom/internal/headless"
	"tickloom/internal/lockstep"
	"tickloom/internal/replay"
	"tickloom/internal/stored"
	"tickloom/internal/view"
	"tickloom/nodes"
	"tickloom/sim"
)

// maxAwake is the most runs that may hold a session at once.
const maxAwake = 1000

// Runs is every run in a store, awake or not. It is safe for concurrent use.
type Runs struct {
	store *stored.DB
	// closing ends when the server does.
	closing    context.Context
	close      context.CancelFunc
	goroutines sync.WaitGroup
	meters     meters
	turns      turns

	mu    sync.Mutex
	awake map[string]*run
	// started holds, by project, a channel that closes when it next starts a run.
	started map[string]chan struct{}

	timelines timelines
}

// New gives the runs of a store, all asleep.
func New(s *stored.DB) *Runs {
	closing, cancel := context.WithCancel(context.Background())
	rs := &Runs{store: s, closing: closing, close: cancel, awake: map[string]*run{}, started: map[string]chan struct{}{}}
	rs.meters, rs.turns = rs.newMeters(), newTurns()
	return rs
}

// Close saves every run that is awake, and waits until all sleep.
func (rs *Runs) Close() {
	rs.mu.Lock()
	rs.close()
	rs.mu.Unlock()
	rs.goroutines.Wait()
}

// Setup says how a run differs from its project. Parameters beat the scenario's values.
type Setup struct {
	Scenario   string
	Parameters map[string]string
	Seed       uint64
	// Revision, unless nil, is run in place of the latest.
	Revision *int64
	// Breakpoints are in place before the first flow runs.
	Breakpoints []view.Place
	// Room, unless nil, has the run played in a room with these rules.
	Room *lockstep.Settings
}

// Start starts a run of a project, and returns the run's id.
func (rs *Runs) Start(ctx context.Context, projectID string, setup Setup) (string, error) {
	project, revision, err := rs.store.Project(ctx, projectID)
	if err == nil && setup.Revision != nil {
		revision = *setup.Revision
		project, err = rs.store.ProjectAt(ctx, projectID, revision)
	}
	if err != nil {
		return "", err
	}
	if err := checkBreakpoints(setup.Breakpoints); err != nil {
		return "", err
	}
	program, err := nodes.Compile(project)
	if err != nil {
		return "", err
	}
	scenario, err := headless.FindScenario(project, setup.Scenario)
	if err != nil {
		return "", err
	}
	parameters := headless.Overlay(scenario.Values, setup.Parameters)
	// A run that cannot begin is refused before it is stored.
	if _, err := sim.NewSession(ctx, program, sim.Options{Seed: setup.Seed, Parameters: parameters}); err != nil {
		return "", failure.New(failure.Invalid, "%v", err)
	}
	rs.mu.Lock()
	err = rs.room()
	rs.mu.Unlock()
	if err != nil {
		return "", err
	}
	record := &stored.Run{
		Project: projectID, Revision: revision, Engine: bytecode.Version,
		Scenario: scenario.Name, Parameters: parameters, Seed: setup.Seed, Started: time.Now(),
	}
	if setup.Room != nil {
		if record.Room, err = newRoomRecord(*setup.Room, program); err != nil {
			return "", err
		}
	}
	if err := rs.store.CreateRun(ctx, record); err != nil {
		return "", err
	}

	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.announce(projectID)
	_, err = rs.wake(record.ID, program, replay.Breakpoints(project, setup.Breakpoints)...)
	return record.ID, err
}

// announce tells those who follow a project that it has a new run. The caller holds the lock.
func (rs *Runs) announce(project string) {
	if next := rs.started[project]; next != nil {
		close(next)
		delete(rs.started, project)
	}
}

// room says why no further run can be awake, if none can. The caller holds the lock.
func (rs *Runs) room() error {
	if rs.closing.Err() != nil {
		return errClosing
	}
	if len(rs.awake) >= maxAwake {
		return failure.New(failure.Unavailable, "this server has %d runs under way, which is its limit: stop one, or try again later", maxAwake)
	}
	return nil
}

var errClosing = failure.New(failure.Unavailable, "the server is shutting down")

// wake gives a run its goroutine, unless it has one. The program is nil where
// it has yet to be compiled. The caller holds the lock.
func (rs *Runs) wake(id string, program *sim.Program, breakpoints ...view.Breakpoint) (*run, error) {
	if r := rs.awake[id]; r != nil {
		return r, nil
	}
	if err := rs.room(); err != nil {
		return nil, err
	}
	r := newRun(rs, id, program)
	r.breaks.Points, rs.awake[id] = breakpoints, r
	rs.goroutines.Go(r.live)
	return r, nil
}

// use calls f with a run that stays awake meanwhile.
func (rs *Runs) use(id string, f func(*run) error) error {
	rs.mu.Lock()
	r, err := rs.wake(id, nil)
	if err != nil {
		rs.mu.Unlock()
		return err
	}
	r.users++
	rs.mu.Unlock()
	defer func() {
		rs.mu.Lock()
		defer rs.mu.Unlock()
		r.users--
		r.lastUse = time.Now()
	}()
	return f(r)
}

// unused says whether nobody has looked at a run for long enough that it may
// sleep. The caller holds the lock.
func (r *run) unused() bool { return r.users == 0 && time.Since(r.lastUse) >= sleepAfter }

// forget makes the next use of a run's id read it from the store.
func (rs *Runs) forget(r *run) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.awake[r.id] == r {
		delete(rs.awake, r.id)
	}
}

// ended reports whether err says only that the run is over.
func ended(err error) bool { return errors.Is(err, errEnded) }
