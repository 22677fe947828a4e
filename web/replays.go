package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/internal/run/live"
	"tickloom/internal/run/replay"
)

// roleToRun is what it takes to make one of a project's runs, or to steer one.
const roleToRun = roleEdit

func (s *server) replayRoutes(r chi.Router) {
	r.With(s.require(roleView)).Get("/api/projects/{project}/runs", handle(s.listRuns))
	r.With(s.require(roleToRun)).Delete("/api/projects/{project}/runs", handle(s.deleteEndedRuns))
	r.With(s.require(roleToRun)).Delete("/api/projects/{project}/runs/{run}", handle(s.deleteRun))
	r.Get("/api/runs/{run}/replay", s.onRun(roleView, s.exportReplay))
	r.Post("/api/runs/{run}/branch", s.onRun(roleToRun, s.branchRun))
	r.Post("/api/runs/{run}/rerun", s.onRun(roleToRun, s.rerun))
	r.With(s.guard(s.asMember)).Post("/api/replays", handle(s.importReplay))

	r.Get("/runs/{run}", s.onRun(roleView, s.showReplay))
	r.Post("/runs/{run}/moment", s.onRun(roleView, s.visitRun))
	r.Post("/runs/{run}/share", s.onRun(roleOwner, s.shareRun))
	r.Post("/runs/{run}/watches", s.onRun(roleView, s.watchRun))
	r.Put("/runs/{run}/breakpoints", s.onSteeredRun(s.setBreakpoints))
	r.Post("/runs/{run}/continue", s.onSteeredRun(s.continueRun))
}

func (s *server) exportReplay(w http.ResponseWriter, r *http.Request, run runRef) error {
	record, err := s.runs.Record(r.Context(), run.id)
	if err != nil {
		return err
	}
	summary, err := s.store.Runs.Summary(r.Context(), run.project, run.id)
	if err != nil {
		return err
	}
	offerDownload(w, cmp.Or(record.Replay.Project.Name, untitled), fmt.Sprintf(" run %d.replay", summary.Number))
	writeBody(w, http.StatusOK, "application/json", record.Replay.Encode())
	return nil
}

// compute does a request's work on its person's share of the cores.
func (s *server) compute(r *http.Request, work func(ctx context.Context, yield func()) error) error {
	job, err := s.cores.Begin(personOf(r), cores.Watched)
	if err != nil {
		return err
	}
	defer job.End()
	cut := job.Do(r.Context(), func(ctx context.Context, yield func()) { err = work(ctx, yield) })
	return cmp.Or(cut, err)
}

func (s *server) importReplay(w http.ResponseWriter, r *http.Request) error {
	file, err := readBody(w, r)
	if err != nil {
		return err
	}
	recorded, err := replay.Parse(file)
	if err != nil {
		return failure.Of(err)
	}
	var project, id string
	err = s.compute(r, func(ctx context.Context, yield func()) (err error) {
		create := func(p *graph.Project) (string, error) {
			return s.store.Projects.Create(ctx, grantOf(r).account.ID, p, "Imported with a replay")
		}
		project, id, err = s.runs.Import(ctx, recorded, create, yield)
		return err
	})
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/runs/"+id)
	return writeJSON(w, http.StatusCreated, map[string]string{"id": id, "project": project})
}

func (s *server) branchRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	var posted struct {
		Tick *int64 `json:"tick"`
	}
	if err := readJSON(w, r, &posted); err != nil {
		return err
	}
	if posted.Tick == nil {
		return failure.New(failure.Invalid, `a branch needs the "tick" to go on from`)
	}
	return s.deriveRun(w, r, run, func(ctx context.Context, from *live.Record, number int64, yield func()) (string, error) {
		return s.runs.Branch(ctx, from, *posted.Tick, personOf(r), fmt.Sprintf("Branched from run %d on tick %d.", number, *posted.Tick), yield)
	})
}

func (s *server) rerun(w http.ResponseWriter, r *http.Request, run runRef) error {
	return s.deriveRun(w, r, run, func(ctx context.Context, from *live.Record, number int64, yield func()) (string, error) {
		return s.runs.Rerun(ctx, from, fmt.Sprintf("The commands of run %d on the edited graph.", number), yield)
	})
}

// deriveRun answers with the run that derive makes from another's record and number.
func (s *server) deriveRun(w http.ResponseWriter, r *http.Request, run runRef, derive func(context.Context, *live.Record, int64, func()) (string, error)) error {
	from, err := s.runs.Record(r.Context(), run.id)
	if err != nil {
		return err
	}
	summary, err := s.store.Runs.Summary(r.Context(), run.project, run.id)
	if err != nil {
		return err
	}
	var id string
	err = s.compute(r, func(ctx context.Context, yield func()) (err error) {
		id, err = derive(ctx, from, summary.Number, yield)
		return err
	})
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/runs/"+id)
	return writeJSON(w, http.StatusCreated, map[string]string{"id": id})
}
