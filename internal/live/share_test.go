package live

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/internal/cores"
	"tickloom/internal/failure"
	"tickloom/internal/stored"
)

// This compares work done in the same span, so the machine's speed does not matter.
func TestManyHeavyRunsGetNoMoreThanOnePersonsShare(t *testing.T) {
	s := serve(t, Setup{})
	s.shutDown()
	s.open()
	s.cores = cores.New(cores.Limits{Cores: 2})
	const many = 10
	var runs []string
	for i := range many + 1 {
		s.run = must(s.Start(t.Context(), s.project, Setup{Person: fmt.Sprint(i / many), Parameters: map[string]string{"Load": "1000"}}))
		runs = append(runs, s.run)
		s.do(toil, `{"type": "skip", "seconds": 86400}`)
	}
	ticks := func(ids []string) (sum int64) {
		for _, id := range ids {
			s.mu.Lock()
			r := s.awake[id]
			s.mu.Unlock()
			sum += decode[state](must(r.stateNow(t.Context()))).Ticks
		}
		return sum
	}
	ten := -ticks(runs[:many])
	one := -ticks(runs[many:])
	time.Sleep(time.Second)
	if one, ten = one+ticks(runs[many:]), ten+ticks(runs[:many]); one == 0 || ten > 4*one {
		t.Errorf("one person's ten runs made %d ticks, and another's one run %d", ten, one)
	}
}

func TestACopyExpiresAnHourAfterItsLastUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		own, link := s.run, must(s.store.Link(t.Context(), must(s.store.CreateLink(t.Context(), s.project, "view", ""))))
		s.run = must(s.Start(t.Context(), s.project, Setup{Person: link.ID, Link: link.ID, Visitor: "one"}))
		gone := func(after time.Duration) bool {
			time.Sleep(after)
			want(t, "the error", s.ExpireCopies(t.Context()), nil)
			return failure.Is(second(s.store.Run(t.Context(), s.run)), failure.NotFound)
		}
		want(t, "gone within the hour", gone(copyLife-time.Minute), false)
		s.do(dig)
		want(t, "gone within an hour of its use", gone(copyLife-time.Minute), false)
		want(t, "gone after that", gone(5*time.Minute), true)
		want(t, "the project's own run", must(s.store.LatestRun(t.Context(), stored.Place{Project: s.project})), own)
	})
}

func second[T any](_ T, err error) error { return err }
