package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"tickloom/graph"
	"tickloom/internal/formula"
	"tickloom/sim"
)

// runSettings are the flags that say how a project is run headless.
type runSettings struct {
	Scenario string   `placeholder:"NAME" help:"Start from the parameter values of one of the project's scenarios."`
	Set      []string `placeholder:"NAME=VALUE" sep:"none" help:"Set a parameter, as in --set Growth=1.15. May be repeated."`
	Seed     uint64   `placeholder:"N" help:"The seed of random draws (default: 0)."`
	Ticks    *int64   `placeholder:"N" help:"Stop after the world's tick N."`
	For      *span    `placeholder:"TIME" help:"Stop after this much session time, such as 90s, 1h30m or 7d (default: 1h, without --ticks)."`
	Work     int64    `placeholder:"N" help:"Fail once Fast Forward has run about N instructions (default: 5000000000, about a minute)."`
	NoSkip   bool     `help:"Run every tick, even those on which nothing happens. The result is the same."`
}

func (s runSettings) limit() (sim.Limit, error) {
	limit := sim.Limit{Work: s.Work}
	switch {
	case s.Work < 0:
		return limit, usageErrorf("--work cannot be negative")
	case s.Ticks != nil && *s.Ticks < 0:
		return limit, usageErrorf("--ticks cannot be negative")
	case s.Ticks == nil && s.For == nil:
		limit.For = time.Hour
	}
	// To a Limit, 0 means none and -1 means 0.
	if s.Ticks != nil {
		limit.Ticks = cmp.Or(*s.Ticks, -1)
	}
	if s.For != nil {
		limit.For = cmp.Or(time.Duration(*s.For), -1)
	}
	return limit, nil
}

func (s runSettings) options(project *graph.Project) (sim.Options, error) {
	options := sim.Options{Seed: s.Seed, NoSkip: s.NoSkip, Parameters: map[string]string{}}
	if s.Scenario != "" {
		scenario, err := findScenario(project, s.Scenario)
		if err != nil {
			return options, err
		}
		maps.Copy(options.Parameters, scenario.Values)
	}
	for _, setting := range s.Set {
		at := strings.LastIndexByte(setting, '=')
		if at <= 0 {
			return options, usageErrorf("--set takes NAME=VALUE, not %q", setting)
		}
		name := setting[:at]
		maps.DeleteFunc(options.Parameters, func(earlier, _ string) bool { return formula.Fold(earlier) == formula.Fold(name) })
		options.Parameters[name] = setting[at+1:]
	}
	return options, nil
}

func findScenario(project *graph.Project, name string) (graph.Scenario, error) {
	var names []string
	for _, scenario := range project.Scenarios {
		names = append(names, scenario.Name)
	}
	at := slices.Index(names, name)
	if at < 0 {
		at = slices.IndexFunc(names, func(other string) bool { return formula.Fold(other) == formula.Fold(name) })
	}
	switch {
	case at >= 0:
		return project.Scenarios[at], nil
	case len(names) == 0:
		return graph.Scenario{}, usageErrorf("there is no scenario %q: the project has none", name)
	}
	return graph.Scenario{}, usageErrorf("there is no scenario %q: the project has %q", name, names)
}

// A span is a duration as Go spells it, which may also start with days.
type span time.Duration

const longestSpan = 36525 * 24 * time.Hour

func (s *span) UnmarshalText(text []byte) error {
	days, rest, hasDays := strings.Cut(string(text), "d")
	if !hasDays {
		days, rest = "0", days
	} else if rest == "" {
		rest = "0"
	}
	_, notNumber := strconv.ParseFloat(days, 64)
	// Reading the days as hours keeps a fraction of one exact.
	hours, badDays := time.ParseDuration(days + "h")
	// Formulas spell minutes min.
	extra, badRest := time.ParseDuration(strings.Replace(rest, "min", "m", 1))
	if notNumber != nil || badDays != nil || badRest != nil || hours < 0 || extra < 0 || hours > (longestSpan-extra)/24 || extra > longestSpan {
		return fmt.Errorf("%q is not a time such as 90s, 1h30m or 7d, of at most 100 years", text)
	}
	*s = span(24*hours + extra)
	return nil
}
