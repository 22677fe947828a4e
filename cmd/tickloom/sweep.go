package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"tickloom/internal/balance/headless"
	"tickloom/internal/balance/sweep"
	"tickloom/internal/limit/cores"
)

type sweepCommand struct {
	File       string      `arg:"" help:"A project file."`
	Vary       []string    `placeholder:"NAME=VALUES" sep:"none" help:"Vary a parameter over a range (1.05..1.2:0.01) or a list (1,2,5), or the scenario (scenario=Idle,Active). May be repeated."`
	Seeds      int         `placeholder:"N" default:"1" help:"Repeat each combination with N seeds, counting up from --seed (default: 1)."`
	Shard      shard       `placeholder:"I/N" default:"1/1" help:"Take only every Nth run, from the Ith. Shards count from 1."`
	MaxRuns    int         `placeholder:"N" default:"1000000" help:"Refuse a sweep of more than N runs (default: 1000000)."`
	JSON       bool        `help:"Print a JSON object a run, one a line, in place of CSV."`
	Summary    bool        `help:"Print a row for each combination and result: the share of the seeds that reach it, and its 10th, 50th and 90th percentiles."`
	AllResults bool        `help:"Append each resource's amount at the end, and the longest wait."`
	Settings   runSettings `embed:""`
}

const highestMaxRuns = 100_000_000

// A shard is spelt I/N.
type shard sweep.Share

func (s *shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "/")
	i, badIndex := strconv.Atoi(strings.TrimSpace(before))
	n, badCount := strconv.Atoi(strings.TrimSpace(after))
	if badIndex != nil || badCount != nil || i < 1 || i > n {
		return fmt.Errorf("%q is not a shard such as 2/4; shards count from 1", text)
	}
	*s = shard{First: i - 1, Every: n}
	return nil
}

func (c sweepCommand) request() (sweep.Request, error) {
	request := sweep.Request{Seeds: c.Seeds, Scenario: c.Settings.Scenario, MostRuns: c.MaxRuns}
	if c.MaxRuns < 1 || c.MaxRuns > highestMaxRuns {
		return request, usageErrorf("--max-runs must be from 1 to %d", highestMaxRuns)
	}
	if c.Summary && c.Shard.Every > 1 {
		return request, usageErrorf("--summary needs every seed of a combination, so it cannot go with --shard")
	}
	for _, vary := range c.Vary {
		at := strings.LastIndexByte(vary, '=')
		if at <= 0 {
			return request, usageErrorf("--vary takes NAME=VALUES, as in Growth=1.05..1.2:0.01, not %q", vary)
		}
		request.Vary = append(request.Vary, sweep.Vary{Name: vary[:at], Values: vary[at+1:]})
	}
	var err error
	request.Base, err = c.Settings.ownOptions()
	return request, err
}

func (c sweepCommand) Run(ctx context.Context) error {
	if err := c.Settings.check(); err != nil {
		return err
	}
	request, err := c.request()
	if err != nil {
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
	job, err := cores.New(cores.Limits{}).Begin("", cores.Unattended)
	if err != nil {
		return err
	}
	defer job.End()
	runner, err := headless.NewRunner(project, limit, job)
	if err != nil {
		return reportProblems(os.Stderr, c.File, err)
	}
	plan, err := sweep.NewPlan(runner, request)
	if err != nil {
		return usageError{err}
	}
	if runner.Limit.Until, err = c.Settings.milestones(plan.Outline); err != nil {
		return err
	}
	return c.print(ctx, plan)
}

// writer prints the header, if there is one, and gives what takes the rows.
func (c sweepCommand) writer(plan *sweep.Plan) (func(sweep.Row) error, error) {
	switch {
	case c.Summary && c.JSON:
		return plan.Summarize(c.AllResults, sweep.SummaryJSON(os.Stdout, plan.Names)), nil
	case c.Summary:
		write, err := sweep.SummaryCSV(os.Stdout, plan.Names)
		return plan.Summarize(c.AllResults, write), err
	case c.JSON:
		return sweep.JSONLines(os.Stdout, plan.Names, plan.Results, c.AllResults), nil
	}
	table, err := sweep.NewCSV(os.Stdout, plan.Names, plan.Results, c.AllResults)
	return table.Write, err
}

func (c sweepCommand) print(ctx context.Context, plan *sweep.Plan) error {
	write, err := c.writer(plan)
	if err != nil {
		return err
	}
	share, meter := sweep.Share(c.Shard), newMeter(os.Stderr)
	var done int
	failed, unchecked := tally{what: "failed"}, tally{what: "left an Expect unchecked"}
	err = plan.Run(ctx, share, func(row sweep.Row) error {
		if done++; row.Error != nil {
			failed.add(row)
		} else if len(row.Unchecked) > 0 {
			unchecked.add(row)
		}
		// On a terminal the rows are their own progress.
		switch terminal := isTerminal(os.Stdout); {
		case !terminal, c.Summary && done%c.Seeds != 0:
			meter.say("Sweeping: %d of %d runs", done, plan.Size(share))
		case c.Summary:
			meter.clear()
		}
		return write(row)
	})
	meter.clear()
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return cmp.Or(err, errors.Join(failed.outOf(done), unchecked.outOf(done)))
}

// A tally counts the runs that went wrong in one way.
type tally struct {
	what, first string
	count       int
}

func (t *tally) add(row sweep.Row) {
	if t.count++; t.count == 1 {
		t.first = row.Objection()
	}
}

func (t *tally) outOf(runs int) error {
	if t.count == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d runs %s; the first: %s", t.count, runs, t.what, printable(t.first))
}
