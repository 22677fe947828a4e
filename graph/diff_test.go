package graph_test

import (
	"fmt"
	"testing"

	"tickloom/graph"
)

func TestDiff(t *testing.T) {
	from := sketch("[w world]\nsame data.add\nmoved data.add\nchanged data.add; a=1\ngone data.add\nsame.value>gone.a\n[old world]")
	to := sketch("[w world]\nsame data.add\nmoved data.add\nchanged data.add; b=1\nfresh data.add")
	to.Name, to.Graphs[0].Nodes[1].Position = "Renamed", &graph.Point{1, 2}
	got := ""
	for _, d := range graph.Diff(from, to) {
		got += fmt.Sprintln(d.Kind, d.Item, d.ID, d.Ports, d.Old != nil)
	}
	if want := `changed project  [name] false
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
