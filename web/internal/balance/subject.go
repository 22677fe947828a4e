package balance

import (
	"cmp"
	"context"
	"net/http"

	"tickloom/graph"
	"tickloom/internal/balance"
	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
	"tickloom/sim/view"
	"tickloom/web/internal/httpx"
)

// A subject says what is to be run headless.
type subject struct {
	// Revision, unless nil, is used in place of the latest.
	Revision *int64 `json:"revision"`
	// Edits are tried on a copy, as while a number is being dragged.
	Edits []graph.Edit `json:"edits"`
	// Horizon, unless empty, is used in place of the project's.
	Horizon string `json:"horizon"`
	// Run, unless empty, is a live one whose present state is started from.
	Run string `json:"run"`

	priority cores.Priority
}

// A compiled subject is ready to run.
type compiled struct {
	runner *headless.Runner
	// revision is what the runner is made from, and today the latest.
	revision int64
	today    *graph.Project
}

func (h *Handlers) compileSubject(r *http.Request, of subject, job *cores.Job) (compiled, error) {
	project, revision, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	c := compiled{revision: revision, today: project}
	if err == nil && of.Revision != nil && *of.Revision != revision {
		c.revision = *of.Revision
		project, err = h.past(r, c.revision)
	}
	if err != nil {
		return c, err
	}
	limit, err := headless.Horizon(cmp.Or(of.Horizon, project.Horizon))
	if err != nil {
		return c, err
	}
	cut := job.Do(r.Context(), func(context.Context, func()) {
		if project, err = h.withEdits(project, of.Edits); err == nil {
			c.runner, err = headless.NewRunner(project, limit, job)
		}
	})
	// The limit on computing is for runs, and compiling has limits of its own.
	if c.runner != nil {
		cut = nil
	}
	if err = cmp.Or(cut, err); err == nil && of.Run != "" {
		err = h.startFrom(r, c.runner, of.Run)
	}
	return c, err
}

func (h *Handlers) startFrom(r *http.Request, runner *headless.Runner, run string) error {
	if err := h.Gate.MaySee(r, run); err != nil {
		return err
	}
	now, err := h.Runs.Present(r.Context(), run)
	if err == nil {
		runner.StartFrom(headless.Origin{Program: now.Program, Snapshot: now.Snapshot, Tick: now.Tick})
	}
	return err
}

// past is for those who may open the history.
func (h *Handlers) past(r *http.Request, revision int64) (*graph.Project, error) {
	if _, err := h.Gate.Authorize(r, httpx.ProjectID(r), httpx.RoleEdit); err != nil {
		return nil, err
	}
	return h.Projects.At(r.Context(), httpx.ProjectID(r), revision)
}

func (h *Handlers) withEdits(project *graph.Project, edits []graph.Edit) (*graph.Project, error) {
	if len(edits) == 0 {
		return project, nil
	}
	document, err := graph.NewDocument(project)
	if err == nil {
		_, err = graph.Apply(document, h.Catalogue, edits)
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
	// Random is true if the seed can change a run.
	Random bool `json:"random"`
}

// withSubject serves a request with its subject compiled, on a share of the cores.
func (h *Handlers) withSubject(r *http.Request, of subject, share string, serve func(compiled, outline) error) error {
	job, err := h.Cores.Begin(share, of.priority)
	if err != nil {
		return err
	}
	defer job.End()
	c, err := h.compileSubject(r, of, job)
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
		c.runner.Program().Code().DrawsAtRandom(),
	})
}

// showOutline gives the parameters as ?scenario has them. If that cannot run they have their own values, and a run says why.
func (h *Handlers) showOutline(w http.ResponseWriter, r *http.Request) error {
	// An outline runs no tick. On a share of its own, it never waits for one of its person's.
	share := "outlines of " + httpx.PersonOf(r)
	return h.withSubject(r, subject{Horizon: headless.DefaultHorizon}, share, func(c compiled, o outline) error {
		if parameters, ok := balance.ParametersOf(c.runner, r.URL.Query().Get("scenario")); ok {
			o.Parameters = parameters
		}
		return httpx.WriteJSON(w, http.StatusOK, o)
	})
}
