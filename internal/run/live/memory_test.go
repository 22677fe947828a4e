package live

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/limit/memory"
	"tickloom/sim"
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
