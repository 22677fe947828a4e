package web

import (
	"net/url"
	"strings"
	"testing"

	"tickloom/graph"
)

func batchOf(edit string) string { return `{"edits": [` + edit + `]}` }

func TestExportImportExportGivesTheSameBytes(t *testing.T) {
	b := openSite(t)
	id := b.create("POST /api/projects", strings.Replace(mine, `"data.add"`, `"future.node", "size": [1, 2], "values": {"a": 1e309}`, 1))
	first := b.want(200, `"values": {"a": "1e309"}, "size": [1,2]`, "GET /api/projects/"+id, "")
	if second := b.want(200, "", "GET /api/projects/"+b.create("POST /api/projects", first), ""); second != first {
		t.Errorf("got\n%s\nthen\n%s", first, second)
	}
	b.want(200, `{"id":"`+id+`","name":"Mine","revision":0,`, "GET /api/projects", "")
}

func TestBadRequestsGetACodeAndAReason(t *testing.T) {
	b := openSite(t)
	id := b.create("POST /api/projects", mine)
	edits := "POST /api/projects/" + id + "/edits"
	for _, c := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"POST /api/projects", "{\n,", 400, `{"error":{"code":"invalid","message":"line 2, column 1: `},
		{"POST /api/projects", strings.Replace(mine, `"sum"`, `"start"`, 1), 400, "two nodes have the id"},
		{"POST /api/projects", strings.Repeat(" ", graph.MaxFileSize+1), 413, "32 MB"},
		{"GET /api/projects/none", "", 404, `"not_found"`},
		{"GET /api/none", "", 404, `"not_found"`},
		{"PUT /api/projects", "", 405, `"wrong_method"`},
		{edits, "", 400, "needs a JSON body"},
		{edits, "[]", 400, "must be a JSON object"},
		{edits, batchOf(`{"op": "setName", "value": ""}`) + "}more", 400, "more text after"},
		{"DELETE /api/projects/" + id + "?forever=perhaps", "", 400, "true or false"},
		{edits, "{}", 400, "needs a list"},
		{edits, batchOf(`{"op": "setName", "valeu": ""}`), 400, "valeu"},
		{edits, batchOf(`{"op": "removeNode", "graph": "main", "id": "gone"}`), 409, `"conflict"`},
		{edits, batchOf(`{"op": "addNode", "graph": "main", "value": {"id": "n", "type": "world.resource"}}`), 422, "allows only Idle, Gameplay and Data"},
		{edits, batchOf(`{"op": "addWire", "graph": "main", "value": {"from": "start.next", "to": "sum.a"}}`), 422, "does not fit"},
		{"GET /p/" + id + "/history/7/diff", "", 404, "no revision 7"},
		{"POST /p/" + id + "/history", "name=+", 400, "from 1 to 200 characters"},
		{"POST /projects", "example=../go.mod", 404, "no example"},
	} {
		b.want(c.status, c.want, c.route, c.body)
	}
	b.want(200, `"revision":0`, "GET /api/projects", "")
	b.want(404, "<h1>Not found</h1>", "GET /p/none", "", "Accept", "text/html")
}

func TestPersonalModeGuards(t *testing.T) {
	b := openSite(t)
	for host, status := range map[string]int{
		"localhost": 200, "LOCALHOST:80": 200, "[::1]:80": 200, "example.test": 403, "localhost.example.test": 403, "127.0.0.1.example.test": 403,
	} {
		b.want(status, "", "GET /healthz", "", "Host", host)
	}
	b.want(403, "--public-url", "GET /api/projects", "", "X-Forwarded-For", "192.0.2.1")
	b.want(403, "another site", "POST /api/projects", mine, "Origin", "http://example.test")
	b.want(403, "another site", "POST /projects", "", "Sec-Fetch-Site", "same-site")
	b.want(201, "", "POST /api/projects", mine, "Origin", b.url)
}

