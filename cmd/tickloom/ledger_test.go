package main

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/sim"
)

const mine = `
gold: resource name=Gold
drip: income resource=Gold | rate=60
ore: resource name=Ore
digs: resource name=Digs
dig: action name=Dig
count: change resource=Digs | amount=1
find: change resource=Ore | amount=Gold * random()
dig -> count -> find`

const dig = `{"type": "action", "name": "Dig"}`

// A ledger is a project and a run of it, with counts of the edits and commands that a server has
// acknowledged. Each leaves a mark of its own: edit n adds frame n, and a command adds 1 to Digs.
type ledger struct {
	project, run    string
	edits, commands int
}

func newLedger(p *process) *ledger {
	project := p.create("POST /api/projects", string(sketch.Project(mine).Encode()))
	return &ledger{project: project, run: p.create("POST /api/projects/"+project+"/runs", "")}
}

// nextEdit is the same request until it has been counted, as a page's retry is. Its bulk brings on checkpoints.
func (l *ledger) nextEdit() (route, body string) {
	return "POST /api/projects/" + l.project + "/edits", fmt.Sprintf(`{"id": "%d", "edits": [
		{"op": "addFrame", "graph": "w", "value": {"id": "f%[1]d", "title": "%[1]d", "x": 0, "y": 0, "w": 100, "h": 100}},
		{"op": "setValue", "graph": "w", "id": "drip", "port": "rate", "value": "60%s"}]}`, l.edits+1, strings.Repeat(" ", 500+l.edits%2))
}

func (l *ledger) nextCommand() (route, body string) {
	return "POST /api/runs/" + l.run + "/commands", dig
}

// A shown state is a live run's.
type shown struct {
	sim.State
	Paused  bool
	CatchUp any
}

func (l *ledger) state(p *process) (now shown) {
	p.t.Helper()
	p.get("/api/runs/"+l.run, &now)
	return now
}

// audit checks that the server has all that was acknowledged, and at most so many further edits and
// commands, which were under way when it died. It counts those commands, which cannot be sent again.
func (l *ledger) audit(p *process, underWay int) {
	p.t.Helper()
	project, err := graph.Parse([]byte(p.want("graphs", "GET /api/projects/"+l.project, "")))
	check(p.t, err)
	frames := project.Graphs[0].Frames
	if len(frames) < l.edits || len(frames) > l.edits+underWay {
		p.t.Fatalf("%d edits were acknowledged, and %d are there", l.edits, len(frames))
	}
	for i, frame := range frames {
		if frame.Title != strconv.Itoa(i+1) {
			p.t.Fatalf("edit %d is %s", i+1, frame.Title)
		}
	}
	now := l.state(p)
	for now.CatchUp != nil {
		now = l.state(p)
	}
	digs, err := strconv.Atoi(now.Values["Digs"])
	if err != nil || now.Status != sim.Running || digs < l.commands || digs > l.commands+underWay {
		p.t.Fatalf("%d commands were acknowledged, and the run is %+v", l.commands, now)
	}
	l.commands = digs
}

// wantReplay checks that the run, played again without a break, has every hash that it had on the server.
func (l *ledger) wantReplay(p *process) {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), "run.replay")
	check(p.t, os.WriteFile(file, []byte(p.want(`"replay"`, "GET /api/runs/"+l.run+"/replay", "")), 0o600))
	wantExit(p.t, 0, fmt.Sprintf("The replay holds. Commands: %d.", l.commands), "replay", file)
}

// column gives the first value of each row of a query.
func column(t *testing.T, path, query string) (values []string) {
	t.Helper()
	db, err := sql.Open("sqlite3", path)
	check(t, err)
	defer db.Close()
	rows, err := db.Query(query)
	check(t, err)
	defer rows.Close()
	for rows.Next() {
		var value string
		check(t, rows.Scan(&value))
		values = append(values, value)
	}
	check(t, rows.Err())
	return values
}

func wantSound(t *testing.T, path string) {
	t.Helper()
	found := column(t, path, `SELECT * FROM pragma_integrity_check UNION ALL SELECT 'an orphan in ' || "table" FROM pragma_foreign_key_check`)
	if !slices.Equal(found, []string{"ok"}) {
		t.Errorf("the database has %q", found)
	}
}
