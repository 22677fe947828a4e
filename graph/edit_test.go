package graph_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tickloom/graph"
)

// The browser's apply is held to the same file.
func TestSharedEditFixtures(t *testing.T) {
	var fixtures struct {
		Project json.RawMessage
		Cases   []struct {
			Name           string
			Edits          []graph.Edit
			Graph, Project map[string]any
			Conflict       bool
		}
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/edits.json")), &fixtures); err != nil {
		t.Fatal(err)
	}
	for _, c := range fixtures.Cases {
		t.Run(c.Name, func(t *testing.T) {
			got, err := edited(t, must(graph.Parse(fixtures.Project)), c.Edits)
			if (err != nil) != c.Conflict || errors.Is(err, graph.ErrConflict) != c.Conflict {
				t.Fatalf("got the error %v", err)
			}
			var want map[string]any
			if err := json.Unmarshal(fixtures.Project, &want); err != nil {
				t.Fatal(err)
			}
			maps.Copy(want["graphs"].([]any)[0].(map[string]any), c.Graph)
			maps.Copy(want, c.Project)
			wantSame(t, got, must(graph.Parse(must(json.Marshal(want)))))
		})
	}
}

func TestEditsThatBreakARuleAreRefusedWithTheReason(t *testing.T) {
	p := sketch("[main idle]\nstart gameplay.start\nwait idle.delay\nsum data.add\nstart.next>wait.in\nsum.value>wait.seconds\nlog gameplay.log")
	wire := func(from, to string) string {
		return fmt.Sprintf(`{"op": "addWire", "graph": "main", "value": {"from": %q, "to": %q}}`, from, to)
	}
	for edit, want := range map[string]string{
		`{"op": "addNode", "graph": "main", "value": {"id": "n", "type": "world.resource"}}`:                         "Resource (world.resource) belongs to the World nodes",
		`{"op": "addNode", "graph": "main", "value": {"id": "n", "type": "future.node"}}`:                            "unknown node type",
		`{"op": "addGraph", "value": {"id": "w", "profile": "world", "nodes": [{"id": "n", "type": "idle.delay"}]}}`: "belongs to the Idle nodes",
		`{"op": "addGraph", "value": {"id": "w", "profile": "idle"}}`:                                                "only one Idle graph",
		`{"op": "removeGraph", "graph": "main"}`:                                                                     "cannot be deleted",
		wire("sum.value", "log.in"):                                                                                  "from Add · Value does not fit Log · In, which takes type flow",
		wire("start.next", "log.in"):                                                                                 "takes only one wire",
		wire("sum.value", "log.message"):                                                                             "takes no wire",
		wire("log.in", "wait.in"):                                                                                    `has no output "in"`,
	} {
		_, err := edited(t, p, parseEdits(`{"op": "setName", "value": "half done"},`+edit))
		if wantError(t, err, want); !errors.Is(err, graph.ErrForbidden) {
			t.Errorf("%v is not ErrForbidden", err)
		}
	}
}

func TestRefusalsCallThingsByTheirTitles(t *testing.T) {
	p := sketch("[g1 world]\nn1 world.resource; name=Gold\nn2 data.add\nn3 data.table\nn4 data.add\nn2.value>n1.initial")
	p.Graphs[0].Name, p.Graphs[0].Frames = "Mine", []graph.Frame{{ID: "f1", Title: "Money"}}
	const unwire, unframe = `"op": "removeWire", "id": "n2.value>n1.initial"`, `"op": "removeFrame", "id": "f1"`
	for want, edits := range map[string][]string{
		`the node "Gold" is not in the graph "Mine";`:                {`"op": "removeNode", "id": "n1"`, `"op": "moveNode", "id": "n1", "value": [0, 0]`},
		`the wire from Add · Value to "Gold" · Initial is not in`:    {unwire, unwire},
		`the frame "Money" is not in`:                                {unframe, unframe},
		`the graph "Mine" is not in the project`:                     {`"op": "removeGraph"`, unframe},
		`a node with the id "typo" is not in`:                        {`"op": "removeNode", "id": "typo"`},
		`someone has changed the node "Gold" in`:                     {`"op": "setValue", "id": "n1", "port": "cap", "value": "1", "was": "2"`},
		`Add · Value is already wired to "Gold" · Initial`:           {`"op": "addWire", "value": {"from": "n2.value", "to": "n1.initial"}`},
		`the input "Gold" · Initial takes only one wire`:             {`"op": "addWire", "value": {"from": "n4.value", "to": "n1.initial"}`},
		`"Gold" · Name is typed on the card`:                         {`"op": "addWire", "value": {"from": "n2.value", "to": "n1.name"}`},
		`Table has no cell`:                                          {`"op": "setCell", "id": "n3", "value": "1"`},
		`"Gold" does not call a function, so there is nothing to ex`: {`"op": "expand", "id": "n1"`},
	} {
		d := must(graph.NewDocument(p))
		var err error
		for _, edit := range edits {
			_, err = graph.Apply(d, catalogue, parseEdits(`{"graph": "g1", `+edit+"}"))
		}
		wantError(t, err, want)
	}
}

