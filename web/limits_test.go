package web

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// openLimited starts a team's server with two accounts.
func openLimited(t *testing.T, limits Limits) (s *server, owner, other *browser) {
	s, owner = startLimited(t, cheapTeam("http://loom.test"), limits)
	owner.joinFirst(s)
	other = owner.another()
	other.join("/join/"+owner.pass("invitations"), "Other")
	return s, owner, other
}

// eventually sends a request until it gets a status, for what frees a limit only as a goroutine ends.
func (b *browser) eventually(status int, route, body string) {
	b.t.Helper()
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		response := b.open(route, body)
		answer, _ := io.ReadAll(response.Body)
		if response.Body.Close(); response.StatusCode == status {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%s: still %d %.300s, want %d", route, response.StatusCode, answer, status)
		}
	}
}

// heavyProject works on every tick, so none can be skipped.
func heavyProject(b *browser) string {
	return b.create("POST /api/projects", string(sketch.Project(`
		rate: parameter name=Rate | value=1
		gold: resource name=Gold
		tick: tick
		dig: change resource=Gold | amount=Rate * random()
		tick -> dig`).Encode()))
}

func TestEveryWayToStartARunMeetsTheLimit(t *testing.T) {
	_, owner, other := openLimited(t, Limits{Runs: 1, ServerRuns: 2})
	project := balanceProject(owner)
	runs := "/api/projects/" + project + "/runs"
	sweep := owner.create("POST /p/"+project+"/sweeps", "{}")
	run := owner.create("POST "+runs, "")
	for route, body := range map[string]string{
		runs: "", "/p/" + project + "/rooms": "delay=2", "/api/runs/" + run + "/branch": `{"tick": 0}`, "/p/" + project + "/sweeps/" + sweep + "/runs/0": "",
	} {
		owner.want(429, "is 1 (--max-runs)", "POST "+route, body)
	}
	owner.want(429, `"reason":"person_run_limit","args":{"limit":1}`, "POST "+runs, `{"room": {}}`)

	theirs := other.create("POST /api/projects/"+balanceProject(other)+"/runs", "")
	owner.visitor(project).want(429, "--max-server-runs", "POST "+runs, "")
	other.want(200, "running", "GET /api/runs/"+theirs, "")

	owner.want(204, "", "DELETE "+runs+"/"+run, "")
	owner.eventually(201, "POST "+runs, "")
}

func TestARunWakesOnlyWithinTheLimit(t *testing.T) {
	s, owner, _ := openLimited(t, Limits{Runs: 1})
	project := balanceProject(owner)
	awake := owner.create("POST /api/projects/"+project+"/runs", "")
	asleep, err := s.store.Runs.Get(t.Context(), awake)
	if err != nil || s.store.Runs.Create(t.Context(), asleep, store.Past{}) != nil {
		t.Fatal("the sleeping run was not made", err)
	}
	owner.want(429, "--max-runs", "GET /api/runs/"+asleep.ID, "")
	owner.listen("/api/runs/"+asleep.ID+"/events")("closed", "--max-runs")
	tab := owner.listen("/p/" + project + "/events?since=0")
	tab("notice", "--max-runs")
	owner.want(200, "", "DELETE /api/runs/"+awake, "")
	tab("run", asleep.ID)
}

func TestNoLimitKeepsASlotFromBeingFreed(t *testing.T) {
	s, owner, _ := openLimited(t, Limits{Runs: 1, ServerRuns: 1})
	project := balanceProject(owner)
	runs := "POST /api/projects/" + project + "/runs"
	awake := owner.create(runs, "")
	asleep, err := s.store.Runs.Get(t.Context(), awake)
	if err != nil || s.store.Runs.Create(t.Context(), asleep, store.Past{}) != nil {
		t.Fatal("the sleeping run was not made", err)
	}
	owner.want(200, `"ending"`, "DELETE /api/runs/"+asleep.ID, "")
	owner.want(200, "", "DELETE /api/runs/"+awake, "")
	owner.create(runs, "")
	owner.want(200, "", "GET /api/runs/"+awake, "")
	owner.want(204, "", "DELETE /api/projects/"+project, "")
	owner.eventually(201, "POST /api/projects/"+balanceProject(owner)+"/runs", "")
}