func TestAViewLinkViewsUntilItIsRevoked(t *testing.T) {
	owner := openSite(t)
	id := owner.create("POST /api/projects", mine)
	link, linkID := owner.share(id)
	owner.want(200, `"role":"owner"`, "GET "+link, "")

	visitor := owner.another()
	visitor.want(403, "mistyped", "GET "+link+"X", "")
	visitor.want(200, `"role":"view"`, "GET "+link, "")
	visitor.want(200, `"Mine"`, "GET /api/projects/"+id, "")
	visitor.want(200, `"role":"owner","revision":0,"project":{"format":1,"name":"Mine (fork)"`, "POST /p/"+id+"/fork", "")
	visitor.want(403, "fork it", "POST /api/projects/"+id+"/edits", batchOf(`{"op": "setName", "value": ""}`))
	for _, route := range []string{"POST /rename", "POST /delete", "POST /links", "DELETE /links/" + linkID, "GET /history", "POST /history/0/restore"} {
		visitor.want(403, `"forbidden"`, strings.Replace(route, " ", " /p/"+id, 1), "")
	}

	next := visitor.listen("/p/" + id + "/events?since=0&tab=v")
	next("peers", "Badger (viewing)")
	owner.want(200, "", "DELETE /p/"+id+"/links/"+linkID, "")
	next("closed", "revoked")
	next("", "")
	visitor.want(403, "revoked", "GET /p/"+id, "")
}

func TestTheStreamCarriesEditsProblemsAndSelections(t *testing.T) {
	b := openSite(t)
	id := b.create("POST /api/projects", mine)
	events := "/p/" + id + "/events?tab=one&since="
	changes, problems, peers := b.listen(events+"0"), b.listen(events+"0"), b.listen(events+"0")
	problems("problems", "[]")
	b.want(200, `{"revision":1,"id":"b1",`, "POST /api/projects/"+id+"/edits",
		`{"id": "b1", "edits": [{"op": "setValue", "graph": "main", "id": "sum", "port": "z", "value": 1}]}`)
	changes("changes", `"id":"b1","edits":[{"op":"setValue","graph":"main","id":"sum","port":"z","value":"1"}]`)
	problems("problems", `"node":"sum","port":"z"`)
	b.listen(events+"0")("changes", `"id":"b1"`)

	peers("peers", "Badger")
	b.want(204, "", "POST /p/"+id+"/selection", `{"tab": "one", "graph": "main", "nodes": ["sum"]}`)
	peers("peers", `"nodes":["sum"]`)

	b.want(204, "", "POST /p/"+id+"/history/0/restore", "")
	changes("changes", `{"revision":2,"project":{`)
	problems("problems", "[]")
	b.want(200, "Deleted “Mine”", "POST /p/"+id+"/delete", "")
	changes("closed", "deleted")
}

func TestANameStaysText(t *testing.T) {
	b := openSite(t)
	id := b.create("POST /api/projects", mine)
	name := "name=" + url.QueryEscape("</script><img onerror=x>\r\nX: y")
	b.want(200, "", "POST /p/"+id+"/rename", name)
	for _, route := range []string{"GET /?" + strings.Replace(name, "name", "q", 1), "GET /p/" + id, "POST /p/" + id + "/history", "POST /p/" + id + "/delete"} {
		if page := b.want(200, "&lt;img onerror", route, name); strings.Contains(page, "<img onerror") {
			t.Errorf("%s holds the name as markup", route)
		}
	}
}

func TestAScriptDeletesProjects(t *testing.T) {
	b := openSite(t)
	first, second := b.create("POST /api/projects", mine), b.create("POST /api/projects", mine)
	b.want(204, "", "DELETE /api/projects/"+first, "")
	b.want(404, "", "GET /api/projects/"+first, "")
	b.want(200, "/deleted/"+first, "GET /", "")
	for _, id := range []string{first, second} {
		b.want(204, "", "DELETE /api/projects/"+id+"?forever=true", "")
		b.want(404, "", "POST /deleted/"+id+"/recover", "")
	}
}

func TestATabFromBeforeARestartGetsTheWholeProject(t *testing.T) {
	s, b := startServer(t, personal)
	page := "/p/" + b.create("POST /api/projects", mine)
	b.want(200, `{"revision":0}`, "GET "+page+"/changes?since=0&epoch="+s.open.Epoch(), "")
	b.want(200, `"epoch":"`+s.open.Epoch(), "GET "+page+"/changes?since=0&epoch=earlier", "")
	b.listen(page+"/events?since=0&epoch=earlier")("changes", `"project":`)
}
