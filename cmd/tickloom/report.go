package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tickloom/internal/balance/headless"
	"tickloom/internal/limit/cores"
	"tickloom/internal/report"
	"tickloom/internal/spell"
)

type reportCommand struct {
	File     string   `arg:"" help:"A project file."`
	Output   string   `short:"o" required:"" placeholder:"FILE" help:"The HTML file to write."`
	Since    string   `placeholder:"FILE" help:"An earlier version of the project, to say what has changed."`
	Scenario []string `placeholder:"NAME" sep:"none" help:"Report on this scenario (default: the first eight). May be repeated."`
	Seeds    int      `placeholder:"N" default:"${seeds}" help:"Play each scenario with N seeds, if the project draws at random (default: ${seeds})."`
	Horizon  string   `placeholder:"TIME" help:"Look this far ahead in world time (default: the project's horizon, or else 7d)."`
}

func (c reportCommand) Run(ctx context.Context) error {
	if err := cmp.Or(checkOutput("-o", c.Output, c.File), checkOutput("-o", c.Output, c.Since), checkPlace(c.Output)); err != nil {
		return err
	}
	job, err := cores.New(cores.Limits{}).Begin("", cores.Unattended)
	if err != nil {
		return err
	}
	defer job.End()
	meter := newMeter(os.Stderr)
	plan, err := c.plan(job, meter)
	if err != nil {
		return err
	}
	made, err := plan.Run(ctx)
	meter.clear()
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.Output, made.HTML, 0o666); err != nil {
		return err
	}
	fmt.Printf("Wrote %s, with %s.\n", c.Output, spell.Count(made.Findings, "finding"))
	for _, fault := range made.Faults {
		err = reportProblems(os.Stderr, c.File, errors.New(fault))
	}
	return err
}

func (c reportCommand) plan(job *cores.Job, meter *meter) (*report.Plan, error) {
	project, err := readProject(c.File)
	if err != nil {
		return nil, reportProblems(os.Stderr, c.File, err)
	}
	limit, err := headless.Horizon(cmp.Or(c.Horizon, project.Horizon))
	if err != nil && c.Horizon != "" {
		return nil, usageError{err}
	} else if err != nil {
		return nil, reportProblems(os.Stderr, c.File, err)
	}
	runner, err := headless.NewRunner(project, limit, job)
	if err != nil {
		return nil, reportProblems(os.Stderr, c.File, err)
	}
	options := report.Options{Scenarios: c.Scenario, Seeds: c.Seeds, SinceName: filepath.Base(c.Since), Progress: func(doing string) error {
		meter.say("%s", doing)
		return nil
	}}
	if c.Since != "" {
		if options.Since, err = readProject(c.Since); err != nil {
			return nil, reportProblems(os.Stderr, c.Since, err)
		}
	}
	plan, err := report.NewPlan(runner, options)
	if err != nil {
		return nil, usageError{err}
	}
	return plan, nil
}
