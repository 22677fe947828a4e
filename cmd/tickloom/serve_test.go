package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// A process is a real `tickloom serve`.
type process struct {
	t       *testing.T
	command *exec.Cmd
	url     string
	client  http.Client
	printed *bufio.Reader
	log     bytes.Buffer
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tickloom(t *testing.T, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "tickloom", args...)
	command.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	return command
}

// wantExit runs a command to its end, checks its status and that it printed a text, and gives all that it printed.
func wantExit(t *testing.T, status int, text string, args ...string) string {
	t.Helper()
	command := tickloom(t, args...)
	printed, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status || !bytes.Contains(printed, []byte(text)) {
		t.Fatalf("%v: got %s (%v), want status %d with %q", args, printed, err, status, text)
	}
	return string(printed)
}

func startServer(t *testing.T, db string, flags ...string) *process {
	t.Helper()
	p := &process{t: t, command: tickloom(t, append([]string{"serve", "--addr", "127.0.0.1:0", "--db", db}, flags...)...)}
	p.command.Stderr = &p.log
	output, err := p.command.StdoutPipe()
	check(t, err)
	check(t, p.command.Start())
	t.Cleanup(func() { _ = p.command.Wait() })
	p.printed = bufio.NewReader(output)
	p.url = "http://" + p.await(`127\.0\.0\.1:\d+`)
	return p
}

// await reads what the server prints until a line matches, and gives the match.
func (p *process) await(pattern string) string {
	p.t.Helper()
	for {
		line, err := p.printed.ReadString('\n')
		if err != nil {
			p.t.Fatalf("the server ended (%v) before it printed %s: %s", p.command.Wait(), pattern, &p.log)
		}
		if found := regexp.MustCompile(pattern).FindString(line); found != "" {
			return found
		}
	}
}

func (p *process) stop(signal os.Signal) error {
	check(p.t, p.command.Process.Signal(signal))
	return p.command.Wait()
}

// want sends a request such as "GET /healthz", checks that the answer holds a text, and gives it.
func (p *process) want(text, route, body string) string {
	p.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequest(method, p.url+path, strings.NewReader(body))
	check(p.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := p.client.Do(request)
	check(p.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || !strings.Contains(string(answer), text) {
		p.t.Fatalf("%s: got %d %.2000s (%v), want %q", route, response.StatusCode, answer, err, text)
	}
	return string(answer)
}

func (p *process) create(route, body string) string {
	p.t.Helper()
	var made struct{ ID string }
	check(p.t, json.Unmarshal([]byte(p.want(`"id"`, route, body)), &made))
	return made.ID
}

// playClicker starts a run that has been paused by a command.
func (p *process) playClicker() (project, run string) {
	file, err := os.ReadFile("../../examples/clicker.json")
	check(p.t, err)
	project = p.create("POST /api/projects", string(file))
	run = p.create("POST /api/projects/"+project+"/runs", "")
	p.want("running", "POST /api/runs/"+run+"/commands", `{"type": "playspeed", "speed": 0}`)
	return project, run
}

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
	wantExit(t, 1, "cannot be read as a Tickloom database", "backup", db+".copy", "--db", "serve_test.go")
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
