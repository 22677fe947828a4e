package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"tickloom/sim/bytecode"
)

var keep = flag.String("keep", "", "the name under which to write this release's fixtures")

// A keeper fills a server with a little of everything, and notes what it then answers.
type keeper struct {
	manifest
	t        *testing.T
	ada, ben *process
	// asked is answered at the end, once nothing changes any more.
	asked []answer
}

func TestKeepThisRelease(t *testing.T) {
	if *keep == "" {
		t.Skip("make fixtures runs this")
	}
	folder, db := t.TempDir(), filepath.Join(t.TempDir(), "live.db")
	write := func(name, content string) {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	p := startTeam(t, db)
	k := &keeper{t: t, ada: p.browser(), ben: p.browser(), manifest: manifest{Engine: bytecode.Version, Password: "ada-keeps-bees", Links: map[string]string{}}}
	k.addAccounts(p.await(`/join/\w+`))
	project := k.addHistory()
	k.addLinks(project)
	k.addSweep(project)
	write("run.replay", k.addEndedRuns(project))
	k.addSavedGames()
	k.addUpdatedRuns()
	k.addRoom()
	exported, save := k.addPlaytest()
	write("game.json", exported)
	write("game.save", save)
	k.Ledger = newLedger(k.ada).run
	k.ada.want(`"Digs":"1"`, "POST /api/runs/"+k.Ledger+"/commands", dig)
	write("project.json", k.ada.want("graphs", "GET /api/projects/"+project, ""))
	k.Summary = decode(t, summarize(t, folder))
	deleted := k.addExample(k.ada, "starter")
	k.ada.want("", "POST /p/"+deleted+"/delete", "")
	k.note("Ada", "GET /api/projects")
	k.answer(k.visitors(p))

	// A stop saves every run. What follows it changes the database, so it is asked of another server.
	check(t, p.stop(syscall.SIGTERM))
	wantExit(t, 0, "Copied", "backup", filepath.Join(folder, "tickloom.db"), "--db", db)
	k.noteText("Ada", "POST /deleted/"+deleted+"/recover", "", "")
	k.note("Ada", "GET /api/projects/"+deleted)
	for _, role := range []string{"view", "play", "edit"} {
		k.noteText(role, "POST /api/projects/"+project+"/edits", `{"edits": [{"op": "setName", "value": "Later"}]}`, "")
	}
	k.answer(k.visitors(startTeam(t, db)))

	encoded, err := json.Marshal(k.manifest)
	check(t, err)
	write("manifest.json", strings.ReplaceAll(string(encoded), `{"As":`, "\n"+`{"As":`)+"\n")
	check(t, os.RemoveAll(filepath.Join(releases, *keep)))
	check(t, os.CopyFS(filepath.Join(releases, *keep), os.DirFS(folder)))
}

// note has a route's JSON kept, but for some keys.
func (k *keeper) note(as, route string, without ...string) {
	k.asked = append(k.asked, answer{As: as, Route: route, JSON: without})
}

// noteText has a route's status kept, and a text that it must hold.
func (k *keeper) noteText(as, route, body, text string) {
	k.asked = append(k.asked, answer{As: as, Route: route, Body: body, Text: text})
}

func (k *keeper) answer(visitors map[string]*process) {
	for _, a := range k.asked {
		var body string
		a.Status, body = visitors[a.As].ask(a)
		without, isJSON := a.JSON.([]string)
		if !strings.Contains(body, a.Text) || isJSON && a.Status != http.StatusOK {
			k.t.Fatalf("%s as %s: got %d %.2000s, want %q", a.Route, a.As, a.Status, body, a.Text)
		}
		if isJSON {
			a.JSON = decode(k.t, body)
			for _, key := range without {
				delete(a.JSON.(map[string]any), key)
			}
		}
		k.Answers = append(k.Answers, a)
	}
	k.asked = nil
}

// secret sends a request and gives the first match in its answer.
func (p *process) secret(pattern, route, body string) string {
	p.t.Helper()
	found := regexp.MustCompile(pattern).FindString(p.want("", route, body))
	if found == "" {
		p.t.Fatalf("%s: the answer has no %s", route, pattern)
	}
	return found
}

func (k *keeper) addExample(owner *process, name string) string {
	return owner.create("POST /api/projects", read(k.t, "../../examples", name+".json"))
}

func (k *keeper) addAccounts(firstLink string) {
	k.ada.want("Ada", "POST "+firstLink, "name=Ada&password="+k.Password)
	k.ben.want("Ben", "POST "+k.ada.secret(`/join/\w+`, "POST /account/invitations", "label=Ben"), "name=Ben&password=ben-keeps-ants")
	k.Token = k.ben.secret(`[A-Z2-7]{26}`, "POST /account/tokens", "label=CI")
	private := k.addExample(k.ben, "bakery")
	k.note("Ben", "GET /api/projects")
	k.note("Ben", "GET /api/projects/"+private)
	k.noteText("Ada", "GET /api/projects/"+private, "", "error")
	k.noteText("Ada", "GET /account", "", "Ben")
}

// everyEdit has each primitive edit, since a project is read by applying its stored edits again.
var everyEdit = []string{
	`{"op": "setName", "value": "Bees <ünd> \"honey\""}, {"op": "setHorizon", "value": "2d"}`,
	`{"op": "setScenarios", "value": [{"name": "Casual", "values": {"Bot": "1"}}]}`,
	`{"op": "addScenario", "value": {"name": "A"}}, {"op": "addScenario", "row": 1, "value": {"name": "B"}}, {"op": "removeScenario", "id": "B"}`,
	`{"op": "renameScenario", "id": "A", "value": "Steep"}, {"op": "setScenario", "id": "Steep", "port": "Growth", "value": "1.2"}`,
	`{"op": "addGraph", "value": {"id": "x", "name": "X", "profile": "world"}}, {"op": "renameGraph", "graph": "x", "value": "Spare"}`,
	`{"op": "addGraph", "value": {"id": "y", "name": "Y", "profile": "world"}}, {"op": "removeGraph", "graph": "y"}`,
	`{"op": "addNode", "graph": "x", "value": {"id": "a", "type": "gameplay.action", "values": {"name": "Rest"}}}`,
	`{"op": "addNode", "graph": "x", "value": {"id": "b", "type": "gameplay.wait"}}, {"op": "addNode", "graph": "x", "value": {"id": "c", "type": "gameplay.wait"}}`,
	`{"op": "addWire", "graph": "x", "value": {"from": "a.next", "to": "b.in"}}, {"op": "addWire", "graph": "x", "value": {"from": "b.next", "to": "c.in"}}`,
	`{"op": "removeWire", "graph": "x", "id": "b.next>c.in"}, {"op": "removeNode", "graph": "x", "id": "c"}`,
	`{"op": "moveNode", "graph": "x", "id": "b", "value": [320, 16]}, {"op": "routeWire", "graph": "x", "id": "a.next>b.in", "value": [[240, 96]]}`,
	`{"op": "setValue", "graph": "x", "id": "b", "port": "seconds", "value": "2.5"}, {"op": "rename", "graph": "x", "id": "a", "value": "Nap"}`,
	`{"op": "addNode", "graph": "x", "value": {"id": "t", "type": "data.table", "values": {"name": "Spares"}}}`,
	`{"op": "setTable", "graph": "x", "id": "t", "value": [["name", "cost"], ["Cog", "1"]]}, {"op": "setCell", "graph": "x", "id": "t", "row": 1, "column": 1, "value": "3"}`,
	`{"op": "addFrame", "graph": "x", "value": {"id": "f", "title": "F", "w": 80, "h": 80}}, {"op": "addFrame", "graph": "x", "value": {"id": "g", "w": 80, "h": 80}}`,
	`{"op": "setFrame", "graph": "x", "id": "f", "value": {"id": "f", "title": "Unused", "w": 640, "h": 320}}, {"op": "removeFrame", "graph": "x", "id": "g"}`,
}

// addHistory makes a clicker with a named version, a restored one and edits since.
func (k *keeper) addHistory() (project string) {
	project = k.addExample(k.ada, "clicker")
	edit := func(edits string) {
		k.ada.want(`"revision"`, "POST /api/projects/"+project+"/edits", `{"edits": [`+edits+`]}`)
	}
	edit(`{"op": "setName", "value": "Draft"}`)
	k.ada.want("First draft", "POST /p/"+project+"/history", "name=First+draft")
	edit(`{"op": "setName", "value": "Mistake"}`)
	k.ada.want("", "POST /p/"+project+"/history/1/restore", "")
	for _, edits := range everyEdit {
		edit(edits)
	}
	k.note("Ada", "GET /api/projects/"+project)
	k.noteText("Ada", "GET /p/"+project+"/history", "", "First draft")
	k.note("Ada", "GET /p/"+project+"/history/1/diff")
	return project
}

func (k *keeper) addLinks(project string) {
	for _, role := range []string{"view", "play", "edit"} {
		k.Links[role] = k.ada.secret(`/s/\w+`, "POST /p/"+project+"/links", "label=Publisher&role="+role)
		k.noteText(role, "GET /api/projects/"+project, "", "Spares")
	}
	k.noteText("Ada", "GET /p/"+project+"/links", "", "Publisher")
}

func (k *keeper) addSweep(project string) {
	sweeps := "/p/" + project + "/sweeps"
	id := k.ada.create("POST "+sweeps, `{"vary": [{"name": "Growth", "values": "1.1,1.2"}], "seeds": 2, "scenario": "Casual", "horizon": "1h"}`)
	eventually(k.t, "the sweep ends", func() bool { return strings.Contains(k.ada.want(id, "GET "+sweeps, ""), `"finished"`) })
	k.note("Ada", "GET "+sweeps)
	k.note("Ada", "GET "+sweeps+"/"+id+"?from=0")
}

func (k *keeper) play(run string, commands ...string) {
	for _, command := range commands {
		k.ada.want(`"ticks"`, "POST /api/runs/"+run+"/commands", command)
	}
}

// addEndedRuns plays a run to its end, makes each other kind of run from it, and gives its replay.
func (k *keeper) addEndedRuns(project string) (replay string) {
	run := k.ada.create("POST /api/projects/"+project+"/runs", `{"scenario": "Casual", "seed": 7, "parameters": {"Growth": 1.12}}`)
	k.play(run, `{"type": "playspeed", "speed": 2}`, `{"type": "skip", "seconds": 600}`, `{"type": "action", "name": "Gather"}`, `{"type": "stop"}`)
	replay = k.ada.want(`"log"`, "GET /api/runs/"+run+"/replay", "")
	branch := k.ada.create("POST /api/runs/"+run+"/branch", `{"tick": 6000}`)
	k.play(branch, `{"type": "stop"}`)
	for _, id := range []string{run, branch, k.ada.create("POST /api/runs/"+run+"/rerun", ""), k.ada.create("POST /api/replays", replay)} {
		eventually(k.t, "the run ends", func() bool { return !strings.Contains(k.ada.want("status", "GET /api/runs/"+id, ""), `"ending"`) })
		k.note("Ada", "GET /api/runs/"+id)
	}
	k.note("Ada", "GET /api/runs/"+run+"/replay")
	k.note("Ada", "GET /api/projects/"+project+"/runs")
	return replay
}

// addSavedGames leaves runs at x0, whose snapshots hold economies, waiting flows and units. Session time goes on, and is in the hash.
func (k *keeper) addSavedGames() {
	for _, name := range []string{"clicker", "dimensions", "tycoon", "workshop", "gatherers", "lantern-road", "orrery"} {
		project := k.addExample(k.ada, name)
		run := k.ada.create("POST /api/projects/"+project+"/runs", "")
		k.play(run, `{"type": "skip", "seconds": 30}`, `{"type": "playspeed", "speed": 0}`)
		k.note("Ada", "GET /api/runs/"+run, "hash")
	}
}

// addUpdatedRuns has two runs of the hamlet, with its jobs, recipes and store, take an edit. One has ended, and one still follows edits.
func (k *keeper) addUpdatedRuns() {
	project := k.addExample(k.ada, "hamlet")
	api := "/api/projects/" + project
	ended, following := k.ada.create("POST "+api+"/runs", ""), k.ada.create("POST "+api+"/runs", `{"follow": true}`)
	for _, run := range []string{ended, following} {
		k.play(run, `{"type": "playspeed", "speed": 0}`, `{"type": "assign", "job": "Woodcutter"}`, `{"type": "skip", "seconds": 60}`, `{"type": "craft", "recipe": "Saw"}`)
	}
	k.ada.want(`"revision"`, "POST "+api+"/edits", `{"edits": [
		{"op": "addNode", "graph": "valley", "value": {"id": "salt", "type": "world.resource", "values": {"name": "Salt", "initial": "4"}}},
		{"op": "addNode", "graph": "valley", "value": {"id": "aim", "type": "world.milestone", "values": {"name": "Salted", "when": "Salt > 4", "target": "2h", "clock": "played"}}}]}`)
	k.play(ended, `{"type": "update"}`, `{"type": "skip", "seconds": 60}`, `{"type": "stop"}`)
	eventually(k.t, "one run follows the edit, and the other ends", func() bool {
		return strings.Contains(k.ada.want("status", "GET /api/runs/"+following, ""), `"Salt":"4"`) &&
			strings.Contains(k.ada.want(`"Salt":"4"`, "GET /api/runs/"+ended, ""), `"stopped"`)
	})
	k.note("Ada", "GET "+api)
	k.note("Ada", "GET /api/runs/"+following, "hash")
	k.note("Ada", "GET /api/runs/"+ended)
	k.note("Ada", "GET /api/runs/"+ended+"/replay")
}

// addRoom leaves a strict room waiting for its one player, who has given a command.
func (k *keeper) addRoom() {
	room := k.ada.create("POST /api/projects/"+k.addExample(k.ada, "skirmish")+"/runs", `{"room": {"strict": true}, "parameters": {"Soldiers": 5}}`)
	route := func(method, name string) string {
		return method + " /api/rooms/" + room + "/" + name + "?player=the-key-of-the-player"
	}
	stream, err := k.ada.client.Get(k.ada.url + strings.TrimPrefix(route("GET", "events"), "GET "))
	check(k.t, err)
	defer stream.Body.Close()
	// The first event says that the player is in the room.
	for lines, events := bufio.NewScanner(stream.Body), 0; events == 0 && lines.Scan(); {
		events += strings.Count(lines.Text(), "event: ")
	}
	k.ada.want("", route("POST", "seat"), `{"seat": 1, "name": "Queen Ada"}`)
	k.ada.want("", route("POST", "start"), "")
	var receipt struct{ Epoch, Next int64 }
	check(k.t, json.Unmarshal([]byte(k.ada.want(`"seat":1`, route("POST", "inputs"), "{}")), &receipt))
	// A room that is opened again takes its first turns without waiting, so only x0 holds its world still.
	const commands = `{"type": "playspeed", "speed": 0}, {"type": "action", "name": "Train miner"}`
	k.ada.want(`"kept"`, route("POST", "inputs"), fmt.Sprintf(`{"epoch": %d, "turn": %d, "inputs": [[], [%s]]}`, receipt.Epoch, receipt.Next, commands))
	eventually(k.t, "the room takes the command", func() bool {
		return strings.Contains(k.ada.want(`"log"`, "GET /api/runs/"+room+"/replay", ""), `"name":"Train miner"}`)
	})
	k.note("Ada", "GET /api/runs/"+room, "hash")
	k.noteText("Ada", route("GET", "events"), "", "Queen Ada")
}
