package live

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"tickloom/internal/flowmap"
	"tickloom/sim"
	"tickloom/sim/view"
	"tickloom/store"
)

const (
	// ending is a run's status during its closing transition.
	ending sim.Status = "ending"

	chartPeriod = 500 * time.Millisecond
	// A page rests for pageRest times as long as it took to make, so that a large world keeps the processor for its ticks.
	pageRest = 4
)

// feeds carry a run to its watchers. States and pages are encoded once for all of them.
type feeds struct {
	states feed[[]byte]
	pages  feed[[]byte]
	charts feed[*chart]
	arenas feed[[]byte]

	// history counts the sessions that the run has had, each with its own epochs.
	history                        int
	nextPage, nextChart, nextArena time.Time
}

// progress says how a run stands with the wall clock, and with the engine.
type progress struct {
	Slow   bool `json:"slow,omitempty"`
	Paused bool `json:"paused,omitempty"`
	// Halted says that the run waits at a breakpoint.
	Halted  bool     `json:"halted,omitempty"`
	CatchUp *catchUp `json:"catchUp,omitempty"`
	// Notice is [store.Run.Notice].
	Notice string `json:"notice,omitempty"`
	// Updates counts the run's, and NotCarried says what the last could not keep.
	Updates    int      `json:"updates,omitempty"`
	NotCarried []string `json:"notCarried,omitempty"`
}

// catchUp is in seconds.
type catchUp struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}

// state is what scripts read.
type state struct {
	sim.State
	progress
}

// page is what the editor's page draws.
type page struct {
	ID       string `json:"id"`
	Revision int64  `json:"revision"`
	Scenario string `json:"scenario,omitempty"`
	// Follows says that it takes edits as they are saved, and Behind why it has not taken the latest.
	Follows bool   `json:"follows,omitempty"`
	Behind  string `json:"behind,omitempty"`
	// Copy says that the run is the visitor's own.
	Copy   bool       `json:"copy,omitempty"`
	Status sim.Status `json:"status"`
	Error  *sim.Fault `json:"error,omitempty"`
	progress
	View view.Run         `json:"view"`
	Map  *flowmap.Reading `json:"map,omitempty"`
	Hits []view.Hit       `json:"hits,omitempty"`
	// Breakpoints are every editor's.
	Breakpoints []view.Place `json:"breakpoints,omitempty"`
	Omitted     int          `json:"omitted,omitempty"`
}

func (r *run) progress() progress {
	p := progress{Slow: r.pace.slow, Paused: r.paused, Halted: r.halted, Notice: r.record.Notice, Updates: r.edition.Number, NotCarried: r.notes}
	if r.pace.behind > 0 && r.pace.away > maxBacklog && !r.paused {
		p.CatchUp = &catchUp{Done: int64((r.pace.away - r.pace.behind) / time.Second), Total: int64(r.pace.away / time.Second)}
	}
	return p
}

func (r *run) encodeState() []byte { return encode(state{r.host.session.State(), r.progress()}) }

func (r *run) page() page {
	p := pageOf(r.host.session, r.record)
	p.progress, p.Hits = r.progress(), r.breaks.Hits
	p.Revision, p.Follows, p.Behind = r.revision, r.record.FollowsAfter != nil, r.refusal
	for _, point := range r.breaks.Points {
		p.Breakpoints = append(p.Breakpoints, point.Place)
	}
	return p
}

func pageOf(session *sim.Session, record *store.Run) page {
	p := page{ID: record.ID, Revision: record.Revision, Scenario: record.Scenario, Copy: record.Link != "", Status: sim.Running}
	session.Inspect(&p.View)
	p.Omitted, p.Map = p.View.Shorten(), flowmap.Read(session)
	return p
}

// publish fills the feeds that are watched. Between frames only the page is
// told, so that a click shows at once.
func (r *run) publish(frame bool) {
	now := time.Now()
	if watched, empty := r.pages.wanted(); watched && (empty || !now.Before(r.nextPage)) {
		if encoded := encode(r.page()); !bytes.Equal(encoded, r.pages.latest()) {
			r.pages.set(encoded)
		}
		r.nextPage = now.Add((1 + pageRest) * time.Since(now))
	}
	if !frame {
		return
	}
	r.publishArena()
	if watched, _ := r.states.wanted(); watched {
		r.states.set(r.encodeState())
	}
	if watched, empty := r.charts.wanted(); watched && (empty || !now.Before(r.nextChart)) {
		next := &chart{history: r.history}
		r.host.session.Chart(&next.Chart)
		r.charts.set(next)
		r.nextChart = now.Add(max(chartPeriod, (1+pageRest)*time.Since(now)))
	}
}

func (r *run) showResult(final *result, status sim.Status) {
	s, p := final.State, final.Page
	s.Status, p.Status, p.ID = status, status, r.id
	r.states.set(encode(state{s, progress{Notice: p.Notice}}))
	r.pages.set(encode(p))
	r.showArena(final.Arena)
	r.charts.set(&chart{Chart: final.Chart, history: r.history})
}

func (f *feeds) closeFeeds(err error) {
	f.states.close(err)
	f.pages.close(err)
	f.charts.close(err)
	f.arenas.close(err)
}

// A chart is shared between watchers, and never changed.
type chart struct {
	view.Chart
	history int
}

// A chartUpdate replaces a watcher's points from index From on, and all its marks.
type chartUpdate struct {
	Run  string `json:"run"`
	From int    `json:"from"`
	view.Chart
}

// since gives what a watcher who has old lacks, or nil for nothing.
func (c *chart) since(old *chart) *chartUpdate {
	if old == nil || old.history != c.history || old.Epoch != c.Epoch || len(old.Ticks) == 0 || len(old.Ticks) > len(c.Ticks) {
		return &chartUpdate{Chart: c.Chart}
	}
	if reflect.DeepEqual(old, c) {
		return nil
	}
	// The watcher's last point was the present, and no sample.
	from := len(old.Ticks) - 1
	tails := func(all []view.Series) []view.Series {
		cut := slices.Clone(all)
		for i := range cut {
			cut[i].Values = cut[i].Values[from:]
		}
		return cut
	}
	return &chartUpdate{From: from, Chart: view.Chart{
		Epoch: c.Epoch, Ticks: c.Ticks[from:], Marks: c.Marks,
		Amounts: tails(c.Amounts), Variables: tails(c.Variables), Outputs: tails(c.Outputs),
	}}
}

// encode is for this package's own types, all of which can be encoded.
func encode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
