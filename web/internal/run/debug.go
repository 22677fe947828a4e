package run

import (
	"context"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/sim/view"
	"tickloom/web/internal/httpx"
)

func (h *Handlers) probeRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	query := r.URL.Query()
	probe := view.Probe{Place: view.Place{Graph: query.Get("graph"), Node: query.Get("node")}, Port: query.Get("port")}
	if err := h.Runs.Probe(r.Context(), run.ID, &probe); err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, probe)
}

func (h *Handlers) showUnit(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	text := chi.URLParam(r, "unit")
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return failure.New(failure.Invalid, "a unit's id is a whole number, not %.40q", text)
	}
	unit := view.Unit{ID: id}
	if err := h.Runs.Unit(r.Context(), run.ID, &unit); err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, unit)
}

func (h *Handlers) watchRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	var posted struct {
		Watches []string `json:"watches"`
	}
	if err := httpx.ReadJSON(w, r, &posted); err != nil {
		return err
	}
	var watches []view.Watch
	err := httpx.Compute(h.Cores, r, func(ctx context.Context, _ func()) (err error) {
		watches, err = h.Runs.Watches(ctx, run.ID, posted.Watches)
		return err
	})
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, watches)
}

func (h *Handlers) setBreakpoints(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	var posted struct {
		Breakpoints []view.Place `json:"breakpoints"`
		ClearOthers bool         `json:"clearOthers"`
	}
	if err := httpx.ReadJSON(w, r, &posted); err != nil {
		return err
	}
	return httpx.NoContent(w, h.Runs.SetBreakpoints(r.Context(), run.ID, httpx.BrowserOf(r), posted.Breakpoints, posted.ClearOthers))
}

func (h *Handlers) continueRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	return httpx.NoContent(w, h.Runs.Continue(r.Context(), run.ID, r.URL.Query().Has("step")))
}
