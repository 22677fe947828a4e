package live

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
	"tickloom/store"
)

func TestAStalledWatcherHoldsNobodyBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		var first, second, stalled [][]byte
		release := make(chan struct{})
		s.watch(func(data []byte) { first = append(first, data) })
		s.watch(func(data []byte) { second = append(second, data) })
		s.watch(func(data []byte) {
			stalled = append(stalled, data)
			<-release
		})
		time.Sleep(2 * sleepAfter)
		synctest.Wait()
		close(release)
		synctest.Wait()

		begun := slices.IndexFunc(first, func(data []byte) bool { return decode[state](data).Ticks > 0 })
		last := first[len(first)-1]
		want(t, "states in two minutes", len(first)-begun, 1200)
		want(t, "ticks", decode[state](last).Ticks, 7200)
		want(t, "watchers share the bytes", &second[len(second)-1][0], &last[0])
		want(t, "states of the stalled watcher", len(stalled), 2)
		want(t, "which then gets the latest", &stalled[1][0], &last[0])
	})
}

func TestAWatchEndsAfterTheFinalState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		time.AfterFunc(time.Second, func() { s.do(stop) })
		var statuses []sim.Status
		err := s.Watch(t.Context(), s.run, func(_ string, data []byte) error {
			statuses = slices.Compact(append(statuses, decode[state](data).Status))
			return nil
		})
		if err != nil || !slices.Equal(statuses, []sim.Status{sim.Running, ending, sim.Stopped}) {
			t.Errorf("got %v, %v", statuses, err)
		}
	})
}

// A tab is what the page makes of its stream.
type tab struct {
	sync.Mutex
	page  page
	ticks []int64
	gold  []string
}

func (s *server) follow() *tab {
	seen := &tab{}
	go func() {
		_ = s.Follow(s.t.Context(), store.Place{Project: s.project}, "", func(event string, data []byte) error {
			seen.Lock()
			defer seen.Unlock()
			if event == "run" {
				seen.page = decode[page](data)
			} else if update := decode[chartUpdate](data); len(update.Amounts) > 0 {
				seen.ticks = append(seen.ticks[:update.From], update.Ticks...)
				seen.gold = append(seen.gold[:update.From], update.Amounts[0].Values...)
			}
			return nil
		})
	}()
	return seen
}

func TestATabFollowsTheLatestRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		early := s.follow()
		time.Sleep(20 * time.Second)
		s.do(buy, `{"type": "skip", "seconds": 86400}`)
		time.Sleep(20 * time.Second)
		s.do(`{"type": "playspeed", "speed": 0}`)
		late := s.follow()
		time.Sleep(time.Second)
		synctest.Wait()
		want(t, "farms", early.page.View.Shop[0].Owned, "1")
		if len(early.ticks) < 20 || !slices.Equal(early.ticks, late.ticks) || !slices.Equal(early.gold, late.gold) {
			t.Errorf("a chart built from updates differs from one sent whole:\n%v\n%v", early.gold, late.gold)
		}

		next := must(s.Start(t.Context(), s.project, Setup{Scenario: "Rich"}))
		synctest.Wait()
		want(t, "the run shown", early.page.ID, next)
		want(t, "its gold", early.page.View.Resources[0].Amount, "1000")
	})
}

func TestLookingChangesNoHash(t *testing.T) {
	hash := func(look bool) (hash string) {
		synctest.Test(t, func(t *testing.T) {
			s := serve(t, Setup{})
			if look {
				s.follow()
			}
			for range 5 {
				time.Sleep(777 * time.Millisecond)
				s.do(dig)
				if look {
					probe := view.Probe{Place: view.Place{Graph: "mine", Node: "find"}, Port: "amount"}
					want(t, "the probe's error", s.Probe(t.Context(), s.run, &probe), nil)
				}
			}
			hash = s.state().Hash
		})
		return hash
	}
	want(t, "the hash", hash(true), hash(false))
}
