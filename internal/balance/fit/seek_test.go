package fit

import (
	"strings"
	"testing"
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

func seek(t *testing.T, goal Goal) (Finding, error) {
	t.Helper()
	search, err := NewSeek(runnerOf(t, mine, "1h"), goal)
	if err != nil {
		return Finding{}, err
	}
	return search.Run(t.Context(), func(Try) error { return nil })
}

func TestGoalSeek(t *testing.T) {
	for _, c := range []struct{ from, to, result, target, verdict, value string }{
		{"0", "10", "milestone:Rich", "5 min", "found", "2"},
		{"0.1", "0.3", "milestone:Rich", "50min", "found", "0.2"},
		{"10", "0.5", "milestone:Rich", "7min", "found", "1.43"},
		{"1e-6", "1e6", "milestone:Rich", "20h", "found", "0.00833"},
		{"0", "1e6", "milestone:Rich", "2000h", "found", "0.0000834"},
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
		{"Rate + 0 * sqrt(abs(Rate - 1.41) - 0.005)", "1.41", "breaks", "1.44"},
	} {
		runner := runnerOf(t, "rate: parameter name=Rate | value=1\ns: start\nr: record name=R | value="+c.formula+"\ns -> r", "1s")
		search, err := NewSeek(runner, Goal{"", "Rate", "1", "2", "record:R", c.target})
		if err != nil {
			t.Fatal(err)
		}
		a, err := search.Run(t.Context(), func(Try) error { return nil })
		if err != nil || a.Verdict != c.verdict || !strings.HasPrefix(a.Closest.Value, c.near) {
			t.Errorf("%s: %s at %+v, %v", c.formula, a.Verdict, a.Closest, err)
		}
	}
}

func TestGoalSeekFindsTheLeastAndTheGreatest(t *testing.T) {
	for _, c := range []struct{ from, to, result, target, value, gives string }{
		{"0", "7", "record:Hill", "greatest", "5", "25"},
		{"0.01", "1e6", "record:Hill", "greatest", "5", "25"},
		{"2", "9", "record:Hill", "least", "9", "9"},
		{"0", "4", "milestone:Rich", "least", "4", "9000"},
		// What is never reached is not the greatest, and of equal results the nearest to the present value wins.
		{"0", "0.25", "milestone:Rich", "greatest", "0.1666", "21"},
		{"0", "1.9", "record:Step", "greatest", "1", "10"},
	} {
		a, err := seek(t, Goal{"", "Rate", c.from, c.to, c.result, c.target})
		if err != nil || a.Verdict != "found" || !strings.HasPrefix(a.Closest.Value, c.value) || !strings.HasPrefix(a.Target, c.gives) {
			t.Errorf("%v: %s at %+v, %v", c, a.Verdict, a.Closest, err)
		}
	}
	plateau := runnerOf(t, "rate: parameter name=Rate | value=1\ns: start\nq: record name=Q | value=if(Rate > 1.23456, 2, 1)\ns -> q", "1s")
	if a := must(must(NewSeek(plateau, Goal{"", "Rate", "1", "2", "record:Q", "greatest"})).Run(t.Context(), func(Try) error { return nil })); a.Closest.Value != "1.25" {
		t.Errorf("on a plateau: %+v", a.Closest)
	}
	if a, _ := seek(t, Goal{"", "Off", "0", "1", "milestone:Rich", "least"}); a.Verdict != "none" {
		t.Errorf("a parameter that does nothing: %+v", a)
	}
	if a, _ := seek(t, Goal{"", "Rate", "0", "0.001", "milestone:Rich", "least"}); a.Verdict != "none" || a.Closest != nil {
		t.Errorf("never reached: %+v", a)
	}
}
