package nodes_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
)

func TestProblemsHaveTheirPlace(t *testing.T) {
	const gold = "gold: resource name=Gold\n"
	table := func(rows string) string {
		return gold + "t: table name=T | rows=" + rows + "\ng: generator currency=Gold | produces=Gold\nt.rows -> g.rows"
	}
	for _, c := range []struct{ name, sketch, place, message string }{
		{"a misspelt name", gold + "i: income resource=Glod", "w/i.resource#0", `did you mean "Gold"`},
		{"a missing input", gold + "i: income", "w/i.resource#0", "needs its resource"},
		{"a missing wire", gold + "idle main\nb: beginSimulation", "main/b.world#0", "wire one in"},
		{"the wrong kind of thing", gold + "b: buy item=Gold", "w/b.item#0", "a generator or an upgrade is needed"},
		{"a group for one item", table("name/A/B") + "\nb: buy item=T", "w/b.item#0", "use Pick"},
		{"an empty group for a currency", table("name") + "\nu: upgrade name=U | currency=T", "w/u.currency#0", "names nothing"},
		{"a duplicate name", gold + "v: variable name=GOLD", "w/v.name#0", `taken, by node "gold"`},
		{"an Idle name that hides a world's", gold + "idle main\nv: variable name=Gold", "main/v.name#0", "taken"},
		{"a world reading the Idle graph", "l: log value=V\nidle main\nv: variable name=V", "w/l.value#0", `nothing is named "V"`},
		{"a cycle of wires", "a: add\nb: add\na.value -> b.a\nb.value -> a.a", "", "cycle"},
		{"a cycle of names", "a: formula name=A | formula=B\nb: formula name=B | formula=A", "w/b.formula#0", "depends on itself"},
		{"a rate that depends on itself", gold + "i: income resource=Gold | rate=Gold.rate", "w/i.rate#0", "depends on itself"},
		{"a rate that does so in one row", table("name,rate/A,1/B,Gold.rate"), "w/t.rate#2", "depends on itself"},
		{"a rate that may do so through a ref", gold + "r: variable name=R | type=ref\ni: income resource=Gold | rate=R.rate", "w/i.rate#0", "depends on itself"},
		{"starting values in a cycle", "a: variable name=A | initial=B\nb: variable name=B | initial=A", "w/a.initial#0", "depends on itself"},
		{"random in a live input", gold + "f: formula name=F | formula=random()\ni: income resource=Gold | rate=F", "w/i.rate#0", "random cannot"},
		{"a parameter that reads the world", gold + "p: parameter name=P | value=Gold", "w/p.value#0", "only from numbers"},
		{"a negative start", "g: resource name=G | initial=-5", "w/g.initial#0", "initial cannot be negative, but it is -5"},
		{"a negative count", "g: resource name=G\nf: generator name=F | currency=G | produces=G | owned=-1", "w/f.owned#0", "cannot be negative"},
		{"a negative price", table("name,cost/A,1/B,-5"), "w/t.cost#2", "cannot be negative"},
		{"growth of zero", table("name,growth/A,0"), "w/t.growth#1", "above zero"},
		{"a missing column", table("cost/1/2"), "w/g.name#1", `add a column "name"`},
		{"a misspelt column", table("name,grwoth/A,2"), "w/t.grwoth#0", `did you mean "growth"`},
		{"an empty required cell", table("name,cost/A,1/,2"), "w/t.name#2", "empty"},
		{"a duplicate row", table("name/A/a"), "w/t.name#2", "taken, by row 1"},
		{"a parameter above its max", "p: parameter name=P | value=5 | min=1 | max=3", "w/p.value#0", "max of 3"},
		{"a parameter below its min", "p: parameter name=P | min=1", "w/p.value#0", "min of 1"},
		{"a bad choice in a cell", table("name,round/A,sideways"), "w/t.round#1", "not one of"},
		{"a stat that the target lacks", gold + "i: income name=I | resource=Gold\nm: modifier target=I | stat=cost", "w/m.stat#0", "has no cost"},
		{"an unused node", "f: formula formula=a + 1", "w/f.formula#0", "nothing is wired"},
		{"a function that nothing calls", gold + "function f\nin: input\nout: output\nl: log value=Glod", "f/l.value#0", `did you mean "Gold"`},
		{"text without quotes", "r: record name=R | value=victorious", "w/r.value#0", `"quotes"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			problems := nodes.Check(sketch.Project(c.sketch))
			if len(problems) != 1 {
				t.Fatalf("got %d problems, want one:\n%v", len(problems), graph.Problems(problems))
			}
			p := problems[0]
			place := fmt.Sprintf("%s/%s.%s#%d", p.Graph, p.Node, p.Port, p.Row)
			if c.place != "" && place != c.place || !strings.Contains(p.Message, c.message) {
				t.Errorf("got %s: %s\nwant %s: %s", place, p.Message, c.place, c.message)
			}
		})
	}
}

func TestEveryProblemIsListedInFileOrder(t *testing.T) {
	var got []string
	for _, p := range nodes.Check(sketch.Project("a: wait seconds=1 +\nb: nonsense\nc: income resource=X\nd: delay")) {
		got = append(got, p.Node)
	}
	if strings.Join(got, "") != "abcd" {
		t.Errorf("problems on %v", got)
	}
}

func TestAScenarioThatCannotRunIsAProblemThatStopsNoOther(t *testing.T) {
	p := sketch.Project("v: parameter name=Visits | value=1 | max=10")
	for name, values := range map[string]map[string]string{"Fine": {"visits": "4"}, "Keen": {"Visits": "24"}, "Stale": {"Ads": "1"}} {
		p.Scenarios = append(p.Scenarios, graph.Scenario{Name: name, Values: values})
	}
	problems := graph.Problems(nodes.Check(p))
	for _, want := range []string{`"Keen", which cannot run: Visits is 24, above its max of 10`, `"Stale", which cannot run: no parameter is named "Ads"`} {
		if len(problems) != 2 || !strings.Contains(fmt.Sprint([]graph.Problem(problems)), want) {
			t.Errorf("got %v, want two with %s", problems, want)
		}
	}
	if _, err := nodes.Compile(p); err != nil {
		t.Error(err)
	}
}

func TestAProgramPastTheLimitIsRefusedUnexpanded(t *testing.T) {
	text := "c: call function=f0\n"
	for i := range 60 {
		text += fmt.Sprintf("function f%d\nin: input\nout: output\n", i)
		if i < 59 {
			text += fmt.Sprintf("a: call function=f%d\nb: call function=f%[1]d\n", i+1)
		}
	}
	if problems := nodes.Check(sketch.Project(text)); len(problems) != 1 || !strings.Contains(problems[0].Message, "4,000,000") {
		t.Errorf("got %v", problems)
	}
}

func TestSharedNodesAreCompiledOnce(t *testing.T) {
	text := "s: start\nr: record name=R\ns -> r\nn0: formula formula=1\nn60.value -> r.value\n"
	for i := 1; i <= 60; i++ {
		text += fmt.Sprintf("n%d: formula formula=if(tick = 0, a + b, a)\nn%d.value -> n%[1]d.a\nn%[2]d.value -> n%[1]d.b\n", i, i-1)
	}
	if got := outcome(t, sketch.Project(text)); got != "1152921504606846976" {
		t.Errorf("got %s", got)
	}
}

// Nodes of every type are wired and filled in at random, and those with problems removed until none is left.
func TestWhateverPassesTheCheckRuns(t *testing.T) {
	texts := []string{"", "", "1", "0", "-2", "Gold", "Farm", "Shop", "X", "V", "Yes", "Count", "Gold > 13", "Farm.price", "item.price", "target.owned",
		"row.weight", "n", "a", "N1", "N2", "N3", "random()", "max", "none", "1e40", "w", "f", "x: any"}
	ran := 0
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 0))
		project := sketch.Project(world + "function f\nin: input ports=x: any\nout: output ports=y: any\nin -> out\nin.x -> out.y")
		for _, g := range project.Graphs {
			scramble(r, project, g, texts)
		}
		program, err := nodes.Compile(project)
		for round := 0; err != nil && round < 10; round++ {
			for _, p := range nodes.Check(project) {
				if p.Code == "" || p.Code == reason.Other {
					t.Errorf("seed %d: %q has no code", seed, p.Message)
				}
				remove(project.Graph(p.Graph), p.Node)
			}
			program, err = nodes.Compile(project)
		}
		if err != nil {
			continue
		}
		ran++
		s, err := sim.NewSession(t.Context(), program, sim.Options{})
		if err != nil {
			t.Fatal(err)
		}
		s.Run(sim.Limit{Ticks: 90, For: 2e9, Work: 1e6})
		if fault := s.State().Error; fault != nil && strings.Contains(fault.Message, "internal") {
			t.Fatalf("seed %d: %v\n%s", seed, fault, project.Encode())
		}
	}
	if ran < 30 {
		t.Errorf("only %d projects came to run", ran)
	}
}

func scramble(r *rand.Rand, project *graph.Project, g *graph.Graph, texts []string) {
	types := nodes.Catalogue().Types()
	for i := range 30 {
		nodeType := types[r.IntN(len(types))]
		if nodeType.ID == "gameplay.while" || nodeType.ID == "gameplay.repeat" || nodeType.ID == "gameplay.autoBuy" {
			continue // endless ones take too long to fail
		}
		n := &graph.Node{ID: fmt.Sprint("n", i), Type: nodeType.ID, Values: map[string]string{}}
		for _, port := range nodeType.Inputs {
			switch {
			case port.Choices != nil:
				n.Values[port.Key] = port.Choices[r.IntN(len(port.Choices))]
			case port.Field == graph.NameField:
				n.Values[port.Key] = fmt.Sprint("N", i)
			case port.Field != "" && (port.Required || r.IntN(2) == 0):
				n.Values[port.Key] = texts[r.IntN(len(texts))]
			}
		}
		g.Nodes = append(g.Nodes, n)
	}
	used := map[graph.Endpoint]bool{}
	for _, w := range g.Wires {
		used[w.From], used[w.To] = true, true
	}
	for range 300 {
		from, to := g.Nodes[r.IntN(len(g.Nodes))], g.Nodes[r.IntN(len(g.Nodes))]
		_, outputs := nodes.Catalogue().Ports(project, from)
		inputs, _ := nodes.Catalogue().Ports(project, to)
		if len(outputs) == 0 || len(inputs) == 0 {
			continue
		}
		output, input := outputs[r.IntN(len(outputs))], inputs[r.IntN(len(inputs))]
		w := graph.Wire{From: graph.Endpoint{Node: from.ID, Port: output.Key}, To: graph.Endpoint{Node: to.ID, Port: input.Key}}
		if output.Type.Fits(input.Type) && !used[w.To] && !used[w.From] && strings.HasPrefix(to.ID, "n") {
			g.Wires, used[w.To], used[w.From] = append(g.Wires, w), true, output.Type == graph.Flow
		}
	}
}

func remove(g *graph.Graph, id string) {
	if g != nil && strings.HasPrefix(id, "n") {
		g.Nodes = slices.DeleteFunc(g.Nodes, func(n *graph.Node) bool { return n.ID == id })
		g.Wires = slices.DeleteFunc(g.Wires, func(w graph.Wire) bool { return w.From.Node == id || w.To.Node == id })
	}
}
