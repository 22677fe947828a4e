package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
	"tickloom/store"
)

// These play a whole replay, so each takes a yield, which it calls every few milliseconds.

// playTo plays a stretch from its start, with a chart, to a tick.
func playTo(ctx context.Context, program *sim.Program, stretch *replay.Stretch, tick int64, yield func()) (*replay.Player, error) {
	player, err := stretch.Play(ctx, program, true)
	if errors.Is(err, sim.ErrMemory) {
		return nil, err
	} else if err != nil {
		return nil, failure.Of(err)
	}
	for done := false; !done; yield() {
		done = player.Step(tick)
	}
	return player, cmp.Or(context.Cause(ctx), lackOfMemory(player.Session))
}

// Branch starts a run from a tick of another, paused where it can be, and gives its id. It may follow the edits to come.
func (rs *Runs) Branch(ctx context.Context, from *Record, tick int64, person, note string, follow bool, yield func()) (string, error) {
	// The branch takes a slot when it first wakes. This only refuses one that could not.
	release, err := rs.takeSlot(person)
	if err != nil {
		return "", err
	}
	release()
	r := *from.Replay
	if tick < 0 || tick > r.End.Ticks {
		return "", failure.New(failure.Invalid, "the tick must be from 0 to %d, the run's last", r.End.Ticks)
	}
	// A run that was stopped can go on from its very end.
	r.Log = slices.DeleteFunc(slices.Clone(r.Log), func(e replay.Entry) bool { return e.Command != nil && e.Command.Type == "stop" })
	if r.Status == sim.Stopped {
		r.Status = sim.Running
	}
	program, err := nodes.Compile(r.Project)
	if err != nil {
		return "", err
	}
	player, err := playTo(ctx, program, r.StretchAt(tick), tick, yield)
	switch {
	case err != nil:
		return "", err
	case player.Parting != nil:
		return "", failure.New(failure.Conflict, "there is no branching from there: %v", player.Parting)
	case player.Session.Status() != sim.Running:
		return "", failure.New(failure.Conflict, "the run has %s by then; branch from an earlier tick", player.Session.Status())
	}
	session := player.Session
	r.Log = player.Played()
	r.Adopt()
	for _, command := range handover(session, r.Log) {
		if session.Apply(command) == nil {
			r.Log = append(r.Log, replay.Now(session, &command))
		}
	}
	past := pastOf(append(r.Log, replay.Now(session, nil)), store.Branched, note)
	past.Snapshots[len(past.Snapshots)-1].Data = session.Snapshot()
	run := store.Run{Place: store.Place{Project: from.Run.Project}, Revision: from.Run.Revision, File: from.Run.File, Person: person}
	if follow {
		latest, err := rs.store.Projects.Summary(ctx, run.Project)
		if err != nil {
			return "", err
		}
		run.FollowsAfter = &latest.Revision
	}
	id, err := rs.adopt(ctx, run, &r, past)
	if err == nil {
		rs.announce(from.Run.Project)
	}
	return id, err
}

// handover lists the commands that leave a run paused, and to the first seat's player alone.
func handover(session *sim.Session, log []replay.Entry) (commands []sim.Command) {
	for _, entry := range slices.Backward(log) {
		if entry.Command != nil && entry.Refused == "" {
			if entry.Command.Type == "skip" && session.Forwarding() {
				commands = append(commands, sim.Command{Type: "cancel"})
			}
			break
		}
	}
	var shown view.Run
	session.Inspect(&shown)
	for i, taken := range shown.Players {
		if taken != (i == 0) {
			commands = append(commands, sim.Command{Type: map[bool]string{false: "join", true: "leave"}[taken], Seat: i + 1})
		}
	}
	return append(commands, sim.Command{Type: "playspeed", Speed: new(0)})
}

// Rerun gives a run's commands to its project as it is now, and stores the outcome as a run that has ended.
func (rs *Runs) Rerun(ctx context.Context, from *Record, note string, yield func()) (string, error) {
	project, revision, err := rs.store.Projects.Latest(ctx, from.Run.Project)
	if err != nil {
		return "", err
	}
	rerun, err := from.Replay.Rerun(ctx, project, yield)
	if errors.Is(err, sim.ErrParameter) {
		return "", failure.New(failure.Conflict, "the run's parameters no longer fit the project: %v", err)
	}
	if err == nil {
		err = lackOfMemory(rerun.Session)
	}
	if err != nil {
		return "", err
	}
	switch {
	case rerun.Refused > 0:
		note += fmt.Sprintf(" Refused: %d of %d, the first %s", rerun.Refused, rerun.Refused+rerun.Replay.Commands(), rerun.Refusal)
	case rerun.Replay.End.Hash == from.Replay.End.Hash:
		note += " It ends the same."
	}
	run := store.Run{Place: store.Place{Project: from.Run.Project}, Revision: revision}
	return rs.adoptEnded(ctx, run, rerun.Replay, playedResult(rerun.Session, revision, rerun.Replay), store.Rerun, note)
}

// playedResult is that of a session that has played a replay to its end.
func playedResult(session *sim.Session, revision int64, r *replay.Replay) *result {
	return resultOf(session, pageOf(session, &store.Run{Revision: revision, Scenario: r.Scenario}), 0)
}

func (rs *Runs) adoptEnded(ctx context.Context, run store.Run, r *replay.Replay, final *result, origin store.Origin, note string) (string, error) {
	final.Page.Notice = run.Notice
	final.End = &lastMoment{r.End.Position, int64(r.Commands()), r.End.Hash, r.Status}
	past := pastOf(r.Log, origin, note)
	past.Result = encode(final)
	return rs.adopt(ctx, run, r, past)
}

// adopt stores a run, and fills in what its replay says of it.
func (rs *Runs) adopt(ctx context.Context, run store.Run, r *replay.Replay, past store.Past) (string, error) {
	run.Engine, run.Scenario, run.Parameters, run.Seed, run.Started = r.Engine, r.Scenario, r.Parameters, r.Seed, time.Now()
	err := rs.store.Runs.Create(ctx, &run, past)
	return run.ID, err
}

// pastOf turns a replay's log into rows, all of which fall due now.
func pastOf(log []replay.Entry, origin store.Origin, note string) store.Past {
	past := store.Past{Origin: origin, Note: note}
	at := store.Moment{Due: time.Now()}
	for _, entry := range log {
		switch at.Time, at.Ticks = entry.Time, entry.Ticks; {
		case entry.Resumed != nil:
			from := store.Snapshot{Moment: at, Hash: entry.Hash, Data: entry.Resumed.Snapshot}
			past.Resumptions = append(past.Resumptions, store.Resumption{Snapshot: from, Engine: entry.Resumed.Engine})
		case entry.Command == nil:
			past.Snapshots = append(past.Snapshots, store.Snapshot{Moment: at, Hash: entry.Hash})
		default:
			at.Commands++
			past.Commands = append(past.Commands, store.Command{Moment: at, JSON: encode(logged{Command: *entry.Command, Hash: entry.Hash, Refused: entry.Refused, Update: entry.Update})})
		}
	}
	return past
}
