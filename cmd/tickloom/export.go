package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tickloom/internal/ship"
	"tickloom/internal/ship/data"
	"tickloom/sim"
	"tickloom/web"
)

type exportCommand struct {
	File     string   `arg:"" help:"A project file."`
	As       string   `required:"" enum:"game,project,data" placeholder:"game|project|data" help:"A game in one HTML file, the project that it plays, for the library, or its worked-out prices, rates, unlocks and recipes."`
	Output   string   `short:"o" placeholder:"FILE" help:"The file to write (default: standard output). Data is JSON, CSV or a workbook, by its extension: .json, .csv or .xlsx."`
	Levels   *int64   `placeholder:"N" help:"For data, how many levels of each item to price (default: 100)."`
	Seed     *uint64  `placeholder:"N" help:"For a game, the seed that every player gets (default: a new one for each)."`
	Scenario string   `placeholder:"NAME" help:"Take the parameter values of one of the project's scenarios."`
	Set      []string `placeholder:"NAME=VALUE" sep:"none" help:"Set a parameter, as in --set Growth=1.15. May be repeated."`
}

// An exporter makes the contents of a file.
type exporter func(context.Context, *ship.Build) ([]byte, error)

func (c exportCommand) Run(ctx context.Context) error {
	export, err := c.exporter()
	if err != nil {
		return err
	}
	project, err := readProject(c.File)
	if err != nil {
		return reportProblems(os.Stderr, c.File, err)
	}
	options, err := runSettings{Scenario: c.Scenario, Set: c.Set}.options(project)
	if err != nil {
		return err
	}
	build, err := ship.New(ctx, project, options.Parameters)
	if errors.Is(err, sim.ErrParameter) {
		return usageError{err}
	} else if err != nil {
		return reportProblems(os.Stderr, c.File, err)
	}
	file, err := export(ctx, build)
	if err != nil {
		return err
	}
	if c.Output == "" {
		_, err = os.Stdout.Write(file)
		return err
	}
	return os.WriteFile(c.Output, file, 0o644)
}

// exporter checks the flags.
func (c exportCommand) exporter() (exporter, error) {
	if err := checkOutput("--output", c.Output, c.File); err != nil {
		return nil, err
	}
	switch {
	case c.As != "data" && c.Levels != nil:
		return nil, usageErrorf("--levels goes with --as data")
	case c.As == "game":
		return c.game, nil
	case c.Seed != nil:
		return nil, usageErrorf("--seed goes with --as game")
	case c.As == "project":
		return c.project, nil
	}
	format, err := data.FormatOf(strings.ToLower(filepath.Ext(cmp.Or(c.Output, ".json"))))
	if err != nil {
		return nil, usageError{err}
	}
	levels := *cmp.Or(c.Levels, new(int64(data.UsualLevels)))
	if levels < 1 {
		return nil, usageErrorf("--levels must be 1 or more")
	}
	return func(ctx context.Context, build *ship.Build) ([]byte, error) {
		tables, err := data.Of(ctx, build, levels, func() {})
		if err != nil {
			return nil, err
		}
		return format.Write(tables)
	}, nil
}

func (c exportCommand) game(ctx context.Context, build *ship.Build) ([]byte, error) {
	c.printNotes(build)
	return web.ExportGame(ctx, build, c.Seed)
}

func (c exportCommand) project(_ context.Context, build *ship.Build) ([]byte, error) {
	c.printNotes(build)
	return build.Project.Encode(), nil
}

func (c exportCommand) printNotes(build *ship.Build) {
	for _, note := range build.Notes {
		fmt.Fprintf(os.Stderr, "%s: %s\n", c.File, printable(note))
	}
}
