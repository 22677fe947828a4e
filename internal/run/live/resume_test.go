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
)

// orchard stands for a world that a corrected rule touches: RATE is one number under the older rules, and another today.
const orchard = `
fruit: resource name=Fruit
grow: income resource=Fruit | rate=RATE
farm: generator name=Farm | currency=Fruit | cost=100 | growth=1 | produces=Fruit | rate=0
ripe: milestone name=Ripe | when=Fruit >= 500
digs: variable name=Digs
dig: action name=Dig
count: set variable=Digs | value=Digs + 1
dig -> count
`

func orchardAt(rate string) string { return strings.Replace(orchard, "RATE", rate, 1) }

func (s *server) startOrchard(rate string) {
	s.project = must(s.store.Projects.Create(s.t.Context(), "", sketch.Project(orchardAt(rate)), ""))
	s.run = must(s.Start(s.t.Context(), s.project, Setup{}))
}

// reopen restarts the server. With a crash, the snapshot that it saves as it closes is lost.
func (s *server) reopen(crash bool) {
	s.sql(`CREATE TABLE saved AS SELECT * FROM run_snapshots`)
	if s.shutDown(); crash {
		s.sql(`DELETE FROM run_snapshots`)
		s.sql(`INSERT INTO run_snapshots SELECT * FROM saved`)
	}
	s.sql(`DROP TABLE saved`)
	s.open()
}

// upgrade restarts the server as if on a newer engine, under which the run's project does what a sketch does.
func (s *server) upgrade(today string, crash bool) {
	s.reopen(crash)
	s.project = must(s.store.Projects.Create(s.t.Context(), "", sketch.Project(today), ""))
	s.sql(fmt.Sprintf(`UPDATE runs SET engine = 1, project = '%s' WHERE id = '%s'`, s.project, s.run))
}

// verify downloads a run's replay and plays all of it.
func (s *server) verify(id string) (*replay.Replay, error) {
	r := must(replay.Parse(must(s.Record(s.t.Context(), id)).Replay.Encode()))
	_, err := r.Verify(s.t.Context(), must(nodes.CompileStored(r.Project)), func(int64) {})
	return r, err
}

func (s *server) wantOlderUntil(id string, tick int64) *replay.Replay {
	s.t.Helper()
	r, err := s.verify(id)
	if err == nil || !strings.Contains(err.Error(), "under older rules") || !strings.Contains(err.Error(), fmt.Sprintf("it holds from tick %d,", tick)) {
		s.t.Fatalf("got %v\n%s", err, r.Encode())
	}
	return r
}

func (s *server) fruitOn(id string, tick int64) (string, *Moment) {
	m := must(s.Visit(s.t.Context(), id, Visit{Tick: tick, Watches: []string{"Fruit"}}))
	return m.Watches[0].Value, m
}

func TestASleepingRunGoesOnUnderNewerRules(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := serve(t, Setup{}), t.Context()
		s.startOrchard("60")
		time.Sleep(10 * time.Second)
		s.do(buy)
		s.upgrade(orchardAt("6"), false)
		time.Sleep(10 * time.Second)
		s.do(dig)
		want(t, "Fruit", s.state().Values["Fruit"], "560")
		want(t, "the notice", s.state().Notice, "")

		s.reopen(false)
		time.Sleep(10 * time.Second)
		want(t, "Fruit after a restart", s.state().Values["Fruit"], "620")
		s.do(stop)
		file := s.wantOlderUntil(s.run, 600)

		if fruit, m := s.fruitOn(s.run, 900); fruit != "530" || m.Older || m.Parting != nil {
			t.Errorf("after the upgrade: %s Fruit, %+v", fruit, m)
		}
		if fruit, m := s.fruitOn(s.run, 300); fruit != "30" || !m.Older {
			t.Errorf("before the upgrade: %s Fruit, %+v", fruit, m)
		}
		branch := must(s.Branch(ctx, must(s.Record(ctx, s.run)), 900, "", "", false, noYield))
		want(t, "a branch's Fruit", decode[state](must(s.State(ctx, branch))).Values["Fruit"], "530")
		s.wantOlderUntil(branch, 600)

		create := func(p *graph.Project) (string, error) {
			return s.store.Projects.Create(context.Background(), "", p, "")
		}
		_, imported, err := s.Import(ctx, file, create, noYield)
		if got := decode[state](must(s.State(ctx, must(imported, err)))); got.Hash != file.End.Hash || got.Notice != "" {
			t.Errorf("imported as %+v", got)
		}
		want(t, "its file", string(s.wantOlderUntil(imported, 600).Encode()), string(file.Encode()))
		file.End.Hash = "0000000000000000"
		if _, _, err := s.Import(ctx, file, create, noYield); err == nil || strings.Contains(err.Error(), "older") {
			t.Errorf("with damage after the upgrade: %v", err)
		}
	})
}

