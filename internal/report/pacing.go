package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"tickloom/internal/balance"
	"tickloom/internal/balance/headless"
	"tickloom/internal/spell"
)

const (
	// onTarget is how near its target a median must fall, as Fit has it by default.
	onTarget = 0.02
	// abreast is how many scenarios fit across a printed page.
	abreast = 3
	// A target's gauge runs from this many times sooner than it to as many times later.
	gaugeReach = 4
)

// ticksOf reads a percentile of a time. One that nobody reaches is later than any.
func ticksOf(percentile string) int64 {
	ticks, err := strconv.ParseInt(percentile, 10, 64)
	if err != nil {
		return math.MaxInt64
	}
	return ticks
}

func when(percentile string) string {
	if percentile == "" {
		return "–"
	}
	return spell.Time(ticksOf(percentile))
}

// milestonesOf lists them in the order in which the first scenario's median player gets there.
func milestonesOf(results []headless.Result, cohorts []balance.Cohort) []headless.Result {
	milestones := slices.DeleteFunc(slices.Clone(results), func(r headless.Result) bool { return r.Kind != headless.Milestone })
	slices.SortStableFunc(milestones, func(a, b headless.Result) int {
		return cmp.Compare(ticksOf(cohorts[0].Spreads[a.Key].P50), ticksOf(cohorts[0].Spreads[b.Key].P50))
	})
	return milestones
}

// A playersTable sets some scenarios side by side.
type playersTable struct {
	Scenarios []string
	Rows      []playersRow
}

type playersRow struct {
	Name  string
	Cells []spread
}

type spread struct {
	P10, P50, P90, Reached string
	// Short is true unless everyone gets there.
	Short bool
}

func playersTables(milestones []headless.Result, cohorts []balance.Cohort) (tables []playersTable) {
	if len(milestones) == 0 {
		return nil
	}
	width := abreast
	if cohorts[0].Seeds == 1 {
		width = mostScenarios
	}
	for some := range slices.Chunk(cohorts, width) {
		var table playersTable
		for _, c := range some {
			table.Scenarios = append(table.Scenarios, c.Scenario)
		}
		for _, milestone := range milestones {
			row := playersRow{Name: milestone.Name}
			for _, c := range some {
				s := c.Spreads[milestone.Key]
				row.Cells = append(row.Cells, spread{when(s.P10), when(s.P50), when(s.P90), spell.Percent(s.Reached), s.Reached < 1})
			}
			table.Rows = append(table.Rows, row)
		}
		tables = append(tables, table)
	}
	return tables
}

// targets are one scenario's milestones that have a target.
type targets struct {
	Scenario string
	Rows     []targetRow
	// Judged leaves out those that lie beyond the horizon.
	Met, Judged int
}

type targetRow struct {
	Name, Target, Median, Verdict string
	// Tone is good, early or late.
	Tone string
	// From, Width and At place the 10th to 90th percentile and the median on a gauge from 0 to 100, whose middle is the target.
	From, Width, At float64
	Arrives         bool
}

func targetsOf(c balance.Cohort, horizon int64) targets {
	t := targets{Scenario: c.Scenario}
	for _, target := range c.Targets {
		s, clock := c.Spreads[string(headless.Milestone)+":"+target.Name], ""
		if target.Played {
			s, clock = c.Played[target.Name], " played"
		}
		place := func(percentile string) float64 {
			shift := math.Log(float64(ticksOf(percentile))/float64(max(target.Ticks, 1))) / math.Log(gaugeReach)
			return math.Round(500+500*min(max(shift, -1), 1)) / 10
		}
		median := ticksOf(s.P50)
		row := targetRow{
			Name: target.Name, Target: spell.Time(target.Ticks) + clock, Median: when(s.P50), Arrives: s.P50 != "", Tone: "late",
			From: place(s.P10), Width: place(s.P90) - place(s.P10), At: place(s.P50),
		}
		t.Judged++
		switch miss := median - target.Ticks; {
		case !row.Arrives && target.Ticks > horizon:
			row.Verdict, row.Tone = "Beyond the horizon", "early"
			t.Judged--
		case !row.Arrives:
			row.Verdict = fmt.Sprintf("Reached by %s", spell.Percent(s.Reached))
		case math.Abs(float64(miss)) <= onTarget*float64(target.Ticks):
			row.Verdict, row.Tone = "On target", "good"
			t.Met++
		case miss < 0:
			row.Verdict, row.Tone = spell.Time(-miss)+" early", "early"
		default:
			row.Verdict = spell.Time(miss) + " late"
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
