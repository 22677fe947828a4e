package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tickloom/nodes"
	"tickloom/sim"
)

type runCommand struct {
	File     string      `arg:"" help:"A project file."`
	Settings runSettings `embed:""`
	JSON     bool        `help:"Print the result as one JSON object, at full precision."`
}

func (c runCommand) Run(ctx context.Context) error {
	limit, err := c.Settings.limit()
	if err != nil {
		return err
	}
	project, err := readProject(c.File)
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
	session, err := sim.NewSession(ctx, program, options)
	if errors.Is(err, sim.ErrParameter) {
		return usageError{err}
	}
	if err != nil {
		return err
	}

	meter := newMeter(os.Stderr)
	limit.Progress = meter.show
	session.Run(limit)
	meter.clear()

	state := session.State()
	if c.JSON {
		err = printJSON(state)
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
	case state.Status == sim.Stopped && limit.For == 0 && state.Ticks < limit.Ticks:
		fmt.Fprintf(os.Stderr, "tickloom: the run stopped short of tick %d, because session time ends after 146 years\n", limit.Ticks)
	}
	return nil
}
