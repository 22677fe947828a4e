package flowmap

import (
	"strings"
	"testing"
	"time"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/num"
)

func played(t *testing.T, p *graph.Project, ticks int64) *sim.Session {
	session := must(sim.NewSession(t.Context(), must(nodes.Compile(p)), sim.Options{}))
	session.Run(sim.Limit{Ticks: ticks})
	return session
}

func TestWorkshopNamesItsBottleneckUntilThatIsFixed(t *testing.T) {
	p := example("workshop")
	for _, ticks := range []int64{1, 600, 36_000} {
		r := Read(played(t, p, ticks))
		if !strings.HasPrefix(r.Verdict, "Bottleneck: Miner. ") || !r.Boxes["miner"].Bottleneck || r.Boxes["logger"].Bottleneck {
			t.Errorf("on tick %d the verdict is %q", ticks, r.Verdict)
		}
		if g, c := r.Boxes["smelter"], r.Arrows["smelter makes iron"]; g.Note != "50% · short of Ore" || spelt(c.Text) != "0.125/s" {
			t.Errorf("on tick %d the Smelter says %q, and makes %s", ticks, g.Note, c.Text)
		}
	}
	picture := string(must(SVG(p, played(t, p, 1), Options{})))
	if !strings.Contains(picture, `data-box="miner" data-state="" data-bottleneck="true"`) || !strings.Contains(picture, ">0.125/s<") {
		t.Error("the picture lacks the bottleneck or the rates")
	}
	if strings.Contains(picture, `class="fm-fold"`) {
		t.Error("the picture has a button, which nobody can press")
	}
	for _, n := range p.Graph("yard").Nodes {
		if n.ID == "miner" {
			n.Values["rate"] = "1"
		}
	}
	// Carts come every five seconds, and the verdict holds all through those.
	for ticks := int64(36_000); ticks < 36_300; ticks += 50 {
		if r := Read(played(t, p, ticks)); !strings.HasPrefix(r.Verdict, "Bottleneck: Cartwright. ") || r.Boxes["stall"].Note != "80% · short of Carts" {
			t.Errorf("with twice the ore, the verdict on tick %d is %q, and the Stall says %q", ticks, r.Verdict, r.Boxes["stall"].Note)
		}
	}
}

func TestBoxesAndArrowsSayHowTheyStand(t *testing.T) {
	const stocks = "gold: resource name=Gold | initial=100\nore: resource name=Ore | cap=4\n"
	const mint = "g: generator name=Mint | currency=Gold | owned=1 | rate=1 | use=1 | consumes=Gold | produces=Ore\n"
	const smith = "g: generator name=Smith | currency=Gold | owned=1 | rate=1 | use=5 | consumes=Ore | produces=Gold"
	for _, c := range []struct{ world, key, want string }{
		{"i: income resource=Ore | rate=0.1", "ore", " 1 +0.1/s · cap 4"},
		{"i: income resource=Ore | rate=1", "ore", "full 4 Full · cap 4"},
		{"i: income resource=Ore | rate=-2", "ore", "empty 0 Empty · −2/s"},
		{mint, "g", "blocked ×1 0% · no room for Ore"},
		{mint, "verdict", "Bottleneck: Ore. One stage waits for room in Ore."},
		{"a: income name=A | resource=Ore | rate=1\nb: income name=B | resource=Ore | rate=0.1\n" + smith, "verdict", "Bottleneck: A. One stage waits for Ore."},
		{"a: income name=A | resource=Ore | rate=1\nb: income name=B | resource=Ore | rate=0.5\n" + smith, "verdict", "Bottleneck: A and B. One stage waits for Ore."},
		{"bar: resource name=Bar\n" + strings.Replace(mint, "rate=1", "rate=9", 1) +
			"s: generator name=Smith | currency=Gold | owned=1 | rate=1 | use=1 | consumes=Ore | produces=Bar\n" +
			"t: generator name=Stall | currency=Gold | owned=1 | rate=1 | use=2 | consumes=Bar | produces=Gold",
			"verdict", "Bottleneck: Smith. 2 stages wait for Bar and room in Ore."},
		{"g: generator name=Mint | currency=Gold | requires=false", "g", "locked ×0 Locked"},
		{"i: income resource=Gold | rate=9\ns: store name=Barn | resources=Gold | cap=110", "gold", "full 110 Barn is full"},
		{"p: prestige name=P | gives=Ore | resets=Gold | gain=Gold / 4", "p", "  Would give 25"},
		{"i: income resource=Gold | rate=3 / 1h", "i makes gold", "3/h"},
		{"i: income resource=Gold | rate=4 / 1d", "i makes gold", "4/d"},
		{"i: income resource=Gold | rate=2e300", "i makes gold", "2e300/s"},
		{"i: income name=I | resource=Gold | rate=2\nm: modifier target=I | factor=3", "m", "  ×3"},
		{"r: recipe name=R | takes=Gold: 6 | gives=Ore | seconds=30 | slots=2\ns: start\nc: craft recipe=R | count=3\ns -> c", "gold feeds r", "0.4/s"},
		{"r: recipe name=R | takes=Gold: 6 | gives=Ore", "gold feeds r", "6 each"},
		{"t: table rows=name,rate/A,1/B,2\ng: generator currency=Gold | owned=2 | produces=Gold\nt.rows -> g.rows", "g makes gold", "6/s"},
		{"t: table rows=name,rate/A,1/B,2\ng: generator currency=Gold | owned=2 | produces=Gold\nt.rows -> g.rows", "g#2 makes gold", "4/s"},
	} {
		r := Read(played(t, sketch.Project(stocks+c.world), 600))
		got := r.Verdict
		if g := r.Boxes[c.key]; g != nil {
			got = string(g.State) + " " + g.Value + " " + g.Note
		} else if current := r.Arrows[c.key]; current != nil {
			got = current.Text
		}
		if got = spelt(got); got != c.want {
			t.Errorf("%s:\n%s reads %q, want %q", c.world, c.key, got, c.want)
		}
	}
}

