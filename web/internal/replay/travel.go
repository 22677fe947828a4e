package replay

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"tickloom/graph"
	"tickloom/internal/run/live"
	"tickloom/internal/run/replay"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// maxCommandMarks bounds the commands that a timeline marks.
const maxCommandMarks = 300

// A Page makes the editor's page that of one run's replay.
type Page struct {
	store.RunSummary
	// Last is the run's last tick, counting those of all its worlds.
	Last  int64           `json:"last"`
	Marks []int64         `json:"marks"`
	Shown json.RawMessage `json:"shown"`
	// edited says that the project has changed since the run began.
	edited bool
	role   httpx.Role
	// Project is as the run last had it, after so many Updates.
	Updates int            `json:"updates"`
	Project *graph.Project `json:"-"`
}

// commandMarks lists the ticks that have a command, leaving out those too near the one before to be told apart.
func commandMarks(r *replay.Replay) []int64 {
	marks := []int64{}
	for _, entry := range r.Log {
		if entry.Command != nil && (len(marks) == 0 || entry.Ticks-marks[len(marks)-1] > r.End.Ticks/maxCommandMarks) {
			marks = append(marks, entry.Ticks)
		}
	}
	return marks
}

// Open gives what the editor's page needs to show a run's replay.
func (h *Handlers) Open(r *http.Request, run httpx.RunRef) (*Page, error) {
	record, err := h.Runs.Reopen(r.Context(), run.ID)
	if err != nil {
		return nil, err
	}
	summary, err := h.Stored.Summary(r.Context(), run.Project, run.ID)
	if err != nil {
		return nil, err
	}
	latest, err := h.Projects.Summary(r.Context(), run.Project)
	if err != nil {
		return nil, err
	}
	edition, err := record.Replay.Last()
	if err != nil {
		return nil, err
	}
	return &Page{
		RunSummary: summary, Last: record.Replay.End.Ticks, Marks: commandMarks(record.Replay), Shown: record.Shown(),
		edited: latest.Revision != summary.Revision, role: run.Grant.Role, Project: edition.Project, Updates: edition.Number,
	}, nil
}

func (h *Handlers) visitRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	visit := live.Visit{Person: httpx.PersonOf(r)}
	if err := httpx.ReadJSON(w, r, &visit); err != nil {
		return err
	}
	var moment *live.Moment
	err := httpx.Compute(h.Cores, r, func(ctx context.Context, _ func()) (err error) {
		moment, err = h.Runs.Visit(ctx, run.ID, visit)
		return err
	})
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, moment)
}

// shareRun makes a view link to the project that opens on the run.
func (h *Handlers) shareRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	return h.Gate.OfferLink(w, r, run.Project, httpx.RoleView, "Link to a replay", url.Values{"run": {run.ID}})
}
