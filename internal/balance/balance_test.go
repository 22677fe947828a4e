package balance

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
)

const mine = `
	rate: parameter name=Rate | value=1 | min=0 | max=1e6
	goal: parameter name=Goal | value=600 | max=630
	off: parameter name=Off | value=0
	gold: resource name=Gold
	dig: income resource=Gold | rate=Rate
	rich: milestone name=Rich | when=Gold >= Goal
	start: start
	step: record name=Step | value=floor(Rate) * 10
	hill: record name=Hill | value=Rate * (10 - Rate)
	start -> step -> hill`

func runnerOf(t *testing.T, text, horizon string) *headless.Runner {
	t.Helper()
	project := sketch.Project(text)
	project.Scenarios = []graph.Scenario{{Name: "Fast", Values: map[string]string{"Rate": "10"}}, {Name: "Stale", Values: map[string]string{"Gone": "1"}}}
	job, _ := cores.New(cores.Limits{Cores: 2}).Begin("", cores.Watched)
	limit, _ := headless.Horizon(horizon)
	runner, err := headless.NewRunner(project, limit, job)
	if err != nil {
		t.Fatal(err)
	}
	return runner
}

func coursesOf(t *testing.T, runner *headless.Runner, scenarios ...string) map[string]Course {
	t.Helper()
	forecast, err := NewForecast(runner, scenarios, runner.Project)
	if err != nil {
		t.Fatal(err)
	}
	courses := map[string]Course{}
	if err := forecast.Run(t.Context(), func(c Course) error { courses[c.Scenario] = c; return nil }); err != nil {
		t.Fatal(err)
	}
	return courses
}

func TestAForecastOverlaysScenarios(t *testing.T) {
	runner := runnerOf(t, mine, "7d")
	courses := coursesOf(t, runner, "", "Fast")
	for scenario, tick := range map[string]string{"": "36000", "Fast": "3600"} {
		c := courses[scenario]
		if c.Status != sim.Stopped || c.Ticks != 36_288_000 || c.Results["milestone:Rich"] != tick || len(c.Chart.Amounts[0].Values) < 300 {
			t.Errorf("%q: %+v with %d points", scenario, c.Outcome, len(c.Chart.Ticks))
		}
	}
	if gold := courses[""].Chart.Amounts[0].Values; gold[len(gold)-1] != "604800" {
		t.Errorf("the chart ends at %s, short of the horizon", gold[len(gold)-1])
	}
	if plain := runner.Run(t.Context(), sim.Options{}, nil); plain.Hash != courses[""].Hash {
		t.Error("drawing the chart changed the run")
	}
	if _, err := NewForecast(runner, []string{"Stale"}, runner.Project); err == nil || !strings.Contains(err.Error(), `"Stale" cannot run`) {
		t.Errorf("a scenario with a parameter that is gone: %v", err)
	}
}

func TestAnOlderVersionBorrowsOnlyTheScenariosThatItLacks(t *testing.T) {
	runner := runnerOf(t, mine, "1h")
	today := &graph.Project{Scenarios: []graph.Scenario{
		{Name: "Fast", Values: map[string]string{"Rate": "20"}},
		{Name: "New", Values: map[string]string{"rate": "5", "Luck": "1"}},
		{Name: "Far", Values: map[string]string{"Goal": "700"}},
	}}
	forecast, err := NewForecast(runner, []string{"Fast", "New"}, today)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	err = forecast.Run(t.Context(), func(c Course) error {
		got[c.Scenario] = fmt.Sprint(c.Results["milestone:Rich"], c.Loan)
		return nil
	})
	if err != nil || got["Fast"] != "3600<nil>" || got["New"] != "7200&{[Luck]}" {
		t.Errorf("%q, %v", got, err)
	}
	if _, err := NewForecast(runner, []string{"Far"}, today); err == nil || !strings.Contains(err.Error(), "cannot run with today's values") {
		t.Errorf("a value past the older bounds: %v", err)
	}
}

func TestASlowForecastDrawsAsItGoesAndCanBeCancelled(t *testing.T) {
	runner := runnerOf(t, mine+"\ntick: tick\nadd: change resource=Gold | amount=1\ntick -> add", "36500d")
	forecast, _ := NewForecast(runner, []string{""}, runner.Project)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var ticks []int64
	err := forecast.Run(ctx, func(c Course) error {
		if ticks = append(ticks, c.Ticks); c.Status != sim.Running || len(c.Chart.Ticks) == 0 || len(ticks) == 2 {
			cancel()
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || len(ticks) != 2 || ticks[0] >= ticks[1] {
		t.Errorf("drawn at ticks %v, and then %v", ticks, err)
	}
}

func TestAResetDoesNotMakeAThingNeverBought(t *testing.T) {
	c := coursesOf(t, runnerOf(t, `
		gold: resource name=Gold | initial=10
		star: resource name=Stars
		farm: generator name=Farm | currency=Gold | cost=10 | produces=Gold | rate=1
		moon: upgrade name=Moon | currency=Gold | cost=1e9
		layer: prestige name=Ascend | gives=Stars | gain=1 | resets=Farm
		far: milestone name=Far | when=Gold > 1e9
		start: start
		buy: buy item=Farm
		wait: wait seconds=10
		reset: gameplay.prestige layer=Ascend
		start -> buy -> wait -> reset`, "1min"), "")[""]
	if len(c.Unbought) != 1 || c.Unbought[0].Node != "moon" || len(c.Unreached) != 1 || c.Results["wait:Longest wait"] != "3000" {
		t.Errorf("%+v, %v", c.Pacing, c.Results)
	}
}

func TestEachSeatHasItsOwnResults(t *testing.T) {
	c := coursesOf(t, runnerOf(t, `
		seats: seats count=2
		gold: resource name=Gold | initial=3 | perSeat=true`, "1s"), "")[""]
	if c.Results["amount:Gold[1]"] != "3" || c.Results["amount:Gold[2]"] != "3" {
		t.Errorf("%v", c.Results)
	}
}

func TestAStudyNudgesWithinBounds(t *testing.T) {
	study, err := NewStudy(runnerOf(t, mine, "1h"), "Fast")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	err = study.Run(t.Context(), func(n Nudge) error {
		got = append(got, fmt.Sprintf("%s=%s:%s:%t", n.Parameter, n.Value, n.Results["milestone:Rich"], n.Pacing != nil))
		return nil
	})
	if want := "=:3600:true Rate=9:4000:false Rate=11:3273:false Goal=540:3240:false Goal=630:3780:false"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("%v, %v; want %s", got, err, want)
	}
}
