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

func seek(t *testing.T, goal Goal) (Answer, error) {
	t.Helper()
	search, err := NewSearch(runnerOf(t, mine, "1h"), goal)
	if err != nil {
		return Answer{}, err
	}
	return search.Run(t.Context(), func(Try) error { return nil })
}

func TestGoalSeek(t *testing.T) {
	for _, c := range []struct{ from, to, result, target, verdict, value string }{
		{"0", "10", "milestone:Rich", "5 min", "found", "2"},
		{"0.1", "0.3", "milestone:Rich", "50min", "found", "0.2"},
		{"10", "0.5", "milestone:Rich", "7min", "found", "1.43"},
		{"1e-6", "1e6", "milestone:Rich", "20h", "found", "0.00833"},
		{"0", "1e6", "milestone:Rich", "2000h", "found", "0.0000833"},
		{"0", "10", "record:Hill", "16", "found", "2"},
		{"0", "3", "amount:Gold", "9k", "found", "2.5"},
		{"1", "10", "milestone:Rich", "10s", "none", "10"},
		{"0", "10", "record:Hill", "30", "none", "5"},
		{"0", "10", "record:Step", "34", "jumps", "3"},
	} {
		a, err := seek(t, Goal{"", "rate", c.from, c.to, c.result, c.target})
		if err != nil || a.Verdict != c.verdict || a.Closest.Value != c.value {
			t.Errorf("%v: %s at %+v, %v", c, a.Verdict, a.Closest, err)
		}
		if past := strings.HasSuffix(c.target, "h"); a.PastHorizon != past {
			t.Errorf("%v: past the horizon of an hour is %v", c, a.PastHorizon)
		}
		if c.verdict == "jumps" && (a.Across[0].Result != "30" || a.Across[1].Result != "40" || a.Across[1].Value != "4") {
			t.Errorf("the jump: %+v", a.Across)
		}
	}
	if a, _ := seek(t, Goal{"", "Rate", "0", "0.001", "milestone:Rich", "1min"}); a.Verdict != "none" || a.Closest != nil {
		t.Errorf("never reached: %+v", a)
	}
	for want, goal := range map[string]Goal{
		`did you mean "Rate"`: {"", "Rat", "0", "1", "record:Hill", "1"}, "no result": {"", "Rate", "0", "1", "record:Nope", "1"},
		"below its min": {"", "Rate", "-1", "1", "record:Hill", "1"}, "two different ends": {"", "Rate", "1", "1.0", "record:Hill", "1"},
		"not a time": {"", "Rate", "0", "1", "milestone:Rich", "60"}, "not a number": {"", "Rate", "0", "", "record:Hill", "1"},
		"at most": {"", "Off", "0", "9e9000000000000000", "record:Hill", "1"},
	} {
		if _, err := seek(t, goal); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v, want %q", goal, err, want)
		}
	}
}

func TestGoalSeekTellsAJumpFromWhatLooksLikeOne(t *testing.T) {
	for _, c := range []struct{ formula, target, verdict, near string }{
		{"Rate * Rate - 2", "0", "found", "1.414"},
		{"Rate ^ 100000", "1e12000", "found", "1.3182567"},
		{"floor(Rate * 3) - 4.5", "0", "jumps", ""},
		{"Rate + 0 * sqrt(abs(Rate - 1.41) - 0.005)", "1.41", "breaks", "1.38"},
	} {
		runner := runnerOf(t, "rate: parameter name=Rate | value=1\ns: start\nr: record name=R | value="+c.formula+"\ns -> r", "1s")
		search, err := NewSearch(runner, Goal{"", "Rate", "1", "2", "record:R", c.target})
		if err != nil {
			t.Fatal(err)
		}
		a, err := search.Run(t.Context(), func(Try) error { return nil })
		if err != nil || a.Verdict != c.verdict || !strings.HasPrefix(a.Closest.Value, c.near) {
			t.Errorf("%s: %s at %+v, %v", c.formula, a.Verdict, a.Closest, err)
		}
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
