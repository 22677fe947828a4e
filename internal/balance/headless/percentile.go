package headless

import (
	"math"
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/internal/failure"
	"tickloom/sim/view"
)

// Rank is the place, from 0, of the run that stands at a percentile of some runs in order.
// It is the nearest rank, so a percentile is always one real run's value.
func Rank(percent float64, runs int) int {
	return min(max(int(math.Ceil(percent*float64(runs)/100)), 1), runs) - 1
}

// Percentile is the value at a percentile of some runs, of which only those that arrived have one, here in rising order.
// The rest count as later than all of those, since leaving them out would make a game look faster than it is.
// It reports false if the percentile falls among them.
func Percentile[T any](arrived []T, runs int, percent float64) (value T, ok bool) {
	if rank := Rank(percent, runs); rank >= 0 && rank < len(arrived) {
		return arrived[rank], true
	}
	return value, false
}

// FindMilestone looks a milestone up by name, for a limit's Until. The name of one that each seat has stands for all their copies.
func FindMilestone(outline view.Outline, name string) (copies []string, err error) {
	wanted := formula.Fold(strings.TrimSpace(name))
	if at := slices.IndexFunc(outline.Milestones, func(other string) bool { return formula.Fold(other) == wanted }); at >= 0 {
		return outline.Milestones[at : at+1], nil
	}
	for _, other := range outline.Milestones {
		if strings.HasPrefix(formula.Fold(other), wanted+"[") {
			copies = append(copies, other)
		}
	}
	switch near := formula.Suggest(name, outline.Milestones); {
	case len(copies) > 0:
		return copies, nil
	case near != "":
		return nil, failure.New(failure.Invalid, "no milestone is named %.200q; did you mean %q?", name, near)
	}
	return nil, failure.New(failure.Invalid, "no milestone is named %.200q", name)
}
