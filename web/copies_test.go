package web

import "testing"

// visitor gives a browser with no account that has followed a new view link.
func (b *browser) visitor(project string) *browser {
	link, _ := b.share(project)
	return b.follow(link)
}

func (b *browser) follow(link string) *browser {
	visitor := b.another()
	visitor.want(200, "Run a copy", "GET "+link, "")
	return visitor
}

func TestACopyIsItsVisitorsAlone(t *testing.T) {
	_, owner, _ := openLimited(t, Limits{Runs: 2})
	project := owner.create("POST /api/projects", hoard)
	runs, events := "/api/projects/"+project+"/runs", "/p/"+project+"/events?since=0"
	own := owner.create("POST "+runs, "")
	link, linkID := owner.share(project)
	first, second := owner.follow(link), owner.follow(link)
	tab := first.listen(events)
	tab("run", own)

	id := first.create("POST "+runs, `{"parameters": {"Bank": 25}}`)
	run := "/api/runs/" + id
	tab("run", `"copy":true`)
	first.want(200, `"Farm.owned":"1"`, "POST "+run+"/commands", `{"type": "buy", "item": "Farm"}`)
	first.want(204, "", "PUT /runs/"+id+"/breakpoints", `{"breakpoints": []}`)
	first.want(403, "", "POST "+run+"/branch", `{"tick": 0}`)
	first.want(403, "not open a room", "POST "+runs, `{"room": {}}`)
	for _, someone := range []*browser{owner, second} {
		for _, route := range []string{"GET " + run, "GET " + run + "/events", "GET " + run + "/replay", "POST " + run + "/commands", "DELETE " + run} {
			someone.want(403, "another visitor's copy", route, "")
		}
		someone.listen(events)("run", own)
	}
	if listed := decodeAs[[]any](t, owner.want(200, own, "GET "+runs, "")); len(listed) != 1 {
		t.Errorf("the project lists %d runs, want its own alone", len(listed))
	}

	// The link's visitors share one limit, which is neither the owner's nor another link's.
	theirs := second.create("POST "+runs, "")
	first.want(429, "--max-runs", "POST "+runs, "")
	owner.visitor(project).create("POST "+runs, "")
	owner.create("POST "+runs, `{"room": {}}`)

	first.want(204, "", "DELETE /p/"+project+"/copies", "")
	tab("run", own)
	first.want(404, "no run", "GET "+run, "")
	second.want(200, "running", "GET /api/runs/"+theirs, "")
	owner.want(200, "", "DELETE /p/"+project+"/links/"+linkID, "")
	owner.want(404, "no run", "GET /api/runs/"+theirs, "")
}

func TestCopiesFillTheirLinksDiskAndNotTheOwners(t *testing.T) {
	_, owner, _ := openLimited(t, Limits{DiskBytes: 8 << 10})
	project := owner.create("POST /api/projects", hoard)
	runs, visitor := "POST /api/projects/"+project+"/runs", owner.visitor(project)
	commands := "POST /api/runs/" + visitor.create(runs, "") + "/commands"
	visitor.eventually(429, commands, `{"type": "playspeed", "speed": 2}`)
	visitor.want(429, "copies run through this link", runs, "")
	owner.create(runs, "")
}