func TestARunThatNoRuleTouchesHoldsAcrossAnUpgrade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, Setup{})
		s.startOrchard("60")
		time.Sleep(10 * time.Second)
		s.do(buy)
		// A problem in a node that nothing runs stands for one that only the newer release finds.
		s.upgrade(orchardAt("60")+"loose: formula formula=Nothing", false)
		time.Sleep(10 * time.Second)
		s.do(buy)
		if _, err := s.verify(s.run); err != nil {
			t.Error(err)
		}
		if fruit, _ := s.fruitOn(s.run, 300); fruit != "300" {
			t.Errorf("%s Fruit on tick 300", fruit)
		}
		if _, err := s.Start(t.Context(), s.project, Setup{}); err == nil || !strings.Contains(err.Error(), "Nothing") {
			t.Errorf("a new run: %v", err)
		}
	})
}

func TestCommandsAfterTheLastSnapshotOutliveAnUpgrade(t *testing.T) {
	const toRipe = `{"type": "skip", "seconds": "1h", "until": "milestone"}`
	// The server saves after 30 s, so the shorter run has no snapshot at all.
	for _, wait := range []time.Duration{time.Second, 31 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			s := serve(t, Setup{})
			s.startOrchard("1")
			time.Sleep(wait)
			s.do(`{"type": "skip", "seconds": 100}`, buy, toRipe, dig)
			s.upgrade(orchardAt("0.5"), true)
			for range 2 {
				got := s.state()
				if got.Status != sim.Running || got.Values["Farm.owned"] != "0" || got.Values["Digs"] != "1" || got.Milestones["Ripe"] == 0 {
					t.Fatalf("got %+v", got)
				}
				if !strings.Contains(got.Notice, "refused 1 of its last commands") || !strings.Contains(got.Notice, "buy on tick") {
					t.Errorf("the notice is %q", got.Notice)
				}
				want(t, "the list's note", must(s.store.Runs.Summary(t.Context(), s.project, s.run)).Note, got.Notice)
				r, err := s.verify(s.run)
				if wait < savePeriod && err != nil || wait > savePeriod && (err == nil || !strings.Contains(err.Error(), "it holds from")) {
					t.Errorf("%v\n%s", err, r.Encode())
				}
				want(t, "commands", r.Commands(), 4)
				want(t, "those refused", strings.Count(string(r.Encode()), `"refused"`), 1)
				s.reopen(true)
			}
		})
	}
}

func TestAnEndedRunKeepsItsResultsUnderNewerRules(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := serve(t, Setup{}), t.Context()
		s.startOrchard("60")
		time.Sleep(10 * time.Second)
		s.do(stop)
		s.upgrade(orchardAt("6"), false)
		want(t, "Fruit", s.state().Values["Fruit"], "600")
		if _, m := s.fruitOn(s.run, 600); m.Parting == nil || !m.Parting.Older {
			t.Errorf("got %+v", m.Parting)
		}
		record := must(s.Record(ctx, s.run))
		if _, err := s.Branch(ctx, record, 600, "", "", false, noYield); err == nil || !strings.Contains(err.Error(), "under older rules") {
			t.Errorf("a branch from its end: %v", err)
		}
		create := func(p *graph.Project) (string, error) {
			return s.store.Projects.Create(context.Background(), "", p, "")
		}
		_, id, err := s.Import(ctx, record.Replay, create, noYield)
		if got := decode[state](must(s.State(ctx, must(id, err)))); !strings.Contains(got.Notice, "recorded under older rules") {
			t.Errorf("imported as %+v", got)
		}
	})
}

func TestARunWhoseProjectCanNoLongerBeBuiltStillOpens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := serve(t, Setup{}), t.Context()
		s.startOrchard("60")
		time.Sleep(10 * time.Second)
		s.do(buy)
		s.upgrade(orchardAt("Fruit.rate"), false)
		file := must(s.Record(ctx, s.run)).Replay
		want(t, "its commands", file.Commands(), 1)
		create := func(p *graph.Project) (string, error) {
			return s.store.Projects.Create(context.Background(), "", p, "")
		}
		_, imported, err := s.Import(ctx, file, create, noYield)
		for _, id := range []string{s.run, must(imported, err)} {
			got := decode[state](must(s.State(ctx, id)))
			if !strings.Contains(got.Notice, "under older rules") || !strings.Contains(got.Error.Message, "depends on itself") {
				t.Errorf("got %+v", got)
			}
		}
		want(t, "results stored for the sleeping one", s.sql(`SELECT count(*) FROM run_results WHERE run_id = '`+s.run+`'`), 0)
	})
}
