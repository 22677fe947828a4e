package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tickloom/graph"
)

// A desk is a store with one project in it, and a clock that the test moves.
type desk struct {
	*Store
	t        *testing.T
	path, id string
	clock    time.Time
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, path: filepath.Join(t.TempDir(), "odd name?#%.db"), clock: time.UnixMilli(1e12)}
	d.reopen()
	t.Cleanup(func() { d.check(d.Close()) })
	var err error
	d.id, err = d.Projects.Create(t.Context(), "", &graph.Project{Name: "first"}, "Created")
	d.check(err)
	return d
}

func (d *desk) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) reopen() {
	if d.Store != nil {
		d.check(d.Close())
	}
	var err error
	d.Store, err = Open(d.t.Context(), d.path)
	d.check(err)
	d.now = func() time.Time { return d.clock }
}

func (d *desk) tryRename(batch, name string) (Batch, error) {
	return d.Projects.Edit(d.t.Context(), d.id, graph.NewCatalogue(nil), batch, []graph.Edit{{Op: "setName", Value: json.RawMessage(`"` + name + `"`)}})
}

func (d *desk) rename(batch, name string) int64 {
	d.t.Helper()
	saved, err := d.tryRename(batch, name)
	d.check(err)
	return saved.Revision
}

func (d *desk) want(name string, revision int64) {
	d.t.Helper()
	p, latest, err := d.Projects.Latest(d.t.Context(), d.id)
	if d.check(err); p.Name != name || latest != revision {
		d.t.Fatalf("got %.20q at revision %d, want %.20q at %d", p.Name, latest, name, revision)
	}
}

func TestARetryIsHarmlessEvenAfterARestart(t *testing.T) {
	d := newDesk(t)
	d.rename("a", "second")
	d.rename("b", "third")
	d.reopen()
	if revision := d.rename("a", "second"); revision != 1 {
		t.Errorf("the retry got revision %d", revision)
	}
	d.want("third", 2)
}

func TestEveryRevisionReadsBackAcrossCheckpoints(t *testing.T) {
	d := newDesk(t)
	name := func(revision int64) string { return fmt.Sprint(revision, strings.Repeat("x", minLogSize/4)) }
	for revision := range int64(10) {
		d.rename("", name(revision+1))
	}
	d.reopen()
	d.want(name(10), 10)
	for revision := int64(1); revision <= 10; revision++ {
		p, err := d.Projects.At(t.Context(), d.id, revision)
		if d.check(err); p.Name != name(revision) {
			t.Errorf("revision %d is named %.5q", revision, p.Name)
		}
	}
	var checkpoints int
	if d.check(d.read.QueryRow(`SELECT count(*) FROM checkpoints`).Scan(&checkpoints)); checkpoints != 3 {
		t.Errorf("got %d checkpoints, want 3", checkpoints)
	}
}

func TestAFailedWriteLeavesNoTrace(t *testing.T) {
	d := newDesk(t)
	d.check(d.commit(t.Context(), stmt(`CREATE TRIGGER full BEFORE UPDATE ON projects BEGIN SELECT raise(ABORT, 'disk full'); END`)))
	if _, err := d.tryRename("a", "second"); err == nil {
		t.Fatal("the edit was acknowledged")
	}
	d.want("first", 0)
	d.check(d.commit(t.Context(), stmt(`DROP TRIGGER full`)))
	d.rename("a", "second")
	d.want("second", 1)
}

func TestVersionsAndRestore(t *testing.T) {
	d := newDesk(t)
	d.rename("", "1")
	d.rename("", "2")
	d.clock = d.clock.Add(versionPause)
	d.rename("", "3")
	d.check(d.Projects.NameVersion(t.Context(), d.id, Latest, "Balanced"))
	for range 5 {
		d.clock = d.clock.Add(versionPause - time.Minute)
		d.rename("", "busy")
	}
	d.check(d.Projects.Restore(t.Context(), d.id, 2))
	d.want("2", 9)
	versions, err := d.Projects.Versions(t.Context(), d.id)
	d.check(err)
	got := ""
	for _, v := range versions {
		got += fmt.Sprintf("%d %s%s, ", v.Revision, v.Name, v.Note)
	}
	if want := "9 Restored the version of " + versions[4].Created.Format("2 Jan 2006, 15:04 MST") + ", 8 Before a restore, 6 , 3 Balanced, 2 , 0 Created, "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}

	d.rename("", "after")
	for since, want := range map[int64]string{10: "0 true", 9: "1 true", 8: "0 false", 11: "0 false"} {
		batches, latest, err := d.Projects.Since(t.Context(), d.id, since)
		if d.check(err); latest != 10 || fmt.Sprint(len(batches), batches != nil) != want {
			t.Errorf("since %d: got %v up to %d, want %s", since, batches, latest, want)
		}
	}
}

