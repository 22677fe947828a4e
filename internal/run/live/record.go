package live

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"tickloom/graph"
	"tickloom/internal/run/replay"
	"tickloom/sim"
	"tickloom/store"
)

// A logged command is stored with the hash that it led to.
type logged struct {
	sim.Command
	Hash string `json:"hash,omitempty"`
	// Refused is [replay.Entry.Refused].
	Refused string `json:"refused,omitempty"`
	// Update is an update command's, with the revision that it took if that was this project's.
	Update   *replay.Update `json:"update,omitempty"`
	Revision int64          `json:"revision,omitempty"`
}

func (c *logged) entry(at store.Moment) replay.Entry {
	return replay.Entry{Position: positionOf(at), Command: &c.Command, Update: c.Update, Hash: c.Hash, Refused: c.Refused}
}

// A lastMoment is where a run's replay ends.
type lastMoment struct {
	sim.Position
	Commands int64
	Hash     string
	Status   sim.Status
}

// settle ends the Delays that are due at the present instant. A slice of work may have
// stopped short of them, where no replay would, so this comes before any hash that is kept.
func settle(session *sim.Session) {
	for done := false; !done; {
		done = session.Seek(session.Position())
	}
}

// soundHash is the session's hash, or nothing if it was cut short.
func (r *run) soundHash() string {
	if r.host.cutShort() {
		return ""
	}
	return r.host.session.Hash()
}

// resultOf is what a session shows, with a page that has been made of it.
func resultOf(session *sim.Session, shown page, commands int64) *result {
	final := &result{State: session.State(), Page: shown, Arena: arenaOf(session)}
	final.Page.Error = final.State.Error
	final.End = &lastMoment{session.Position(), commands, final.State.Hash, final.State.Status}
	session.Chart(&final.Chart)
	return final
}

// A Record is a run as it is stored or, if it goes on, as it is so far.
type Record struct {
	Run    *store.Run
	Replay *replay.Replay
	// last is nil if the run neither has a result nor can be woken.
	last *result
}

// Record reads a run's record. It wakes a run that goes on.
func (rs *Runs) Record(ctx context.Context, id string) (*Record, error) {
	last, err := rs.lastOf(ctx, id)
	if err != nil {
		return nil, err
	}
	run, err := rs.store.Runs.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	project, err := rs.firstProject(ctx, run)
	if err != nil {
		return nil, err
	}
	var end *lastMoment
	if last != nil {
		end = last.End
	}
	r := &replay.Replay{Engine: run.Engine, Project: project, Scenario: run.Scenario, Parameters: run.Parameters, Seed: run.Seed, Status: sim.Stopped}
	if r.Log, err = rs.readLog(ctx, id, end); err != nil {
		return nil, err
	}
	if end != nil {
		r.End, r.Status = replay.Entry{Position: end.Position, Hash: end.Hash}, end.Status
	} else if len(r.Log) > 0 {
		r.End.Position = r.Log[len(r.Log)-1].Position
	}
	return &Record{run, r, last}, nil
}

// firstProject is the project that a run began with.
func (rs *Runs) firstProject(ctx context.Context, run *store.Run) (*graph.Project, error) {
	if run.File != nil {
		return graph.Parse(run.File)
	}
	if project, revision, err := rs.store.Projects.Latest(ctx, run.Project); err != nil || revision == run.Revision {
		return project, err
	}
	return rs.store.Projects.At(ctx, run.Project, run.Revision)
}

// lastOf gives a run's result, or what it would be if the run ended now.
func (rs *Runs) lastOf(ctx context.Context, id string) (last *result, err error) {
	if last, err = rs.readResult(id); last != nil || err != nil {
		return last, err
	}
	err = rs.use(id, func(r *run) error {
		return r.ask(ctx, request{look: func(session *sim.Session) {
			settle(session)
			last = resultOf(session, r.page(), r.commands)
			// A room whose write has failed has had commands that are not yet in the log.
			if r.room != nil && r.paused {
				last.End = nil
			}
		}})
	})
	if ended(err) {
		return rs.readResult(id)
	}
	return last, err
}

// readLog merges a run's commands with the hashes of its snapshots, up to its end if that is known.
func (rs *Runs) readLog(ctx context.Context, id string, end *lastMoment) (log []replay.Entry, err error) {
	// The hashes are read first, so that none counts a command that is not read.
	hashes, err := rs.readHashes(ctx, id)
	if err != nil {
		return nil, err
	}
	commands, err := rs.store.Runs.Commands(ctx, id, 0)
	if err != nil {
		return nil, err
	}
	if end != nil {
		past := func(m store.Moment) bool {
			return m.Commands > end.Commands || m.Time > end.Time || m.Ticks > end.Ticks
		}
		commands = slices.DeleteFunc(commands, func(c store.Command) bool { return past(c.Moment) })
		hashes = slices.DeleteFunc(hashes, func(s store.Resumption) bool { return past(s.Moment) })
	}
	for len(commands)+len(hashes) > 0 {
		if len(commands) == 0 || len(hashes) > 0 && hashes[0].Commands < commands[0].Commands {
			log, hashes = append(log, entryOf(hashes[0])), hashes[1:]
			continue
		}
		var c logged
		if err := json.Unmarshal(commands[0].JSON, &c); err != nil {
			return nil, err
		}
		log, commands = append(log, c.entry(commands[0].Moment)), commands[1:]
	}
	return log, nil
}

// readHashes lists a run's snapshots in order, each resumption in place of the one that it was made from. The others have no engine.
func (rs *Runs) readHashes(ctx context.Context, id string) ([]store.Resumption, error) {
	snapshots, err := rs.store.Runs.Hashes(ctx, id)
	if err != nil {
		return nil, err
	}
	resumptions, err := rs.store.Runs.Resumptions(ctx, id)
	order := func(a, b store.Moment) int {
		return cmp.Or(cmp.Compare(a.Commands, b.Commands), cmp.Compare(a.Time, b.Time), cmp.Compare(a.Ticks, b.Ticks))
	}
	all := slices.Clone(resumptions)
	for _, s := range snapshots {
		if !slices.ContainsFunc(resumptions, func(r store.Resumption) bool { return order(r.Moment, s.Moment) == 0 }) {
			all = append(all, store.Resumption{Snapshot: s})
		}
	}
	slices.SortStableFunc(all, func(a, b store.Resumption) int { return order(a.Moment, b.Moment) })
	return all, err
}

func entryOf(s store.Resumption) replay.Entry {
	entry := replay.Entry{Position: positionOf(s.Moment), Hash: s.Hash}
	if s.Engine != 0 {
		entry.Resumed = &replay.Resumption{Engine: s.Engine, Snapshot: s.Data}
	}
	return entry
}

func positionOf(m store.Moment) sim.Position { return sim.Position{Time: m.Time, Ticks: m.Ticks} }

// Shown is how the run ended, or how it is now, as JSON with the keys page, chart and arena. It may be null.
func (r *Record) Shown() json.RawMessage {
	if r.last == nil {
		return encode(nil)
	}
	shown := *r.last
	shown.Page.ID, shown.Page.Status = r.Run.ID, shown.State.Status
	shown.State, shown.End = sim.State{}, nil
	return encode(shown)
}
