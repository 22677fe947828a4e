package live

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/limit/memory"
	"tickloom/internal/run/replay"
	"tickloom/sim"
	"tickloom/sim/view"
	"tickloom/store"
)

const (
	// travelTime is about the most that one visit computes. The page asks again until it is there.
	travelTime = 150 * time.Millisecond
	// A server keeps the timelines that were used last, each until it has lain unused for a while.
	maxTimelines = 12
	timelineLife = 10 * time.Minute
)

// timelines holds the runs that are being travelled in, the one used longest ago first.
type timelines struct {
	mu   sync.Mutex
	kept []*timeline
}

type timeline struct {
	run *store.Run
	// person is who opened it.
	person string
	expiry *time.Timer
	// leases hold the memory of each part's session, and of its keyframes.
	leases []*memory.Lease

	replay *replay.Replay

	mu sync.Mutex
	// parts has one for each of the replay's stretches.
	parts []*replay.Timeline
}

// partAt is the last part that begins by a tick.
func (t *timeline) partAt(tick int64) *replay.Timeline {
	at := len(t.parts) - 1
	for at > 0 && t.parts[at-1].Replay.End.Ticks > tick {
		at--
	}
	return t.parts[at]
}

func (t *timeline) release() {
	for _, lease := range t.leases {
		lease.Release()
	}
}

// find gives a run's timeline if there is one, and counts that as a use.
func (ts *timelines) find(id string) *timeline {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	i := slices.IndexFunc(ts.kept, func(t *timeline) bool { return t.run.ID == id })
	if i < 0 {
		return nil
	}
	t := ts.kept[i]
	ts.kept = append(slices.Delete(ts.kept, i, i+1), t)
	t.expiry.Reset(timelineLife)
	return t
}

// put replaces a run's timeline, or with nil drops it.
func (ts *timelines) put(id string, t *timeline) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t != nil && len(ts.kept) == maxTimelines && !slices.ContainsFunc(ts.kept, func(old *timeline) bool { return old.run.ID == id }) {
		ts.drop(ts.spare())
	}
	ts.drop(id)
	if t != nil {
		t.expiry = time.AfterFunc(timelineLife, func() { ts.put(id, nil) })
		ts.kept = append(ts.kept, t)
	}
}

func (ts *timelines) drop(id string) {
	if i := slices.IndexFunc(ts.kept, func(t *timeline) bool { return t.run.ID == id }); i >= 0 {
		ts.kept[i].expiry.Stop()
		ts.kept[i].release()
		ts.kept = slices.Delete(ts.kept, i, i+1)
	}
}

// spare gives the run whose timeline makes room for another: the one used longest ago, of whoever has the most.
func (ts *timelines) spare() string {
	counts := map[string]int{}
	for _, t := range ts.kept {
		counts[t.person]++
	}
	return slices.MaxFunc(ts.kept, func(a, b *timeline) int { return counts[a.person] - counts[b.person] }).run.ID
}

// Reopen is [Runs.Record] for a page that will travel in the run, so later visits reach as far as the record does.
func (rs *Runs) Reopen(ctx context.Context, id string) (*Record, error) {
	record, err := rs.Record(ctx, id)
	if t := rs.timelines.find(id); err == nil && t != nil && (t.replay.End != record.Replay.End || t.replay.Status != record.Replay.Status) {
		rs.timelines.put(id, nil)
	}
	return record, err
}

func (rs *Runs) timelineOf(ctx context.Context, id, person string) (*timeline, error) {
	if t := rs.timelines.find(id); t != nil {
		return t, nil
	}
	record, err := rs.Record(ctx, id)
	if err != nil {
		return nil, err
	}
	t := &timeline{run: record.Run, person: person, replay: record.Replay}
	for _, stretch := range record.Replay.Stretches() {
		playing, keeping := rs.memory.Lease(), rs.memory.Lease()
		t.leases = append(t.leases, playing, keeping)
		part, err := replay.NewTimeline(playing.Limit(rs.closing), stretch)
		if err != nil {
			if t.release(); errors.Is(err, sim.ErrMemory) {
				return nil, err
			}
			return nil, failure.New(failure.Conflict, "this release cannot play the run again, so it shows only as it was stored: %v", err)
		}
		part.Allow, t.parts = keeping.Allow, append(t.parts, part)
	}
	rs.timelines.put(id, t)
	return t, nil
}

