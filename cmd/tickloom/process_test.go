package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
)

// A process is a real `tickloom serve`.
type process struct {
	t       *testing.T
	command *exec.Cmd
	url     string
	client  http.Client
	// token, unless empty, is an API token to send.
	token   string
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
	command := exec.CommandContext(t.Context(), program(), args...)
	command.Dir = *release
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

// send sends a request such as "GET /healthz". Its error says that no whole answer came.
func (p *process) send(route, body string) (status int, answer string, err error) {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequest(method, p.url+path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if p.token != "" {
		request.Header.Set("Authorization", "Bearer "+p.token)
	}
	response, err := p.client.Do(request)
	if err != nil {
		return 0, "", err
	}
	read, err := io.ReadAll(response.Body)
	return response.StatusCode, string(read), errors.Join(err, response.Body.Close())
}

// want sends a request, checks that the answer holds a text, and gives it.
func (p *process) want(text, route, body string) string {
	p.t.Helper()
	status, answer, err := p.send(route, body)
	if err != nil || !strings.Contains(answer, text) {
		p.t.Fatalf("%s: got %d %.2000s (%v), want %q", route, status, answer, err, text)
	}
	return answer
}

// get reads a route's JSON.
func (p *process) get(path string, into any) {
	p.t.Helper()
	status, answer, err := p.send("GET "+path, "")
	if err != nil || status != http.StatusOK {
		p.t.Fatalf("GET %s: got %d %.2000s (%v)", path, status, answer, err)
	}
	check(p.t, json.Unmarshal([]byte(answer), into))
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

const patience = time.Minute

// eventually waits for what a real process does on its own clock.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until ", what)
		}
	}
}
