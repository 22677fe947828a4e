package web

import (
	"fmt"
	"strings"
	"testing"

	"tickloom/internal/run/lockstep"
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
	state := decodeAs[struct{ Hash string }](t, b.want(200, "hash", "GET /api/runs/"+run, ""))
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
	link := decodeAs[struct{ Path string }](t, owner.want(201, "/s/", "POST /runs/"+run+"/share", ""))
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

func TestARoomLeavesAReplay(t *testing.T) {
	host, project, room := openSkirmish(t)
	api := "/api/rooms/" + room
	next := host.listen(api + "/events" + hostKey)
	next("snapshot", "")
	host.want(204, "", "POST "+api+"/seat"+hostKey, `{"seat": 2}`)
	host.want(204, "", "POST "+api+"/start"+hostKey, "")
	receipt := decodeAs[lockstep.Receipt](t, host.want(200, "epoch", "POST "+api+"/inputs"+hostKey, "{}"))
	host.want(200, "epoch", "POST "+api+"/inputs"+hostKey,
		fmt.Sprintf(`{"epoch": %d, "turn": %d, "inputs": [[{"type": "action", "name": "Train miner"}]]}`, receipt.Epoch, receipt.Next))
	next("turn", "Train miner")
	host.want(200, "Join the room", "GET /p/"+project+"/runs", "")
	host.want(422, "a room cannot halt", "PUT /runs/"+room+"/breakpoints", `{}`)
	host.create("POST /api/replays", host.want(200, "Train miner", "GET /api/runs/"+room+"/replay", ""))

	hash := decodeAs[struct{ Hash string }](t, host.want(200, "hash", "DELETE /api/runs/"+room, "")).Hash
	host.want(200, `"checked":true,"hash":"`+hash, "POST /runs/"+room+"/moment", `{"tick": 999}`)
	branch := host.create("POST /api/runs/"+room+"/branch", `{"tick": 20}`)
	host.listen("/p/"+project+"/events?since=0")("run", `"players":[true,false]`)
	host.want(200, `"ticks":20`, "GET /api/runs/"+branch, "")
}
