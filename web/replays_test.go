package web

import (
	"encoding/json"
	"strings"
	"testing"
)

// playHoard starts a run, buys a farm, skips a minute and stops.
func playHoard(b *browser) (project, run string) {
	project = b.create("POST /api/projects", hoard)
	run = b.create("POST /api/projects/"+project+"/runs", `{"parameters": {"Bank": 25}}`)
	for _, command := range []string{`{"type": "buy", "item": "Farm"}`, `{"type": "skip", "seconds": 60}`, `{"type": "playspeed", "speed": 0}`, `{"type": "stop"}`} {
		b.want(200, "hash", "POST /api/runs/"+run+"/commands", command)
	}
	return project, run
}

func TestAReplayGoesOutAndComesBack(t *testing.T) {
	b := openSite(t)
	project, run := playHoard(b)
	file := b.want(200, `"command":{"type":"buy","item":"Farm"}`, "GET /api/runs/"+run+"/replay", "")
	var state struct{ Hash string }
	if err := json.Unmarshal([]byte(b.want(200, "hash", "GET /api/runs/"+run, "")), &state); err != nil {
		t.Fatal(err)
	}
	b.want(200, `"hash":"`+state.Hash+`","commands":4`, "GET /api/projects/"+project+"/runs", "")

	imported := b.create("POST /api/replays", file)
	b.want(200, file, "GET /api/runs/"+imported+"/replay", "")
	b.want(200, state.Hash, "GET /api/runs/"+imported, "")
	b.want(200, "Imported from a file", "GET /runs/"+imported, "")

	projects := b.want(200, "", "GET /api/projects", "")
	b.want(400, "cut short", "POST /api/replays", file[:len(file)-40])
	b.want(400, "parts ways on tick", "POST /api/replays", strings.Replace(file, `"item":"Farm"`, `"item":"Mine"`, 1))
	b.want(400, "Bnak", "POST /api/replays", strings.Replace(file, `{"Bank":`, `{"Bnak":`, 1))
	b.want(400, "a project file", "POST /api/replays", hoard)
	b.want(200, projects, "GET /api/projects", "")
}

func TestRunsAreMadeFromAReplay(t *testing.T) {
	b := openSite(t)
	project, run := playHoard(b)
	list := "GET /api/projects/" + project + "/runs"
	b.want(400, "tick", "POST /api/runs/"+run+"/branch", `{}`)
	b.want(400, "the run's last", "POST /api/runs/"+run+"/branch", `{"tick": 999999}`)
	branch := b.create("POST /api/runs/"+run+"/branch", `{"tick": 2000}`)
	b.want(200, `"status":"running","ticks":2000`, "GET /api/runs/"+branch, "")

	b.create("POST /api/runs/"+run+"/rerun", "")
	b.want(200, "It ends the same", list, "")
	b.want(200, "revision", "POST /api/projects/"+project+"/edits",
		`{"edits": [{"op": "setCell", "graph": "cave", "id": "costs", "row": 1, "column": 1, "value": "26"}]}`)
	b.want(200, `"Farm.owned":"0"`, "GET /api/runs/"+b.create("POST /api/runs/"+run+"/rerun", ""), "")
	b.want(200, "cannot afford Farm", list, "")
	b.listen("/p/"+project+"/events?since=1")("run", branch)

	if earlier := b.want(200, `"number":1`, list+"?before=2", ""); strings.Count(earlier, `"id"`) != 1 {
		t.Errorf("the runs before the second: %s", earlier)
	}
	b.want(400, "before", list+"?before=x", "")
}

func TestAVisitorTravelsButMakesNoRun(t *testing.T) {
	owner := openSite(t)
	project, run := playHoard(owner)
	var link struct{ Path string }
	if err := json.Unmarshal([]byte(owner.want(201, "/s/", "POST /runs/"+run+"/share", "")), &link); err != nil {
		t.Fatal(err)
	}
	visitor := owner.another()
	if page := visitor.want(200, "Replay of run 1", "GET "+link.Path+"&tick=9", ""); strings.Contains(page, "Branch from here") {
		t.Error("a visitor is offered a branch")
	}
	visitor.want(200, `"value":"3000"`, "POST /runs/"+run+"/moment", `{"tick": 3000, "watches": ["tick"]}`)
	visitor.want(200, `"replay": 1`, "GET /api/runs/"+run+"/replay", "")
	visitor.want(200, "Run 1", "GET /p/"+project+"/runs", "")
	for _, route := range []string{
		"POST /api/runs/%s/branch", "POST /api/runs/%s/rerun", "POST /runs/%s/share", "PUT /runs/%s/breakpoints", "POST /runs/%s/continue",
	} {
		visitor.want(403, "forbidden", strings.Replace(route, "%s", run, 1), `{}`)
	}
	owner.want(413, "50 watches", "POST /runs/"+run+"/moment", `{"watches": [`+strings.Repeat(`"1",`, 50)+`"1"]}`)
	owner.want(409, "has ended", "POST /runs/"+run+"/continue", "")
}
