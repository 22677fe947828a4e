package live

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/run/replay"
	"tickloom/sim"
	"tickloom/sim/view"
	"tickloom/store"
)

// updating is how a run stands with its project's edits.
type updating struct {
	edition *replay.Edition
	// revision is the latest that is known to run as the edition does.
	revision int64
	// edited is told of each saved edit, and stale is true until the run has looked at the latest.
	edited chan struct{}
	stale  bool
	// notes say what the last update could not carry over, and refusal why the latest edit was not taken.
	notes   []string
	refusal string
}

// Edited tells a project's runs that it has a new revision.
func (rs *Runs) Edited(project string) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, r := range rs.byProject[project] {
		select {
		case r.edited <- struct{}{}:
		default:
		}
	}
}

// hearEdits has a run told of its project's edits until stop is called. Any may have come while it slept.
func (r *run) hearEdits() (stop func()) {
	rs, project := r.runs, r.record.Project
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.byProject[project], r.stale = append(rs.byProject[project], r), true
	return func() {
		rs.mu.Lock()
		defer rs.mu.Unlock()
		if rs.byProject[project] = slices.DeleteFunc(rs.byProject[project], func(other *run) bool { return other == r }); len(rs.byProject[project]) == 0 {
			delete(rs.byProject, project)
		}
	}
}

// SetFollowing says whether a run takes its project's edits. One that begins to takes those that it has missed.
func (rs *Runs) SetFollowing(ctx context.Context, id string, follow bool) error {
	return rs.use(id, func(r *run) (refusal error) {
		err := r.ask(ctx, request{look: func(*sim.Session) {
			var after *int64
			if follow {
				after = new(int64(-1))
			}
			if r.record.Room != nil {
				refusal = failure.New(failure.Refused, "a room changes only on the command update")
			} else if refusal = rs.store.Runs.SetFollowing(ctx, id, after); refusal == nil {
				r.record.FollowsAfter, r.stale, r.refusal = after, true, ""
				r.publish(false)
			}
		}})
		return errors.Join(err, refusal)
	})
}

// follow takes the latest edit, if the run follows them and is free to. After an error the run has no session.
func (r *run) follow() (changed bool, fatal error) {
	if !r.stale || r.record.FollowsAfter == nil || r.paused || r.pace.behind > 0 || r.host.session.Forwarding() || r.host.session.Status() != sim.Running {
		return false, nil
	}
	r.stale = false
	project, revision, err := r.runs.store.Projects.Latest(storing, r.record.Project)
	if err != nil || revision <= *r.record.FollowsAfter {
		return false, nil
	}
	if err = r.runs.store.Runs.CheckDisk(storing, r.id); err == nil {
		err, fatal = r.update(project, revision, false)
	}
	if _, hasProblems := errors.AsType[graph.Problems](err); hasProblems {
		r.refusal = "the project has problems"
	} else if err != nil {
		r.refusal = replay.CauseOf(err)
	}
	return true, fatal
}

// updateNow carries out an update command.
func (r *run) updateNow() (answer, fatal error) {
	project, revision, err := r.runs.store.Projects.Latest(storing, r.record.Project)
	if err != nil {
		return err, nil
	}
	return r.update(project, revision, true)
}

// update moves the run to a revision, once that is in its log. Unless asked for, an edit that no run would notice is not logged.
func (r *run) update(project *graph.Project, revision int64, asked bool) (answer, fatal error) {
	var next *replay.Edition
	var session *sim.Session
	var entry replay.Entry
	var notes []string
	r.compute(func() {
		if next, answer = r.edition.Next(project, r.record.Scenario); answer != nil || !asked && next.RunsLike(r.edition) {
			return
		}
		if session, entry, notes, answer = r.edition.Carry(r.host.life, r.host.session, next); answer == nil {
			answer = r.tryOut(session, next)
		}
	})
	if errors.Is(answer, sim.ErrRefused) || errors.Is(answer, sim.ErrParameter) {
		answer = failure.New(failure.Refused, "%s", replay.CauseOf(answer))
	}
	if answer != nil {
		return answer, nil
	}
	if r.revision, r.refusal = revision, ""; session == nil {
		return nil, nil
	}
	r.host.session, r.edition, r.notes = session, next, notes
	r.history++
	r.moveBreakpoints()
	return r.log(logged{Command: *entry.Command, Update: entry.Update, Revision: revision})
}

// tryOut refuses an update that the run could not go on from, so that a slip of the hand does not end it.
func (r *run) tryOut(session *sim.Session, next *replay.Edition) error {
	program, _ := next.Program()
	if old, _ := r.edition.Program(); r.record.Room != nil && program.Seats() != old.Seats() {
		return failure.New(failure.Refused, "a room keeps its %d seats; open a new one", old.Seats())
	}
	if r.host.lease.Granted() > largeRun {
		return nil
	}
	trial, _, err := session.Updated(r.host.life, program, next.Parameters)
	if err != nil {
		return err
	}
	_ = trial.Apply(sim.Command{Type: "playspeed", Speed: new(1)}) // which a run with no world refuses
	for now, done := trial.Position(), false; !done; {
		done = trial.SeekWithin(sim.Position{Time: now.Time + time.Second/30, Ticks: math.MaxInt64}, now.Ticks+1)
	}
	if fault := trial.Fault(); fault != nil {
		return failure.New(failure.Refused, "the edited project would fail: %v", fault)
	}
	return nil
}

// moveBreakpoints sets them in the present session, with the wires that its project has.
func (r *run) moveBreakpoints() {
	for editor, points := range r.placed {
		places := make([]view.Place, len(points))
		for i, point := range points {
			places[i] = point.Place
		}
		r.place(editor, replay.Breakpoints(r.edition.Project, places))
	}
	r.host.session.Break(&r.breaks)
}

// storedEdition gives a run's edition after so many commands, and the revision that it was made from.
func (rs *Runs) storedEdition(ctx context.Context, run *store.Run, commands int64) (_ *replay.Edition, revision int64, err error) {
	updates, err := rs.store.Runs.Updates(ctx, run.ID, commands)
	if err != nil {
		return nil, 0, err
	}
	project, err := rs.firstProject(ctx, run)
	if err != nil {
		return nil, 0, err
	}
	revision, log := run.Revision, make([]replay.Entry, len(updates))
	for i, update := range updates {
		var c logged
		if err := json.Unmarshal(update.JSON, &c); err != nil {
			return nil, 0, err
		}
		log[i], revision = c.entry(update.Moment), max(revision, c.Revision)
	}
	edition, err := replay.NewEdition(project, run.Parameters, nil).After(log...)
	return edition, revision, err
}

// Edition gives the project as a run has it now.
func (rs *Runs) Edition(ctx context.Context, id string) (*replay.Edition, error) {
	run, err := rs.store.Runs.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	edition, _, err := rs.storedEdition(ctx, run, math.MaxInt64)
	return edition, err
}

// A Present is a run as it is at one moment.
type Present struct {
	Project  *graph.Project
	Program  *sim.Program
	Snapshot []byte
	// Parameters are the values that it was given, and Tick is its world's.
	Parameters map[string]string
	Tick       int64
}

// Present copies a run that goes on.
func (rs *Runs) Present(ctx context.Context, id string) (p Present, err error) {
	err = rs.use(id, func(r *run) error {
		return r.ask(ctx, request{look: func(s *sim.Session) {
			program, _ := r.edition.Program()
			p = Present{r.edition.Project, program, s.Snapshot(), r.edition.Parameters, s.State().Ticks}
		}})
	})
	return p, err
}
