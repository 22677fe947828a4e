package project

import (
	"context"
	"sync"
	"time"
)

// linger is how long a tab still counts as present after its stream ends, since it may be about to open another.
const linger = 2 * time.Second

// An audience is the open tabs of one project.
type audience struct {
	members int // guarded by the lock of audiences
	// changes fires after an edit, and access when someone may have lost theirs.
	changes, access signal
	presence        presence
	check           check
}

// audiences holds the audience of each project that has one.
type audiences struct {
	mu        sync.Mutex
	byProject map[string]*audience
}

// join must be matched by a call of leave.
func (all *audiences) join(project string) *audience {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byProject == nil {
		all.byProject = map[string]*audience{}
	}
	if all.byProject[project] == nil {
		all.byProject[project] = &audience{}
	}
	all.byProject[project].members++
	return all.byProject[project]
}

func (all *audiences) leave(project string) {
	time.AfterFunc(linger, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		if all.byProject[project].members--; all.byProject[project].members == 0 {
			delete(all.byProject, project)
		}
	})
}

// find gives a project's audience, which is an empty one if no tab is open.
func (all *audiences) find(project string) *audience {
	all.mu.Lock()
	defer all.mu.Unlock()
	if a := all.byProject[project]; a != nil {
		return a
	}
	return &audience{}
}

// WatchAccess calls recheck now, and whenever someone may have lost access to the project, until it fails or ctx ends.
func (o *Open) WatchAccess(ctx context.Context, project string, recheck func() error) error {
	a := o.audiences.join(project)
	defer o.audiences.leave(project)
	return a.access.each(ctx, recheck)
}

// AccessChanged is for after a project has been deleted, or one of its links revoked.
func (o *Open) AccessChanged(project string) { o.audiences.find(project).access.fire() }

// AnyAccessChanged is for a change to an account, which may have any project open.
func (o *Open) AnyAccessChanged() {
	o.audiences.mu.Lock()
	defer o.audiences.mu.Unlock()
	for _, a := range o.audiences.byProject {
		a.access.fire()
	}
}

// A signal wakes any number of goroutines, and never waits for them.
type signal struct {
	mu    sync.Mutex
	fired chan struct{}
}

func (s *signal) fire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fired != nil {
		close(s.fired)
		s.fired = nil
	}
}

// each calls react now, and again whenever the signal has fired since the last call began.
func (s *signal) each(ctx context.Context, react func() error) error {
	for {
		s.mu.Lock()
		if s.fired == nil {
			s.fired = make(chan struct{})
		}
		fired := s.fired
		s.mu.Unlock()
		if err := react(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-fired:
		}
	}
}
