package balance

import (
	"bytes"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/balance"
	"tickloom/internal/failure"
	"tickloom/internal/run/live"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// onSweep finds the sweep in the URL among those of the project in the URL.
func (h *Handlers) onSweep(serve func(http.ResponseWriter, *http.Request, store.Sweep) error) http.HandlerFunc {
	return httpx.Handle(func(w http.ResponseWriter, r *http.Request) error {
		sweep, err := h.Stored.Get(r.Context(), httpx.ProjectID(r), chi.URLParam(r, "sweep"))
		if err != nil {
			return err
		}
		return serve(w, r, sweep)
	})
}

func (h *Handlers) listSweeps(w http.ResponseWriter, r *http.Request) error {
	sweeps, err := h.Stored.List(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	type listed struct {
		store.Sweep
		Older bool `json:"older,omitempty"`
	}
	list := make([]listed, len(sweeps))
	for i, sweep := range sweeps {
		list[i] = listed{sweep, balance.IsOlder(sweep)}
	}
	return httpx.WriteJSON(w, http.StatusOK, list)
}

func (h *Handlers) startSweep(w http.ResponseWriter, r *http.Request) error {
	question := balance.Question{Seeds: 1}
	if err := httpx.ReadJSON(w, r, &question); err != nil {
		return err
	}
	id, err := h.Sweeps.Start(r.Context(), httpx.ProjectID(r), httpx.PersonOf(r), question)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusCreated, map[string]string{"id": id})
}

func parseRowNumber(text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, failure.New(failure.Invalid, "a row's number must be a whole number, not %.40q", text)
	}
	return number, nil
}

// showSweep gives a page of a sweep's rows, from the one that ?from names.
func (h *Handlers) showSweep(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	from, err := parseRowNumber(r.URL.Query().Get("from"))
	if err != nil {
		return err
	}
	rows, err := h.Sweeps.Rows(r.Context(), sweep.ID, from)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, rows)
}

func (h *Handlers) exportSweep(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	project, err := h.Projects.Summary(r.Context(), sweep.Project)
	if err != nil {
		return err
	}
	// Excel reads a file as UTF-8 only after a byte-order mark.
	file := bytes.NewBufferString("\ufeff")
	if err := h.Sweeps.WriteCSV(r.Context(), file, sweep); err != nil {
		return err
	}
	httpx.OfferDownload(w, project.Name, " sweep.csv")
	httpx.WriteBody(w, http.StatusOK, "text/csv; charset=utf-8", file.Bytes())
	return nil
}

func (h *Handlers) cancelSweep(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	if err := h.Sweeps.Cancel(r.Context(), sweep.ID); err != nil {
		return err
	}
	return h.listSweeps(w, r)
}

func (h *Handlers) deleteSweep(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	if err := h.Sweeps.Delete(r.Context(), sweep.ID); err != nil {
		return err
	}
	return h.listSweeps(w, r)
}

// openSweepRow starts a live run with a row's revision, parameters and seed.
func (h *Handlers) openSweepRow(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	row, err := parseRowNumber(chi.URLParam(r, "row"))
	if err != nil {
		return err
	}
	setup, err := h.Sweeps.Setup(r.Context(), sweep, row)
	if err != nil {
		return err
	}
	id, err := h.Start(r, live.Setup{
		Scenario: setup.Scenario, Parameters: setup.Options.Parameters, Seed: setup.Options.Seed, Revision: &sweep.Revision, Follow: true,
	})
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusCreated, map[string]string{"id": id})
}
