package graph_test

import (
	"encoding/json"
	"testing"

	"tickloom/graph"
	"tickloom/nodes"
)

// FuzzProject holds a file that can be read to being written back the same, checked without a panic and, if it is sound, edited.
func FuzzProject(f *testing.F) {
	f.Add([]byte(canonical))
	f.Add(sketch(payday + flawed).Encode())
	f.Add([]byte(`{"graphs": [{"id": "m", "profile": "idle", "frames": [{"id": "f"}, {"id": "f"}]}]}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := graph.Parse(file)
		if err != nil {
			return
		}
		wantSame(t, must(graph.Parse(p.Encode())), p)
		problems := nodes.Check(p)
		if _, err := graph.NewDocument(p); err != nil && len(problems) == 0 {
			t.Fatalf("it has no problems, but cannot be edited: %v", err)
		}
	})
}

// FuzzEdits holds any batch to what [edited] checks, and to leaving a project that can be read again.
func FuzzEdits(f *testing.F) {
	for _, edits := range []string{
		`{"op": "addNode", "graph": "w", "before": "pay", "value": {"id": "n", "type": "data.add", "x": 1, "values": {"a": [1]}, "note": "?"}}`,
		`{"op": "setValue", "graph": "w", "id": "pay", "port": "p", "value": ["` + "\xff" + `"]}`,
		`{"op": "removeNode", "graph": "odd", "id": "c"}, {"op": "removeGraph", "graph": "w"}`,
		`{"op": "addWire", "graph": "odd", "value": {"from": "d.value", "to": "c.b"}}, {"op": "routeWire", "graph": "odd", "id": "d.value>c.b", "value": [[1, 2]]}`,
		`{"op": "setTable", "graph": "w", "id": "log", "value": [["name"], ["A"]]}, {"op": "setCell", "graph": "w", "id": "log", "row": 1, "value": "Wage", "was": "A"}`,
		`{"op": "rename", "graph": "w", "id": "wage", "value": "A b"}, {"op": "rename", "graph": "odd", "id": "k", "port": "fields", "value": "life"}`,
		`{"op": "collapse", "graph": "w", "id": "c", "value": {"id": "f", "nodes": ["pay"]}}, {"op": "expand", "graph": "w", "id": "c"}`,
		`{"op": "addFrame", "graph": "w", "value": {"id": "f"}}, {"op": "setFrame", "graph": "w", "id": "f", "value": {"id": "f", "w": 9}}`,
		`{"op": "addGraph", "value": {"id": "g", "profile": "world"}}, {"op": "setScenarios", "value": [{"name": "A", "values": {"Wage": 1}}]}`,
	} {
		f.Add([]byte("[" + edits + "]"))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var edits []graph.Edit
		if json.Unmarshal(text, &edits) == nil {
			after, _ := edited(t, sketch(payday+flawed+"\nk world.unitKind; fields=hp; size=unit.hp"), edits)
			wantSame(t, must(graph.Parse(after.Encode())), after)
		}
	})
}
