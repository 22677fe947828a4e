package store

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func (d *desk) wantSnapshot(run string, data []byte) {
	d.t.Helper()
	latest, err := d.Runs.LatestSnapshot(d.t.Context(), run)
	d.check(err)
	if !bytes.Equal(latest.Data, data) {
		d.t.Fatalf("the snapshot has %d bytes, which are not the %d that were saved", len(latest.Data), len(data))
	}
	if d.used() != d.counted() {
		d.t.Fatalf("%d bytes are counted as used, and the rows hold %d", d.used(), d.counted())
	}
}

func TestALargeSnapshotIsWrittenInPartsAndReadWhole(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	run, first := &Run{Place: Place{Project: d.id}}, noise(0, 2*partSize+1)
	d.check(d.Runs.Create(ctx, run, Past{Snapshots: []Snapshot{{}, {Data: first}}}))
	d.wantSnapshot(run.ID, first)

	for i, size := range []int{3 * partSize, partSize, partSize + 1, 1} {
		data := noise(byte(i+1), size)
		d.check(d.Runs.SaveSnapshot(ctx, run.ID, Snapshot{Data: data}))
		d.wantSnapshot(run.ID, data)
		if parts := d.number(`SELECT count(*) FROM snapshot_parts`); parts != int64((size-1)/partSize) {
			t.Errorf("%d bytes leave %d further parts", size, parts)
		}
	}
	d.check(d.Runs.SaveSnapshot(ctx, run.ID, Snapshot{Data: first}))
	d.check(d.Runs.Delete(ctx, run.ID))
	if d.Runs.SaveSnapshot(ctx, run.ID, Snapshot{Data: first}) == nil || d.number(`SELECT count(*) FROM snapshot_parts`) > 0 || d.used() != d.counted() {
		t.Error("a deleted run keeps some of a snapshot")
	}
}

func TestACommandIsStoredBetweenTheSnapshotsParts(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	large, other := &Run{Place: Place{Project: d.id}}, &Run{Place: Place{Project: d.id}}
	d.check(d.Runs.Create(ctx, large, Past{}))
	d.check(d.Runs.Create(ctx, other, Past{}))
	saved := make(chan error, 1)
	go func() { saved <- d.Runs.SaveSnapshot(ctx, large.ID, Snapshot{Data: noise(1, 16*partSize)}) }()
	between := false
	for serial := int64(1); len(saved) == 0; serial++ {
		begun := d.number(`SELECT count(*) FROM snapshot_parts`) > 0
		d.check(d.Runs.AppendCommands(ctx, other.ID, Command{Moment{Commands: serial}, []byte("{}")}))
		between = between || begun && d.number(`SELECT count(*) FROM run_snapshots`) == 0
	}
	if d.check(<-saved); !between {
		t.Error("no command was stored while the snapshot was being written")
	}
}

func TestPartsThatACrashLeftAreNeitherReadNorKept(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	run, old, next := &Run{Place: Place{Project: d.id}}, noise(1, partSize+9), noise(2, partSize+5)
	d.check(d.Runs.Create(ctx, run, Past{Snapshots: []Snapshot{{Data: old}}}))
	d.check(d.commit(ctx, stmt(`INSERT INTO snapshot_parts VALUES (?1, 2, 1, x'01'), (?1, 2, 2, x'02'), ('unmade', 1, 1, x'03')`, run.ID)))
	d.wantSnapshot(run.ID, old)
	d.check(d.Runs.SaveSnapshot(ctx, run.ID, Snapshot{Data: next}))
	d.wantSnapshot(run.ID, next)
	if d.check(d.Runs.clearOrphans(ctx)); d.number(`SELECT count(*) FROM snapshot_parts`) != 1 {
		t.Error("parts of no snapshot are kept")
	}
}
