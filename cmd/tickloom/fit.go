package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"tickloom/graph"
	"tickloom/internal/balance/fit"
	"tickloom/internal/balance/headless"
	"tickloom/internal/limit/cores"
)

type fitCommand struct {
	File       string   `arg:"" help:"A project file."`
	Vary       []string `required:"" placeholder:"NAME[=LOW..HIGH]" sep:"none" help:"Let a parameter, Table.column or Table[Row].column move. May be repeated."`
	Out        string   `required:"" short:"o" placeholder:"OUT" help:"Write the fitted project to this file."`
	Scenario   []string `placeholder:"NAME" sep:"none" help:"Meet the targets in this scenario. May be repeated."`
	Seeds      int      `placeholder:"N" default:"1" help:"Judge each try by N runs, from seed 0 (default: 1)."`
	Percentile float64  `placeholder:"P" default:"50" help:"Aim this percentile of the seeds at each target (default: 50)."`
	Within     float64  `placeholder:"SHARE" default:"0.02" help:"How early or late a milestone may be, as a share of its target (default: 0.02)."`
	MaxRuns    int      `placeholder:"N" default:"1000000" help:"End the search after N runs (default: 1000000)."`
}

func (c fitCommand) request() (fit.Request, error) {
	request := fit.Request{Scenarios: c.Scenario, Seeds: c.Seeds, Percentile: c.Percentile, Within: c.Within, MostRuns: c.MaxRuns}
	for _, text := range c.Vary {
		vary := fit.Vary{Name: text}
		// A row's name may hold an equals sign.
		if at := strings.LastIndexByte(text, '='); at > strings.LastIndexByte(text, ']') {
			var isRange bool
			vary.Name = text[:at]
			if vary.Low, vary.High, isRange = strings.Cut(text[at+1:], ".."); !isRange {
				return request, usageErrorf("--vary takes NAME or NAME=LOW..HIGH, as in Growth=1.05..1.2, not %q", text)
			}
		}
		request.Vary = append(request.Vary, vary)
	}
	return request, checkPlace(c.Out)
}

func (c fitCommand) Run(ctx context.Context) error {
	request, err := c.request()
	if err != nil {
		return err
	}
	project, err := readProject(c.File)
	if err != nil {
		return reportProblems(os.Stderr, c.File, err)
	}
	limit, err := headless.Horizon(project.Horizon)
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
	search, err := fit.New(runner, request)
	if err != nil {
		return usageError{err}
	}
	answer, err := showFitting(ctx, search)
	if err != nil {
		return err
	}
	fitted, err := fit.Edited(project, answer.Edits)
	if err == nil {
		err = printFit(os.Stdout, answer)
	}
	if err == nil {
		err = c.write(fitted)
	}
	return cmp.Or(err, verdictOf(answer, len(c.Scenario) == 0 && len(project.Scenarios) > 0))
}

func (c fitCommand) write(fitted *graph.Project) error {
	if old, err := os.Stat(c.Out); err == nil && old.Mode().IsRegular() {
		return rewrite(c.Out, fitted)
	}
	return os.WriteFile(c.Out, fitted.Encode(), 0o666)
}

func showFitting(ctx context.Context, search *fit.Fit) (fit.Answer, error) {
	meter := newMeter(os.Stderr)
	defer meter.clear()
	var best fit.Answer
	answer, err := search.Run(ctx, func(sofar fit.Answer) error {
		if sofar.Targets != nil {
			best = sofar
		}
		meter.say("Fitting: %d of %d targets met after %d runs", len(best.Targets)-len(missed(best)), len(best.Targets), sofar.Runs)
		return nil
	})
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	return answer, err
}

func targetTitle(t fit.Arrival) string {
	if t.Scenario == "" {
		return printable(t.Name)
	}
	return printable(t.Name + " (" + t.Scenario + ")")
}

func missed(answer fit.Answer) (names []string) {
	for _, t := range answer.Targets {
		if !t.Met {
			names = append(names, targetTitle(t))
		}
	}
	return names
}

func verdictOf(answer fit.Answer, lacksScenario bool) (err error) {
	if names := missed(answer); names != nil {
		err = fmt.Errorf("%d of %d targets missed: %s", len(names), len(answer.Targets), strings.Join(names, ", "))
		if lacksScenario && slices.ContainsFunc(answer.Targets, func(t fit.Arrival) bool { return t.After == nil }) {
			err = fmt.Errorf("%w; if the game needs its bot, give a --scenario", err)
		}
	}
	if answer.Error != "" {
		err = errors.Join(err, fmt.Errorf("the fitted project fails: %s", printable(answer.Error)))
	}
	return err
}

func printFit(out io.Writer, answer fit.Answer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d of %d targets met, in %d runs.\n", len(answer.Targets)-len(missed(answer)), len(answer.Targets), answer.Runs)
	fmt.Fprintln(table, "\nMilestone\tTarget\tWas\tNow\tOff by")
	when := func(ticks *int64) string {
		if ticks == nil {
			return "never"
		}
		return worldTime(*ticks)
	}
	for _, t := range answer.Targets {
		target, off := worldTime(t.Ticks), ""
		if t.Played {
			target = timePlayed(&t.Ticks)
		}
		if t.After != nil {
			off = fmt.Sprintf("%+.1f%%", 100*float64(*t.After-t.Ticks)/float64(t.Ticks))
		}
		if !t.Met {
			off = strings.TrimSpace(off + "  missed: " + printable(t.Why))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", targetTitle(t), target, when(t.Before), when(t.After), off)
	}
	if len(answer.Changes) == 0 {
		fmt.Fprintln(table, "\nNo value is changed.")
	} else {
		fmt.Fprintln(table, "\nValue\tWas\tNow")
	}
	for _, change := range answer.Changes {
		fmt.Fprintf(table, "%s\t%s\t%s\n", printable(change.Name), printable(change.From), change.To)
	}
	for _, note := range answer.Notes {
		fmt.Fprintf(table, "\nNote: %s.\n", printable(note))
	}
	return table.Flush()
}
