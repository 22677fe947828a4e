package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/sim"
	"tickloom/sim/view"
)

// runSettings are the flags that say how a project is run headless.
type runSettings struct {
	Scenario string   `placeholder:"NAME" help:"Start from the parameter values of one of the project's scenarios."`
	Set      []string `placeholder:"NAME=VALUE" sep:"none" help:"Set a parameter, as in --set Growth=1.15. May be repeated."`
	Seed     uint64   `placeholder:"N" help:"The seed of random draws (default: 0)."`
	Ticks    *int64   `placeholder:"N" help:"Stop after the world's tick N."`
	For      *span    `placeholder:"TIME" help:"Stop after this much session time, such as 90s, 1h30m or 7d (default: the project's horizon in world time, or else 1h)."`
	Until    []string `placeholder:"MILESTONE" sep:"none" help:"Stop as soon as a milestone is reached. Repeat it to wait for several."`
	Work     int64    `placeholder:"N" help:"Fail once Fast Forward has run about N instructions (default: 5000000000, about a minute)."`
	NoSkip   bool     `help:"Run every tick, even those on which nothing happens. The result is the same."`
}

func (s runSettings) check() error {
	switch {
	case s.Work < 0:
		return usageErrorf("--work cannot be negative")
	case s.Ticks != nil && *s.Ticks < 0:
		return usageErrorf("--ticks cannot be negative")
	}
	return nil
}

// toHorizon reports whether the project's horizon ends a run, since no flag does.
func (s runSettings) toHorizon(project *graph.Project) bool {
	return s.Ticks == nil && s.For == nil && project.Horizon != ""
}

func (s runSettings) limit(project *graph.Project) (sim.Limit, error) {
	if s.toHorizon(project) {
		limit, err := headless.Horizon(project.Horizon)
		if err != nil {
			return limit, fmt.Errorf("%w; correct it, or give --for or --ticks", err)
		}
		limit.Work = s.Work
		return limit, nil
	}
	limit := sim.Limit{Work: s.Work}
	if s.Ticks == nil && s.For == nil {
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

// milestones are those that --until names, as a run with some outline does.
func (s runSettings) milestones(outline view.Outline) (names []string, err error) {
	for _, name := range s.Until {
		copies, err := headless.FindMilestone(outline, name)
		if err != nil {
			return nil, usageErrorf("--until: %w", err)
		}
		names = append(names, copies...)
	}
	return names, nil
}

// ownOptions are those that the flags give, without the scenario's values.
func (s runSettings) ownOptions() (sim.Options, error) {
	options := sim.Options{Seed: s.Seed, NoSkip: s.NoSkip}
	for _, setting := range s.Set {
		at := strings.LastIndexByte(setting, '=')
		if at <= 0 {
			return options, usageErrorf("--set takes NAME=VALUE, not %q", setting)
		}
		options.Parameters = headless.Overlay(options.Parameters, map[string]string{setting[:at]: setting[at+1:]})
	}
	return options, nil
}

func (s runSettings) options(project *graph.Project) (sim.Options, error) {
	scenario, err := headless.FindScenario(project, s.Scenario)
	if err != nil {
		return sim.Options{}, usageError{err}
	}
	options, err := s.ownOptions()
	options.Parameters = headless.Overlay(scenario.Values, options.Parameters)
	return options, err
}

// A span is a duration as [headless.ParseSpan] reads it.
type span time.Duration

func (s *span) UnmarshalText(text []byte) error {
	duration, err := headless.ParseSpan(string(text))
	*s = span(duration)
	return err
}
