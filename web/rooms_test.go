package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tickloom/examples"
	"tickloom/internal/run/lockstep"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
)

const (
	hostKey  = "?player=the-host-of-the-room"
	guestKey = "?player=a-guest-in-the-room"
)

func openSkirmish(t *testing.T) (host *browser, project, room string) {
	host = openSite(t)
	project, room = host.openSkirmish()
	return host, project, room
}

func (b *browser) openSkirmish() (project, room string) {
	all := examples.All()
	p, err := all[slices.IndexFunc(all, func(e examples.Example) bool { return e.ID == "skirmish" })].Project()
	if err != nil {
		b.t.Fatal(err)
	}
	project = b.create("POST /api/projects", string(p.Encode()))
	return project, b.create("POST /api/projects/"+project+"/runs", `{"room": {"delay": 4}}`)
}

func decodeAs[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAnInvitationLetsAGuestPlayOneSeatAndNoMore(t *testing.T) {
	host, project, room := openSkirmish(t)
	api := "/api/rooms/" + room
	guest, viewer := host.another(), host.another()
	guest.want(200, `"mayPlay":true`, "GET "+decodeAs[struct{ Path string }](t, host.want(201, "/s/", "POST "+api+"/invitations", "")).Path, "")
	next := guest.listen(api + "/events" + guestKey)
	next("snapshot", `"delay":4`)
	guest.want(422, "take a seat", "POST "+api+"/start"+guestKey, "")
	guest.want(400, "no seat 3", "POST "+api+"/seat"+guestKey, `{"seat": 3}`)
	guest.want(204, "", "POST "+api+"/seat"+guestKey, `{"seat": 2, "name": " <b>Ada</b> "}`)
	guest.want(204, "", "POST "+api+"/start"+guestKey, "")

	inputs := "POST " + api + "/inputs" + guestKey
	receipt := decodeAs[lockstep.Receipt](t, guest.want(200, `"seat":2`, inputs, "{}"))
	post := func(turn int64, commands string) string {
		return fmt.Sprintf(`{"epoch": %d, "turn": %d, "inputs": [[%s]]}`, receipt.Epoch, turn, commands)
	}
	guest.want(400, "too far off", inputs, post(1000, ""))
	guest.want(400, "cannot be read", inputs, `{"epoch": `)
	guest.want(413, "64 kB", inputs, post(receipt.Next, strings.Repeat(" ", 70_000)))
	guest.want(200, `cannot send commands for seat 1","only the room's host`, inputs,
		post(receipt.Next, `{"type": "select", "seat": 1}, {"type": "skip", "seconds": 9}, {"type": "action", "name": "Train miner"}`))
	next("turn", `{"turn":3,"commands":[{"type":"action","seat":2,"name":"Train miner"}]}`)
	host.want(200, `"Gold[1]":"100","Gold[2]":"70"`, "GET /api/runs/"+room, "")
	host.want(200, `"end": {"time":"400ms","ticks":24,"status":"running"`, "GET /api/runs/"+room+"/replay", "")
	wantReplay(t, host, room, 3)

	for _, route := range []string{
		"POST " + api + "/invitations", "DELETE /api/runs/" + room, "POST /api/runs/" + room + "/commands",
		"POST /p/" + project + "/rooms", "POST /api/projects/" + project + "/edits",
	} {
		guest.want(403, "your link", route, "{}")
	}
	host.want(422, "only from its seats", "POST /api/runs/"+room+"/commands", `{"type": "action", "name": "Train miner"}`)

	path, _ := host.share(project)
	viewer.want(200, `"mayPlay":false`, "GET "+path+"?room="+room, "")
	viewer.listen(api+"/events"+guestKey)("room", `Ada`)
	viewer.want(403, "watch but not play", "POST "+api+"/seat"+guestKey, `{"seat": 1}`)
	if seat := decodeAs[lockstep.Receipt](t, viewer.want(200, "epoch", inputs, "{}")).Seat; seat != 0 {
		t.Errorf("the same key under another link has seat %d", seat)
	}

	host.want(200, "/rooms/"+room, "GET /p/"+project+"/rooms", "")
	host.want(200, `"ticks":24`, "DELETE /api/runs/"+room, "")
	next("snapshot", `"status":"stopped"`)
	next("room", `"ended":true`)
	afterwards := host.listen(api + "/events" + hostKey)
	afterwards("snapshot", `"status":"stopped"`)
	afterwards("room", `"name":"\u003cb\u003eAda`)
	host.want(200, `"players":["\u003cb\u003eAda`, "GET /api/projects/"+project+"/runs", "")
	wantReplay(t, host, room, 4)
}

// wantReplay plays a room's replay to its end, which checks its hashes.
func wantReplay(t *testing.T, b *browser, room string, commands int) {
	t.Helper()
	recorded, err := replay.Parse([]byte(b.want(200, "", "GET /api/runs/"+room+"/replay", "")))
	if err != nil {
		t.Fatal(err)
	}
	program, err := nodes.Compile(recorded.Project)
	if err != nil {
		t.Fatal(err)
	}
	player, err := recorded.StretchAt(0).Play(t.Context(), program, false)
	if err == nil {
		err = player.Verify(t.Context(), func(int64) {})
	}
	if err != nil || recorded.Commands() != commands || recorded.End.Hash == "" {
		t.Errorf("the replay has %d commands and ends on the hash %q (%v), want %d", recorded.Commands(), recorded.End.Hash, err, commands)
	}
}

func TestARoomsStreamResumesFromTheLastEventID(t *testing.T) {
	host, _, room := openSkirmish(t)
	api := "/api/rooms/" + room
	next := host.listen(api + "/events" + hostKey)
	opening := decodeAs[lockstep.Snapshot](t, next("snapshot", "")).Opening
	host.want(204, "", "POST "+api+"/seat"+hostKey, `{"seat": 1}`)
	host.want(204, "", "POST "+api+"/start"+hostKey, "")
	next("turn", `"turn":2`)

	resumed := host.open("GET "+api+"/events"+hostKey, "", "Last-Event-ID", fmt.Sprintf("%d.2", opening))
	defer resumed.Body.Close()
	lines := bufio.NewScanner(resumed.Body)
	for more := true; more; {
		more = lines.Scan() && !strings.HasPrefix(lines.Text(), "event:")
	}
	for _, want := range []string{"event: turn", fmt.Sprintf("id: %d.3", opening), `data: {"turn":2}`} {
		if lines.Text() != want {
			t.Errorf("got %q, want %q", lines.Text(), want)
		}
		lines.Scan()
	}
	next("closed", "another tab")
}

func TestRoomsNeedTheSameEngine(t *testing.T) {
	s, host := startServer(t, personal)
	project, room := host.openSkirmish()
	host.listen("/api/rooms/"+room+"/events"+hostKey+"&engine=1-old")("closed", "another engine")
	host.want(400, "from 1 to 20 turns", "POST /api/projects/"+project+"/runs", `{"room": {"delay": 21}}`)

	s.engine = ""
	host = browse(t, s)
	host.want(422, "go generate ./static", "POST /api/projects/"+project+"/runs", `{"room": {}}`)
	host.want(422, "make install", "GET /p/"+project+"/rooms", "")
	host.want(422, "make install", "GET /rooms/"+room, "")
	host.want(404, "no room", "GET /rooms/"+host.create("POST /api/projects/"+project+"/runs", ""), "")
}

func TestAHostWithNoSeatSetsThePace(t *testing.T) {
	host := openSite(t)
	room := host.create("POST /api/projects/"+host.create("POST /api/projects", hoard)+"/runs", `{"room": {}}`)
	api, skip := "/api/rooms/"+room, `{"type": "skip", "seconds": 3600}`
	next := host.listen(api + "/events" + hostKey)
	host.listen(api+"/events"+guestKey)("snapshot", "")
	host.want(422, "yet to start", "POST "+api+"/commands", skip)
	host.want(204, "", "POST "+api+"/seat"+guestKey, `{"seat": 1}`)
	host.want(204, "", "POST "+api+"/start"+guestKey, "")
	next("turn", `"turn":0`)
	host.want(204, "", "POST "+api+"/seat"+guestKey, `{"seat": 0}`)

	host.want(422, "but not \\\"buy", "POST "+api+"/commands", `{"type": "buy", "item": "Farm"}`)
	host.want(204, "", "POST "+api+"/commands", skip)
	next("room", `"turn":2`)
	host.want(200, `"ticks":2160`, "GET /api/runs/"+room, "")
	wantReplay(t, host, room, 3)
}
