package main

import (
	"encoding/json"
	"math"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tickloom/internal/run/game"
	"tickloom/sim"
)

// A shipped game is one that a release gave to a tester. Its project and their save are also kept as game.json and game.save.
type shipped struct {
	// Project is an id, and Link the path at which Cookies keep the tester's place.
	Project, Link string
	Cookies       map[string]string
	// State is the game's, an hour after the save.
	State any
}

// playOn opens a game, does some commands, is away for an hour, and gives its state and its save.
func playOn(t *testing.T, project string, save []byte, extra string, commands ...sim.Command) (state, saved string) {
	t.Helper()
	g, err := game.Open([]byte(project), game.Options{Seed: "7", Save: save})
	check(t, err)
	for _, command := range commands {
		check(t, g.Apply(command))
	}
	_, err = g.Advance(3600_000, true, math.Inf(1))
	check(t, err)
	encoded, err := json.Marshal(g.State())
	check(t, err)
	save, err = g.Save([]byte(extra))
	check(t, err)
	return string(encoded), string(save)
}

// addPlaytest has a tester play two versions of the idle RPG, and gives the later one with their save.
func (k *keeper) addPlaytest() (project, save string) {
	s := &shipped{Project: k.addExample(k.ada, "lantern-road"), Cookies: map[string]string{}}
	api, tester := "/api/projects/"+s.Project, k.ada.browser()
	k.Shipped, s.Link = s, k.ada.secret(`/play/\w+`, "POST "+api+"/playtests?label=Friends", "")
	visit := func(from []byte, extra string, commands ...sim.Command) {
		var boot struct{ Project string }
		page := tester.want("is recorded", "GET "+s.Link, "")
		check(k.t, json.Unmarshal([]byte(regexp.MustCompile(`(?s)id="boot"[^>]*>(.*?)</script>`).FindStringSubmatch(page)[1]), &boot))
		project = boot.Project
		_, save = playOn(k.t, project, from, extra, commands...)
		tester.want("", "PUT "+s.Link, save)
	}
	firstID := func(route string) string {
		return strings.TrimPrefix(k.ada.secret(`"id":"\w+`, "GET "+api+route, ""), `"id":"`)
	}
	visit(nil, `{"serial": 1}`, sim.Command{Type: "buy", Item: "Lamplighter"})
	k.ada.want(`"revision"`, "POST "+api+"/edits", `{"edits": [{"op": "setValue", "graph": "road", "id": "glow", "port": "seconds", "value": "90min"}]}`)
	k.ada.want("", "POST "+api+"/playtests/"+firstID("/playtests")+"/update", "")
	visit([]byte(save), `{"serial": 2}`, sim.Command{Type: "draw", Loot: "Chest"}, sim.Command{Type: "action", Name: "Light the lantern"})

	id := firstID("/testers")
	run := k.ada.create("POST "+api+"/testers/"+id+"/replay", "")
	k.ada.create("POST "+api+"/testers?label=By+post", save)
	for _, route := range []string{api + "/playtests", api + "/testers", api + "/testers/" + id + "/save", api + "/runs", "/api/runs/" + run, "/api/runs/" + run + "/replay"} {
		k.note("Ada", "GET "+route)
	}
	address, err := url.Parse(tester.url)
	check(k.t, err)
	for _, cookie := range tester.client.Jar.Cookies(address) {
		s.Cookies[cookie.Name] = cookie.Value
	}
	state, _ := playOn(k.t, project, []byte(save), "")
	s.State = decode(k.t, state)
	return project, save
}

// open plays a release's save on, and sends it from the tester's browser.
func (s *shipped) open(t *testing.T, folder string, ada *process, corrected bool) {
	state, save := playOn(t, read(t, folder, "game.json"), []byte(read(t, folder, "game.save")), `{"serial": 3}`)
	if lost := loss("", s.State, decode(t, state)); (lost != "") != corrected {
		t.Errorf("an hour after game.save, the game has lost %q; a correction is named for it: %t", lost, corrected)
	}
	if !corrected {
		wantExit(t, 0, "The replay holds", "replay", filepath.Join(folder, "game.save"))
	}

	tester := ada.browser()
	address, err := url.Parse(tester.url)
	check(t, err)
	for name, value := range s.Cookies {
		tester.client.Jar.SetCookies(address, []*http.Cookie{{Name: name, Value: value}})
	}
	tester.want("", "PUT "+s.Link, save)
	var testers []struct{ Progress struct{ Ticks int64 } }
	if ada.get("/api/projects/"+s.Project+"/testers", &testers); len(testers) != 2 || testers[1].Progress.Ticks != 3*3600*60 {
		t.Errorf("the first tester has played a third hour, and the designer sees %+v", testers)
	}
}