func TestDeleteRecoverAndPurge(t *testing.T) {
	d := newDesk(t)
	d.rename("", "kept")
	d.check(d.Projects.Purge(t.Context(), d.id))
	d.check(d.Projects.Delete(t.Context(), d.id))
	if _, err := d.tryRename("", "lost"); !is(err, Missing) {
		t.Errorf("editing a deleted project gave %v", err)
	}
	d.check(d.Projects.Recover(t.Context(), d.id))
	d.want("kept", 1)
	d.check(d.Projects.Delete(t.Context(), d.id))
	d.check(d.Projects.Purge(t.Context(), d.id))
	if err := d.Projects.Recover(t.Context(), d.id); !errors.Is(err, errNoProject) {
		t.Errorf("recovering a purged project gave %v", err)
	}
}

func TestIdleProjectsLeaveMemory(t *testing.T) {
	d := newDesk(t)
	d.rename("", "second")
	for i := range 2 * maxIdleDrafts {
		if _, _, err := d.Projects.Latest(t.Context(), fmt.Sprint(i)); !errors.Is(err, errNoProject) {
			t.Fatal(err)
		}
	}
	if len(d.Projects.drafts) != maxIdleDrafts || d.Projects.drafts[d.id] != nil {
		t.Errorf("%d drafts are held", len(d.Projects.drafts))
	}
	d.want("second", 1)
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	d := newDesk(t)
	d.check(d.commit(t.Context(), stmt(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)))
	d.check(d.Close())
	if _, err := Open(t.Context(), d.path); err == nil || !strings.Contains(err.Error(), "newer Tickloom") {
		t.Errorf("got %v", err)
	}
}

func TestAVersionKeepsEachOfItsNames(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	d.rename("", "1")
	for _, name := range []string{"First", "Second", "Second"} {
		d.check(d.Projects.NameVersion(ctx, d.id, Latest, name))
	}
	d.rename("", "2")
	d.rename("", "3")
	d.check(d.Projects.NameVersion(ctx, d.id, 2, "Late"))
	d.check(d.Projects.Restore(ctx, d.id, 2))
	d.want("2", 4)
	versions, err := d.Projects.Versions(ctx, d.id)
	d.check(err)
	got := ""
	for _, v := range versions {
		got += fmt.Sprintf("%d %s%s, ", v.Revision, v.Name, v.Note)
	}
	if want := "4 Restored “Late”, 3 Before a restore, 2 Late, 1 Second, 1 First, 0 Created, "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if err := d.Projects.NameVersion(ctx, d.id, 5, "Ahead"); !is(err, Conflict) {
		t.Errorf("naming a revision yet to come gave %v", err)
	}
}

func TestARetryIsToldAgainWhatWasNotMerged(t *testing.T) {
	d := newDesk(t)
	d.rename("", "theirs")
	merge := func(batch, edits string) string {
		var offer graph.Offer
		d.check(json.Unmarshal([]byte(`{"edits": [`+edits+`]}`), &offer))
		got, err := d.Projects.Merge(t.Context(), d.id, graph.NewCatalogue(nil), batch, offer)
		d.check(err)
		return fmt.Sprintf("%d %s", got.Revision, got.Unmerged)
	}
	const stale = `{"op": "setName", "value": "mine", "seen": {"was": "old"}}`
	const left = ` [{"edits":[0],"message":"someone has changed the project's settings in the meantime","conflict":true}]`
	if got := merge("a", stale); got != "1"+left {
		t.Errorf("a batch of which nothing holds gave %s", got)
	}
	for range 2 {
		if got := merge("b", stale+`, {"op": "setHorizon", "value": "1h"}`); got != "2"+left {
			t.Errorf("a batch of which half holds gave %s", got)
		}
	}
	d.want("theirs", 2)
}
