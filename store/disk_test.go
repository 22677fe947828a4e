package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func (d *desk) number(query string) (n int64) {
	d.t.Helper()
	d.check(d.read.QueryRow(query).Scan(&n))
	return n
}

func (d *desk) used() int64 { return d.number(`SELECT sum(bytes) FROM projects`) }

// counted works out from the rows what the triggers keep.
func (d *desk) counted() int64 {
	const own = ` IN (SELECT id FROM runs WHERE link IS NULL)`
	return d.number(`SELECT sum(100 + size) FROM (SELECT length(file) AS size FROM checkpoints
		UNION ALL SELECT length(edits) FROM batches UNION ALL SELECT 0 FROM links
		UNION ALL SELECT length(description) FROM sweeps UNION ALL SELECT length(outcome) FROM sweep_rows
		UNION ALL SELECT length(parameters) + octet_length(scenario) FROM runs WHERE id` + own + `
		UNION ALL SELECT length(command) FROM run_commands WHERE run_id` + own + `
		UNION ALL SELECT length(snapshot) FROM run_snapshots WHERE run_id` + own + `
		UNION ALL SELECT length(data) FROM snapshot_parts WHERE run_id` + own + `
		UNION ALL SELECT length(result) FROM run_results WHERE run_id` + own + `)`)
}

func TestRandomUseKeepsTheBytesTrueAndWhatIsPinnedReadable(t *testing.T) {
	d, ctx, random := newDesk(t), t.Context(), rand.New(rand.NewPCG(1, 2))
	_, err := d.Links.Create(ctx, d.id, "view", "")
	d.check(err)
	links, err := d.Links.List(ctx, d.id)
	d.check(err)
	names, pins := []string{"first"}, map[string]int64{}
	var runs, sweeps []string
	for step := range 300 {
		latest, data := int64(len(names)-1), make([]byte, 1+random.IntN(500))
		switch choice := random.IntN(14); {
		case choice < 2:
			run := &Run{Place: Place{Project: d.id, Link: []string{"", links[0].ID}[choice]}, Revision: latest, Scenario: "Café"}
			d.check(d.Runs.Create(ctx, run, Past{}))
			runs, pins[run.ID] = append(runs, run.ID), latest
		case choice < 4 && len(runs) > 0:
			run := runs[random.IntN(len(runs))]
			d.check(errors.Join(d.Runs.AppendCommands(ctx, run, Command{Moment{Commands: int64(step)}, data}), d.Runs.SaveSnapshot(ctx, run, Snapshot{Data: data})))
		case choice == 4 && len(runs) > 0:
			d.check(errors.Join(d.Runs.End(ctx, runs[len(runs)-1], data), d.Runs.Delete(ctx, runs[0])))
			delete(pins, runs[0])
			runs = runs[1:]
		case choice == 5:
			w := Sweep{Project: d.id, Revision: latest, Description: data}
			d.check(errors.Join(d.Sweeps.Create(ctx, &w), d.Sweeps.AddRows(ctx, w, [][]byte{data})))
			sweeps, pins[w.ID] = append(sweeps, w.ID), latest
		case choice == 6 && len(sweeps) > 0:
			d.check(d.Sweeps.Delete(ctx, sweeps[0]))
			delete(pins, sweeps[0])
			sweeps = sweeps[1:]
		case step%100 == 50:
			d.check(errors.Join(d.Projects.NameVersion(ctx, d.id, Latest, "Kept"), d.Projects.Restore(ctx, d.id, latest)))
			names, pins[fmt.Sprint(step)] = append(names, names[latest]), latest
		case step%30 == 0:
			d.check(d.Projects.ClearHistory(ctx, d.id))
		default:
			names = append(names, fmt.Sprint(step, strings.Repeat("x", random.IntN(minLogSize/4))))
			d.rename("", names[latest+1])
		}
		if used, counted := d.used(), d.counted(); used != counted {
			t.Fatalf("after step %d the projects say %d bytes, and hold %d", step, used, counted)
		}
	}
	d.check(d.Projects.ClearHistory(ctx, d.id))
	d.reopen()
	d.want(names[len(names)-1], int64(len(names)-1))
	var cleared []int64
	for i, name := range names {
		p, err := d.Projects.At(ctx, d.id, int64(i))
		if errors.Is(err, errCleared) {
			cleared = append(cleared, int64(i))
		} else if d.check(err); p.Name != name {
			t.Errorf("revision %d reads as %.5q, and was %.5q", i, p.Name, name)
		}
		if made := d.Runs.Create(ctx, &Run{Place: Place{Project: d.id}, Revision: int64(i)}, Past{}); !errors.Is(made, err) {
			t.Errorf("reading revision %d gave %v, but running it %v", i, err, made)
		}
	}
	for by, revision := range pins {
		if slices.Contains(cleared, revision) {
			t.Errorf("revision %d is gone, and %s needs it", revision, by)
		}
	}
	if len(cleared) < len(names)/4 {
		t.Errorf("only %d of %d revisions were cleared", len(cleared), len(names))
	}
}

