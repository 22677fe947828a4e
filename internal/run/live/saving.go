package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"tickloom/internal/failure"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
	"tickloom/store"
)

// A result is what an ended run shows. It is stored as JSON.
type result struct {
	State sim.State   `json:"state"`
	Page  page        `json:"page"`
	Chart view.Chart  `json:"chart"`
	Arena *view.Arena `json:"arena,omitempty"`
	// End is nil if no replay can reach it, as when the run was stopped within a tick.
	End *lastMoment `json:"end,omitempty"`
	// closing says that the run has only just ended, and has its transition to play.
	closing bool
}

// A restoreError says that what is stored can be read, but not run.
type restoreError struct{ error }

func (e restoreError) Unwrap() error { return e.error }

func (rs *Runs) readResult(id string) (*result, error) {
	encoded, err := rs.store.Runs.Result(storing, id)
	if encoded == nil {
		return nil, err
	}
	var final result
	if err := json.Unmarshal(encoded, &final); err != nil {
		return nil, err
	}
	return &final, nil
}

// load puts the run where the store has it: at its last snapshot or command,
// owing the time since.
func (r *run) load() error {
	if err := r.affordSnapshot(); err != nil {
		return err
	}
	snapshot, err := r.runs.store.Runs.LatestSnapshot(storing, r.id)
	if err != nil {
		return err
	}
	if snapshot == nil {
		snapshot = &store.Snapshot{Moment: store.Moment{Due: r.record.Started}}
	}
	commands, err := r.runs.store.Runs.Commands(storing, r.id, snapshot.Commands)
	if err != nil {
		return err
	}
	if err := r.restore(snapshot); err != nil {
		return restoreError{err}
	}
	if r.record.LastEngine < bytecode.Version {
		if err := r.resume(snapshot, commands); err != nil {
			return err
		}
	} else if err := r.reapply(commands); err != nil {
		return restoreError{err}
	}
	last := snapshot.Moment
	if len(commands) > 0 {
		last = commands[len(commands)-1].Moment
	}
	r.commands, r.pace, r.nextSave = last.Commands, paceFrom(last.Due), time.Now().Add(savePeriod)
	if r.halted = last.Halted; r.halted {
		r.pace.letGo()
	}
	r.host.session.Break(&r.breaks)
	settle(r.host.session)
	r.history++
	return nil
}

// affordSnapshot counts a large snapshot before it is read, or many runs that wake at once could
// each hold one and only then be refused. Reading takes twice its size, and its session needs more.
func (r *run) affordSnapshot() error {
	size, err := r.runs.store.Runs.PartsSize(storing, r.id)
	if err != nil || size == 0 {
		return err
	}
	if _, err := r.host.lease.Allow(2 * size); err != nil {
		return restoreError{noRoom{err}}
	}
	return nil
}

// noRoom is a lease's refusal, and also [sim.ErrMemory].
type noRoom struct{ error }

func (e noRoom) Unwrap() []error { return []error{e.error, sim.ErrMemory} }

func (r *run) restore(snapshot *store.Snapshot) (err error) {
	// A run that has only just started comes with its first edition.
	if r.revision = r.record.Revision; r.edition == nil || r.edition.Number > 0 {
		if r.edition, r.revision, err = r.runs.storedEdition(storing, r.record, snapshot.Commands); err != nil {
			return err
		}
		if r.runs.inTurn(r.record.Person, func() { _, err = r.edition.Program() }); err != nil {
			return err
		}
	}
	program, _ := r.edition.Program()
	return r.host.Begin(program, sim.Options{Seed: r.record.Seed, Parameters: r.edition.Parameters, Chart: true}, snapshot.Data)
}

// giveAgain carries out a command of the log.
func (r *run) giveAgain(c *logged) (err error) {
	if r.host.session, r.edition, err = r.edition.Give(r.host.life, r.host.session, c.entry(store.Moment{})); err == nil {
		r.revision = max(r.revision, c.Revision)
	}
	return err
}

