package examples

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"tickloom/graph"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

// Spans of world time, in ticks.
const (
	second = 60
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
	week   = 7 * day
)

type parameters = map[string]string

// A game is a run of an example, which fails its test when anything goes wrong.
type game struct {
	*sim.Session
	program *sim.Program
	t       *testing.T
}

// begin starts an example as one of its scenarios or, with none, as a live run starts.
func begin(t *testing.T, id, scenario string, options sim.Options) game {
	t.Helper()
	p, err := Example{ID: id}.Project()
	if err != nil {
		t.Fatal(err)
	}
	return beginProject(t, p, scenario, options)
}

func beginProject(t *testing.T, p *graph.Project, scenario string, options sim.Options) game {
	t.Helper()
	if scenario != "" {
		values := p.Scenarios[slices.IndexFunc(p.Scenarios, func(s graph.Scenario) bool { return s.Name == scenario })].Values
		maps.Copy(values, options.Parameters)
		options.Parameters = values
	}
	program, err := nodes.Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	s, err := sim.NewSession(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	g := game{s, program, t}
	g.pass(0)
	return g
}

// pass lets a number of ticks go by, and counts the bounded slices of work that it took.
func (g game) pass(ticks int64) (work int) {
	g.t.Helper()
	left := time.Duration(ticks/second)*time.Second + (time.Duration(ticks%second)*time.Second+second-1)/second
	for done := false; !done; work++ {
		left, done = g.Advance(left)
	}
	if fault := g.State().Error; fault != nil {
		g.t.Fatal(fault)
	}
	return work
}

// reach skips to a milestone, which must fall within a week, and gives its tick.
func (g game) reach(milestone string) int64 {
	g.t.Helper()
	for {
		state := g.State()
		if tick, reached := state.Milestones[milestone]; reached {
			return tick
		}
		if state.Ticks >= week {
			g.t.Fatalf("a week does not bring %s", milestone)
		}
		g.apply(sim.Command{Type: "skip", Seconds: "604800", Until: "milestone"})
		g.pass(0)
	}
}

func (g game) apply(c sim.Command) {
	g.t.Helper()
	if err := g.Apply(c); err != nil {
		g.t.Fatal(err)
	}
}

func (g game) buy(item string, count int) {
	g.t.Helper()
	g.apply(sim.Command{Type: "buy", Item: item, Count: sim.Text(strconv.Itoa(count))})
}

func (g game) press(action string, times int) {
	g.t.Helper()
	for range times {
		g.apply(sim.Command{Type: "action", Name: action})
	}
}

func (g game) view() *view.Run {
	v := &view.Run{}
	g.Inspect(v)
	return v
}

func (g game) number(name string) float64 {
	g.t.Helper()
	x, err := strconv.ParseFloat(g.State().Values[name], 64)
	if err != nil {
		g.t.Fatalf("%s: %v", name, err)
	}
	return x
}

// expect checks a value to nine digits, which is as far as a float64 model can be trusted.
func (g game) expect(name string, want float64) {
	g.t.Helper()
	if got := g.number(name); math.Abs(got-want) > 1e-9*want {
		g.t.Errorf("on tick %d %s is %v, want %v", g.State().Ticks, name, got, want)
	}
}

func (g game) expectMilestones(want map[string]int64) {
	g.t.Helper()
	reached := g.State().Milestones
	for name, tick := range want {
		if reached[name] != tick {
			g.t.Errorf("%s fell on tick %d, want %d", name, reached[name], tick)
		}
	}
}
