// Package live owns the runs that a server has under way. It gives each a
// goroutine and the wall clock, logs its commands, shows it to its watchers,
// puts it to sleep when nobody looks, and wakes it where it would have been.
package live

import (
	"context"
	"errors"
	"sync"
	"time"

	"tickloom/graph/reason"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/internal/limit/memory"
	"tickloom/internal/limit/quota"
	"tickloom/store"
)

// Limits bound the runs that are awake at once. A zero field sets no limit.
type Limits struct {
	Person, Server int
	Memory         *memory.Pool
}

// Runs is every run in a store, awake or not. It is safe for concurrent use.
type Runs struct {
	store *store.Store
	// slots and serverSlots count the runs that are awake and have not ended: each person's, and all.
	slots, serverSlots *quota.Counter
	// stopping has a place for each run that is awake only to be stopped, which needs no slot.
	stopping chan struct{}
	// cores is for the runs that take much computing. Sweeps and forecasts have a pool of their own, so neither kind can stall the other.
	cores  *cores.Pool
	memory *memory.Pool
	// savingLarge has one place, for the large run that is being saved.
	savingLarge chan struct{}
	// closing ends when the server does.
	closing    context.Context
	close      context.CancelFunc
	goroutines sync.WaitGroup
	meters     meters
	turns      turns

	mu    sync.Mutex
	awake map[string]*run
	// byProject lists the runs that are awake and have not ended.
	byProject map[string][]*run
	// started holds, by project, a channel that closes when it next gains or loses a run.
	started map[string]chan struct{}

	timelines timelines
}

// Why a run cannot start until another stops.
var (
	personRunLimit = reason.Declare("person_run_limit",
		"this server's limit on the runs that one person or link has under way is {limit} (--max-runs); stop one, or close it and wait a minute")
	serverRunLimit = reason.Declare("server_run_limit",
		"this server's limit on all its runs under way is {limit} (--max-server-runs); stop one, or try again later")
)

// New gives the runs of a store, all asleep.
func New(db *store.Store, limits Limits) *Runs {
	closing, cancel := context.WithCancel(context.Background())
	rs := &Runs{
		store: db, memory: limits.Memory, stopping: make(chan struct{}, maxStopping), cores: cores.New(cores.Limits{}), turns: newTurns(),
		savingLarge: make(chan struct{}, 1),
		closing:     closing, close: cancel, awake: map[string]*run{}, byProject: map[string][]*run{}, started: map[string]chan struct{}{},
		slots:       quota.New(limits.Person, failure.Because(failure.OverLimit, personRunLimit.With(limits.Person))),
		serverSlots: quota.New(limits.Server, failure.Because(failure.OverLimit, serverRunLimit.With(limits.Server))),
	}
	rs.meters = rs.newMeters()
	return rs
}

// Close saves every run that is awake, and waits until all sleep.
func (rs *Runs) Close() {
	rs.mu.Lock()
	rs.close()
	rs.mu.Unlock()
	rs.goroutines.Wait()
}

// announce tells those who follow a project that its latest run may be another.
func (rs *Runs) announce(project string) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if next := rs.started[project]; next != nil {
		close(next)
		delete(rs.started, project)
	}
}

var errClosing = failure.New(failure.Unavailable, "the server is shutting down")

// wake gives a run its goroutine, unless it has one. Prepare, unless nil, is called
// before that starts. The caller holds the lock.
func (rs *Runs) wake(id string, prepare func(*run)) (*run, error) {
	if r := rs.awake[id]; r != nil {
		return r, nil
	}
	if rs.closing.Err() != nil {
		return nil, errClosing
	}
	r := newRun(rs, id)
	if rs.awake[id] = r; prepare != nil {
		prepare(r)
	}
	rs.goroutines.Go(r.live)
	return r, nil
}

// use calls f with a run that stays awake meanwhile.
func (rs *Runs) use(id string, f func(*run) error) error { return rs.usePrepared(id, nil, f) }

// usePrepared is use, with [Runs.wake]'s prepare.
func (rs *Runs) usePrepared(id string, prepare func(*run), f func(*run) error) error {
	rs.mu.Lock()
	r, err := rs.wake(id, prepare)
	if err != nil {
		rs.mu.Unlock()
		return err
	}
	r.users++
	rs.mu.Unlock()
	defer func() {
		rs.mu.Lock()
		defer rs.mu.Unlock()
		r.users--
		r.lastUse = time.Now()
	}()
	return f(r)
}

// ifAwake gives a run that is awake, and nil for any other.
func (rs *Runs) ifAwake(id string) *run {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return rs.awake[id]
}

// unused says whether nobody has looked at a run for long enough that it may
// sleep. The caller holds the lock.
func (r *run) unused() bool { return r.users == 0 && time.Since(r.lastUse) >= sleepAfter }

// forget makes the next use of a run's id read it from the store.
func (rs *Runs) forget(r *run) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.awake[r.id] == r {
		delete(rs.awake, r.id)
	}
}

// ended reports whether err says only that the run is over.
func ended(err error) bool { return errors.Is(err, errEnded) }
