package web

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/a-h/templ"

	"tickloom/internal/run/live"
	"tickloom/internal/run/replay"
	"tickloom/sim/view"
	"tickloom/store"
)

// maxCommandMarks bounds the commands that a timeline marks.
const maxCommandMarks = 300

// replayData makes the editor's page that of one run's replay.
type replayData struct {
	store.RunSummary
	// Last is the run's last tick, counting those of all its worlds.
	Last  int64           `json:"last"`
	Marks []int64         `json:"marks"`
	Shown json.RawMessage `json:"shown"`
	// edited says that the project has changed since the run began.
	edited bool
	role   role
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

func (s *server) showReplay(w http.ResponseWriter, r *http.Request, run runRef) error {
	record, err := s.runs.Reopen(r.Context(), run.id)
	if err != nil {
		return err
	}
	summary, err := s.store.Runs.Summary(r.Context(), run.project, run.id)
	if err != nil {
		return err
	}
	latest, err := s.store.Projects.Summary(r.Context(), run.project)
	if err != nil {
		return err
	}
	project := record.Replay.Project
	replay := &replayData{
		RunSummary: summary, Last: record.Replay.End.Ticks, Marks: commandMarks(record.Replay), Shown: record.Shown(),
		edited: latest.Revision != summary.Revision, role: run.grant.role,
	}
	page := editorData{ID: run.project, Name: cmp.Or(project.Name, untitled), ReadOnly: true, Catalogue: s.catalogue, replay: replay}
	contents := boot{run.project, s.epoch, roleNames[roleView], summary.Revision, project.Encode(), rulesOf(s.catalogue), replay}
	return render(w, r, editorPage(page, templ.JSONScript("boot", contents)))
}

func (s *server) visitRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	visit := live.Visit{Person: personOf(r)}
	if err := readJSON(w, r, &visit); err != nil {
		return err
	}
	var moment *live.Moment
	err := s.compute(r, func(ctx context.Context, _ func()) (err error) {
		moment, err = s.runs.Visit(ctx, run.id, visit)
		return err
	})
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, moment)
}

// shareRun makes a view link to the project that opens on the run.
func (s *server) shareRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	token, err := s.makeLink(w, r, run.project, roleView, "Link to a replay")
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, map[string]string{"path": "/s/" + token + "?run=" + run.id})
}

func (s *server) watchRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	var posted struct {
		Watches []string `json:"watches"`
	}
	if err := readJSON(w, r, &posted); err != nil {
		return err
	}
	var watches []view.Watch
	err := s.compute(r, func(ctx context.Context, _ func()) (err error) {
		watches, err = s.runs.Watches(ctx, run.id, posted.Watches)
		return err
	})
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, watches)
}

func (s *server) setBreakpoints(w http.ResponseWriter, r *http.Request, run runRef) error {
	var posted struct {
		Breakpoints []view.Place `json:"breakpoints"`
	}
	if err := readJSON(w, r, &posted); err != nil {
		return err
	}
	return noContent(w, s.runs.SetBreakpoints(r.Context(), run.id, posted.Breakpoints))
}

func (s *server) continueRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	return noContent(w, s.runs.Continue(r.Context(), run.id, r.URL.Query().Has("step")))
}
