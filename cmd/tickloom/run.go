package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tickloom/internal/balance/headless"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

type runCommand struct {
	File     string      `arg:"" help:"A project file."`
	Settings runSettings `embed:""`
	JSON     bool        `help:"Print the result as one JSON object, at full precision."`
	Trace    string      `placeholder:"FILE" help:"Write a line of JSON to this file for each purchase, prestige and milestone."`
}

func (c runCommand) Run(ctx context.Context) error {
	if err := c.Settings.check(); err != nil {
		return err
	}
	if err := checkOutput("--trace", c.Trace, c.File); err != nil {
		return err
	}
	project, err := readProject(c.File)
	if err != nil {
		return reportProblems(os.Stderr, c.File, err)
	}
	limit, err := c.Settings.limit(project)
	if err != nil {
		return reportProblems(os.Stderr, c.File, err)
	}
	program, err := nodes.Compile(project)
	if err != nil {
		return reportProblems(os.Stderr, c.File, err)
	}
	options, err := c.Settings.options(project)
	if err != nil {
		return err
	}
	var events trace
	if c.Trace != "" {
		options.OnEvent = events.write
	}
	session, err := sim.NewSession(ctx, program, options)
	if errors.Is(err, sim.ErrParameter) {
		return usageError{err}
	}
	if err != nil {
		return err
	}

	var outline view.Outline
	session.Outline(&outline)
	if limit.Until, err = c.Settings.milestones(outline); err != nil {
		return err
	}

	if err := c.play(session, limit, &events); err != nil {
		return err
	}
	return c.report(ctx, session, limit, c.Settings.toHorizon(project))
}

// play runs a session to its end. Its error is the trace's.
func (c runCommand) play(session *sim.Session, limit sim.Limit, events *trace) (err error) {
	if c.Trace != "" {
		if err := events.create(c.Trace); err != nil {
			return err
		}
		defer func() { err = events.close() }()
	}
	meter := newMeter(os.Stderr)
	limit.Progress = meter.show
	session.Run(limit)
	meter.clear()
	return nil
}

// report prints how a run ended, and gives an error unless that counts as a success.
func (c runCommand) report(ctx context.Context, session *sim.Session, limit sim.Limit, toHorizon bool) (err error) {
	state, unchecked := session.State(), session.Unchecked()
	if c.JSON {
		var outline view.Outline
		session.Outline(&outline)
		err = printJSON(struct {
			sim.State
			Unchecked []sim.Fault     `json:"unchecked,omitempty"`
			Waits     []view.Gap      `json:"waits,omitempty"`
			Saving    []view.Saving   `json:"saving,omitempty"`
			Unbought  []view.Unbought `json:"unbought,omitempty"`
		}{state, unchecked, outline.Gaps, outline.Saving, outline.Unbought})
	} else {
		err = printSummary(os.Stdout, session)
	}
	switch {
	case err != nil:
		return err
	case state.Error != nil:
		return reportProblems(os.Stderr, c.File, state.Error)
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case state.Status != sim.Stopped || state.Ticks >= limit.Ticks || session.Arrived():
	case toHorizon:
		fmt.Fprintf(os.Stderr, "tickloom: the run stopped short of its horizon, because no world got there in %s of session time; give --for to run longer\n",
			worldTime(headless.Ticks(limit.For)))
	case limit.For == 0:
		fmt.Fprintf(os.Stderr, "tickloom: the run stopped short of tick %d, because session time ends after 146 years\n", limit.Ticks)
	}
	for _, expect := range unchecked {
		err = reportProblems(os.Stderr, c.File, &expect)
	}
	return err
}
