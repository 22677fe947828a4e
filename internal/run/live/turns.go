package live

import (
	"runtime"
	"sync"
	"time"
)

// longestTurn bounds how long one run keeps the others from their frames.
const longestTurn = 5 * time.Millisecond

// turns lets runs make their frames on half of the cores, first come, first served. Showing a run
// costs far more than its ticks do, so a crowded server shows each less often, and stays quick to answer.
type turns chan struct{}

func newTurns() turns { return make(turns, max(runtime.GOMAXPROCS(0)/2, 1)) }

// awaitTurn waits until the run may make a frame, and gives what ends its turn. A request does not wait.
func (r *run) awaitTurn() (end func()) {
	select {
	case r.runs.turns <- struct{}{}:
		leave := sync.OnceFunc(func() { <-r.runs.turns })
		overdue := time.AfterFunc(longestTurn, leave)
		return func() {
			overdue.Stop()
			leave()
		}
	case req := <-r.requests:
		r.held = append(r.held, req)
	case <-r.closing.Done():
	}
	return func() {}
}
