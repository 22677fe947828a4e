package cores

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// A worker computes in slices of a millisecond, on the virtual clock.
type worker struct {
	person   string
	priority Priority
}

// shares runs the workers for a second, and counts each kind's slices.
func shares(t *testing.T, coreCount int, workers ...worker) map[worker]int {
	counts := map[worker]int{}
	synctest.Test(t, func(t *testing.T) {
		pool := New(Limits{Cores: coreCount})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var mu sync.Mutex
		var running sync.WaitGroup
		for _, w := range workers {
			job, _ := pool.Begin(w.person, w.priority)
			running.Go(func() {
				defer job.End()
				_ = job.Do(ctx, func(ctx context.Context, yield func()) {
					for ctx.Err() == nil {
						time.Sleep(time.Millisecond)
						mu.Lock()
						counts[w]++
						mu.Unlock()
						yield()
					}
				})
			})
		}
		running.Wait()
		if pool.free != coreCount || len(pool.people) != 0 {
			t.Errorf("afterwards %d cores are free, and %d people known", pool.free, len(pool.people))
		}
	})
	return counts
}

func TestPeopleShareEqually(t *testing.T) {
	greedy, modest := worker{"greedy", Watched}, worker{"modest", Unattended}
	for coreCount := 2; coreCount <= 4; coreCount += 2 {
		got := shares(t, coreCount, greedy, greedy, greedy, greedy, greedy, greedy, modest, modest)
		for _, w := range []worker{greedy, modest} {
			if want := 500 * coreCount; got[w] < want-5 || got[w] > want+5 {
				t.Errorf("on %d cores %s had %d slices, want %d", coreCount, w.person, got[w], want)
			}
		}
	}
}

func TestWorkThatNeverYieldsHoldsUpOnlyItsOwnPerson(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(Limits{Cores: 2})
		var working [2]atomic.Int64
		for i, name := range []string{"greedy", "modest"} {
			job, _ := pool.Begin(name, Watched)
			for range 5 {
				go job.Hold(t.Context(), func() {
					working[i].Add(1)
					<-t.Context().Done()
				})
			}
			synctest.Wait()
		}
		if greedy, modest := working[0].Load(), working[1].Load(); greedy != 2 || modest != 1 {
			t.Errorf("the first to come has %d cores and the second %d, want 2 and 1", greedy, modest)
		}
	})
}

func TestAForecastGoesBeforeItsOwnersSweep(t *testing.T) {
	forecast, sweep := worker{"one", Watched}, worker{"one", Unattended}
	if got := shares(t, 2, sweep, sweep, sweep, forecast); got[forecast] < 995 || got[sweep] < 995 {
		t.Errorf("slices: %v, want a core each", got)
	}
}

func TestLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(Limits{Cores: 1, Watched: 1, Unattended: 1, RunTime: time.Minute})
		job, _ := pool.Begin("one", Unattended)
		if _, err := pool.Begin("one", Unattended); err == nil || !strings.Contains(err.Error(), "is 1 (--max-sweeps)") {
			t.Errorf("a second sweep: %v", err)
		}
		for _, w := range []worker{{"one", Watched}, {"two", Unattended}} {
			if _, err := pool.Begin(w.person, w.priority); err != nil {
				t.Errorf("%v: %v", w, err)
			}
		}
		if err := job.Do(t.Context(), func(context.Context, func()) { panic("oops") }); err == nil || !strings.Contains(err.Error(), "oops") {
			t.Errorf("a panic: %v", err)
		}
		err := job.Do(t.Context(), func(ctx context.Context, yield func()) {
			for ctx.Err() == nil {
				time.Sleep(time.Second)
				yield()
			}
		})
		if err == nil || !strings.Contains(err.Error(), "1m0s") {
			t.Errorf("endless work: %v", err)
		}
		began := time.Now()
		err = job.Do(t.Context(), func(ctx context.Context, yield func()) {
			time.Sleep(40 * time.Second)
			yield()
			<-ctx.Done()
		})
		if err == nil || time.Since(began) != time.Minute {
			t.Errorf("work that stops yielding ends after %v with %v", time.Since(began), err)
		}
	})
}

func TestInOrderLooksOnlySoFarAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job, _ := New(Limits{Cores: 2}).Begin("", Unattended)
		var begun atomic.Int64
		next := 0
		err := InOrder(t.Context(), job, 1000, func(_ context.Context, i int) int {
			begun.Add(1)
			if i%300 == 0 {
				time.Sleep(time.Hour)
			}
			return i
		}, func(i int) error {
			if ahead := int(begun.Load()) - i; i != next || ahead > 2*lookahead+1 {
				t.Fatalf("result %d came as number %d, with %d begun after it", i, next, ahead)
			}
			next++
			return nil
		})
		if err != nil || next != 1000 {
			t.Errorf("%d results, %v", next, err)
		}
	})
}
