package live

import (
	"context"
	"errors"
	"time"

	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/internal/run/lockstep"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
	"tickloom/store"
)

// Setup says how a run differs from its project. Parameters beat the scenario's values.
type Setup struct {
	// Person is whose limits the run counts toward, for as long as it lasts.
	Person string
	// Link and Visitor, unless empty, make the run a copy: see [store.Place].
	Link, Visitor string

	Scenario   string
	Parameters map[string]string
	Seed       uint64
	// Revision, unless nil, is run in place of the latest.
	Revision *int64
	// Breakpoints are in place before the first flow runs.
	Breakpoints []view.Place
	// Editor is whose they are.
	Editor string
	// Follow has the run take the edits that are saved from now on.
	Follow bool
	// Room, unless nil, has the run played in a room with these rules.
	Room *lockstep.Settings
}

// Start starts a run of a project, and returns the run's id.
func (rs *Runs) Start(ctx context.Context, projectID string, setup Setup) (string, error) {
	release, err := rs.takeSlot(setup.Person)
	if err != nil {
		return "", err
	}
	handedOver := false
	defer func() {
		if !handedOver {
			release()
		}
	}()
	project, revision, err := rs.store.Projects.Latest(ctx, projectID)
	latest := revision
	if err == nil && setup.Revision != nil {
		revision = *setup.Revision
		project, err = rs.store.Projects.At(ctx, projectID, revision)
	}
	if err != nil {
		return "", err
	}
	if err := checkBreakpoints(setup.Breakpoints); err != nil {
		return "", err
	}
	var program *sim.Program
	rs.inTurn(setup.Person, func() { program, err = nodes.Compile(project) })
	if err != nil {
		return "", err
	}
	scenario, err := headless.FindScenario(project, setup.Scenario)
	if err != nil {
		return "", err
	}
	parameters := headless.Overlay(scenario.Values, setup.Parameters)
	// A run that cannot begin is refused before it is stored.
	trial := rs.memory.Lease()
	_, err = sim.NewSession(trial.Limit(ctx), program, sim.Options{Seed: setup.Seed, Parameters: parameters})
	if trial.Release(); errors.Is(err, sim.ErrMemory) {
		return "", err
	} else if err != nil {
		return "", failure.New(failure.Invalid, "%v", err)
	}
	if rs.closing.Err() != nil {
		return "", errClosing
	}
	record := &store.Run{
		Place:  store.Place{Project: projectID, Link: setup.Link, Visitor: setup.Visitor},
		Person: setup.Person, Revision: revision, Engine: bytecode.Version,
		Scenario: scenario.Name, Parameters: parameters, Seed: setup.Seed, Started: time.Now(),
	}
	if setup.Room != nil {
		if record.Room, err = newRoomRecord(*setup.Room, program); err != nil {
			return "", err
		}
	} else if setup.Follow {
		record.FollowsAfter = &latest
	}
	if err := rs.store.Runs.Create(ctx, record, store.Past{}); err != nil {
		return "", err
	}

	defer rs.announce(projectID)
	points := replay.Breakpoints(project, setup.Breakpoints)
	rs.mu.Lock()
	defer rs.mu.Unlock()
	_, err = rs.wake(record.ID, func(r *run) {
		r.edition, r.releaseSlot, handedOver = replay.NewEdition(project, parameters, program), release, true
		r.place(setup.Editor, points)
	})
	return record.ID, err
}
