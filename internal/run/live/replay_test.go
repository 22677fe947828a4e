package live

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
	"tickloom/store"
)

func noYield() {}

// holds downloads a run's replay and plays it, and gives how many hashes agreed.
func (s *server) holds(id string) int {
	s.t.Helper()
	r := must(replay.Parse(must(s.Record(s.t.Context(), id)).Replay.Encode()))
	player, err := r.Verify(s.t.Context(), must(nodes.Compile(r.Project)), func(int64) {})
	if err != nil {
		s.t.Fatalf("%v\n%s", err, r.Encode())
	}
	return player.Hashes
}

// startPond makes the server's run one of pond.
func (s *server) startPond(setup Setup) {
	s.project = must(s.store.Projects.Create(s.t.Context(), "", sketch.Project(pond), ""))
	s.run = must(s.Start(s.t.Context(), s.project, setup))
}

const pond = `
fish: resource name=Fish
net: generator name=Farm | currency=Fish | cost=1 | growth=1 | produces=Fish | rate=1
dig: action name=Dig
catch: change resource=Fish
haul: formula formula=1 + floor(random() * 3)
every: every seconds=10
gift: change resource=Fish | amount=1
dig -> catch
every -> gift
haul.value -> catch.amount
`

func TestARunIsItsOwnReplayAcrossSleepAndRestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startPond(Setup{Seed: 4})
		time.Sleep(1234 * time.Millisecond)
		s.do(dig, buy, `{"type": "skip", "seconds": "1h"}`, `{"type": "playspeed", "speed": 4}`)
		want(t, "hashes while it goes on", s.holds(s.run), 5)
		time.Sleep(10 * time.Minute)
		s.do(dig)
		s.shutDown()
		s.open()
		s.do(buy, stop)
		if hashes := s.holds(s.run); hashes < 10 {
			t.Errorf("only %d hashes: those of the snapshots are missing", hashes)
		}
	})
}

func TestABranchGoesOnFromItsTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startPond(Setup{})
		time.Sleep(time.Second)
		s.do(dig, buy, `{"type": "skip", "seconds": "1h"}`, dig, stop)
		from := must(s.Record(t.Context(), s.run))
		for _, tick := range []int64{0, 59, 60, 1000, from.Replay.End.Ticks} {
			moment := must(s.Visit(t.Context(), from.Run.ID, Visit{Tick: tick}))
			s.run = must(s.Branch(t.Context(), from, tick, "", "", false, noYield))
			time.Sleep(time.Second)
			want(t, fmt.Sprint("the hash of a branch from ", tick), s.state().Hash, moment.Hash)
			want(t, "the project's run", must(s.store.Runs.Latest(t.Context(), store.Place{Project: s.project}, "")), s.run)
			s.do(`{"type": "playspeed", "speed": 1}`, dig)
			time.Sleep(time.Second)
			want(t, "its tick a second later", s.state().Ticks, tick+60)
			s.holds(s.run)
		}
	})
}

func TestAStoredRunOutlivesAChangeOfTheEngine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startPond(Setup{})
		for range 3 {
			time.Sleep(time.Second)
			s.do(dig)
		}
		s.do(stop)
		r := must(s.Record(t.Context(), s.run)).Replay
		r.Log[1].Hash = "0000000000000000"
		create := func(p *graph.Project) (string, error) {
			return s.store.Projects.Create(context.Background(), "", p, "")
		}
		if _, _, err := s.Import(t.Context(), r, create, noYield); err == nil || !strings.Contains(err.Error(), "parts ways on tick 120") {
			t.Fatalf("importing an altered replay: %v", err)
		}
		r.Engine = bytecode.Version - 1
		_, id, err := s.Import(t.Context(), r, create, noYield)
		if err != nil {
			t.Fatal(err)
		}
		imported := must(s.Record(t.Context(), id))
		want(t, "its file", string(imported.Replay.Encode()), string(r.Encode()))
		want(t, "its stored chart", len(imported.last.Chart.Ticks), 31)
		parting := must(s.Visit(t.Context(), id, Visit{Tick: 180})).Parting
		if parting == nil || parting.Agreed != 60 || parting.Ticks != 120 || !strings.Contains(parting.Message, "of the engine") {
			t.Errorf("got %+v", parting)
		}
	})
}

func TestBreakpointsHoldTheClockAndChangeNoHash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startPond(Setup{Breakpoints: []view.Place{{Graph: "main", Node: "begin"}, {Graph: "w", Node: "gift"}}})
		at := func(ticks int64, halted bool) {
			t.Helper()
			time.Sleep(20 * time.Second)
			if state := s.state(); state.Ticks != ticks || state.Halted != halted {
				t.Fatalf("on tick %d and halted %v, want %d and %v", state.Ticks, state.Halted, ticks, halted)
			}
		}
		goOn := func(step bool) { must(0, s.Continue(t.Context(), s.run, step)) }
		at(0, true)
		goOn(false)
		at(600, true)
		goOn(true)
		at(601, true)
		want(t, "a watch", must(s.Watches(t.Context(), s.run, []string{"Fish * 100 + floor(random())"}))[0].Value, "100")
		goOn(false)
		at(1200, true)
		must(0, s.SetBreakpoints(t.Context(), s.run, "", nil, false))
		goOn(false)
		time.Sleep(20 * time.Second)
		state := s.state()
		plain := must(sim.NewSession(t.Context(), must(nodes.Compile(sketch.Project(pond))), sim.Options{}))
		plain.Run(sim.Limit{Ticks: state.Ticks})
		if state.Ticks < 2400 || state.Ticks > 2406 || state.Hash != plain.Hash() {
			t.Errorf("%s on tick %d, and without breakpoints %s", state.Hash, state.Ticks, plain.Hash())
		}
		want(t, "commands logged", must(s.Record(t.Context(), s.run)).Replay.Commands(), 0)
	})
}

func TestOnlyTheLatestTimelinesAreKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		for range maxTimelines + 2 {
			must(s.Visit(t.Context(), must(s.Start(t.Context(), s.project, Setup{})), Visit{}))
		}
		kept := func() int {
			s.timelines.mu.Lock()
			defer s.timelines.mu.Unlock()
			return len(s.timelines.kept)
		}
		want(t, "kept", kept(), maxTimelines)
		time.Sleep(timelineLife + time.Second)
		want(t, "kept once unused", kept(), 0)
	})
}
