package web

import "testing"

func TestMaps(t *testing.T) {
	owner := openSite(t)
	id := balanceProject(owner)
	drawing, moment := "POST /p/"+id+"/map", "POST /p/"+id+"/forecast/moment"
	owner.want(200, `"start":{"graph":"w","ticks":0,`, drawing, `{}`)
	owner.want(200, `<svg xmlns=`, drawing, `{"width": -5, "height": 1e300, "export": {"dark": true, "reading": {"graph": "w", "boxes": {"gold": null}}}}`)
	owner.want(404, "World graph", drawing, `{"graph": "main"}`)
	owner.want(200, `"ticks":600,`, moment, `{"tick": 600}`)
	owner.want(200, `"ticks":60,`, moment, `{"tick": 600, "horizon": "1s"}`)
	owner.want(200, `"text":"⟨2⟩/s"`, moment, `{"tick": 600, `+doubleRate+`}`)
	owner.want(400, "no scenario", moment, `{"scenario": "Nope"}`)

	run := owner.create("POST /api/projects/"+id+"/runs", "")
	owner.listen("/p/"+id+"/events?since=0")("run", `"map":{"graph":"w"`)
	owner.want(200, "", "POST /api/projects/"+id+"/edits", `{"id": "a", `+doubleRate+`}`)
	owner.want(200, `"text":"⟨2⟩/s"`, drawing, `{}`)
	owner.want(200, `"text":"⟨1⟩/s"`, "POST /runs/"+run+"/map", `{}`)
	owner.want(200, "", "POST /api/runs/"+run+"/commands", `{"type": "update"}`)
	owner.want(200, `"text":"⟨1⟩/s"`, "POST /runs/"+run+"/map", `{"updates": 0}`)
	owner.want(200, `"text":"⟨2⟩/s"`, "POST /runs/"+run+"/map", `{"updates": 1}`)

	visitor := owner.another()
	link, _ := owner.share(id)
	visitor.want(200, "", "GET "+link, "")
	visitor.want(200, `"markup"`, drawing, `{}`)
	visitor.want(200, `"ticks":600,`, moment, `{"tick": 600}`)
}
