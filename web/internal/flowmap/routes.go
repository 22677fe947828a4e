// Package flowmap serves the Map of a project, or of the project that a run was made from.
package flowmap

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/internal/flowmap"
	"tickloom/internal/limit/cores"
	"tickloom/internal/run/live"
	"tickloom/internal/run/replay"
	"tickloom/sim"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// beginning runs a project up to its first tick, for the rates that it starts with. One that takes longer to begin has none.
var beginning = sim.Limit{Ticks: -1, For: time.Minute, Work: 5_000_000}

// Handlers serve Maps.
type Handlers struct {
	Gate     *httpx.Gate
	Projects *store.Projects
	Runs     *live.Runs
	Cores    *cores.Pool
}

// Bind adds the routes to r, and those under a project's address to page.
func (h *Handlers) Bind(r, page chi.Router) {
	page.With(h.Gate.Require(httpx.RoleView)).Post("/map", httpx.Handle(h.drawProject))
	r.Post("/runs/{run}/map", h.Gate.OnRun(httpx.RoleView, h.drawRun))
}

func (h *Handlers) drawProject(w http.ResponseWriter, r *http.Request) error {
	project, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	return h.draw(w, r, func(question) (*graph.Project, error) { return project, nil })
}

func (h *Handlers) drawRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	record, err := h.Runs.Record(r.Context(), run.ID)
	if err != nil {
		return err
	}
	return h.draw(w, r, func(q question) (*graph.Project, error) {
		part := *record.Replay
		part.Log = slices.DeleteFunc(slices.Clone(part.Log), func(entry replay.Entry) bool { return entry.Update == nil })
		part.Log = part.Log[:min(max(q.Updates, 0), len(part.Log))]
		edition, err := part.Last()
		if err != nil {
			return nil, err
		}
		return edition.Project, nil
	})
}

// A question asks for a Map, in a page's markup or as a file.
type question struct {
	Graph  string          `json:"graph"`
	Open   map[string]bool `json:"open"`
	Width  float64         `json:"width"`
	Height float64         `json:"height"`
	Quick  bool            `json:"quick"`
	// Updates is how many of a run's updates its project has had.
	Updates int `json:"updates"`
	// Export asks for a file in a theme, with the moment that the page shows.
	Export *struct {
		Dark    bool             `json:"dark"`
		Reading *flowmap.Reading `json:"reading"`
	} `json:"export"`
}

// A drawing is what a page shows a Map from.
type drawing struct {
	*flowmap.Map
	Markup string `json:"markup"`
	Style  string `json:"style"`
	// Start is how the project begins, if it can run.
	Start *flowmap.Reading `json:"start,omitempty"`
}

func (h *Handlers) draw(w http.ResponseWriter, r *http.Request, find func(question) (*graph.Project, error)) error {
	var q question
	if err := httpx.ReadJSON(w, r, &q); err != nil {
		return err
	}
	var d drawing
	var project *graph.Project
	err := httpx.Compute(h.Cores, r, func(ctx context.Context, _ func()) (err error) {
		if project, err = find(q); err != nil {
			return err
		}
		d.Map, err = flowmap.New(project, flowmap.Options{Graph: q.Graph, Open: q.Open, Width: q.Width, Height: q.Height, Quick: q.Quick})
		if err == nil && q.Export == nil {
			d.Markup, d.Style, d.Start = d.Map.Markup(), flowmap.Style(flowmap.PageTheme), start(ctx, d.Program())
		}
		return err
	})
	if err != nil {
		return err
	}
	if q.Export == nil {
		return httpx.WriteJSON(w, http.StatusOK, d)
	}
	theme := flowmap.LightTheme
	if q.Export.Dark {
		theme = flowmap.DarkTheme
	}
	httpx.OfferDownload(w, cmp.Or(project.Name, "Map"), ".svg")
	httpx.WriteBody(w, http.StatusOK, "image/svg+xml", d.SVG(q.Export.Reading, theme))
	return nil
}

func start(ctx context.Context, program *sim.Program) *flowmap.Reading {
	if program == nil {
		return nil
	}
	session, err := sim.NewSession(ctx, program, sim.Options{})
	if err != nil {
		return nil
	}
	session.Run(beginning)
	return flowmap.Read(session)
}