func TestMalformedEditsAreRefused(t *testing.T) {
	for edit, want := range map[string]string{
		`{"op": "explode"}`:                                           `unknown kind of edit "explode"`,
		`{"op": "addNode", "graph": "main"}`:                          `addNode needs a "value"`,
		`{"op": "addNode", "graph": "main", "value": null}`:           `has no "id"`,
		`{"op": "moveNode", "graph": "main", "id": "a", "value": 3}`:  `a point must be a list`,
		`{"op": "setValue", "graph": "main", "id": "a", "value": ""}`: `needs a "port"`,
	} {
		_, err := edited(t, sketch("[main idle]\na data.add"), parseEdits(edit))
		wantError(t, err, want)
	}
}

func TestEditsCannotPassTheLimits(t *testing.T) {
	p := sketch("[main idle]")
	for i := range graph.MaxNodes {
		p.Graphs[0].Nodes = append(p.Graphs[0].Nodes, &graph.Node{ID: fmt.Sprint(i), Type: "data.add"})
	}
	d := must(graph.NewDocument(p))
	_, err := graph.Apply(d, catalogue, parseEdits(`{"op": "addNode", "graph": "main", "value": {"id": "n", "type": "data.add"}}`))
	wantError(t, err, "50,000 nodes")
	_, err = graph.Apply(d, catalogue, slices.Repeat(parseEdits(`{"op": "rename", "graph": "main", "id": "0", "value": ""}`), 101))
	wantError(t, err, "at most 100 renames")
}

// flawed holds what a file may hold but no edit may add, and undo must still put back.
const flawed = `[odd world]
	a future.node
	b idle.delay
	c data.add
	d data.add
	e gameplay.log
	a.x>c.a
	d.value>c.a
	gone.value>d.a
	d.value>e.in`

func TestRandomBatchesApplyReplayAndUndo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := sketch(payday + flawed)
		for step := range 3 {
			var edits []graph.Edit
			for i := range rapid.IntRange(1, 2).Draw(t, "edits") {
				edits = append(edits, randomEdit(t, p, fmt.Sprintf("n%d%d", step, i))...)
			}
			p, _ = edited(t, p, edits)
		}
	})
}

func randomEdit(t *rapid.T, p *graph.Project, fresh string) []graph.Edit {
	g := rapid.SampledFrom(p.Graphs).Draw(t, "graph")
	if len(g.Nodes) == 0 {
		return nil
	}
	node := func() *graph.Node { return rapid.SampledFrom(g.Nodes).Draw(t, "node") }
	a, b := node(), node()
	inputs, _ := catalogue.Ports(p, b)
	_, outputs := catalogue.Ports(p, a)
	port := func(ports []graph.Port) string {
		return rapid.SampledFrom(append(slices.Clip(ports), graph.Port{Key: "none"})).Draw(t, "port").Key
	}
	text := string(must(json.Marshal(rapid.String().Draw(t, "text"))))
	edit := rapid.SampledFrom([]string{
		`"op": "addNode", "before": "$a", "value": {"id": "$new", "type": "$type"}`,
		`"op": "removeNode", "id": "$a"`,
		`"op": "moveNode", "id": "$a", "value": [0.1, -7]`,
		`"op": "setValue", "id": "$b", "port": "$in", "value": $text`,
		`"op": "setTable", "id": "$a", "value": [["name"], [$text]]`,
		`"op": "rename", "id": "$a", "value": "New $new"`,
		`"op": "addWire", "value": {"from": "$a.$out", "to": "$b.$in"}`,
		`"op": "removeGraph"`,
		`"op": "collapse", "id": "$new", "value": {"id": "f$new", "nodes": ["$a", "$b"]}`,
		`"op": "collapse", "id": "$new", "value": {"id": "f$new", "nodes": ["$a"]}}, {"graph": "$graph", "op": "expand", "id": "$new"`,
	}).Draw(t, "edit")
	return parseEdits(strings.NewReplacer(
		"$graph", g.ID, "$a", a.ID, "$b", b.ID, "$new", fresh, "$in", port(inputs), "$out", port(outputs), "$text", text,
		"$type", rapid.SampledFrom(catalogue.Types()).Draw(t, "type").ID,
	).Replace(`{"graph": "$graph", ` + edit + "}"))
}
