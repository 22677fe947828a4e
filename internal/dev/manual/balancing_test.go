package manual

import (
	"fmt"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/balance/fit"
	"tickloom/internal/balance/headless"
	"tickloom/internal/balance/sweep"
	"tickloom/internal/limit/cores"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tutorialWeek(t *testing.T) *headless.Runner {
	t.Helper()
	project := must(graph.Parse([]byte(read(t, "docs/guide/tutorial.json"))))
	job := must(cores.New(cores.Limits{Cores: 2}).Begin("", cores.Watched))
	return must(headless.NewRunner(project, must(headless.Horizon("7d")), job))
}

func TestTheGuidesRangesGiveTheValuesThatItLists(t *testing.T) {
	runner := tutorialWeek(t)
	for _, typed := range []string{"1..3", "3..1", "1.05..1.2:0.05", "0..10:4", "1..1k:x10", "1, 2, 5..20:5"} {
		plan := must(sweep.NewPlan(runner, sweep.Request{Vary: []sweep.Vary{{Name: "Visits", Values: typed}}, Seeds: 1, MostRuns: 10}))
		var values []string
		for run := range plan.Runs {
			values = append(values, withCommas(must(plan.Setup(run)).Values[0]))
		}
		last := len(values) - 1
		says(t, "balancing.md", fmt.Sprintf("| `%s` | %s and %s", typed, strings.Join(values[:last], ", "), values[last]))
	}
}

func TestGoalSeekFindsTheGuidesGrowth(t *testing.T) {
	goal := fit.Goal{Scenario: "Casual", Parameter: "Growth", From: "1.05", To: "1.25", Result: "milestone:Rich", Target: "5d"}
	answer := must(must(fit.NewSeek(tutorialWeek(t), goal)).Run(t.Context(), func(fit.Try) error { return nil }))
	if answer.Verdict != "found" {
		t.Fatalf("the verdict is %q", answer.Verdict)
	}
	says(t, "balancing.md", "For Rich to take five days, it finds a Growth of "+answer.Closest.Value)
}