func TestEveryKindOfStreamMeetsTheLimit(t *testing.T) {
	_, owner, other := openLimited(t, Limits{Streams: 1})
	project := balanceProject(owner)
	run := owner.create("POST /api/projects/"+project+"/runs", "")
	room := owner.create("POST /api/projects/"+project+"/runs", `{"room": {}}`)
	held := owner.open("GET /api/runs/"+run+"/events", "")
	const refusal = "is 1 (--max-streams)"
	owner.want(429, refusal, "GET /api/runs/"+run+"/events", "")
	owner.want(429, refusal, "POST /p/"+project+"/forecast", `{"scenarios": [""]}`)
	owner.listen("/p/"+project+"/events?since=0")("closed", refusal)
	owner.listen("/api/rooms/"+room+"/events"+hostKey)("closed", refusal)

	other.listen("/p/"+balanceProject(other)+"/events?since=0")("run", "null")
	owner.visitor(project).listen("/api/runs/"+run+"/events")("state", "running")
	held.Body.Close()
	owner.eventually(200, "POST /p/"+project+"/forecast", `{"scenarios": [""]}`)
}

func TestBackgroundWorkMeetsItsLimits(t *testing.T) {
	_, owner, other := openLimited(t, Limits{Sweeps: 1, SweepRuns: 5000, Compute: 20 * time.Millisecond})
	page := "/p/" + heavyProject(owner)
	owner.want(413, "5000 runs a sweep", "POST "+page+"/sweeps", `{"seeds": 5001}`)
	sweep := owner.create("POST "+page+"/sweeps", `{"seeds": 5000, "horizon": "365d"}`)
	owner.want(429, "is 1 (--max-sweeps)", "POST "+page+"/sweeps", "{}")
	owner.want(429, "is 1 (--max-sweeps)", "POST "+page+"/fit", "{}")
	other.create("POST /p/"+balanceProject(other)+"/sweeps", "{}")
	owner.want(200, "cancelled", "POST "+page+"/sweeps/"+sweep+"/cancel", "")
	owner.eventually(201, "POST "+page+"/sweeps", `{"horizon": "1s"}`)

	owner.want(200, "--max-compute", "POST "+page+"/forecast", `{"scenarios": [""], "horizon": "365d"}`)
	owner.want(200, "--max-compute", "POST "+page+"/matters", `{"horizon": "365d"}`)
	owner.want(200, "--max-compute", "POST "+page+"/seek", `{"horizon": "365d", "parameter": "Rate", "from": "1", "to": "2", "result": "amount:Gold", "target": "5"}`)
}

func TestEveryWayToStoreMeetsTheLimitOnDisk(t *testing.T) {
	s, owner, other := openLimited(t, Limits{DiskBytes: 32 << 10})
	project := balanceProject(owner)
	api, page := "/api/projects/"+project, "/p/"+project
	run, room := owner.create("POST "+api+"/runs", ""), owner.create("POST "+api+"/runs", `{"room": {}}`)
	file, recorded := owner.want(200, "", "GET "+api, ""), owner.want(200, "", "GET /api/runs/"+run+"/replay", "")
	shared := balanceProject(other)
	link, _ := other.share(shared)
	owner.want(200, "", "GET "+link, "")
	// What a run has already done is saved even past the limit.
	if err := s.store.Runs.SaveSnapshot(t.Context(), room, store.Snapshot{Data: make([]byte, 32<<10)}); err != nil {
		t.Fatal(err)
	}

	for route, body := range map[string]string{
		"/api/projects": file, "/api/replays": recorded, "/projects": "", "/p/" + shared + "/fork": "", page + "/duplicate": "",
		api + "/edits": "{" + doubleRate + "}", page + "/rename": "name=Other", page + "/history/0/restore": "", page + "/links": "",
		api + "/runs": "", page + "/rooms": "delay=2", page + "/sweeps": "{}",
		"/api/runs/" + run + "/commands": `{"type": "playspeed", "speed": 2}`, "/api/runs/" + run + "/branch": `{"tick": 0}`, "/api/runs/" + run + "/rerun": "",
	} {
		owner.want(429, "--max-disk-mb", "POST "+route, body)
	}
	owner.listen("/api/rooms/"+room+"/events"+hostKey)("snapshot", "")
	owner.want(200, "--max-disk-mb", "POST /api/rooms/"+room+"/inputs"+hostKey, `{"inputs": [[{"type": "playspeed", "speed": 2}]]}`)
	owner.want(200, "of the 32 kB that this server allows", "GET /", "")
	owner.want(200, file, "GET "+api, "")
	balanceProject(other)

	owner.want(200, "", "DELETE /api/runs/"+run, "")
	owner.want(204, "", "DELETE "+page+"/history", "")
	owner.want(204, "", "DELETE "+api+"/runs/"+room, "")
	owner.want(200, "revision", "POST "+api+"/edits", "{"+doubleRate+"}")
}

