package headless

import (
	"slices"

	"tickloom/graph/formula"
	"tickloom/sim/num"
)

// A Spread is how one result falls over some runs that differ only in luck. Times are in ticks.
type Spread struct {
	// Reached is the share of the runs that have the result, from 0 to 1.
	Reached float64 `json:"reached"`
	// A percentile is empty if it falls among the runs that have none, or if the result is not a number.
	P10 string `json:"p10,omitempty"`
	P50 string `json:"p50,omitempty"`
	P90 string `json:"p90,omitempty"`
}

// A Crowd gathers the results of runs that differ only in luck. Its zero value has none.
type Crowd struct {
	Runs   int
	values map[string][]num.Number
	// having counts the runs that have a result, whether or not that is a number.
	having map[string]int
}

// Add counts a run. Of one that failed, only the milestones that fell before then stand.
func (c *Crowd) Add(outcome Outcome, results []Result) {
	if c.Runs++; c.values == nil {
		c.values, c.having = map[string][]num.Number{}, map[string]int{}
	}
	for _, result := range results {
		text, has := outcome.Results[result.Key]
		if !has || outcome.Error != nil && result.Kind != Milestone {
			continue
		}
		c.having[result.Key]++
		if value, err := formula.ParseNumber(text); err == nil {
			c.values[result.Key] = append(c.values[result.Key], value)
		}
	}
}

// Spread sums up a result, by its key, over the runs so far. There must be some.
func (c *Crowd) Spread(key string) Spread {
	spread := SpreadOf(c.values[key], c.Runs)
	spread.Reached = float64(c.having[key]) / float64(c.Runs)
	return spread
}

// SpreadOf sums up the values that some of so many runs have, and leaves those sorted.
func SpreadOf(values []num.Number, runs int) Spread {
	slices.SortFunc(values, num.Number.Cmp)
	at := func(percent float64) string {
		if value, ok := Percentile(values, runs, percent); ok {
			return value.String()
		}
		return ""
	}
	return Spread{float64(len(values)) / float64(runs), at(10), at(50), at(90)}
}
