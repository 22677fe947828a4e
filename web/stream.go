package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"tickloom/graph"
	"tickloom/nodes"
)

const (
	// briefStream is the length of a stream for a tab that cannot spare a connection for long.
	briefStream = 120 * time.Millisecond
	// Checks rest for checkRest times as long as the last one took, so a large project leaves the processor to its edits.
	checkRest        = 4
	maxProblemsShown = 500
)

// sources lists what a tab's one stream carries.
func (s *server) sources() []source {
	return []source{s.followChanges, s.followProblems, s.followPeers, s.followRun}
}

func (s *server) streamProject(w http.ResponseWriter, r *http.Request) error {
	if _, err := parseRevision(r.URL.Query().Get("since")); err != nil {
		return err
	}
	sources := s.sources()
	if r.URL.Query().Has("brief") {
		sources = append(sources, func(r *http.Request, _ string, send sendFunc) error {
			sleep(r.Context(), briefStream)
			return send("pause", []byte("null"))
		})
	}
	return toPage(w, s.serveStream(w, r, projectID(r), sources...))
}

// followChanges reads the changes from the store, so a slow tab falls behind and holds nothing up.
func (s *server) followChanges(r *http.Request, project string, send sendFunc) error {
	a := s.audiences.join(project)
	defer s.audiences.leave(project)
	since, err := parseRevision(r.URL.Query().Get("since"))
	if err != nil {
		return err
	}
	epoch := r.URL.Query().Get("epoch")
	return a.changes.each(r.Context(), func() error {
		// Even a brief stream must deliver these, however long they take.
		found, err := s.changesSince(context.WithoutCancel(r.Context()), project, epoch, since)
		if err != nil || found.Revision == since && found.Project == nil {
			return err
		}
		epoch, since = s.epoch, found.Revision
		return sendJSON(send, "changes", found)
	})
}

// followProblems checks the project after it changes, apart from the request that changed it.
func (s *server) followProblems(r *http.Request, project string, send sendFunc) error {
	a := s.audiences.join(project)
	defer s.audiences.leave(project)
	var sent []byte
	return a.changes.each(r.Context(), func() error {
		data, err := s.problems(r.Context(), project, a)
		if err != nil || bytes.Equal(data, sent) {
			return err
		}
		sent = data
		return send("problems", data)
	})
}

// problems gives the latest revision's problems as JSON, working them out once for all its tabs.
func (s *server) problems(ctx context.Context, project string, a *audience) ([]byte, error) {
	check := &a.check
	check.Lock()
	defer check.Unlock()
	summary, err := s.store.Projects.Summary(ctx, project)
	if err != nil || check.problems != nil && check.revision == summary.Revision {
		return check.problems, err
	}
	if !sleep(ctx, time.Until(check.restUntil)) {
		return nil, ctx.Err()
	}
	started := time.Now()
	p, revision, err := s.store.Projects.Latest(ctx, project)
	if err != nil {
		return nil, err
	}
	problems, err := checkSafely(p)
	if err != nil {
		// A fault in the compiler must not end the stream, which also carries the edits.
		slog.Error("checking failed", "project", project, "error", err)
		problems = []graph.Problem{{Message: "the project could not be checked; the server's log has the cause"}}
	}
	if more := len(problems) - maxProblemsShown; more > 0 {
		problems = append(problems[:maxProblemsShown], graph.Problem{Message: fmt.Sprintf("and %d more problems", more)})
	}
	check.revision, check.restUntil = revision, time.Now().Add(checkRest*time.Since(started))
	check.problems, err = json.Marshal(problems)
	return check.problems, err
}

func checkSafely(p *graph.Project) (problems []graph.Problem, err error) {
	defer catchPanic(&err)
	return append([]graph.Problem{}, nodes.Check(p)...), nil
}
