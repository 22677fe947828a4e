package web

import (
	"bytes"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/balance"
	"tickloom/internal/failure"
	"tickloom/internal/run/live"
	"tickloom/store"
)

// onSweep finds the sweep in the URL among those of the project in the URL.
func (s *server) onSweep(serve func(http.ResponseWriter, *http.Request, store.Sweep) error) http.HandlerFunc {
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		sweep, err := s.store.Sweeps.Get(r.Context(), projectID(r), chi.URLParam(r, "sweep"))
		if err != nil {
			return err
		}
		return serve(w, r, sweep)
	})
}

func (s *server) listSweeps(w http.ResponseWriter, r *http.Request) error {
	sweeps, err := s.store.Sweeps.List(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, sweeps)
}

func (s *server) startSweep(w http.ResponseWriter, r *http.Request) error {
	question := balance.Question{Seeds: 1}
	if err := readJSON(w, r, &question); err != nil {
		return err
	}
	id, err := s.sweeps.Start(r.Context(), projectID(r), personOf(r), question)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, map[string]string{"id": id})
}

func parseRowNumber(text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, failure.New(failure.Invalid, "a row's number must be a whole number, not %.40q", text)
	}
	return number, nil
}

// showSweep gives a page of a sweep's rows, from the one that ?from names.
func (s *server) showSweep(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	from, err := parseRowNumber(r.URL.Query().Get("from"))
	if err != nil {
		return err
	}
	rows, err := s.sweeps.Rows(r.Context(), sweep.ID, from)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, rows)
}

func (s *server) exportSweep(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	project, err := s.store.Projects.Summary(r.Context(), sweep.Project)
	if err != nil {
		return err
	}
	// Excel reads a file as UTF-8 only after a byte-order mark.
	file := bytes.NewBufferString("\ufeff")
	if err := s.sweeps.WriteCSV(r.Context(), file, sweep); err != nil {
		return err
	}
	offerDownload(w, project.Name, " sweep.csv")
	writeBody(w, http.StatusOK, "text/csv; charset=utf-8", file.Bytes())
	return nil
}

func (s *server) cancelSweep(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	if err := s.sweeps.Cancel(r.Context(), sweep.ID); err != nil {
		return err
	}
	return s.listSweeps(w, r)
}

func (s *server) deleteSweep(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	if err := s.sweeps.Delete(r.Context(), sweep.ID); err != nil {
		return err
	}
	return s.listSweeps(w, r)
}

// openSweepRow starts a live run with a row's revision, parameters and seed.
func (s *server) openSweepRow(w http.ResponseWriter, r *http.Request, sweep store.Sweep) error {
	row, err := parseRowNumber(chi.URLParam(r, "row"))
	if err != nil {
		return err
	}
	setup, err := s.sweeps.Setup(r.Context(), sweep, row)
	if err != nil {
		return err
	}
	id, err := s.start(r, live.Setup{
		Scenario: setup.Scenario, Parameters: setup.Options.Parameters, Seed: setup.Options.Seed, Revision: &sweep.Revision,
	})
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, map[string]string{"id": id})
}
