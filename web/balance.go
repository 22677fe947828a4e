package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/internal/balance"
	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
	"tickloom/sim/view"
)

// balanceRoutes are those of the balancing tools, within a project's.
func (s *server) balanceRoutes(r chi.Router) {
	view, edit := s.require(roleView), s.require(roleEdit)
	r.With(view).Get("/outline", handle(s.showOutline))
	r.With(view).Post("/forecast", handle(s.forecast))
	r.With(view).Post("/seek", handle(s.seekGoal))
	r.With(view).Post("/matters", handle(s.studyParameters))
	r.With(edit).Get("/versions", handle(s.listVersions))
	r.With(edit).Get("/versions/{from}/{to}", handle(s.compareVersions))

	r.With(view).Get("/sweeps", handle(s.listSweeps))
	r.With(edit).Post("/sweeps", handle(s.startSweep))
	r.With(view).Get("/sweeps/{sweep}", s.onSweep(s.showSweep))
	r.With(view).Get("/sweeps/{sweep}/csv", s.onSweep(s.exportSweep))
	r.With(edit).Post("/sweeps/{sweep}/cancel", s.onSweep(s.cancelSweep))
	r.With(edit).Delete("/sweeps/{sweep}", s.onSweep(s.deleteSweep))
	r.With(edit).Post("/sweeps/{sweep}/runs/{row}", s.onSweep(s.openSweepRow))
}

// A subject says what is to be run headless.
type subject struct {
	// Revision, unless nil, is used in place of the latest.
	Revision *int64 `json:"revision"`
	// Edits are tried on a copy, as while a number is being dragged.
	Edits []graph.Edit `json:"edits"`
	// Horizon, unless empty, is used in place of the project's.
	Horizon string `json:"horizon"`
}

// A compiled subject is ready to run.
type compiled struct {
	runner *headless.Runner
	// revision is what the runner is made from, and today the latest.
	revision int64
	today    *graph.Project
}

func (s *server) compileSubject(r *http.Request, of subject, job *cores.Job) (compiled, error) {
	project, revision, err := s.store.Projects.Latest(r.Context(), projectID(r))
	c := compiled{revision: revision, today: project}
	if err == nil && of.Revision != nil && *of.Revision != revision {
		// The past is for those who may open the history.
		if _, err = s.authorize(r, projectID(r), roleEdit); err == nil {
			c.revision = *of.Revision
			project, err = s.store.Projects.At(r.Context(), projectID(r), c.revision)
		}
	}
	if err != nil {
		return c, err
	}
	limit, err := headless.Horizon(cmp.Or(of.Horizon, project.Horizon))
	if err != nil {
		return c, err
	}
	cut := job.Do(r.Context(), func(context.Context, func()) {
		if project, err = s.withEdits(project, of.Edits); err == nil {
			c.runner, err = headless.NewRunner(project, limit, job)
		}
	})
	return c, cmp.Or(cut, err)
}

func (s *server) withEdits(project *graph.Project, edits []graph.Edit) (*graph.Project, error) {
	if len(edits) == 0 {
		return project, nil
	}
	document, err := graph.NewDocument(project)
	if err == nil {
		_, err = graph.Apply(document, s.catalogue, edits)
	}
	if err != nil {
		return nil, failure.Of(err)
	}
	return document.Project(), nil
}

// An outline tells the page what can be tuned and what can be measured.
type outline struct {
	Revision int64 `json:"revision"`
	// Horizon is in ticks.
	Horizon    int64             `json:"horizon"`
	Parameters []view.Parameter  `json:"parameters"`
	Results    []headless.Result `json:"results"`
	// Origins tell a result that was renamed from one that is new.
	Origins map[string]string `json:"origins"`
}

// withSubject serves a request with its subject compiled, on a share of the cores.
func (s *server) withSubject(r *http.Request, of subject, share string, serve func(compiled, outline) error) error {
	job, err := s.cores.Begin(share, cores.Watched)
	if err != nil {
		return err
	}
	defer job.End()
	c, err := s.compileSubject(r, of, job)
	if err != nil {
		return err
	}
	found, err := c.runner.Outline(sim.Options{})
	if err != nil {
		return err
	}
	results := headless.Results(found)
	return serve(c, outline{
		c.revision, c.runner.Limit.Ticks, append([]view.Parameter{}, found.Parameters...), results, headless.Origins(c.runner.Project, results),
	})
}

// showOutline gives the parameters as ?scenario has them. If that cannot run they have their own values, and a run says why.
func (s *server) showOutline(w http.ResponseWriter, r *http.Request) error {
	// An outline runs no tick. On a share of its own, it never waits for one of its person's.
	share := "outlines of " + personOf(r)
	return s.withSubject(r, subject{Horizon: headless.DefaultHorizon}, share, func(c compiled, o outline) error {
		if parameters, ok := balance.ParametersOf(c.runner, r.URL.Query().Get("scenario")); ok {
			o.Parameters = parameters
		}
		return writeJSON(w, http.StatusOK, o)
	})
}

// A computation sends its findings as it goes, and gives the last of them.
type computation func(ctx context.Context, send sendFunc) (last any, err error)

// streamComputation reads a question, and answers it in events, from "outline"
// to "done". The stream lasts only as long as the work, and closing it cancels the work.
func (s *server) streamComputation(w http.ResponseWriter, r *http.Request, question any, of *subject, prepare func(compiled) (computation, error)) error {
	if err := readJSON(w, r, question); err != nil {
		return err
	}
	return s.withSubject(r, *of, personOf(r), func(c compiled, o outline) error {
		compute, err := prepare(c)
		if err != nil {
			return err
		}
		return s.serveStream(w, r, projectID(r), func(r *http.Request, _ string, send sendFunc) error {
			if err := sendJSON(send, "outline", o); err != nil {
				return err
			}
			last, err := compute(r.Context(), send)
			if err != nil {
				return err
			}
			return sendJSON(send, "done", last)
		})
	})
}

// sending gives a function that sends values as events of one name.
func sending[T any](send sendFunc, event string) func(T) error {
	return func(value T) error { return sendJSON(send, event, value) }
}

func (s *server) forecast(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		Scenarios []string `json:"scenarios"`
	}
	return s.streamComputation(w, r, &question, &question.subject, func(c compiled) (computation, error) {
		forecast, err := balance.NewForecast(c.runner, question.Scenarios, c.today)
		return func(ctx context.Context, send sendFunc) (any, error) {
			return nil, forecast.Run(ctx, sending[balance.Course](send, "course"))
		}, err
	})
}

func (s *server) seekGoal(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		balance.Goal
	}
	return s.streamComputation(w, r, &question, &question.subject, func(c compiled) (computation, error) {
		search, err := balance.NewSearch(c.runner, question.Goal)
		return func(ctx context.Context, send sendFunc) (any, error) {
			return search.Run(ctx, sending[balance.Try](send, "try"))
		}, err
	})
}

func (s *server) studyParameters(w http.ResponseWriter, r *http.Request) error {
	var question struct {
		subject
		Scenario string `json:"scenario"`
	}
	return s.streamComputation(w, r, &question, &question.subject, func(c compiled) (computation, error) {
		study, err := balance.NewStudy(c.runner, question.Scenario)
		return func(ctx context.Context, send sendFunc) (any, error) {
			if err := sendJSON(send, "study", study); err != nil {
				return nil, err
			}
			return nil, study.Run(ctx, sending[balance.Nudge](send, "nudge"))
		}, err
	})
}
