package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/web/internal/httpx"
)

func balanceProject(b *browser) string {
	return b.create("POST /api/projects", string(sketch.Project(`
		rate: parameter name=Rate | value=1
		gold: resource name=Gold
		dig: income resource=Gold | rate=Rate
		rich: milestone name=Rich | when=Gold >= 60`).Encode()))
}

const doubleRate = `"edits": [{"op": "setValue", "graph": "w", "id": "rate", "port": "value", "value": "2"}]`

func TestForecasts(t *testing.T) {
	owner := openSite(t)
	id := balanceProject(owner)
	forecast := "POST /p/" + id + "/forecast"
	owner.want(200, `"milestone:Rich":"1800"`, forecast, `{"scenarios": [""], `+doubleRate+`}`)
	// What was only tried has not been saved.
	owner.want(200, `"milestone:Rich":"3600"`, forecast, `{"scenarios": [""]}`)
	owner.want(200, "", "POST /api/projects/"+id+"/edits", `{"id": "a", `+doubleRate+`}`)
	owner.want(200, `"milestone:Rich":"3600"`, forecast, `{"scenarios": [""], "revision": 0}`)
	owner.want(200, `"ports":["value"]`, "GET /p/"+id+"/versions/0/1", "")

	owner.want(400, "the horizon", forecast, `{"scenarios": [""], "horizon": "soon"}`)
	owner.want(400, "no scenario", forecast, `{"scenarios": ["Nope"]}`)
	owner.want(404, "no revision 9", forecast, `{"scenarios": [""], "revision": 9}`)
	owner.want(422, `"problems"`, forecast, `{"scenarios": [""], `+strings.Replace(doubleRate, `"2"`, `"2 +"`, 1)+`}`)

	visitor := owner.another()
	link, _ := owner.share(id)
	visitor.want(200, "", "GET "+link, "")
	visitor.want(200, "event: done", forecast, `{"scenarios": [""], "revision": 1}`)
	visitor.want(403, "", forecast, `{"scenarios": [""], "revision": 0}`)
	visitor.want(403, "", "GET /p/"+id+"/versions/0/1", "")
}

func TestPlayersFindingsAndReports(t *testing.T) {
	owner := openSite(t)
	id := balanceProject(owner)
	page := "POST /p/" + id
	owner.want(200, `"milestone:Rich":{"reached":1,"p10":"3600"`, page+"/players", `{"scenarios": [""]}`)
	owner.want(400, "from 1 to 1000", page+"/players", `{"scenarios": [""], "seeds": 1001}`)
	owner.want(200, `"findings":[]`, page+"/findings", `{}`)
	owner.want(200, "", "POST /api/projects/"+id+"/edits", `{"id": "a", `+doubleRate+`}`)
	owner.want(200, "30 s sooner", page+"/report", `{"since": 0}`)

	visitor := owner.another()
	link, _ := owner.share(id)
	visitor.want(200, "", "GET "+link, "")
	visitor.want(200, "Balance report", page+"/report", `{}`)
	visitor.want(403, "", page+"/report", `{"since": 0}`)
}

const addKeen = `{"id": "a", "edits": [{"op": "setScenarios", "value": [{"name": "Keen", "values": {"Rate": "4"}}]}]}`

func TestAnOlderRevisionRunsTodaysScenario(t *testing.T) {
	owner := openSite(t)
	id := balanceProject(owner)
	owner.want(200, "", "POST /api/projects/"+id+"/edits", addKeen)
	for _, text := range []string{`"loan":{"unused":[]}`, `"milestone:Rich":"900"`} {
		owner.want(200, text, "POST /p/"+id+"/forecast", `{"scenarios": ["Keen"], "revision": 0}`)
	}
}

func TestOutline(t *testing.T) {
	s, owner := startServer(t, personal)
	id := balanceProject(owner)
	owner.want(200, "", "POST /api/projects/"+id+"/edits", addKeen)

	// The owner's long ticks hold every core.
	job := s.cores.Admit(httpx.PersonOf(httptest.NewRequest(http.MethodGet, "/", nil)), cores.Unattended)
	held := make(chan struct{})
	for range job.Cores() {
		go job.Hold(t.Context(), func() {
			held <- struct{}{}
			<-t.Context().Done()
		})
		<-held
	}
	outline := "GET /p/" + id + "/outline"
	owner.want(200, `"milestone:Rich":"milestone/w/rich/"`, outline, "")
	owner.want(200, `"name":"Rate","value":"4"`, outline+"?scenario=Keen", "")
	owner.want(200, `"name":"Rate","value":"1"`, outline+"?scenario=Gone", "")
}

func TestSweepRoutes(t *testing.T) {
	owner := openSite(t)
	id, other := balanceProject(owner), balanceProject(owner)
	sweeps := "/p/" + id + "/sweeps"
	owner.want(400, `no parameter is named \"Nope\"`, "POST "+sweeps, `{"vary": [{"name": "Nope", "values": "1"}]}`)
	owner.want(400, "Rate: the step is zero", "POST "+sweeps, `{"vary": [{"name": "Rate", "values": "1..2:0"}]}`)
	owner.want(413, "1000000000 values of Rate", "POST "+sweeps, `{"vary": [{"name": "Rate", "values": "1..1e9"}]}`)
	owner.want(200, "[]", "GET "+sweeps, "")

	made := owner.create("POST "+sweeps, `{"vary": [{"name": "Rate", "values": "1,5"}]}`)
	sweep := sweeps + "/" + made
	owner.want(200, "Rate,seed,status,ticks,hash,Rich,error,Gold,Longest wait\n", "GET "+sweep+"/csv", "")
	owner.create("POST "+sweep+"/runs/1", "")
	owner.want(404, "no run 2", "POST "+sweep+"/runs/2", "")
	owner.want(404, "no such sweep", "GET /p/"+other+"/sweeps/"+made+"?from=0", "")

	visitor := owner.another()
	link, _ := owner.share(id)
	visitor.want(200, "", "GET "+link, "")
	visitor.want(200, made, "GET "+sweeps, "")
	for _, route := range []string{"POST " + sweeps, "POST " + sweep + "/cancel", "POST " + sweep + "/runs/0", "DELETE " + sweep} {
		visitor.want(403, "", route, "{}")
	}
	owner.want(200, "[]", "DELETE "+sweep, "")
}

func TestAFitAnswersWithEditsThatTheProjectTakes(t *testing.T) {
	owner := openSite(t)
	id := balanceProject(owner)
	fit, edits := "POST /p/"+id+"/fit", "POST /api/projects/"+id+"/edits"
	const question = `{"vary": [{"name": "Rate"}], "percentile": 50, "within": 0.02, "seeds": `
	owner.want(400, "no Milestone has a target", fit, question+"1}")
	owner.want(200, "", edits, `{"edits": [{"op": "setValue", "graph": "w", "id": "rich", "port": "target", "value": "20s"}]}`)
	const found = `"edits":[{"op":"setValue","graph":"w","id":"rate","port":"value","value":"3","was":"1"}]`
	owner.want(200, found, fit, question+"1}")
	owner.want(200, "", edits, "{"+found+"}")
	const lucky = `1000000, "edits": [{"op": "setValue", "graph": "w", "id": "gold", "port": "initial", "value": "random(0, 9)"}]}`
	owner.want(413, "20000 runs a fit", fit, question+lucky)
	owner.want(200, `"milestone:Rich":"1200"`, "POST /p/"+id+"/forecast", `{"scenarios": [""]}`)
}
