package live

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/internal/failure"
	"tickloom/sim"
)

func TestASecondAtEachSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		var ticks int64
		for _, speed := range []int64{1, 0, 4, 2} {
			s.do(fmt.Sprintf(`{"type": "playspeed", "speed": %d}`, speed))
			time.Sleep(time.Second)
			ticks += 60 * speed
			want(t, fmt.Sprint("ticks after x", speed), s.state().Ticks, ticks)
		}
	})
}

func TestOnlyAcceptedCommandsAreLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		want(t, "an early purchase", s.send(buy), failure.Refused)
		want(t, "an unknown item", s.send(`{"type": "buy", "item": "Fram"}`), failure.Invalid)
		time.Sleep(10 * time.Second)
		s.do(buy)
		want(t, "the logged tick", s.sql(`SELECT group_concat(ticks) FROM run_commands`), 600)
	})
}

func TestStartTakesAScenarioAndRefusesWhatIsUnknown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{Scenario: "Rich", Seed: 1 << 63})
		want(t, "Gold", s.state().Values["Gold"], "1000")
		for _, setup := range []Setup{{Scenario: "Poor"}, {Parameters: map[string]string{"Strat": "1"}}} {
			if _, err := s.Start(t.Context(), s.project, setup); err == nil {
				t.Errorf("%+v starts", setup)
			}
		}
		want(t, "runs stored", s.sql(`SELECT count(*) FROM runs`), 1)
	})
}

func TestTheEndingLastsTwoSeconds(t *testing.T) {
	for command, status := range map[string]sim.Status{stop: sim.Stopped, `{"type": "action", "name": "Spoil"}`: sim.Failed} {
		synctest.Test(t, func(t *testing.T) {
			s := serve(t, Setup{})
			time.Sleep(time.Second)
			s.do(command)
			time.Sleep(2*time.Second - time.Nanosecond)
			want(t, "the status just before", s.state().Status, ending)
			want(t, "a command", s.send(dig), failure.Conflict)
			want(t, "awake", s.isAwake(), true)
			time.Sleep(time.Nanosecond)
			synctest.Wait()
			want(t, "awake", s.isAwake(), false)

			s.shutDown()
			s.open()
			s.do(stop)
			final := s.state()
			want(t, "the status", final.Status, status)
			want(t, "the ticks", final.Ticks, 60)
			want(t, "whether a node is blamed", final.Error != nil && final.Error.Node == "divide", status == sim.Failed)
		})
	}
}

// The tests below take real time, since a virtual clock stands still while a tick is computed.

var errSeen = errors.New("seen")

// await watches the run until a state passes the test.
func (s *server) await(test func(state) bool) {
	s.t.Helper()
	err := s.Watch(s.t.Context(), s.run, func(_ string, data []byte) error {
		if test(decode[state](data)) {
			return errSeen
		}
		return nil
	})
	if !errors.Is(err, errSeen) {
		s.t.Fatalf("the awaited state never came: %v", err)
	}
}

var heavy = Setup{Parameters: map[string]string{"Load": "400000"}}

func TestAHeavyWorldRunsSlowAndSaysSo(t *testing.T) {
	s := serve(t, heavy)
	s.do(`{"type": "playspeed", "speed": 4}`, toil)
	s.await(func(now state) bool { return now.Slow })
	err := s.use(s.run, func(r *run) error {
		return r.ask(t.Context(), request{look: func(*sim.Session) { want(t, "the backlog is bounded", r.pace.owed <= time.Second, true) }})
	})
	want(t, "the look's error", err, nil)
	s.do(stop)
	want(t, "the status", s.state().Status, ending)
}

func TestCommandsWaitForASkipButCancelDoesNot(t *testing.T) {
	s := serve(t, Setup{})
	s.do(toil, `{"type": "skip", "seconds": 30000000}`)
	dug := make(chan failure.Code)
	go func() { dug <- s.send(dig) }()
	for held := 0; held < 2; { // the look counts itself
		_ = s.use(s.run, func(r *run) error {
			return r.ask(t.Context(), request{look: func(*sim.Session) { held = len(r.held) }})
		})
	}
	s.do(cancel)
	want(t, "the held command", <-dug, "")
	want(t, "its place in the log", s.sql(`SELECT serial FROM run_commands WHERE CAST(command AS TEXT) LIKE '%Dig%'`), 4)
}

func TestCatchingUpShowsProgressAndCanBeCutShort(t *testing.T) {
	s := serve(t, Setup{Parameters: map[string]string{"Load": "1000"}})
	s.do(toil)
	s.shutDown()
	const year = 365 * 24 * time.Hour
	s.sql(fmt.Sprintf(`UPDATE run_snapshots SET due_at = due_at - %d`, year))
	s.open()
	s.await(func(now state) bool {
		return now.CatchUp != nil && now.CatchUp.Done > 0 && now.CatchUp.Total >= 31536000
	})
	s.do(cancel)
	want(t, "catching up after cancel", s.state().CatchUp, nil)
	s.shutDown()
	s.open()
	if now := s.state(); now.CatchUp != nil && now.CatchUp.Total > 3600 {
		t.Errorf("the time let go is owed again: %+v", now.CatchUp)
	}
}
