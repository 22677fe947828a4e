package web

import (
	"fmt"
	"strings"
	"testing"
)

var oneBrowser = []string{"Cookie", "tickloom_browser=one"}

func TestABrowsersStreamsLeaveItConnectionsForItsRequests(t *testing.T) {
	b, _, room := openSkirmish(t)
	project := balanceProject(b)
	editor, player := "/p/"+project+"/events?since=0&page", "/api/rooms/"+room+"/events"+hostKey
	var held []func(event, text string) string
	for i, path := range []string{editor, player + "-1&page", player + "-2&page", editor} {
		held = append(held, b.listen(path, oneBrowser...))
		held[i]("role", "owner")
	}
	for path, pause := range map[string]string{editor: "300", player + "-3&page": "40"} {
		b.want(200, "event: pause\ndata: "+pause, "GET "+path, "", oneBrowser...)
	}

	// Work takes the place of the latest stream, and leaves it free afterwards.
	b.want(200, "event: done", "POST /p/"+project+"/forecast?page", `{"scenarios": [""]}`, oneBrowser...)
	held[3]("pause", "300")
	kept := []func(event, text string) string{
		held[0], b.listen(editor, oneBrowser...), b.listen(editor+"=multiplexed", oneBrowser...),
		b.listen(editor, "Cookie", "tickloom_browser=another"), b.listen(strings.TrimSuffix(editor, "&page"), oneBrowser...),
	}
	// Had any of those been brief, it would have ended before this one.
	b.want(200, "event: pause", "GET "+editor, "", oneBrowser...)
	b.want(200, "", "POST /api/projects/"+project+"/edits", batchOf(`{"op": "setName", "value": "Seen"}`))
	for _, next := range kept {
		next("changes", "Seen")
	}
}

func TestAPageAsksAgainWhenItsRoleChanges(t *testing.T) {
	host, project, room := openSkirmish(t)
	guest, events := host.another(), "/api/rooms/"+room+"/events"+guestKey+"&page"
	view, _ := host.share(project)
	guest.want(200, "", "GET "+view, "")
	guest.want(200, "", "GET "+host.invite(room), "")
	for _, role := range []string{"play", "view"} {
		next := guest.listen(events)
		next("role", role)
		host.want(200, "", host.latestLink(project), "")
		next("pause", "0")
	}
	guest.want(403, "revoked", "GET "+events, "")
}

func TestLongWorkOnAReplayAnswersInEvents(t *testing.T) {
	b, events := openSite(t), []string{"Accept", "text/event-stream"}
	run := "/api/runs/" + b.create("POST /api/projects/"+b.create("POST /api/projects", hoard)+"/runs", "")
	b.want(200, "", "DELETE "+run, "")
	for route, body := range map[string]string{
		"/api/replays": b.want(200, "", "GET "+run+"/replay", ""), run + "/branch": `{"tick": 0}`, run + "/rerun": "",
	} {
		// A line with a colon is the heartbeat, which begins before the work has ended.
		if answer := b.want(200, "event: done\ndata: {\"id\":", "POST "+route, body, events...); !strings.Contains("\n"+answer, "\n:\n") {
			t.Errorf("%s has no heartbeat: %s", route, answer)
		}
	}
	b.want(200, "event: failed\ndata: {\"code\":\"invalid\"", "POST "+run+"/branch", `{"tick": -1}`, events...)

	var minutes int
	_, timeout, _ := strings.Cut(manualsLocation(t), "proxy_read_timeout ")
	if _, err := fmt.Sscanf(timeout, "%dm;", &minutes); err != nil || float64(minutes) <= (Limits{}).withDefaults(true).Compute.Minutes() {
		t.Errorf("the manual's nginx waits %d minutes for a script's replay (%v)", minutes, err)
	}
}

func TestAPageCanOpenAnyRunOfItsProject(t *testing.T) {
	b := openSite(t)
	project := b.create("POST /api/projects", hoard)
	first := b.create("POST /api/projects/"+project+"/runs", "")
	events := "/p/" + project + "/events?since=0&run="
	opened, latest := b.listen(events+first), b.listen(events)
	branch := b.create("POST /api/runs/"+first+"/branch", `{"tick": 0}`)
	latest("run", branch)
	for _, page := range []string{"/p/" + project + "/runs", "/runs/" + first} {
		b.want(200, "/p/"+project+"?run="+first, "GET "+page, "")
	}
	b.want(200, "", "POST /api/runs/"+first+"/commands", `{"type": "playspeed", "speed": 4}`)
	opened("run", `"playspeed":4`)
	b.want(204, "", "DELETE /api/projects/"+project+"/runs/"+first, "")
	opened("run", branch)

	elsewhere := b.create("POST /api/projects/"+b.create("POST /api/projects", hoard)+"/runs", "")
	if shown := b.listen(events+elsewhere)("run", ""); !strings.Contains(shown, branch) {
		t.Errorf("another project's run is shown: %.100s", shown)
	}
}
