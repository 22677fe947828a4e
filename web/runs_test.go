package web

import (
	"fmt"
	"testing"
)

const hoard = `{"format": 1, "name": "Hoard", "graphs": [
	{"id": "main", "profile": "idle",
	 "nodes": [{"id": "start", "type": "gameplay.start"}, {"id": "make", "type": "idle.makeWorld", "values": {"worldGraph": "cave"}},
		{"id": "begin", "type": "idle.beginSimulation"}],
	 "wires": [{"from": "start.next", "to": "make.in"}, {"from": "make.next", "to": "begin.in"}, {"from": "make.world", "to": "begin.world"}]},
	{"id": "cave", "profile": "world", "nodes": [
		{"id": "bank", "type": "data.parameter", "values": {"name": "Bank", "value": "1e309"}},
		{"id": "gold", "type": "world.resource", "values": {"name": "Gold", "initial": "Bank"}},
		{"id": "costs", "type": "data.table", "values": {"name": "Costs"}, "table": [["name", "cost"], ["Farm", "10"], ["Mine", "-1 * -20"]]},
		{"id": "shop", "type": "world.generator", "values": {"currency": "Gold", "produces": "Gold"}}],
	 "wires": [{"from": "costs.rows", "to": "shop.rows"}]}]}`

func TestAScriptPlaysARun(t *testing.T) {
	b := openSite(t)
	runs := "POST /api/projects/" + b.create("POST /api/projects", hoard) + "/runs"
	run := "/api/runs/" + b.create(runs, `{"parameters": {"Bank": 25}, "seed": "18446744073709551615"}`)
	commands := "POST " + run + "/commands"
	next := b.listen(run + "/events")
	next("state", `"status":"running"`)

	for _, c := range []struct {
		status            int
		want, route, body string
	}{
		{200, `"Gold":"25"`, "GET " + run, ""},
		{200, `"Farm.owned":"2"`, commands, `{"type": "buy", "item": "Farm", "count": "max"}`},
		{422, "cannot afford Farm", commands, `{"type": "buy", "item": "Farm"}`},
		{400, "Fram", commands, `{"type": "buy", "item": "Fram"}`},
		{400, "0, 1, 2 or 4", commands, `{"type": "playspeed", "speed": 3}`},
		{400, "sped", commands, `{"type": "playspeed", "sped": 4}`},
		{400, "Bnak", runs, `{"parameters": {"Bnak": 1}}`},
		{400, "Whale", runs, `{"scenario": "Whale"}`},
		{400, "seed", runs, `{"seed": -1}`},
		{404, "no run", "GET /api/runs/nothing/events", ""},
		{200, `"status":"ending"`, "DELETE " + run, ""},
		{409, "has ended", commands, `{"type": "cancel"}`},
	} {
		b.want(c.status, c.want, c.route, c.body)
	}
	next("state", `"status":"stopped"`)
	next("", "")
	b.want(200, `"Gold":"5"`, "GET "+run, "")
}

func TestAProjectWithProblemsDoesNotRun(t *testing.T) {
	b := openSite(t)
	project := b.create("POST /api/projects", hoard)
	b.want(200, "revision", "POST /api/projects/"+project+"/edits",
		`{"edits": [{"op": "setValue", "graph": "cave", "id": "gold", "port": "initial", "value": "Bnak"}]}`)
	b.want(422, `"node":"gold"`, "POST /api/projects/"+project+"/runs", "")
}

func TestAVisitorWatchesButDoesNotPlay(t *testing.T) {
	owner := openSite(t)
	project := owner.create("POST /api/projects", hoard)
	link, _ := owner.share(project)
	visitor := owner.another()
	visitor.want(200, "Hoard", "GET "+link, "")
	next := visitor.listen("/p/" + project + "/events?since=0")
	next("run", "null")

	run := owner.create("POST /api/projects/"+project+"/runs", "")
	next("run", `"amount":"1e309"`)
	visitor.want(200, `"Gold":"1e309"`, "GET /api/runs/"+run, "")
	visitor.want(200, `"value":"1e309"`, "GET /runs/"+run+"/probe?graph=cave&node=bank&port=value", "")
	for _, route := range []string{"POST /api/runs/" + run + "/commands", "DELETE /api/runs/" + run} {
		visitor.want(403, "forbidden", route, `{"type": "stop"}`)
	}
}

func TestATableGoesOutAsAFileAndComesBack(t *testing.T) {
	b := openSite(t)
	table := fmt.Sprintf("/p/%s/table", b.create("POST /api/projects", hoard))
	costs := table + "?graph=cave&node=costs&name=costs"
	for _, file := range []string{b.want(200, "Mine,'-1 * -20\n", "GET "+costs, ""), b.want(200, "xl/workbook.xml", "GET "+costs+"&all", "")} {
		b.want(200, `"rows":[["name","cost"],["Farm","10"],["Mine","-1 * -20"]]`, "POST "+costs, file)
		b.want(200, `"kind":"world.upgrade"`, "POST /proposal", file)
	}
	b.want(400, "damaged", "POST "+costs, "PK\x03\x04")
	b.want(404, "no such table", "GET "+table+"?graph=main&node=costs", "")
}
