package diff

import (
	"fmt"
	"testing"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
)

func TestDiff(t *testing.T) {
	from := sketch.Project(`same: add
		moved: add
		changed: add a=1
		gone: add
		same.value -> gone.a
		world old`)
	to := sketch.Project(`same: add
		moved: add
		changed: add b=1
		fresh: add`)
	if got := Between(from, from); len(got) > 0 {
		t.Errorf("a project differs from itself by %v", got)
	}
	to.Name, to.Graphs[0].Nodes[1].Position = "Renamed", &graph.Point{1, 2}
	got := ""
	for _, d := range Between(from, to) {
		got += fmt.Sprintln(d.Kind, d.Item, d.ID, d.Ports, d.Old != nil)
	}
	if want := `changed project  [name] true
removed graph old [] true
moved node moved [] true
changed node changed [a b] true
added node fresh [] false
removed node gone [] true
removed wire same.value>gone.a [] true
`; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
