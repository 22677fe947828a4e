package web

import (
	"strings"
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
)

// herd spawns Count units, each of which counts as about 1 kB.
func herd(b *browser) string {
	return b.create("POST /api/projects", string(sketch.Project(`
		count: parameter name=Count | value=20000
		kind: unitKind name=Ant | fields=a: vec, b: vec, c: vec, d: vec, e: vec, f: vec
		start: start
		spawn: spawn kind=Ant | count=Count
		start -> spawn`).Encode()))
}

func TestEveryKindOfRunMeetsTheLimitOnMemory(t *testing.T) {
	const refusal = "16 MB of memory that this server gives one (--max-run-memory-mb)"
	_, roomy := startServer(t, personal)
	recorded := roomy.want(200, "", "GET /api/runs/"+roomy.create("POST /api/projects/"+herd(roomy)+"/runs", "")+"/replay", "")

	s, b := startLimited(t, personal, Limits{RunMemory: 16 << 20})
	project := herd(b)
	runs := "POST /api/projects/" + project + "/runs"
	small := "/api/runs/" + b.create(runs, `{"parameters": {"Count": 5}}`)
	failed := "/api/runs/" + b.create(runs, "")
	if state := b.want(200, refusal, "GET "+failed, ""); !strings.Contains(state, `"node":"spawn"`) {
		t.Errorf("the fault names no node: %s", state)
	}
	b.listen("/api/rooms/"+b.create(runs, `{"room": {}}`)+"/events"+hostKey)("snapshot", refusal)
	b.want(200, refusal, "POST /p/"+project+"/forecast", `{"scenarios": [""]}`)
	b.want(413, refusal, "POST /api/replays", recorded)
	b.want(413, refusal, "POST "+failed+"/rerun", "")
	b.want(413, refusal, "POST "+strings.TrimPrefix(failed, "/api")+"/moment", `{"tick": 0}`)
	b.want(200, `"status":"running"`, "GET "+small, "")
	sweep := "GET /p/" + project + "/sweeps/" + b.create("POST /p/"+project+"/sweeps", `{"horizon": "1s"}`) + "?from=0"
	for deadline := time.Now().Add(10 * time.Second); !strings.Contains(b.want(200, "", sweep, ""), refusal) && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	b.want(200, refusal, sweep, "")

	s.sweeps.Close()
	if s.runs.Close(); s.memory.Held() != 0 {
		t.Errorf("%d bytes are still held", s.memory.Held())
	}
}

func TestRunsShareTheServersMemory(t *testing.T) {
	const refusal = "32 MB of memory that they share (--max-server-memory-mb)"
	s, b := startLimited(t, personal, Limits{ServerMemory: 32 << 20})
	project := herd(b)
	runs := "POST /api/projects/" + project + "/runs"
	first := b.create(runs, "")
	b.want(200, `"status":"running"`, "GET /api/runs/"+first, "")
	held := s.memory.Held()
	if b.want(200, refusal, "GET /api/runs/"+b.create(runs, ""), ""); s.memory.Held() != held {
		t.Errorf("the run that failed still holds %d bytes", s.memory.Held()-held)
	}
	b.want(200, `"status":"running"`, "GET /api/runs/"+b.create(runs, `{"parameters": {"Count": 5}}`), "")
	b.want(429, refusal, "POST /api/runs/"+first+"/branch", `{"tick": 0}`)
	b.want(200, `"status":"running"`, "GET /api/runs/"+first, "")
}