func TestAReadingSaysWhatTheRunWasGivenAndThatItsPlayerIsAway(t *testing.T) {
	p := sketch.Project("gold: resource name=Gold\na: parameter name=A | value=2\nb: parameter name=B | value=A * 2\n" +
		"i: income resource=Gold | rate=B\np: player name=P | visits=1 | stay=2 | offlineRate=0.25")
	session := must(sim.NewSession(t.Context(), must(nodes.Compile(p)), sim.Options{Parameters: map[string]string{"A": "6"}}))
	session.Run(sim.Limit{Ticks: 600})
	r := Read(session)
	if spelt(r.Boxes["a"].Note) != "6 this run" || r.Boxes["b"] != nil {
		t.Errorf("the parameters read %v and %v", r.Boxes["a"], r.Boxes["b"])
	}
	c, factors := r.Arrows["i makes gold"], r.Boxes["i"].Factors
	if len(factors) != 1 || spelt(c.Each+" "+factors[0].Name+" "+factors[0].Text+" "+c.Text) != "12 Away ×0.25 3/s" {
		t.Errorf("%s times %v is not %s", c.Each, factors, c.Text)
	}
}

func TestWeightsKeepTheOrderOfRatesOfAnySize(t *testing.T) {
	for _, rates := range [][]string{{"0.001", "1", "2", "1e300"}, {"1e298", "1e299", "1e300"}, {"1e-400", "1e5000"}} {
		currents := map[string]*Current{}
		for _, rate := range rates {
			currents[rate] = &Current{rate: must(num.Parse(rate))}
		}
		weigh(currents)
		last := 0.0
		for _, rate := range rates {
			if weight := currents[rate].Weight; weight <= last || weight > 1 {
				t.Errorf("among %v, %s weighs %v", rates, rate, weight)
			}
			last = currents[rate].Weight
		}
	}
}

func TestFiguresHaveThreeDigits(t *testing.T) {
	for exact, want := range map[string]string{
		"0": "0", "12": "12", "0.125": "0.125", "-0.0416666": "−0.0417", "1234567": "1.23M", "999999": "1M", "1.5e45": "1.5e45", "2e-7": "2e-7",
	} {
		if got := spelt(figure(must(num.Parse(exact)))); got != want {
			t.Errorf("%s is spelt %s, want %s", exact, got, want)
		}
	}
}

func TestLookingNeverChangesAHash(t *testing.T) {
	for _, e := range examples.All() {
		p, options, step := example(e.ID), sim.Options{Seed: 7}, 47*time.Second
		if len(p.Scenarios) > 0 {
			options.Parameters = p.Scenarios[0].Values
		}
		program := must(nodes.Compile(p))
		if len(program.Code().Loops) > 0 {
			step = time.Second / 50
		}
		watched, alone := must(sim.NewSession(t.Context(), program, options)), must(sim.NewSession(t.Context(), program, options))
		for i := range 40 {
			for _, session := range []*sim.Session{watched, alone} {
				for left, done := session.Advance(step); !done; {
					left, done = session.Advance(left)
				}
			}
			if len(Read(watched).Boxes) == 0 || watched.Hash() != alone.Hash() {
				t.Fatalf("%s has nothing to read, or parts ways, at look %d", e.ID, i)
			}
		}
	}
}
