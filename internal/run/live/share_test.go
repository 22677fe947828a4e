package live

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/store"
)

// This compares work done in the same span, so the machine's speed does not matter.
func TestManyHeavyRunsGetNoMoreThanOnePersonsShare(t *testing.T) {
	s := serve(t, Setup{})
	s.shutDown()
	s.open()
	s.cores = cores.New(cores.Limits{Cores: 2})
	const many = 6
	var runs [many + 1]*run
	for i := range runs {
		s.run = must(s.Start(t.Context(), s.project, Setup{Person: fmt.Sprint(i / many), Parameters: map[string]string{"Load": "1000"}}))
		runs[i] = s.ifAwake(s.run)
		s.do(toil, `{"type": "skip", "seconds": 86400}`)
	}
	// A look waits for its run's turn, so each run is measured over a span of its own.
	var rates [many + 1]float64
	var measuring sync.WaitGroup
	for i, r := range runs {
		measuring.Go(func() {
			ticks := func() int64 { return decode[state](must(r.stateNow(t.Context()))).Ticks }
			before, began := ticks(), time.Now()
			time.Sleep(time.Second)
			rates[i] = float64(ticks()-before) / time.Since(began).Seconds()
		})
	}
	measuring.Wait()
	together := 0.0
	for _, rate := range rates[:many] {
		together += rate
	}
	if rates[many] == 0 || together > 3*rates[many] {
		t.Errorf("one person's %d runs made %.0f ticks a second, and another's one run %.0f", many, together, rates[many])
	}
}

func TestACopyExpiresAnHourAfterItsLastUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		own, link := s.run, must(s.store.Links.ByToken(t.Context(), must(s.store.Links.Create(t.Context(), s.project, "view", ""))))
		s.run = must(s.Start(t.Context(), s.project, Setup{Person: link.ID, Link: link.ID, Visitor: "one"}))
		gone := func(after time.Duration) bool {
			time.Sleep(after)
			want(t, "the error", s.ExpireCopies(t.Context()), nil)
			return failure.Is(second(s.store.Runs.Get(t.Context(), s.run)), failure.NotFound)
		}
		want(t, "gone within the hour", gone(copyLife-time.Minute), false)
		s.do(dig)
		want(t, "gone within an hour of its use", gone(copyLife-time.Minute), false)
		want(t, "gone after that", gone(5*time.Minute), true)
		want(t, "the project's own run", must(s.store.Runs.Latest(t.Context(), store.Place{Project: s.project}, "")), own)
	})
}

func second[T any](_ T, err error) error { return err }
