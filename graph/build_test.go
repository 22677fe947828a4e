package graph_test

import (
	"encoding/json"
	"strings"

	"tickloom/graph"
	"tickloom/nodes"
)

var catalogue = nodes.Catalogue()

// sketch builds a project from lines. "[id profile]" starts a graph, "a.out>b.in" is a
// wire, "| a | b" is a row of the last node's table, and "id type; port=text; ..." is a node.
// An empty Idle graph is added unless one is named "main".
func sketch(text string) *graph.Project {
	p := &graph.Project{}
	var g *graph.Graph
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case line[0] == '[':
			id, profile, _ := strings.Cut(strings.Trim(line, "[]"), " ")
			g = &graph.Graph{ID: id, Profile: graph.GraphContextProfile(profile)}
			p.Graphs = append(p.Graphs, g)
		case line[0] == '|':
			last := g.Nodes[len(g.Nodes)-1]
			last.Table = append(last.Table, strings.Split(line[2:], " | "))
		case !strings.Contains(line, " "):
			ends := strings.FieldsFunc(line, func(r rune) bool { return r == '.' || r == '>' })
			g.Wires = append(g.Wires, graph.Wire{From: graph.Endpoint{Node: ends[0], Port: ends[1]}, To: graph.Endpoint{Node: ends[2], Port: ends[3]}})
		default:
			parts := strings.Split(line, "; ")
			n := &graph.Node{Values: map[string]string{}}
			n.ID, n.Type, _ = strings.Cut(parts[0], " ")
			for _, part := range parts[1:] {
				port, value, _ := strings.Cut(part, "=")
				n.Values[port] = value
			}
			g.Nodes = append(g.Nodes, n)
		}
	}
	if p.Graph("main") == nil {
		p.Graphs = append(p.Graphs, &graph.Graph{ID: "main", Profile: graph.IdleProfile})
	}
	return p
}

// fataler is a testing.T or a rapid.T.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parseEdits(text string) (edits []graph.Edit) {
	if err := json.Unmarshal([]byte("["+text+"]"), &edits); err != nil {
		panic(err)
	}
	return edits
}

func wantSame(t fataler, got, want *graph.Project) {
	t.Helper()
	if g, w := string(got.Encode()), string(want.Encode()); g != w {
		t.Fatalf("got\n%s\nwant\n%s", g, w)
	}
}

func wantError(t fataler, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got the error %v, want one with %q", err, part)
	}
}

// edited applies a batch to p, and checks what holds of every batch: it is all or
// none, its primitive edits replay to the same result, and its inverse takes it back.
func edited(t fataler, p *graph.Project, edits []graph.Edit) (*graph.Project, error) {
	t.Helper()
	before := must(graph.Parse(p.Encode()))
	d := must(graph.NewDocument(p))
	change, err := graph.Apply(d, catalogue, edits)
	after := d.Project()
	file := strings.NewReplacer("\n          ", "", "\n        ", "").Replace(string(after.Encode())) // a table's line breaks do not count
	if size := must(graph.NewDocument(after)).Size(); d.Size() != size || size < len(file) {
		t.Fatalf("the size is kept as %d and is %d, for a file of %d bytes", d.Size(), size, len(file))
	}
	wantSame(t, p, before)
	if err != nil {
		wantSame(t, after, before)
		return after, err
	}
	replayed := must(graph.NewDocument(before))
	must(graph.Apply(replayed, nil, change.Edits))
	wantSame(t, replayed.Project(), after)
	undone := must(graph.Apply(d, catalogue, change.Inverse))
	wantSame(t, d.Project(), before)
	must(graph.Apply(d, catalogue, undone.Inverse))
	wantSame(t, d.Project(), after)
	return after, nil
}
