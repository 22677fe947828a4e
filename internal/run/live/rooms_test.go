package live

import (
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/internal/run/lockstep"
	"tickloom/sim"
)

// playRoom seats a player in a new room, and posts a purchase among empty inputs. The flag
// is set once a turn has carried the purchase, which is how a room acknowledges a command.
func playRoom(t *testing.T, before func(*server)) (*server, *atomic.Bool) {
	s := serve(t, Setup{Scenario: "Rich", Room: &lockstep.Settings{}})
	ctx, runs, sent := t.Context(), s.Runs, &atomic.Bool{}
	go func() {
		_ = runs.Attend(ctx, s.run, "ada", "", 0, func(events []lockstep.Event) error {
			for _, event := range events {
				if event.Name == lockstep.TurnEvent && strings.Contains(string(event.Data), "Farm") {
					sent.Store(true)
				}
			}
			return nil
		})
	}()
	synctest.Wait()
	want(t, "sitting", s.Sit(ctx, s.run, "ada", 1, "Ada"), nil)
	before(s)
	want(t, "starting", s.StartTurns(ctx, s.run, "ada"), nil)
	receipt := must(s.Post(ctx, s.run, "ada", true, lockstep.Post{}))
	inputs := make([][]json.RawMessage, 15)
	inputs[1] = []json.RawMessage{[]byte(buy)}
	must(s.Post(ctx, s.run, "ada", true, lockstep.Post{Epoch: receipt.Epoch, Turn: receipt.Next, Inputs: inputs}))
	return s, sent
}

func TestARoomSendsACommandOnlyOnceItWouldSurviveACrash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, sent := playRoom(t, func(s *server) {
			s.sql(`CREATE TRIGGER full BEFORE INSERT ON run_commands WHEN instr(new.command, 'Farm') BEGIN SELECT raise(FAIL, 'disk full'); END`)
		})
		time.Sleep(3 * time.Second)
		want(t, "sent while it cannot be stored", sent.Load(), false)
		s.sql(`DROP TRIGGER full`)
		time.Sleep(3 * time.Second)
		want(t, "sent once it is stored", sent.Load(), true)

		s.shutDown()
		s.sql(`DELETE FROM run_snapshots`)
		s.open()
		want(t, "farms after a crash", s.state().Values["Farm.owned"], "1")
	})
}

func TestTheLagCountsARoomThatTheServerKeepsWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := playRoom(t, func(*server) {})
		lag := func() string {
			var text strings.Builder
			s.WriteMetrics(&text)
			_, rest, _ := strings.Cut(text.String(), "tickloom_tick_lag_seconds_sum ")
			return strings.Fields(rest)[0]
		}
		time.Sleep(3 * time.Second)
		want(t, "the lag while it waits for its player", lag(), "0")
		synctest.Wait()
		_ = s.use(s.run, func(r *run) error {
			return r.ask(t.Context(), request{look: func(*sim.Session) { time.Sleep(time.Second + framePeriod) }})
		})
		synctest.Wait()
		want(t, "the lag after the server was held up", lag(), "1")
	})
}
