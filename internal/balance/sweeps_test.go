package balance

import (
	"context"
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/balance/sweep"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/nodes"
	"tickloom/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var question = Question{Vary: []sweep.Vary{{Name: "Rate", Values: "1..10"}}, Seeds: 3, Horizon: "1h"}

// A bench is a store with one project, and a pool of one core that a test can keep busy.
type bench struct {
	db      *store.Store
	pool    *cores.Pool
	project string
	path    string
}

func newBench(t *testing.T) bench {
	path := filepath.Join(t.TempDir(), "tickloom.db")
	db := must(store.Open(t.Context(), path))
	t.Cleanup(func() { db.Close() })
	return bench{db, cores.New(cores.Limits{Cores: 1}), must(db.Projects.Create(t.Context(), "", sketch.Project(mine), "")), path}
}

func (b bench) sweeps() *Sweeps { return NewSweeps(b.db, b.pool, SweepLimits{Runs: 100, Kept: 2}) }

// stalled does something while no sweep can make a run. It holds the core as their person, since one who holds none never waits.
func (b bench) stalled(t *testing.T, do func()) {
	job := must(b.pool.Begin("", cores.Watched))
	defer job.End()
	if err := job.Do(t.Context(), func(context.Context, func()) { do() }); err != nil {
		t.Fatal(err)
	}
}

func (b bench) csv(t *testing.T, s *Sweeps, id, status string) string {
	t.Helper()
	s.goroutines.Wait()
	var file strings.Builder
	record := must(b.db.Sweeps.Get(t.Context(), b.project, id))
	if err := s.WriteCSV(t.Context(), &file, record); err != nil || record.Status != status {
		t.Fatalf("%s %s, %v; want %s", record.Status, record.Error, err, status)
	}
	return file.String()
}

func TestASweepCarriesOnAtItsOwnRevision(t *testing.T) {
	b, ctx := newBench(t), t.Context()
	before := b.sweeps()
	whole := must(before.Start(ctx, b.project, "", question))
	want := b.csv(t, before, whole, store.SweepFinished)

	var cut string
	b.stalled(t, func() {
		cut = must(before.Start(ctx, b.project, "", question))
		before.Close()
	})
	rows := must(before.Rows(ctx, whole, 0))
	if err := b.db.Sweeps.AddRows(ctx, store.Sweep{ID: cut, Project: b.project}, [][]byte{rows[0], rows[1]}); err != nil {
		t.Fatal(err)
	}
	must(b.db.Projects.Edit(ctx, b.project, nodes.Catalogue(), "edit", []graph.Edit{{Op: "setValue", Graph: "w", ID: "goal", Port: "value", Value: []byte(`"1"`)}}))

	after := b.sweeps()
	if err := after.Resume(ctx); err != nil {
		t.Fatal(err)
	}
	if got := b.csv(t, after, cut, store.SweepFinished); got != want || strings.Count(got, "\n") != 31 {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if _, err := after.Start(ctx, b.project, "", question); err == nil || !strings.Contains(err.Error(), "at most 2 sweeps") {
		t.Errorf("a third sweep: %v", err)
	}
}

func TestNoSweepMixesTheRulesOfTwoEngines(t *testing.T) {
	b, ctx := newBench(t), t.Context()
	before := b.sweeps()
	whole := must(before.Start(ctx, b.project, "", question))
	want := b.csv(t, before, whole, store.SweepFinished)
	var cut string
	b.stalled(t, func() {
		cut = must(before.Start(ctx, b.project, "", question))
		before.Close()
	})
	if err := b.db.Sweeps.AddRows(ctx, store.Sweep{ID: cut, Project: b.project}, [][]byte{[]byte(`{"hash": "older"}`)}); err != nil {
		t.Fatal(err)
	}
	db := must(sql.Open("sqlite3", b.path))
	defer db.Close()
	must(db.ExecContext(ctx, `UPDATE sweeps SET engine = 1`))

	after := b.sweeps()
	if err := after.Resume(ctx); err != nil {
		t.Fatal(err)
	}
	for id, older := range map[string]bool{whole: true, cut: false} {
		if got := b.csv(t, after, id, store.SweepFinished); got != want || IsOlder(must(b.db.Sweeps.Get(ctx, b.project, id))) != older {
			t.Errorf("the sweep that should have older = %v has\n%s", older, got)
		}
	}
}

func TestACancelledSweepStaysSo(t *testing.T) {
	b, ctx := newBench(t), t.Context()
	s := b.sweeps()
	var id string
	b.stalled(t, func() {
		id = must(s.Start(ctx, b.project, "", question))
		if err := s.Cancel(ctx, id); err != nil {
			t.Error(err)
		}
	})
	if err := s.Resume(ctx); err != nil {
		t.Fatal(err)
	}
	if got := b.csv(t, s, id, store.SweepCancelled); strings.Count(got, "\n") != 1 {
		t.Errorf("it went on:\n%s", got)
	}
}