// A Visit asks for a tick of a run.
type Visit struct {
	Person string `json:"-"`
	Tick   int64  `json:"tick"`
	// Find looks from Tick on for the first that hits a breakpoint, or else the last.
	Find        bool         `json:"find"`
	Breakpoints []view.Place `json:"breakpoints"`
	Watches     []string     `json:"watches"`
	// Updates is that of the page on show. If the tick has another, the answer holds its project.
	Updates int `json:"updates"`
	// Probe or Unit, if set, is filled in, and is then all that the answer shows of the tick.
	Probe *view.Probe `json:"probe"`
	Unit  *view.Unit  `json:"unit"`
}

// A Moment answers a [Visit]. While it is Pending, the visit is to be made again with its Tick.
type Moment struct {
	Tick    int64 `json:"tick"`
	Pending bool  `json:"pending,omitempty"`
	// Reached is how far the playing has come.
	Reached int64           `json:"reached"`
	Checked bool            `json:"checked"`
	Parting *replay.Parting `json:"parting,omitempty"`
	// Older says that the tick was recorded under older rules. It is shown by today's.
	Older bool `json:"older,omitempty"`

	Project json.RawMessage `json:"project,omitempty"`
	Hash    string          `json:"hash,omitempty"`
	Page    *page           `json:"page,omitempty"`
	Arena   *view.Arena     `json:"arena,omitempty"`
	Watches []view.Watch    `json:"watches,omitempty"`
	Probe   *view.Probe     `json:"probe,omitempty"`
	Unit    *view.Unit      `json:"unit,omitempty"`
}

// Visit plays a copy of a run toward a tick. The run itself is untouched.
func (rs *Runs) Visit(ctx context.Context, id string, v Visit) (*Moment, error) {
	if err := errors.Join(checkBreakpoints(v.Breakpoints), checkWatches(v.Watches)); err != nil {
		return nil, err
	}
	t, err := rs.timelineOf(ctx, id, v.Person)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	m := &Moment{Tick: min(max(v.Tick, 0), t.replay.End.Ticks)}
	part := t.partAt(m.Tick)
	points, deadline := replay.Breakpoints(part.Edition().Project, v.Breakpoints), time.Now().Add(travelTime)
	var hits []view.Hit
	done := true
	if v.Find {
		m.Tick, done, err = part.Find(m.Tick, points, deadline)
		// A search that has come to the end of its part goes on in the next.
		done = done && t.partAt(m.Tick) == part
	}
	if done && err == nil {
		hits, done, err = part.Visit(m.Tick, points, deadline)
	}
	session := part.Session()
	if lack := lackOfMemory(session); lack != nil {
		// The next visit begins again, when there may be more.
		rs.timelines.put(id, nil)
		return nil, lack
	}
	m.Pending, m.Reached, m.Checked, m.Parting, m.Older = !done, session.Position().Ticks, part.Checked, part.Parting, part.Replay.Older()
	switch {
	case !done || err != nil:
	case v.Probe != nil:
		m.Probe = v.Probe
		session.Probe(m.Probe)
	case v.Unit != nil:
		m.Unit = v.Unit
		session.Unit(m.Unit)
	default:
		state, shown := session.State(), pageOf(session, t.run)
		shown.Status, shown.Error, shown.Hits = state.Status, state.Error, hits
		m.Hash, m.Page, m.Arena = state.Hash, &shown, arenaOf(session)
		edition := part.Edition()
		if shown.Updates = edition.Number; edition.Number != v.Updates {
			m.Project = edition.Project.Encode()
		}
		m.Watches, err = watchesIn(ctx, edition.Project, session, v.Watches)
	}
	return m, err
}

func watchesIn(ctx context.Context, project *graph.Project, session *sim.Session, formulas []string) ([]view.Watch, error) {
	if len(formulas) == 0 {
		return nil, nil
	}
	return replay.Watch(ctx, project, session.Snapshot(), formulas)
}
