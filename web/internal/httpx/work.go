package httpx

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"tickloom/internal/limit/cores"
)

// Compute does a request's work on its person's share of the cores.
func Compute(pool *cores.Pool, r *http.Request, work func(ctx context.Context, yield func()) error) error {
	job, err := pool.Begin(PersonOf(r), cores.Watched)
	if err != nil {
		return err
	}
	defer job.End()
	done := false
	cut := job.Do(r.Context(), func(ctx context.Context, yield func()) {
		err = work(ctx, yield)
		done = err == nil
	})
	// Work that has come to its end may have stored something, even if its time ran out meanwhile.
	if done {
		return nil
	}
	return cmp.Or(cut, err)
}

// Work answers in events for as long as some work takes: its own, and then "done" with its outcome or "failed"
// with an [ErrorBody]. Closing the stream cancels the work. The project is "" for work that is in none.
func (s *Streams) Work(w http.ResponseWriter, r *http.Request, project string, work func(*http.Request, SendFunc) (any, error)) error {
	return s.serve(w, r, project, waitsItsTurn, func(r *http.Request, _ string, send SendFunc) error {
		outcome, err := work(r, send)
		switch {
		case err == nil:
			return SendJSON(send, "done", outcome)
		case r.Context().Err() != nil || clientHasGone(err):
			return nil
		}
		return SendJSON(send, "failed", Describe(r, err))
	})
}

// CreateRun answers 201 with what create gives, which has the id of a run and may take minutes. To a client that
// accepts events it answers as [Streams.Work] does, whose heartbeat keeps a proxy from giving up meanwhile.
func (s *Streams) CreateRun(w http.ResponseWriter, r *http.Request, project string, create func(*http.Request) (map[string]string, error)) error {
	if strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
		return s.Work(w, r, project, func(r *http.Request, _ SendFunc) (any, error) { return create(r) })
	}
	made, err := create(r)
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/runs/"+made["id"])
	return WriteJSON(w, http.StatusCreated, made)
}
