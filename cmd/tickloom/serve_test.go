package main

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestABackupTakenWhileServingRestoresAllThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	db, backup := filepath.Join(t.TempDir(), "live.db"), filepath.Join(t.TempDir(), "odd name?#%.db")
	live := startServer(t, db)
	project, run := live.playClicker()
	ticks := regexp.MustCompile(`"ticks":\d+,`).FindString(live.want(`"ticks":`, "GET /api/runs/"+run, ""))

	rename := func(n int) {
		live.want("revision", "POST /api/projects/"+project+"/edits", fmt.Sprintf(`{"edits": [{"op": "setName", "value": "Edit %d"}]}`, n))
	}
	rename(1)
	copied := make(chan error, 1)
	go func() { copied <- tickloom(t, "backup", backup, "--db", db).Run() }()
	edits := 1
	for len(copied) == 0 {
		edits++
		rename(edits)
	}
	check(t, <-copied)
	rename(edits + 1)

	restored := startServer(t, backup)
	name := regexp.MustCompile(`"Edit (\d+)"`).FindStringSubmatch(restored.want(`"Edit `, "GET /api/projects/"+project, ""))
	if kept, _ := strconv.Atoi(name[1]); kept > edits {
		t.Errorf("the backup has edit %d, which came after it", kept)
	}
	restored.want(`"revision":`+name[1]+",", "GET /api/projects", "")
	restored.want(ticks, "GET /api/runs/"+run, "")

	wantExit(t, 1, "already exists", "backup", backup, "--db", db)
	wantExit(t, 1, "there is no database", "backup", db+".copy", "--db", db+".missing")
	check(t, os.WriteFile(db+".txt", []byte("This is no database."), 0o600))
	wantExit(t, 1, "cannot be read as a Tickloom database", "backup", db+".copy", "--db", db+".txt")
	wantExit(t, 1, "no such file or directory", "backup", filepath.Join(db+".missing", "copy"), "--db", db)
}

func TestOneServerAtATimeHasADatabase(t *testing.T) {
	t.Parallel()
	db, alias := filepath.Join(t.TempDir(), "live.db"), filepath.Join(t.TempDir(), "alias.db")
	first := startServer(t, db)
	check(t, os.Symlink(db, alias))
	for _, name := range []string{db, alias} {
		wantExit(t, 1, "another Tickloom is serving it", "serve", "--addr", "127.0.0.1:0", "--db", name)
	}
	first.want("ok", "GET /healthz", "")
	_ = first.stop(syscall.SIGKILL)
	startServer(t, db).want("ok", "GET /healthz", "")
}

func TestAServerReportsItsWorkAndStopsCleanly(t *testing.T) {
	t.Parallel()
	p := startServer(t, filepath.Join(t.TempDir(), "live.db"), "--log-format", "json", "--log-level", "debug")
	_, run := p.playClicker()
	p.want("running", "POST /api/runs/"+run+"/commands", `{"type": "playspeed", "speed": 1}`)
	p.want("revoked", "GET /s/SECRET", "")
	stream, err := http.Get(p.url + "/api/runs/" + run + "/events")
	check(t, err)
	defer stream.Body.Close()
	for lines, states := bufio.NewScanner(stream.Body), 0; states < 4 && lines.Scan(); {
		states += strings.Count(lines.Text(), "event: state")
	}
	for _, line := range []string{"tickloom_runs_awake 1\n", "tickloom_streams_open 1\n", `tickloom_requests_total{status="201"} 2`, "go_goroutines"} {
		p.want(line, "GET /metrics", "")
	}
	if all := p.want("lag", "GET /metrics", ""); !regexp.MustCompile(`tickloom_tick_lag_seconds_count [1-9]`).MatchString(all) {
		t.Errorf("no lag was measured:\n%s", all)
	}

	check(t, p.stop(syscall.SIGTERM))
	if _, err := io.ReadAll(stream.Body); err != nil {
		t.Errorf("the stream was cut, not ended: %v", err)
	}
	for line := range strings.Lines(p.log.String()) {
		if !json.Valid([]byte(line)) || strings.Contains(line, "SECRET") || strings.Contains(line, `"ERROR"`) {
			t.Errorf("logged %s", line)
		}
	}
	for _, text := range []string{`"route":"/s/{token}","status":403`, `"msg":"stopped"`} {
		if !strings.Contains(p.log.String(), text) {
			t.Errorf("the log lacks %s:\n%s", text, &p.log)
		}
	}
}

func TestAServerSavesAfterWhatReadsItsLogHasGone(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "live.db")
	log, written, err := os.Pipe()
	check(t, err)
	p := &process{t: t, command: tickloom(t, "serve", "--addr", "127.0.0.1:0", "--db", db), printed: bufio.NewReader(log)}
	p.command.Stdout, p.command.Stderr = written, written
	check(t, errors.Join(p.command.Start(), written.Close()))
	p.url = "http://" + p.await(`127\.0\.0\.1:\d+`)
	p.playClicker()

	check(t, log.Close())
	check(t, p.stop(os.Interrupt))
	stored, err := sql.Open("sqlite3", db)
	check(t, err)
	defer stored.Close()
	check(t, stored.QueryRow(`SELECT hash FROM run_snapshots`).Scan(new(string)))
}
