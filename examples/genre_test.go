package examples

import (
	"testing"

	"tickloom/sim"
	"tickloom/sim/view"
)

func TestHamletByHand(t *testing.T) {
	t.Parallel()
	g := begin(t, "hamlet", "", sim.Options{})
	g.apply(sim.Command{Type: "assign", Job: "Farmer", Count: "2"})
	g.apply(sim.Command{Type: "assign", Job: "Woodcutter", Count: "5"})
	g.expect("Woodcutter.assigned", 1)
	g.pass(minute)
	g.expect("Food", 60+60*(2*0.2-3*0.05))
	g.apply(sim.Command{Type: "craft", Recipe: "Saw", Count: "2"})
	g.pass(20 * second)
	g.expect("Wood", 20+80*0.1-2*12)
	g.expect("Planks", 6)
	g.pass(hour)
	g.expect("Food", 150)
	g.expect("Wood", 150)
}

func TestLanternRoadByHand(t *testing.T) {
	t.Parallel()
	g := begin(t, "lantern-road", "", sim.Options{})
	g.buy("Lamplighter", 1)
	g.pass(10 * second)
	// The lantern triples the blow of 1 a second, so the 30 that are left of the first foe take 10 s.
	g.press("Light the lantern", 1)
	g.pass(10*second - 1)
	g.expect("Stage", 1)
	g.pass(1)
	g.expect("Stage", 2)
	g.expect("Gems", 40+20*150.0/86400)
}

func TestOrreryByHand(t *testing.T) {
	t.Parallel()
	g := begin(t, "orrery", "", sim.Options{})
	g.buy("Comet", 1)
	g.pass(500 * second)
	g.buy("Moon", 1)
	g.pass(hour)
	// The Moon adds a 600th of a Comet on each tick, which works from the next.
	g.expect("Comet.owned", 1+360)
	g.expect("Light", 3600+hour*(hour-1)/2.0/600/60)
}

func TestWhoPlaysOrPaysMoreGetsThereSooner(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ id, fast, slow, milestone string }{
		{"hamlet", "Devoted", "Caretaker", "The hall stands"},
		{"lantern-road", "Paying", "Free", "The lighthouse"},
		{"orrery", "Keen", "Casual", "First dawn"},
	} {
		fast, slow := begin(t, c.id, c.fast, sim.Options{}), begin(t, c.id, c.slow, sim.Options{})
		if soon, late := fast.reach(c.milestone), slow.reach(c.milestone); soon*3 > late*2 {
			t.Errorf("%s: %s comes on tick %d for %s, and on %d for %s", c.id, c.milestone, soon, c.fast, late, c.slow)
		}
		var outline view.Outline
		if slow.Outline(&outline); outline.Stepped != nil {
			t.Errorf("%s steps: %v", c.id, *outline.Stepped)
		}
	}
}

func TestAGenreFitsInUnderThirtyNodes(t *testing.T) {
	for _, id := range []string{"hamlet", "lantern-road", "orrery"} {
		p, err := Example{ID: id}.Project()
		if err != nil {
			t.Fatal(err)
		}
		if world := p.Graphs[1]; world.Profile != "world" || len(world.Nodes) >= 30 {
			t.Errorf("%s: the %s graph has %d nodes", id, world.Profile, len(world.Nodes))
		}
	}
}
