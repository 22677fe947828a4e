package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
)

// movedScenarios is how many scenarios are played beside the parameters' own values, as on the page.
const movedScenarios = 3

// A course is when one run reaches its milestones.
type course struct {
	milestones []headless.Result
	headless.Outcome
	err error
}

// playCourse runs a scenario until its last milestone, or the project's horizon.
func playCourse(ctx context.Context, job *cores.Job, project *graph.Project, scenario graph.Scenario) (c course) {
	limit, err := headless.Horizon(project.Horizon)
	if err != nil {
		return course{err: err}
	}
	runner, err := headless.NewRunner(project, limit, job)
	if err != nil {
		return course{err: err}
	}
	options := sim.Options{Parameters: scenario.Values}
	outline, err := runner.Outline(options)
	if err != nil || len(outline.Milestones) == 0 {
		return course{err: err}
	}
	for _, result := range headless.Results(outline) {
		if result.Kind == headless.Milestone {
			c.milestones = append(c.milestones, result)
		}
	}
	runner.Limit.Until = outline.Milestones
	if c.Outcome = runner.Run(ctx, options, nil); c.Error != nil {
		c.err = errors.New(c.Complaint())
	}
	return c
}

// printMoves lists the milestones that fall at another time in a new version of a project. A run of it that fails is an error.
func printMoves(ctx context.Context, path string, before, after *graph.Project) (outcome error) {
	job, err := cores.New(cores.Limits{}).Begin("", cores.Unattended)
	if err != nil {
		return err
	}
	defer job.End()
	scenarios := append([]graph.Scenario{{}}, after.Scenarios[:min(len(after.Scenarios), movedScenarios)]...)
	was, now := make([]course, len(scenarios)), make([]course, len(scenarios))
	var playing sync.WaitGroup
	for i, scenario := range scenarios {
		playing.Go(func() { was[i] = playCourse(ctx, job, before, scenario) })
		playing.Go(func() { now[i] = playCourse(ctx, job, after, scenario) })
	}
	if playing.Wait(); ctx.Err() != nil {
		return errors.New("interrupted, after the project was rewritten")
	}
	moved := 0
	for i, scenario := range scenarios {
		in := ""
		if i > 0 {
			in = " in " + scenario.Name
		}
		if now[i].err != nil {
			outcome = reportProblems(os.Stderr, path+printable(in), now[i].err)
			continue
		}
		for _, m := range now[i].milestones {
			if move := describeMove(was[i], now[i], m.Key); move != "" {
				if moved++; moved == 1 {
					fmt.Println("Milestones:")
				}
				fmt.Printf("  %s: %s\n", printable(m.Name+in), move)
			}
		}
	}
	if moved == 0 && outcome == nil && len(now[0].milestones) > 0 {
		fmt.Println("No milestone moves.")
	}
	return outcome
}

// describeMove is empty of a milestone that stays. A version that did not run has no time to compare with.
func describeMove(was, now course, key string) string {
	spell := func(c, other course) string {
		ticks, err := strconv.ParseInt(c.Results[key], 10, 64)
		if err != nil {
			return "not reached"
		}
		near, _ := strconv.ParseInt(other.Results[key], 10, 64) // if it is not reached, any time differs from 0 too
		return worldTime(ticks, near)
	}
	switch {
	case was.err != nil:
		return spell(now, now)
	case was.Results[key] == now.Results[key]:
		return ""
	}
	return spell(was, now) + " -> " + spell(now, was)
}
