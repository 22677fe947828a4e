package live

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestACrowdedServerShowsARunLessOftenAndLosesNoTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		var states atomic.Int64
		s.watch(func([]byte) { states.Add(1) })
		// Runs that overstay every turn, and so many that a round of them takes half a second.
		for range cap(s.turns) * int(500*time.Millisecond/longestTurn) {
			go func(other *run) {
				for t.Context().Err() == nil {
					other.awaitTurn()
				}
			}(newRun(s.Runs, ""))
		}
		time.Sleep(10 * time.Second)
		if got := states.Load(); got < 18 || got > 22 {
			t.Errorf("%d states in ten seconds, want about 20", got)
		}
		asked := time.Now()
		s.do(dig)
		want(t, "ticks", s.state().Ticks, 600)
		want(t, "the wait for answers", time.Since(asked), 0)
	})
}
