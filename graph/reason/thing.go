package reason

import "fmt"

// A Thing is an argument that points at a part of the project. It travels with
// its ids and its place in the message, so a page can put a title there.
type Thing struct {
	// Kind is "node", "input", "output", "wire", "frame", "graph" or "type", or "nodes" or "graphs" for a cycle.
	Kind string
	// Graph is empty for a thing in the graph that has the problem.
	Graph, ID, Port string
	// Cycle lists the first members of a cycle, and More is whether there are others.
	Cycle []string
	More  bool
	// Text is what the message calls it.
	Text string
}

// Node reads `node "id"`, or with a graph, `node "id" in graph "graph"`. A page shows `the Timer "Bake"`.
func Node(graph, id string) Thing {
	t := Thing{Kind: "node", Graph: graph, ID: id, Text: fmt.Sprintf("node %q", id)}
	if graph != "" {
		t.Text += fmt.Sprintf(" in graph %q", graph)
	}
	return t
}

// Port reads `node.port`. A page shows `Timer "Bake" · Every`.
func Port(node, port string, output bool) Thing {
	t := Thing{Kind: "input", ID: node, Port: port, Text: node + "." + port}
	if output {
		t.Kind = "output"
	}
	return t
}

// Graph reads `graph "id"`. A page shows `the graph "Economy"`.
func Graph(id string) Thing { return Thing{Kind: "graph", ID: id, Text: fmt.Sprintf("graph %q", id)} }

// Type reads as a node type's id. A page shows its title.
func Type(id string) Thing { return Thing{Kind: "type", ID: id, Text: id} }

// Called gives the thing with another text in the message.
func (t Thing) Called(text string) Thing {
	t.Text = text
	return t
}

func (t Thing) String() string { return t.Text }

func (t Thing) object(at span) map[string]any {
	object := map[string]any{"kind": t.Kind, "at": at}
	for key, id := range map[string]string{"graph": t.Graph, "id": t.ID, "port": t.Port} {
		if id != "" {
			object[key] = id
		}
	}
	if t.Cycle != nil {
		object["cycle"], object["more"] = t.Cycle, t.More
	}
	return object
}
