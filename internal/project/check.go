package project

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"tickloom/graph"
	"tickloom/nodes"
)

const (
	// Checks rest for checkRest times as long as the last one took, so a large project leaves the processor to its edits.
	checkRest        = 4
	maxProblemsShown = 500
)

// A check holds the problems of the revision checked last.
type check struct {
	sync.Mutex
	revision  int64
	problems  []byte
	restUntil time.Time
}

// FollowProblems sends the project's problems as JSON, now and whenever they differ, until
// ctx ends. It checks the project apart from the request that changed it.
func (o *Open) FollowProblems(ctx context.Context, project string, send func([]byte) error) error {
	a := o.audiences.join(project)
	defer o.audiences.leave(project)
	var sent []byte
	return a.changes.each(ctx, func() error {
		data, err := o.problems(ctx, project, &a.check)
		if err != nil || bytes.Equal(data, sent) {
			return err
		}
		sent = data
		return send(data)
	})
}

// problems gives the latest revision's problems as JSON, working them out once for all its tabs.
func (o *Open) problems(ctx context.Context, project string, check *check) ([]byte, error) {
	check.Lock()
	defer check.Unlock()
	summary, err := o.projects.Summary(ctx, project)
	if err != nil || check.problems != nil && check.revision == summary.Revision {
		return check.problems, err
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(time.Until(check.restUntil)):
	}
	started := time.Now()
	p, revision, err := o.projects.Latest(ctx, project)
	if err != nil {
		return nil, err
	}
	problems := checkSafely(project, p)
	if more := len(problems) - maxProblemsShown; more > 0 {
		problems = append(problems[:maxProblemsShown], graph.Problem{Message: fmt.Sprintf("and %d more problems", more)})
	}
	check.revision, check.restUntil = revision, time.Now().Add(checkRest*time.Since(started))
	check.problems, err = json.Marshal(problems)
	return check.problems, err
}

// checkSafely keeps a fault in the compiler from ending the stream, which also carries the edits.
func checkSafely(id string, p *graph.Project) (problems []graph.Problem) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("checking failed", "project", id, "error", fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			problems = []graph.Problem{{Message: "the project could not be checked; the server's log has the cause"}}
		}
	}()
	return append([]graph.Problem{}, nodes.Check(p)...)
}
