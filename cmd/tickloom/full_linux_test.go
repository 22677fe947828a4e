package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const diskFull = "the server's disk is full"

// limitFiles has the system fail the server's writes past a size in any file, as a disk with no more room does.
func (p *process) limitFiles(size uint64) {
	var limit unix.Rlimit
	check(p.t, unix.Prlimit(p.command.Process.Pid, unix.RLIMIT_FSIZE, nil, &limit))
	limit.Cur = min(size, limit.Max)
	check(p.t, unix.Prlimit(p.command.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil))
}

// fill leaves room for a part of a page, so the next transaction is cut off in the middle.
func (p *process) fill(db string) {
	log, err := os.Stat(db + "-wal")
	check(p.t, err)
	p.limitFiles(uint64(log.Size()) + 1000)
}

func (p *process) wantFull(route, body string) {
	p.t.Helper()
	if status, answer, err := p.send(route, body); status != http.StatusServiceUnavailable || !strings.Contains(answer, diskFull) {
		p.t.Fatalf("%s: got %d %s (%v), want 503 with %q", route, status, answer, err, diskFull)
	}
}

func (l *ledger) write(p *process) {
	p.t.Helper()
	route, body := l.nextEdit()
	p.want(`"revision"`, route, body)
	route, body = l.nextCommand()
	p.want(`"running"`, route, body)
	l.edits, l.commands = l.edits+1, l.commands+1
}

func TestAFullDiskLosesNothingAndRecovers(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "live.db")
	p := startServer(t, db)
	l := newLedger(p)
	l.write(p)

	p.fill(db)
	p.wantFull(l.nextEdit())
	p.wantFull(l.nextCommand())
	p.wantFull(l.nextCommand())
	p.wantFull("POST /api/projects/"+l.project+"/runs", "")
	p.wantFull("POST /api/projects", p.want("graphs", "GET /api/projects/"+l.project, ""))
	l.audit(p, 0)
	paused := l.state(p)
	time.Sleep(100 * time.Millisecond)
	if later := l.state(p); !later.Paused || later.Hash != paused.Hash {
		t.Fatalf("the run went from %+v to %+v", paused, later)
	}

	p.limitFiles(unix.RLIM_INFINITY)
	eventually(t, "the run goes on", func() bool { now := l.state(p); return !now.Paused && now.Ticks > paused.Ticks })
	l.write(p)
	l.audit(p, 0)

	// A refused write must not turn up when the log is recovered either.
	p.fill(db)
	p.wantFull(l.nextEdit())
	p.wantFull(l.nextCommand())
	_ = p.stop(syscall.SIGKILL)
	for _, line := range []string{`level=ERROR msg="the disk is full`, "file too large", "the disk has room again"} {
		if !strings.Contains(p.log.String(), line) {
			t.Errorf("the log lacks %s:\n%s", line, &p.log)
		}
	}
	p = startServer(t, db)
	l.audit(p, 0)
	l.write(p)
	l.wantReplay(p)
	wantSound(t, db)
}

func TestASweepWaitsOutAFullDisk(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "live.db")
	p := startServer(t, db)
	l := newLedger(p)
	sweeps := "/p/" + l.project + "/sweeps"
	p.create("POST "+sweeps, `{"seeds": 20000, "horizon": "1s"}`)
	p.limitFiles(0)
	p.wantFull(l.nextEdit())
	var listed []struct {
		Status string
		Done   int
	}
	p.get(sweeps, &listed)
	before := listed[0].Done
	// A sweep stores its rows four times a second.
	time.Sleep(500 * time.Millisecond)
	if p.get(sweeps, &listed); listed[0].Status != "running" || listed[0].Done != before {
		t.Fatalf("from %d rows, the sweep came to %+v", before, listed)
	}
	p.limitFiles(unix.RLIM_INFINITY)
	eventually(t, "the sweep goes on", func() bool { p.get(sweeps, &listed); return listed[0].Done > before })
	check(t, p.stop(syscall.SIGTERM))
	if gaps := column(t, db, `SELECT max(run) + 1 - count(*) FROM sweep_rows`); gaps[0] != "0" {
		t.Errorf("%s rows are missing", gaps[0])
	}
}
