package web

import (
	"encoding/json"
	"strings"
	"testing"

	"tickloom/sim/view"
)

const anthill = `{"format": 1, "name": "Anthill", "graphs": [
	{"id": "main", "profile": "idle",
	 "nodes": [{"id": "start", "type": "gameplay.start"}, {"id": "make", "type": "idle.makeWorld", "values": {"worldGraph": "hill"}},
		{"id": "begin", "type": "idle.beginSimulation"}],
	 "wires": [{"from": "start.next", "to": "make.in"}, {"from": "make.next", "to": "begin.in"}, {"from": "make.world", "to": "begin.world"}]},
	{"id": "hill", "profile": "world", "nodes": [
		{"id": "ants", "type": "data.parameter", "values": {"name": "Ants", "value": "3"}},
		{"id": "ant", "type": "world.unitKind", "values": {"name": "Ant", "fields": "load = 7"}},
		{"id": "hatch", "type": "gameplay.start"},
		{"id": "spawn", "type": "gameplay.spawn", "values": {"kind": "Ant", "count": "Ants"}}],
	 "wires": [{"from": "hatch.next", "to": "spawn.in"}]}]}`

func TestTheArenaIsSampledPastItsLimit(t *testing.T) {
	b := openSite(t)
	runs := "POST /api/projects/" + b.create("POST /api/projects", anthill) + "/runs"
	for _, c := range []struct {
		ants        string
		least, most int
	}{{"20000", 20_000, 20_000}, {"50000", 19_000, 20_000}} {
		run := "/api/runs/" + b.create(runs, `{"parameters": {"Ants": `+c.ants+`}}`)
		var arena view.Arena
		if err := json.Unmarshal([]byte(b.listen(run+"/events?arena")("arena", `"total":`+c.ants)), &arena); err != nil {
			t.Fatal(err)
		}
		if sent := len(arena.Units) / view.UnitSize; sent < c.least || sent > c.most {
			t.Errorf("of %s units %d were sent, want %d to %d", c.ants, sent, c.least, c.most)
		}
		b.want(200, "ending", "DELETE "+run, "")
	}
}

func TestUnitsStayOutOfTheStateStream(t *testing.T) {
	b := openSite(t)
	project := b.create("POST /api/projects", anthill)
	id := b.create("POST /api/projects/"+project+"/runs", "")
	b.listen("/p/"+project+"/events?since=0")("arena", `"total":3`)
	b.want(200, `{"graph":"","node":"","name":"load","value":"7"}`, "GET /runs/"+id+"/units/2", "")
	b.want(200, `"kind":""`, "GET /runs/"+id+"/units/4", "")
	b.want(200, `"kind":""`, "GET /runs/"+id+"/units/-1", "")
	b.want(400, "whole number", "GET /runs/"+id+"/units/ant", "")

	run := "/api/runs/" + id
	b.want(200, "ending", "DELETE "+run, "")
	if stream := b.want(200, "event: state", "GET "+run+"/events", ""); strings.Contains(stream, "units") {
		t.Errorf("the plain stream holds units: %s", stream)
	}
	// By now the run is read back from its stored result.
	b.want(200, `"total":3`, "GET "+run+"/events?arena", "")
	b.want(409, "has ended", "GET /runs/"+id+"/units/2", "")
}