func (r *run) reapply(commands []store.Command) error {
	for _, entry := range commands {
		session := r.host.session
		var command logged
		if err := json.Unmarshal(entry.JSON, &command); err != nil {
			return err
		}
		for reached := false; !reached; {
			r.compute(func() { reached = session.Seek(positionOf(entry.Moment)) })
		}
		if r.host.life.Err() != nil {
			break
		}
		if err := lackOfMemory(session); err != nil {
			return err
		}
		if command.Refused != "" {
			continue
		}
		if err := r.giveAgain(&command); err != nil {
			return fmt.Errorf("command %d: %w", entry.Commands, err)
		}
	}
	return nil
}

// unloadable shows a run that this release cannot restore as failed. Any other
// error is the store's or a passing lack of memory, and the next use tries again.
func (r *run) unloadable(err error) (*result, error) {
	if r.wokenToStop && errors.Is(err, sim.ErrMemory) {
		return r.stopAsleep()
	}
	if _, ok := errors.AsType[restoreError](err); ok && !failure.Is(err, failure.OverLimit) {
		final := r.lost(fmt.Errorf("the run cannot be restored: %w", err))
		if r.record.LastEngine < bytecode.Version && !errors.Is(err, sim.ErrMemory) {
			final.Page.Notice = "This run began under older rules, and today's cannot carry it on. It is kept as it was saved, and its replay can be downloaded."
		}
		return final, nil
	}
	return nil, err
}

// lost is the result of a run without a usable session. It is not stored, so
// that a later release may still wake the run.
func (r *run) lost(cause error) *result {
	final := failedResult(cause)
	final.Page.ID, final.Page.Copy = r.id, r.record != nil && r.record.Link != ""
	return final
}

func failedResult(cause error) *result {
	final := emptyResult(sim.Failed)
	final.State.Error = &sim.Fault{Message: cause.Error()}
	final.Page.Error = final.State.Error
	return final
}

// emptyResult shows no world. Its lists are empty and not null, as pages and scripts expect.
func emptyResult(status sim.Status) *result {
	none := []view.Series{}
	final := &result{
		State: sim.State{Status: status, Values: map[string]string{}, Records: map[string]string{}, Milestones: map[string]int64{}},
		Chart: view.Chart{Ticks: []int64{}, Amounts: none, Variables: none, Outputs: none, Marks: []view.Mark{}},
	}
	final.Page.View.Shorten()
	return final
}

func (r *run) moment() store.Moment {
	position := r.host.session.Position()
	return store.Moment{Commands: r.commands, Time: position.Time, Ticks: position.Ticks, Due: r.pace.due(), Halted: r.halted}
}

// save stores a snapshot. The run is paused from a write that fails until one succeeds.
func (r *run) save() {
	if r.paused {
		r.pace.read = time.Now()
	}
	// Encoding a large run takes a core and much memory, so several at once would hold everyone up.
	if r.host.lease.Granted() > largeRun {
		r.runs.savingLarge <- struct{}{}
		defer func() { <-r.runs.savingLarge }()
	}
	session := r.host.session
	settle(session)
	r.wrote(r.runs.store.Runs.SaveSnapshot(storing, r.id, store.Snapshot{Moment: r.moment(), Hash: r.soundHash(), Data: session.Snapshot()}))
}

func (r *run) wrote(err error) {
	if err != nil && !r.paused {
		slog.Error("a run is paused until it can be saved", "run", r.id, "error", err)
	}
	r.paused, r.whyPaused = err != nil, err
	r.nextSave = time.Now().Add(savePeriod)
	if r.paused {
		r.nextSave = time.Now().Add(retryPeriod)
	}
}

// finish stores the result of a session that has ended.
func (r *run) finish() *result {
	r.pace.letGo()
	r.debugger = debugger{}
	final := resultOf(r.host.session, r.page(), r.commands)
	if final.closing = true; r.host.cutShort() {
		final.End = nil
	}
	// Without the result, the next use reaches the same end again from the log.
	if err := r.runs.store.Runs.End(storing, r.id, encode(final)); err != nil {
		r.unsaved = err
		slog.Error("a run's result was not saved", "run", r.id, "error", err)
	}
	return final
}