func TestOnlySoManyLargeRequestsAreReadAtOnce(t *testing.T) {
	_, owner, other := openLimited(t, Limits{})
	statuses := make(chan int, maxUploads+1)
	for range maxUploads + 1 {
		body, sender := io.Pipe()
		request, _ := http.NewRequest(http.MethodPost, owner.url+"/api/projects", body)
		request.ContentLength = 2 * httpx.LargeBody
		go func() {
			if response, err := owner.client.Do(request); err == nil {
				response.Body.Close()
				statuses <- response.StatusCode
			}
		}()
		defer sender.Close()
	}
	select {
	case status := <-statuses:
		if status != http.StatusTooManyRequests {
			t.Errorf("one request too many got %d", status)
		}
	case <-time.After(10 * time.Second):
		t.Fatal("none was refused")
	}
	owner.create("POST /api/projects", mine)
	other.create("POST /api/projects", mine+strings.Repeat(" ", httpx.LargeBody))
}

func TestDeletingRuns(t *testing.T) {
	owner := openSite(t)
	project := balanceProject(owner)
	runs := "/api/projects/" + project + "/runs"
	ended, older, latest := owner.create("POST "+runs, ""), owner.create("POST "+runs, ""), owner.create("POST "+runs, "")
	owner.want(200, "", "DELETE /api/runs/"+ended, "")
	tab, watcher := owner.listen("/p/"+project+"/events?since=0"), owner.listen("/api/runs/"+latest+"/events")
	tab("run", latest)
	watcher("state", "running")

	owner.want(404, "no run", "DELETE /api/projects/"+balanceProject(owner)+"/runs/"+latest, "")
	owner.want(204, "", "DELETE "+runs+"/"+latest, "")
	watcher("closed", "deleted")
	tab("run", older)
	owner.want(204, "", "DELETE "+runs, "")
	owner.want(404, "no run", "GET /api/runs/"+ended, "")
	owner.create("POST "+runs, "")
	var numbers []int64
	for _, run := range decodeAs[[]store.RunSummary](t, owner.want(200, "", "GET "+runs, "")) {
		numbers = append(numbers, run.Number)
	}
	if fmt.Sprint(numbers) != "[4 2]" {
		t.Errorf("the runs left are %v, want [4 2]", numbers)
	}
}

// This compares work done in the same span, so the machine's speed does not matter.
func TestManyForecastsAndSweepsGetNoMoreThanOnePersonsShare(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	_, greedy, modest := openLimited(t, Limits{})
	theirs, own := "/p/"+heavyProject(greedy), "/p/"+heavyProject(modest)
	done := func(b *browser, page string) (rows int) {
		for _, sweep := range decodeAs[[]store.Sweep](t, b.want(200, "", "GET "+page+"/sweeps", "")) {
			rows += sweep.Done
		}
		return rows
	}
	const sweep = `{"seeds": 20000, "horizon": "1m"}`
	for range 8 {
		greedy.create("POST "+theirs+"/sweeps", sweep)
	}
	modest.create("POST "+own+"/sweeps", sweep)
	before := done(greedy, theirs)
	// Rows are stored four times a second.
	time.Sleep(1500 * time.Millisecond)
	if eight, one := done(greedy, theirs)-before, done(modest, own); one == 0 || eight > 3*one {
		t.Errorf("one person's eight sweeps made %d rows, and another's one sweep %d", eight, one)
	}

	for range maxComputations {
		defer greedy.open("POST "+theirs+"/forecast", `{"scenarios": [""], "horizon": "365d"}`).Body.Close()
	}
	greedy.want(429, "8 forecasts", "POST "+theirs+"/forecast", `{"scenarios": [""]}`)
	if answer := modest.want(200, "event: done", "POST "+own+"/forecast", `{"scenarios": [""], "horizon": "1m"}`); strings.Contains(answer, `"error"`) {
		t.Errorf("the other person's forecast failed: %.300s", answer)
	}
}

func TestPersonalModeHasRoomForTheLoadBenchmark(t *testing.T) {
	if usual := (Limits{}).withDefaults(false); min(usual.Runs, usual.ServerRuns) < 500 || usual.Streams < 1000 {
		t.Errorf("the defaults are %+v", usual)
	}
}
