package examples

import (
	"os"
	"testing"

	"tickloom/graph"
	"tickloom/sim"
)

// These are the figures in the last table of docs/guide/tutorial.md, in whole hours.
func TestTheTutorialEndsAsItSays(t *testing.T) {
	file, err := os.ReadFile("../docs/guide/tutorial.json")
	if err != nil {
		t.Fatal(err)
	}
	p, err := graph.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	for player, want := range map[string][3]int64{"Idler": {48, 104, 24}, "Casual": {12, 72, 6}, "Keen": {5, 62, 8}} {
		g := beginProject(t, p, player, sim.Options{})
		g.pass(week)
		reached, longest := g.State().Milestones, g.view().Gaps[0]
		if got := [3]int64{reached["First treasury"] / hour, reached["Rich"] / hour, (longest.To - longest.From) / hour}; got != want {
			t.Errorf("%s: got %v, want %v", player, got, want)
		}
	}
}
