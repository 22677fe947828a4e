// Package findings plays a project with its own bots, and lists what a senior designer would flag in it.
//
// A watcher records each scenario's run. Each kind of finding is one file, which judges that record.
package findings

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tickloom/internal/balance/headless"
	"tickloom/internal/limit/cores"
	"tickloom/internal/spell"
	"tickloom/sim"
	"tickloom/sim/view"
)

const (
	mostScenarios = 8
	mostOfAKind   = 10
)

// A Kind is a kind of flaw.
type Kind string

// The kinds.
const (
	Loop        Kind = "loop"
	Wall        Kind = "wall"
	EmptyVisits Kind = "visits"
	Prestige    Kind = "prestige"
	Dwarf       Kind = "dwarf"
	Dud         Kind = "dud"
	Full        Kind = "full"
	Pile        Kind = "pile"
)

// checks stand in the order in which their findings are listed, the gravest first.
var checks = []struct {
	kind  Kind
	judge func(*record) []verdict
}{{Loop, loops}, {Wall, walls}, {EmptyVisits, emptyVisits}, {Prestige, idlePrestiges}, {Dwarf, dwarfs}, {Dud, duds}, {Full, fullStores}, {Pile, piles}}

// A Finding is one flaw, at the node to change.
type Finding struct {
	Kind  Kind   `json:"kind"`
	Title string `json:"title"`
	// Evidence is from the first of its Scenarios.
	Evidence string `json:"evidence"`
	Advice   string `json:"advice"`
	view.Place
	// Name is that of the thing at the place, which may be one row of a table.
	Name string `json:"name"`
	// Scenarios are those in which it shows. The empty name stands for the parameters' own values.
	Scenarios []string `json:"scenarios"`
}

// A verdict is a finding in one run or, with acquits, proof that its thing has no such flaw in any.
// One with a doubt is neither, and becomes a note unless another run settles it.
type verdict struct {
	Finding
	acquits bool
	doubt   string
}

// A Review is all that was found.
type Review struct {
	Findings []Finding `json:"findings"`
	// Scenarios are those that were played, and Notes say what could not be checked.
	Scenarios []string `json:"scenarios"`
	Notes     []string `json:"notes"`
}

// Find plays some scenarios on seed 0. The empty name stands for the parameters' own values.
func Find(ctx context.Context, runner *headless.Runner, scenarios []string) (Review, error) {
	review := Review{Findings: []Finding{}, Notes: []string{}, Scenarios: scenarios}
	if len(review.Scenarios) > mostScenarios {
		review.Scenarios = review.Scenarios[:mostScenarios]
		review.Notes = append(review.Notes, fmt.Sprintf("Only the first %d scenarios were played.", mostScenarios))
	}
	options := make([]sim.Options, len(review.Scenarios))
	for i, name := range review.Scenarios {
		scenario, err := headless.FindScenario(runner.Project, name)
		if err != nil {
			return review, err
		}
		options[i].Parameters = scenario.Values
	}
	uses := usesOf(runner.Program().Code())
	type judged struct {
		scenario, note string
		verdicts       []verdict
		err            error
	}
	var all []verdict
	err := cores.InOrder(ctx, runner.Job, len(review.Scenarios), func(ctx context.Context, i int) judged {
		name := review.Scenarios[i]
		r, outcome := play(ctx, runner, options[i], uses)
		j := judged{scenario: name, note: r.note(name, outcome)}
		j.err = runner.Job.Do(ctx, func(context.Context, func()) { j.verdicts = r.judge() })
		return j
	}, func(j judged) error {
		if j.note != "" {
			review.Notes = append(review.Notes, j.note)
		}
		for _, v := range j.verdicts {
			v.Scenarios = []string{j.scenario}
			all = append(all, v)
		}
		return j.err
	})
	review.gather(all)
	return review, err
}

func (r *record) judge() (all []verdict) {
	if len(r.samples) == 0 {
		return nil
	}
	for _, check := range checks {
		for _, v := range check.judge(r) {
			v.Kind = check.kind
			all = append(all, v)
		}
	}
	return all
}

func (r *record) note(scenario string, outcome headless.Outcome) string {
	run := "the run"
	if scenario != "" {
		run = "the scenario " + scenario
	}
	switch {
	case outcome.Error != nil:
		return fmt.Sprintf("Nothing after %s was checked in %s, which failed: %s.", spell.Time(outcome.Error.Tick), run, outcome.Error.Message)
	case len(r.samples) == 0:
		return "No world ticks in " + run + ", so there was nothing to check."
	case !r.played && r.hasShop():
		return "Nobody buys anything in " + run + ", so its pacing was not checked. Add an Auto Buy, or a scenario that turns one on."
	}
	return ""
}

// gather lists each flaw once, with the scenarios that show it.
func (review *Review) gather(all []verdict) {
	type key struct {
		kind  Kind
		place view.Place
		name  string
	}
	keyOf := func(v verdict) key { return key{v.Kind, v.Place, v.Name} }
	acquitted, settled := map[key]bool{}, map[key]bool{}
	for _, v := range all {
		acquitted[keyOf(v)], settled[keyOf(v)] = acquitted[keyOf(v)] || v.acquits, settled[keyOf(v)] || v.doubt == ""
	}
	for _, v := range all {
		if !settled[keyOf(v)] {
			settled[keyOf(v)], review.Notes = true, append(review.Notes, v.doubt)
		}
	}
	for _, check := range checks {
		var found []Finding
		listed := map[key]int{}
		for _, v := range all {
			switch at, again := listed[keyOf(v)]; {
			case v.Kind != check.kind || v.doubt != "" || acquitted[keyOf(v)]:
			case !again:
				listed[keyOf(v)], found = len(found), append(found, v.Finding)
			case !slices.Contains(found[at].Scenarios, v.Scenarios[0]):
				found[at].Scenarios = append(found[at].Scenarios, v.Scenarios[0])
			}
		}
		slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(len(b.Scenarios), len(a.Scenarios)) })
		if left := len(found) - mostOfAKind; left > 0 {
			found = found[:mostOfAKind]
			review.Notes = append(review.Notes, fmt.Sprintf("There are %d more like “%s”.", left, found[0].Title))
		}
		review.Findings = append(review.Findings, found...)
	}
}
