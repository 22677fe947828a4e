package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"tickloom/sim/bytecode"
)

// releases has a folder for each release, with what that release wrote. None is ever changed afterwards.
const releases = "testdata/releases"

// corrections names, by a release's engine and then by its file, the corrected rule that has changed what the file gives.
var corrections = map[int]map[string]string{}

// A manifest says who can get into a release's database, and what that release told them.
type manifest struct {
	// Engine is the bytecode.Version of the hashes.
	Engine int
	// Password is Ada's, Token is Ben's API token, and Links holds the path of each share link by its role.
	Password, Token string
	Links           map[string]string
	// Ledger is the id of a run of the mine that was left going, with one dig.
	Ledger string
	// Summary is what `tickloom run --json` prints for a day of project.json.
	Summary any
	// Shipped is nil for a release that had no playtests.
	Shipped *shipped
	Answers []answer
}

// An answer is one that every later release must give too, in the same order.
type answer struct {
	// As is Ada, Ben or the role of a link.
	As, Route string
	Body      string `json:",omitempty"`
	Status    int
	// JSON may gain keys. A page may change in all but its Text.
	JSON any    `json:",omitempty"`
	Text string `json:",omitempty"`
}

func startTeam(t *testing.T, db string) *process {
	return startServer(t, db, "--public-url", "http://loom.test")
}

// browser gives another client of the same server, with cookies of its own.
func (p *process) browser() *process {
	jar, err := cookiejar.New(nil)
	check(p.t, err)
	return &process{t: p.t, url: p.url, client: http.Client{Jar: jar}}
}

func (m *manifest) visitors(p *process) map[string]*process {
	all := map[string]*process{"Ada": p.browser(), "Ben": {t: p.t, url: p.url, token: m.Token}}
	all["Ada"].want("Ada", "POST /signin", "name=Ada&password="+m.Password)
	for role, path := range m.Links {
		all[role] = p.browser()
		all[role].want("", "GET "+path, "")
	}
	return all
}

// ask makes an answer's request. It waits for a run to catch up, and reads a stream up to the answer's text.
func (p *process) ask(a answer) (status int, body string) {
	p.t.Helper()
	if strings.Contains(a.Route, "/events") {
		p.client.Timeout = patience
		response, err := p.client.Get(p.url + strings.TrimPrefix(a.Route, "GET "))
		check(p.t, err)
		defer response.Body.Close()
		for lines := bufio.NewReader(response.Body); err == nil && !strings.Contains(body, a.Text); {
			body, err = lines.ReadString('\n')
		}
		return response.StatusCode, body
	}
	eventually(p.t, a.Route+" catches up", func() bool {
		var err error
		status, body, err = p.send(a.Route, a.Body)
		check(p.t, err)
		return !strings.Contains(body, `"catchUp"`)
	})
	return status, body
}

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %.2000s", err, text)
	}
	return value
}

// loss names the first part of a JSON value that a later one lacks or has changed, or gives "".
func loss(path string, earlier, later any) string {
	switch earlier := earlier.(type) {
	case map[string]any:
		if later, ok := later.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(earlier)) {
				// The room that a thing takes changes with each snapshot and migration.
				if _, sized := later[key].(float64); sized && key == "bytes" {
					continue
				}
				if lost := loss(path+"."+key, earlier[key], later[key]); lost != "" {
					return lost
				}
			}
			return ""
		}
	case []any:
		if later, ok := later.([]any); ok && len(later) == len(earlier) {
			for i := range earlier {
				if lost := loss(fmt.Sprintf("%s[%d]", path, i), earlier[i], later[i]); lost != "" {
					return lost
				}
			}
			return ""
		}
	default:
		if earlier == later {
			return ""
		}
	}
	return fmt.Sprintf("%s was %.300s and is %.300s", path, fmt.Sprint(earlier), fmt.Sprint(later))
}

func wantNoLoss(t *testing.T, what string, earlier any, later string) {
	t.Helper()
	if lost := loss("", earlier, decode(t, later)); lost != "" {
		t.Errorf("%s: %s", what, lost)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(file)
}

func summarize(t *testing.T, folder string) string {
	return wantExit(t, 0, "hash", "run", filepath.Join(folder, "project.json"), "--scenario", "Casual", "--for", "1d", "--json")
}

func TestEveryReleasesFilesOpenWhole(t *testing.T) {
	t.Parallel()
	folders, err := os.ReadDir(releases)
	check(t, err)
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			t.Parallel()
			copied := t.TempDir()
			check(t, os.CopyFS(copied, os.DirFS(filepath.Join(releases, folder.Name()))))
			openRelease(t, copied)
		})
	}
}

func openRelease(t *testing.T, folder string) {
	var m manifest
	check(t, json.Unmarshal([]byte(read(t, folder, "manifest.json")), &m))
	db := filepath.Join(folder, "tickloom.db")
	p := startTeam(t, db)
	visitors := m.visitors(p)
	for _, a := range m.Answers {
		status, body := visitors[a.As].ask(a)
		if status != a.Status || !strings.Contains(body, a.Text) {
			t.Errorf("%s as %s: got %d %.300s, want %d with %q", a.Route, a.As, status, body, a.Status, a.Text)
		} else if a.JSON != nil {
			wantNoLoss(t, a.Route, a.JSON, body)
		}
	}

	ada, l := visitors["Ada"], ledger{run: m.Ledger}
	route, command := l.nextCommand()
	ada.want(`"Digs":"2"`, route, command)
	if now := l.state(ada); now.Values["Gold"] != fmt.Sprint(now.Ticks) {
		t.Errorf("a run that makes one Gold a tick has caught up to %+v", now)
	}

	file := read(t, folder, "project.json")
	wantNoLoss(t, "project.json", decode(t, file), ada.want("graphs", "GET /api/projects/"+ada.create("POST /api/projects", file), ""))
	file = read(t, folder, "run.replay")
	imported := ada.want(`"log"`, "GET /api/runs/"+ada.create("POST /api/replays", file)+"/replay", "")
	wantNoLoss(t, "run.replay", decode(t, file), imported)
	// A fix that changes outcomes raises the engine's version, and is named here.
	corrected := func(file string) bool { return m.Engine < bytecode.Version && corrections[m.Engine][file] != "" }
	if lost := loss("", m.Summary, decode(t, summarize(t, folder))); (lost != "") != corrected("project.json") {
		t.Errorf("a run of project.json has lost %q, and the correction named for it is %q", lost, corrections[m.Engine]["project.json"])
	}
	if replay := filepath.Join(folder, "run.replay"); corrected("run.replay") {
		wantExit(t, 1, "recorded under older rules", "replay", replay)
	} else {
		wantExit(t, 0, "The replay holds", "replay", replay)
	}
	if m.Shipped != nil {
		m.Shipped.open(t, folder, ada, corrected("game.save"))
	}

	check(t, p.stop(syscall.SIGTERM))
	if strings.Contains(p.log.String(), "level=ERROR") {
		t.Errorf("the server logged %s", &p.log)
	}
	wantSound(t, db)
}
