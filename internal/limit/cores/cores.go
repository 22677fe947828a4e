// Package cores shares the processor among heavy work, such as forecasts, sweeps and skips.
//
// Work holds a core for a few milliseconds at a time. Each free core goes to
// the person who holds the fewest, so nobody gains by starting more jobs, and
// at each handover any goroutine outside the pool, such as a request's, goes first.
// One tick cannot be paused and may take seconds, so a person who holds no
// core never waits for one: Go's scheduler then shares them out.
package cores

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/limit/memory"
)

// Limits bound a pool. A zero field sets no limit.
type Limits struct {
	// Cores is how many may work at once, unless more people than that have work.
	Cores int
	// Watched and Unattended are how many jobs of that priority one person may have under way.
	Watched, Unattended int
	// RunTime is how long one piece of work may hold a core in all.
	RunTime time.Duration
	// Memory is what the sessions of each piece of work draw on.
	Memory *memory.Pool
}

// A Priority orders one person's jobs. It gives nobody an edge over someone else.
type Priority int

// A Watched job has someone waiting at the page, and goes before that person's Unattended ones.
const (
	Watched Priority = iota
	Unattended
)

// A Pool hands out cores. It is safe for concurrent use.
type Pool struct {
	limits Limits

	mu     sync.Mutex
	free   int // below zero while more people have work than there are cores
	people []*person
	grants int64
}

type person struct {
	name string
	jobs [Unattended + 1]int
	// waiting holds, by priority, channels that close when their work gets a core.
	waiting   [Unattended + 1][]chan struct{}
	held      int
	lastGrant int64
}

// New makes a pool.
func New(limits Limits) *Pool {
	limits.Cores = cmp.Or(limits.Cores, runtime.GOMAXPROCS(0))
	return &Pool{limits: limits, free: limits.Cores}
}

// A Job is one person's use of a pool, for any number of pieces of work.
type Job struct {
	pool     *Pool
	person   *person
	priority Priority
}

// Begin starts a job, unless the person has too many. The caller ends it once all its work has returned.
func (p *Pool) Begin(name string, priority Priority) (*Job, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	who := p.person(name)
	switch most := [...]int{p.limits.Watched, p.limits.Unattended}[priority]; {
	case most == 0 || who.jobs[priority] < most:
	case priority == Watched:
		return nil, failure.New(failure.OverLimit, "one person or link may have %d forecasts, searches and replays computing at once; wait for one, or cancel it", most)
	default:
		return nil, failure.New(failure.OverLimit, "this server's limit on the sweeps and fits that one person or link has under way is %d (--max-sweeps); wait for one, or cancel it", most)
	}
	who.jobs[priority]++
	return &Job{p, who, priority}, nil
}

// Admit starts a job however many the person has.
func (p *Pool) Admit(name string, priority Priority) *Job {
	p.mu.Lock()
	defer p.mu.Unlock()
	who := p.person(name)
	who.jobs[priority]++
	return &Job{p, who, priority}
}

func (p *Pool) person(name string) *person {
	at := slices.IndexFunc(p.people, func(other *person) bool { return other.name == name })
	if at < 0 {
		at, p.people = len(p.people), append(p.people, &person{name: name})
	}
	return p.people[at]
}

// End ends the job.
func (j *Job) End() {
	p := j.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	j.person.jobs[j.priority]--
	p.people = slices.DeleteFunc(p.people, func(who *person) bool { return who.jobs == [len(who.jobs)]int{} })
}

// Cores is how many pieces of work are worth starting at once.
func (j *Job) Cores() int { return j.pool.limits.Cores }

// Do runs work on a core. The work must call yield every few milliseconds, and return
// soon after its context ends. The error says why it was cut short, or that it panicked.
func (j *Job) Do(ctx context.Context, work func(ctx context.Context, yield func())) (err error) {
	lease := j.pool.limits.Memory.Lease()
	defer lease.Release()
	ctx, cancel := context.WithCancelCause(lease.Limit(ctx))
	defer cancel(nil)
	holding := j.await(ctx, false)
	defer func() {
		if holding {
			j.release()
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if !holding {
		return context.Cause(ctx)
	}
	most := cmp.Or(j.pool.limits.RunTime, math.MaxInt64)
	overrun := func() {
		cancel(failure.New(failure.TooLarge, "the run needs more than the %v of computing that this server gives one (--max-compute); shorten it", most))
	}
	// The alarm also reaches work that is within one long tick, and so does not yield.
	since, left, alarm := time.Now(), most, time.AfterFunc(most, overrun)
	defer alarm.Stop()
	work(ctx, func() {
		alarm.Stop()
		if left -= time.Since(since); left < 0 {
			overrun()
		}
		holding = holding && j.await(ctx, true)
		since = time.Now()
		alarm.Reset(left)
	})
	return context.Cause(ctx)
}

// Hold calls work on a core, with no limit on its time. If ctx ends first, it calls nothing and reports false.
func (j *Job) Hold(ctx context.Context, work func()) bool {
	if !j.await(ctx, false) {
		return false
	}
	defer j.release()
	work()
	return true
}

// await joins the queue, giving up the core that it may hold, and reports whether it got one before ctx ended.
func (j *Job) await(ctx context.Context, holding bool) bool {
	p, queue, granted := j.pool, &j.person.waiting[j.priority], make(chan struct{})
	p.mu.Lock()
	if holding {
		j.person.held--
		p.free++
	}
	*queue = append(*queue, granted)
	p.dispatch()
	p.mu.Unlock()
	select {
	case <-granted:
		runtime.Gosched()
		return true
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	at := slices.Index(*queue, granted)
	if at >= 0 {
		*queue = slices.Delete(*queue, at, at+1)
	}
	return at < 0
}

func (j *Job) release() {
	p := j.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	j.person.held--
	p.free++
	p.dispatch()
}

// dispatch gives each free core to whoever holds the fewest and, among those, has gone longest without one.
// Whoever holds none gets one even if none is free.
func (p *Pool) dispatch() {
	for {
		var next *person
		for _, who := range p.people {
			waits := len(who.waiting[Watched])+len(who.waiting[Unattended]) > 0
			if waits && (next == nil || cmp.Or(cmp.Compare(who.held, next.held), cmp.Compare(who.lastGrant, next.lastGrant)) < 0) {
				next = who
			}
		}
		if next == nil || p.free <= 0 && next.held > 0 {
			return
		}
		queue := &next.waiting[Watched]
		if len(*queue) == 0 {
			queue = &next.waiting[Unattended]
		}
		close((*queue)[0])
		*queue = slices.Delete(*queue, 0, 1)
		p.free--
		p.grants++
		next.held++
		next.lastGrant = p.grants
	}
}