func TestClearingTheHistoryGetsBackUnderTheLimit(t *testing.T) {
	d := newDesk(t)
	d.LimitDisk(1 << 20)
	name := func(revision int64) string { return fmt.Sprint(revision, strings.Repeat("x", minLogSize/4)) }
	var revision int64
	for ; revision < 100; revision++ {
		if _, err := d.tryRename("", name(revision+1)); is(err, OverLimit) {
			break
		}
	}
	if used := d.used(); used > 1<<20 || used < 900<<10 {
		t.Fatalf("the edits stopped at %d bytes", used)
	}
	if d.Projects.drafts[d.id].document == nil {
		t.Error("a refusal has the project read anew")
	}
	d.want(name(revision), revision)
	if d.check(d.Projects.ClearHistory(t.Context(), d.id)); d.used() > 2*minLogSize {
		t.Errorf("%d bytes are left", d.used())
	}
	d.rename("", "again")
	d.reopen()
	d.want("again", revision+1)
}

func TestClearingTheHistoryFreesWhatWasJustRemoved(t *testing.T) {
	for _, named := range []bool{false, true} {
		d := newDesk(t)
		d.rename("", strings.Repeat("x", 2*minLogSize))
		if named {
			d.check(d.commit(t.Context(), stmt(`INSERT INTO versions (project, revision, name, created) VALUES (?, 1, 'Long', 0)`, d.id)))
		}
		d.rename("", "short")
		before := d.used()
		if d.check(d.Projects.ClearHistory(t.Context(), d.id)); d.used() > before || (d.used() > minLogSize) != named {
			t.Errorf("named %v: %d bytes are left of %d", named, d.used(), before)
		}
		d.rename("", "again")
		d.reopen()
		d.want("again", 3)
	}
}

func TestLargeBatchesAreNotGatheredToCatchUp(t *testing.T) {
	d := newDesk(t)
	d.rename("", "second")
	d.rename("", "third")
	d.check(d.commit(t.Context(), stmt(`UPDATE batches SET edits = zeroblob(?)`, maxCatchUpBytes)))
	for since, want := range []int{0, 1} {
		batches, _, err := d.Projects.Since(t.Context(), d.id, int64(since))
		if d.check(err); len(batches) != want || batches == nil != (want == 0) {
			t.Errorf("since %d: got %d batches, want %d", since, len(batches), want)
		}
	}
}

func TestAnotherProgramsDatabaseIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.db")
	other, _ := sql.Open("sqlite3", path)
	if _, err := other.Exec(`CREATE TABLE recipes (name)`); errors.Join(err, other.Close()) != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(path)
	_, err := Open(t.Context(), path)
	if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "not a Tickloom database") || !slices.Equal(before, after) {
		t.Errorf("got %v, and the file is unchanged: %t", err, slices.Equal(before, after))
	}
}

func TestSQLitesSpecialNameIsAFileLikeAnyOther(t *testing.T) {
	t.Chdir(t.TempDir())
	d := &desk{t: t, path: ":memory:"}
	d.reopen()
	defer d.Close()
	if projects := d.number(`SELECT count(*) FROM projects`); projects != 0 {
		t.Errorf("got %d projects", projects)
	}
}

func TestACommitGoesPastTheDrivesCache(t *testing.T) {
	d := newDesk(t)
	var full, synchronous int
	d.check(d.write.QueryRow(`SELECT * FROM pragma_fullfsync, pragma_synchronous`).Scan(&full, &synchronous))
	if full != 1 || synchronous != 2 {
		t.Errorf("fullfsync is %d and synchronous %d, want 1 and 2", full, synchronous)
	}
}
