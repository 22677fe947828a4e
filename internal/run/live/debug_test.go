package live

import (
	"testing"
	"testing/synctest"
	"time"

	"tickloom/sim/view"
)

var atGift = []view.Place{{Graph: "w", Node: "gift"}}

func TestEachEditorKeepsTheirOwnBreakpoints(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startPond(Setup{Breakpoints: atGift, Editor: "ada"})
		haltsAfter := func(editor string, places []view.Place, clearOthers bool) bool {
			must(0, s.SetBreakpoints(t.Context(), s.run, editor, places, clearOthers))
			must(0, s.Continue(t.Context(), s.run, false))
			time.Sleep(15 * time.Second)
			return s.state().Halted
		}
		want(t, "once Ben has set another", haltsAfter("ben", []view.Place{{Graph: "main", Node: "begin"}}, false), true)
		want(t, "once Ben has set the same", haltsAfter("ben", atGift, false), true)
		want(t, "once Ben has removed it", haltsAfter("ben", nil, false), true)
		want(t, "once Ben has cleared the others'", haltsAfter("ben", nil, true), false)
	})
}

func TestAHaltedRunOwesNoTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startPond(Setup{Breakpoints: atGift})
		// A crash saves nothing on its way out.
		crash := func(away time.Duration) state {
			s.sql(`CREATE TRIGGER crashed BEFORE INSERT ON run_snapshots BEGIN SELECT raise(FAIL, 'crashed'); END`)
			s.shutDown()
			s.sql(`DROP TRIGGER crashed`)
			time.Sleep(away)
			s.open()
			return s.state()
		}
		haltedOn := func(what string, got state, ticks int64) {
			t.Helper()
			if !got.Halted || got.Ticks != ticks {
				t.Errorf("%s: on tick %d and halted %v, want it halted on %d", what, got.Ticks, got.Halted, ticks)
			}
		}
		time.Sleep(20 * time.Second)
		haltedOn("after a crash", crash(time.Hour), 600)
		must(0, s.Continue(t.Context(), s.run, true))
		s.do(`{"type": "playspeed", "speed": 1}`)
		haltedOn("after a step, a command and a crash", crash(time.Hour), 601)
		time.Sleep(time.Hour)
		haltedOn("after sleeping", s.state(), 601)

		must(0, s.Continue(t.Context(), s.run, false))
		if got := crash(time.Minute); got.Halted || got.Ticks < 4200 || got.Ticks > 4202 {
			t.Errorf("a minute after going on from tick 601 it is on %d, and halted %v", got.Ticks, got.Halted)
		}
	})
}
