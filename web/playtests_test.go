package web

import (
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/internal/run/game"
	"tickloom/internal/ship/playtest"
	"tickloom/sim"
)

// farmers has a timetable and a bot, both of which a tester takes the place of.
const farmers = `gold: resource name=Gold | initial=10
	farm: generator name=Farm | currency=Gold | cost=10 | growth=1000 | produces=Gold | rate=1
	rich: milestone name=Rich | when=Gold >= 30
	p: player name=P | visits=4 | offlineRate=0.5
	bot: autoBuy among=Farm`

// A tester plays a playtest as its page would.
type tester struct {
	*browser
	path   string
	game   *game.Game
	serial int
}

// openPlaytest imports a project and gives its routes' prefix, and the path of a playtest's link.
func openPlaytest(owner *browser) (api, path string) {
	api = "/api/projects/" + owner.create("POST /api/projects", string(sketch.Project(farmers).Encode()))
	return api, regexp.MustCompile(`/play/\w+`).FindString(owner.want(201, "", "POST "+api+"/playtests?label=Friends", ""))
}

// visit opens the page, and goes on from the server's save.
func (p *tester) visit() *tester {
	p.t.Helper()
	var boot struct {
		Project  string
		Playtest struct{ Save *string }
	}
	page := p.want(200, "is recorded", "GET "+p.path, "")
	err := json.Unmarshal([]byte(regexp.MustCompile(`(?s)id="boot"[^>]*>(.*?)</script>`).FindStringSubmatch(page)[1]), &boot)
	var options game.Options
	if boot.Playtest.Save != nil {
		options.Save = []byte(*boot.Playtest.Save)
	}
	if err == nil {
		p.game, err = game.Open([]byte(boot.Project), options)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return p
}

// play does some commands, lets seconds pass, and gives the save.
func (p *tester) play(seconds float64, away bool, commands ...sim.Command) string {
	p.t.Helper()
	for _, command := range commands {
		if err := p.game.Apply(command); err != nil {
			p.t.Fatal(err)
		}
	}
	p.serial++
	_, _ = p.game.Advance(1000*seconds, away, math.Inf(1))
	save, _ := p.game.Save([]byte(`{"serial":` + strconv.Itoa(p.serial) + `}`))
	return string(save)
}

type listedTester struct {
	ID, Label string
	Progress  playtest.Progress
}

func (b *browser) testers(api string) (listed []listedTester) {
	b.t.Helper()
	if err := json.Unmarshal([]byte(b.want(200, "", "GET "+api+"/testers", "")), &listed); err != nil {
		b.t.Fatal(err)
	}
	return listed
}

var buyFarm = sim.Command{Type: "buy", Item: "Farm"}

func TestEachTesterHasARunThatLastsThroughEditsAndThatTheDesignerCanReplay(t *testing.T) {
	owner := openSite(t)
	api, path := openPlaytest(owner)
	ada, ben := (&tester{browser: owner.another(), path: path}).visit(), &tester{browser: owner.another(), path: path}
	early := ada.play(10, false, buyFarm)
	ada.want(204, "", "PUT "+path, ada.play(100, true))
	ada.want(204, "", "PUT "+path, early)
	if ben.visit().game.State().Ticks != 0 || ada.visit().game.State().Values["Gold"] != "60" {
		t.Fatalf("one tester is at %v, and the other at %v", ben.game.State(), ada.game.State())
	}
	ada.want(403, "for playing the game", "GET "+api, "")

	owner.want(200, "", "POST "+api+"/edits", `{"edits": [{"op": "setValue", "graph": "w", "id": "farm", "port": "rate", "value": "2"}]}`)
	owner.want(204, "", "DELETE /p/"+strings.TrimPrefix(api, "/api/projects/")+"/history", "")
	if ada.visit().game.Updated {
		t.Error("an edit reached a tester unasked")
	}
	link := regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(owner.want(200, "Friends", "GET "+api+"/playtests", ""))[1]
	owner.want(204, "", "POST "+api+"/playtests/"+link+"/update", "")
	ada.want(204, "", "PUT "+path, ada.visit().play(10, false))

	owner.want(200, "", "DELETE /p/"+strings.TrimPrefix(api, "/api/projects/")+"/links/"+link, "")
	ada.want(403, "revoked", "PUT "+path, ada.play(1, false))
	listed := owner.testers(api)
	if p := listed[0].Progress; len(listed) != 1 || listed[0].Label != "Friends" || p.Holdings["Gold"] != "80" || p.Played != 20*60 ||
		p.Milestones[0].Tick != 50*60 || p.Last.Name != "Farm" || p.Next.Wait != "4960" {
		t.Fatalf("the designer sees %+v", listed)
	}
	run := owner.create("POST "+api+"/testers/"+listed[0].ID+"/replay", "")
	owner.want(200, listed[0].Progress.Hash, "GET /api/runs/"+run, "")
	owner.want(201, run, "POST "+api+"/testers/"+listed[0].ID+"/replay", "")
	owner.want(200, "Played by tester 1", "GET /runs/"+run, "")
	owner.create("POST /api/replays", owner.want(200, "", "GET /api/runs/"+run+"/replay", ""))
	owner.want(200, `"Gold":"5"`, "GET /api/runs/"+owner.create("POST /api/runs/"+run+"/branch", `{"tick": 300}`), "")

	owner.want(204, "", "DELETE "+api+"/testers/"+listed[0].ID, "")
	owner.want(404, "no such tester", "GET "+api+"/testers/"+listed[0].ID+"/save", "")
}

func TestOnlyAWholeSaveOfThisGameIsImported(t *testing.T) {
	owner := openSite(t)
	api, path := openPlaytest(owner)
	ada := (&tester{browser: owner.another(), path: path}).visit()
	save := ada.play(60, false, buyFarm)
	ada.want(400, "damaged", "PUT "+path, save[:len(save)-1])
	owner.another().want(400, "cookie", "PUT "+path, save)
	owner.want(400, "damaged", "POST "+api+"/testers", save[:len(save)-1])
	owner.want(422, "another game", "POST /api/projects/"+owner.create("POST /api/projects", mine)+"/testers", save)
	owner.create("POST "+api+"/testers?label=Ada", save)
	if listed := owner.testers(api); len(listed) != 1 || listed[0].Progress.Hash != ada.game.State().Hash {
		t.Errorf("the designer sees %+v", listed)
	}
}

func TestPlaytestsKeepToTheLimits(t *testing.T) {
	s, owner := startLimited(t, personal, Limits{Runs: 2, DiskBytes: 100 << 10})
	api, path := openPlaytest(owner)
	var ada *tester
	for range 2 {
		ada = (&tester{browser: owner.another(), path: path}).visit()
		ada.want(204, "", "PUT "+path, ada.play(1, false))
	}
	owner.another().want(429, "--max-runs", "GET "+path, "")
	long, _ := ada.visit().game.Save([]byte(`{"serial": 9, "notes": "` + strings.Repeat("x", 50<<10) + `"}`))
	ada.want(429, "--max-disk-mb", "PUT "+path, string(long))

	project := strings.TrimPrefix(api, "/api/projects/")
	before, _ := s.store.Projects.Summary(t.Context(), project)
	owner.want(204, "", "DELETE "+api+"/testers", "")
	if after, _ := s.store.Projects.Summary(t.Context(), project); before.Bytes-after.Bytes < 2*int64(len(ada.play(0, false))) {
		t.Errorf("deleting two testers took the project from %d bytes to %d", before.Bytes, after.Bytes)
	}
	owner.want(204, "", "DELETE "+api, "")
	ada.want(404, "deleted", "GET "+path, "")
}

func TestAProjectWithProblemsIsNotShipped(t *testing.T) {
	owner := openSite(t)
	project := owner.create("POST /api/projects", string(sketch.Project(farmers+"\ni: income resource=Glod").Encode()))
	for _, route := range []string{"GET /api/projects/ID/game", "GET /api/projects/ID/data", "POST /api/projects/ID/playtests", "POST /p/ID/links?role=test"} {
		owner.want(422, "Glod", strings.Replace(route, "ID", project, 1), "")
	}
	api, _ := openPlaytest(owner)
	owner.want(200, ",2,Gold,10000,10010", "GET "+api+"/data?format=csv&levels=2", "")
	owner.want(400, ".xlsx", "GET "+api+"/data?format=doc", "")
}
