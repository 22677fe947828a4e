// Package memory shares a server's memory among its runs, of every kind.
package memory

import (
	"context"
	"sync"

	"tickloom/graph/reason"
	"tickloom/internal/failure"
	"tickloom/sim"
)

const (
	// A run is small up to smallRun bytes. Only small runs may take the last 1/spareShare of the pool.
	smallRun, spareShare = 8 << 20, 8
	// A grant goes 1/headroom past the need, so that a growing run seldom asks.
	headroom = 16
)

var (
	runLimit = reason.Declare("run_memory_limit",
		"the run needs more than the {limit} MB of memory that this server gives one (--max-run-memory-mb); use fewer units, fields or waiting flows")
	serverLimit = reason.Declare("server_memory_limit",
		"this server's runs have used up the {limit} MB of memory that they share (--max-server-memory-mb); stop a large one, or try again later")
)

// A Pool is the memory that runs share. It is safe for concurrent use. A nil Pool sets no limit.
type Pool struct {
	run, server int64

	mu   sync.Mutex
	held int64
}

// New makes a pool of so many bytes, of which one run may have so many.
func New(run, server int64) *Pool { return &Pool{run: run, server: server} }

// Held is how many bytes have been granted.
func (p *Pool) Held() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.held
}

// A Lease is the most that one run has needed, until it is released.
type Lease struct {
	pool *Pool
	// granted and released are guarded by the pool's lock.
	granted  int64
	released bool
}

// Lease begins one, with nothing granted.
func (p *Pool) Lease() *Lease { return &Lease{pool: p} }

// Limit gives a context for the sessions of one run, which must come one after another.
func (l *Lease) Limit(ctx context.Context) context.Context {
	if l.pool == nil {
		return ctx
	}
	return sim.WithAllowance(ctx, func(need int64) (int64, error) {
		granted, err := l.Allow(need)
		// The run ends here and takes no snapshot, so another that grows beside it need not fail as well.
		if err != nil {
			l.Release()
		}
		return granted, err
	})
}

// Allow grants at least so many bytes in all. Its error is [failure.OverLimit] if trying again later may help.
func (l *Lease) Allow(need int64) (granted int64, err error) {
	p := l.pool
	if p == nil {
		return need, nil
	}
	if most := min(p.run, p.server); need > most {
		return 0, failure.Because(failure.TooLarge, runLimit.With(most>>20))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if need <= l.granted {
		return l.granted, nil
	}
	room := p.server - (p.held - l.granted)
	if need > smallRun {
		room -= p.server / spareShare
	}
	if need > room || l.released {
		return 0, failure.Because(failure.OverLimit, serverLimit.With(p.server>>20))
	}
	granted = min(need+need/headroom, room, p.run)
	p.held, l.granted = p.held+granted-l.granted, granted
	return granted, nil
}

// Granted is how many bytes the lease holds.
func (l *Lease) Granted() int64 {
	if l.pool == nil {
		return 0
	}
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	return l.granted
}

// Release gives the memory back for good.
func (l *Lease) Release() {
	if p := l.pool; p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.held, l.granted, l.released = p.held-l.granted, 0, true
	}
}
