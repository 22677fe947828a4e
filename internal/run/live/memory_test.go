package live

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/limit/memory"
	"tickloom/sim"
	"tickloom/store"
)

func TestARunThatHasNoRoomToWakeIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{Scenario: "Rich"})
		s.do(buy)
		reopen := func(run, server int64) {
			s.shutDown()
			s.open()
			s.memory = memory.New(run, server)
		}
		reopen(1<<10, 4<<20)
		if state := s.state(); state.Status != sim.Failed || !strings.Contains(state.Error.Message, "--max-run-memory-mb") {
			t.Errorf("past the limit on one run it is %s: %v", state.Status, state.Error)
		}

		reopen(4<<20, 4<<20)
		other := s.memory.Lease()
		must(other.Allow(4 << 20))
		_, err := s.State(t.Context(), s.run)
		want(t, "refused while the server is full", failure.Is(err, failure.OverLimit), true)
		other.Release()
		want(t, "farms once there is room", s.state().Values["Farm.owned"], "1")
		time.Sleep(2 * sleepAfter)
		want(t, "held while it sleeps", s.memory.Held(), 0)
	})
}

func TestARunThatHasNoRoomToWakeCanBeStopped(t *testing.T) {
	for name, limit := range map[string]int64{"its own limit": 1 << 10, "the server's": 4 << 20} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := serve(t, Setup{Scenario: "Rich"})
				s.do(buy)
				time.Sleep(time.Second)
				s.shutDown()
				s.open()
				s.memory = memory.New(limit, limit)
				must(s.memory.Lease().Allow(limit))
				s.do(stop)
				s.shutDown()
				s.open()
				want(t, "status once there is room", s.state().Status, sim.Stopped)
				kept := must(s.Record(t.Context(), s.run)).Replay
				chart := decode[map[string]json.RawMessage](must(s.Record(t.Context(), s.run)).Shown())["chart"]
				want(t, "it lacks a list", strings.Contains(string(chart)+string(must(s.State(t.Context(), s.run))), "null"), false)
				want(t, "commands in its replay", kept.Commands(), 1)
				want(t, "its tick is its replay's last", s.state().Ticks, max(kept.End.Ticks, 1))
			})
		})
	}
}

func TestALargeSnapshotIsCountedBeforeItIsRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.shutDown()
		s.open()
		// Had this been read, the run would have failed as damaged.
		if err := s.store.Runs.SaveSnapshot(t.Context(), s.run, store.Snapshot{Data: make([]byte, 3<<20)}); err != nil {
			t.Fatal(err)
		}
		s.memory = memory.New(6<<20, 6<<20)
		must(s.memory.Lease().Allow(3 << 20))
		_, err := s.State(t.Context(), s.run)
		want(t, "refused for now", failure.Is(err, failure.OverLimit), true)
	})
}
