package headless

import (
	"slices"
	"testing"

	"tickloom/sim"
	"tickloom/sim/view"
)

func TestAPercentileIsARealRunAndThoseWhoNeverArriveComeLast(t *testing.T) {
	arrived := []int{10, 20, 30, 40, 50, 60, 70, 80}
	for percent, want := range map[float64]int{0: 10, 10: 10, 11: 20, 50: 50, 80: 80, 81: 0, 100: 0} {
		if got, ok := Percentile(arrived, 10, percent); got != want || ok != (want != 0) {
			t.Errorf("p%v is %d, %t; want %d", percent, got, ok, want)
		}
	}
}

func TestACrowdSortsBySizeAndKeepsOnlyTheMilestonesOfAFailedRun(t *testing.T) {
	rich, gold, word := resultOf(Milestone, "Rich"), resultOf(Amount, "Gold"), resultOf(Record, "Winner")
	var crowd Crowd
	for i, value := range []string{"1e400", "9", "10", "-1"} {
		outcome := Outcome{Results: map[string]string{rich.Key: value, gold.Key: value, word.Key: "Red"}}
		if i == 3 {
			outcome.Error = &sim.Fault{}
		}
		crowd.Add(outcome, []Result{rich, gold, word})
	}
	for result, want := range map[Result]Spread{rich: {1, "-1", "9", "1e400"}, gold: {0.75, "9", "10", ""}, word: {Reached: 0.75}} {
		if got := crowd.Spread(result.Key); got != want {
			t.Errorf("%s: %v, want %v", result.Name, got, want)
		}
	}
}

func TestAMilestoneOfEachSeatIsFoundByItsBareName(t *testing.T) {
	outline := view.Outline{Milestones: []string{"Rich[1]", "Rich[2]", "Richer"}}
	for name, want := range map[string][]string{"rich": {"Rich[1]", "Rich[2]"}, "Rich[2]": {"Rich[2]"}, "Richer": {"Richer"}, "Poor": nil} {
		if got, err := FindMilestone(outline, name); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}
