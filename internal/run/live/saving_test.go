package live

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/internal/failure"
	"tickloom/sim"
)

// eightHours plays a little at uneven moments, lets interrupt spend the time
// between, and gives the state at the end.
func eightHours(t *testing.T, interrupt func(s *server, span time.Duration)) (final state) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{Seed: 7})
		const pause = 47*time.Second + 12345*time.Microsecond
		for _, command := range []string{dig, buy, dig, buy} {
			interrupt(s, pause)
			s.do(command)
		}
		interrupt(s, 8*time.Hour-4*pause)
		final = s.state()
	})
	return final
}

func TestTheSameEightHoursGiveOneHash(t *testing.T) {
	asleep := eightHours(t, func(s *server, span time.Duration) {
		time.Sleep(span)
		want(t, "awake", s.isAwake(), span < sleepAfter)
	})
	want(t, "ticks", asleep.Ticks, 8*3600*60)
	want(t, "farms", asleep.Values["Farm.owned"], "2")

	var skipped time.Duration
	for name, interrupt := range map[string]func(*server, time.Duration){
		"looked at every half hour": func(s *server, span time.Duration) {
			for ; span > 0; span -= 30 * time.Minute {
				s.state()
				time.Sleep(min(span, 30*time.Minute))
			}
		},
		"skipped": func(s *server, span time.Duration) {
			skipped += span
			ticks := int64(skipped*60/time.Second) - s.state().Ticks
			// A skip ends on the first tick at or after its seconds.
			s.do(fmt.Sprintf(`{"type": "skip", "seconds": "%d.%03d"}`, ticks/60, ticks%60*1000/60), `{"type": "playspeed", "speed": 1}`)
		},
		"restarted": func(s *server, span time.Duration) {
			s.shutDown()
			time.Sleep(span)
			s.open()
		},
		"from the log alone, as after a crash": func(s *server, span time.Duration) {
			s.shutDown()
			s.sql(`DELETE FROM run_snapshots`)
			time.Sleep(span)
			s.open()
		},
	} {
		want(t, name, eightHours(t, interrupt).Hash, asleep.Hash)
	}
}

func TestASkipSurvivesACrash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		time.Sleep(time.Second)
		s.do(`{"type": "skip", "seconds": 3600}`, buy)
		time.Sleep(time.Second)
		before := s.state()
		want(t, "ticks", before.Ticks, 3602*60)
		s.shutDown()
		s.sql(`DELETE FROM run_snapshots`)
		s.open()
		want(t, "the hash", s.state().Hash, before.Hash)
	})
}

func TestSnapshotsThinOutWithAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		for range 32 {
			s.state()
			time.Sleep(savePeriod)
		}
		synctest.Wait()
		want(t, "those kept of 32", s.sql(`SELECT group_concat(serial) = '8,16,20,24,26,28,29,30,31,32' FROM run_snapshots`), 1)
	})
}

func TestAFailedWritePausesTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		time.Sleep(10 * time.Second)
		for _, table := range []string{"run_commands", "run_snapshots"} {
			s.sql(`CREATE TRIGGER full_` + table + ` BEFORE INSERT ON ` + table + ` BEGIN SELECT raise(FAIL, 'disk full'); END`)
		}
		want(t, "the purchase", s.send(buy), failure.Unavailable)
		paused := s.state()
		time.Sleep(20 * time.Second)
		want(t, "paused", s.state().Paused, true)
		want(t, "the hash while paused", s.state().Hash, paused.Hash)

		s.sql(`DROP TRIGGER full_run_commands`)
		s.sql(`DROP TRIGGER full_run_snapshots`)
		time.Sleep(2 * retryPeriod)
		resumed := s.state()
		want(t, "farms", resumed.Values["Farm.owned"], "0")
		want(t, "it goes on from where it was", !resumed.Paused && resumed.Ticks > 600 && resumed.Ticks <= 720, true)
		s.do(buy)
	})
}

func TestADamagedSnapshotFailsItsRunAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.state()
		s.shutDown()
		s.sql(`UPDATE run_snapshots SET snapshot = substr(snapshot, 1, 20)`)
		s.open()
		if now := s.state(); now.Status != sim.Failed || !strings.Contains(now.Error.Message, "cannot be restored") {
			t.Errorf("got %+v", now)
		}
	})
}

func TestASleepingRunCatchesUpBeforeItStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.do(toil)
		s.shutDown()
		time.Sleep(time.Hour)
		s.open()
		s.do(stop)
		want(t, "ticks", s.state().Ticks, 3600*60)
	})
}
