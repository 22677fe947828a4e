package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/sheet"
	"tickloom/internal/intake"
	"tickloom/nodes"
)

type importCommand struct {
	Project    string `arg:"" help:"The project file to rewrite."`
	File       string `arg:"" name:"sheet" help:"An .xlsx workbook or a CSV file."`
	Table      string `placeholder:"NAME" help:"The one table to rewrite. Without it, each that is named like a sheet."`
	From       string `name:"from" placeholder:"SHEET" help:"The sheet for --table, if the workbook has several and none is named like it."`
	Decimal    string `placeholder:"MARK" help:"The decimal mark, where a number such as 1,500 is in doubt: point or comma."`
	Encoding   string `placeholder:"NAME" help:"The encoding of a CSV file that is not UTF-8, such as windows-1252, euc-kr or shift_jis."`
	Range      string `enum:",low,middle,high" default:"" placeholder:"END" help:"What stands for a range such as 2-6: low, middle or high."`
	Percent    string `enum:",more,less,of" default:"" placeholder:"HOW" help:"What a factor of 20% means: more (1.2), less (0.8) or of (0.2)."`
	NoForecast bool   `help:"Do not play the project to list the milestones that move."`
}

// marks gives each answer to the question of the decimal mark by its word on the command line.
var marks = map[string]string{"": "", "point": ".", ".": ".", "comma": ",", ",": ","}

func (c importCommand) Run(ctx context.Context) error {
	mark, known := marks[c.Decimal]
	if !known {
		return usageErrorf("--decimal must be point or comma, not %.40q", c.Decimal)
	}
	if c.From != "" && c.Table == "" {
		return usageErrorf("--from needs --table")
	}
	answers := sheet.Answers{Encoding: c.Encoding, Decimal: mark, Range: c.Range, Percent: c.Percent}
	project, err := readProject(c.Project)
	if err != nil {
		return reportProblems(os.Stderr, c.Project, err)
	}
	before, err := graph.Parse(project.Encode())
	if err != nil {
		return reportProblems(os.Stderr, c.Project, err)
	}
	content, err := readFile(c.File)
	var file *intake.File
	if err == nil {
		file, err = intake.Open(c.File, content, answers)
	}
	if err != nil {
		return reportProblems(os.Stderr, c.File, err)
	}
	if ask(c.File, file.Questions) {
		return errReported
	}
	pairs, err := c.pair(project, file)
	if err != nil {
		return err
	}
	var report strings.Builder
	asked, changed := false, false
	for _, p := range pairs {
		place := fmt.Sprintf("%s, sheet %q", c.File, p.sheet.Name)
		reading, err := p.table.Read(p.sheet, intake.Choices{Answers: answers})
		if err != nil {
			return reportProblems(os.Stderr, place, err)
		}
		asked, changed = ask(place, reading.Questions) || asked, changed || len(reading.Edits) > 0
		describeImport(&report, p.table.Name(), reading)
		p.table.Apply(reading)
	}
	if asked {
		return errReported
	}
	if changed {
		if err := rewrite(c.Project, project); err != nil {
			return reportProblems(os.Stderr, c.Project, err)
		}
	}
	fmt.Print(report.String())
	for _, s := range file.Sheets {
		if c.Table == "" && !slices.ContainsFunc(pairs, func(p sheetAndTable) bool { return p.sheet == s }) {
			fmt.Printf("%s: left out, since no table is named like it\n", printable(s.Name))
		}
	}
	// The import is made all the same, as it would be on the page.
	if problems := nodes.Check(project); len(problems) > 0 {
		return reportProblems(os.Stderr, c.Project, graph.Problems(problems))
	}
	if !changed || c.NoForecast {
		return nil
	}
	return printMoves(ctx, c.Project, before, project)
}

type sheetAndTable struct {
	sheet *sheet.Sheet
	table intake.Table
}

// pair finds the sheet of each table that is to be rewritten.
func (c importCommand) pair(project *graph.Project, file *intake.File) (pairs []sheetAndTable, err error) {
	var tableNames, sheetNames []string
	for _, s := range file.Sheets {
		sheetNames = append(sheetNames, s.Name)
	}
	for _, table := range intake.Tables(project) {
		tableNames = append(tableNames, cmp.Or(table.Name(), table.Node.ID))
		at := file.SheetNamed(cmp.Or(c.From, table.Name()))
		switch {
		case c.Table != "" && formula.Fold(c.Table) != formula.Fold(tableNames[len(tableNames)-1]):
		case at >= 0:
			pairs = append(pairs, sheetAndTable{file.Sheets[at], table})
		case c.Table != "" && c.From == "" && len(file.Sheets) == 1:
			pairs = append(pairs, sheetAndTable{file.Sheets[0], table})
		case c.Table != "":
			return nil, fmt.Errorf("no sheet is named %q: choose one of %.60q with --from", cmp.Or(c.From, c.Table), sheetNames)
		}
	}
	switch {
	case len(pairs) > 0:
		return pairs, nil
	case len(tableNames) == 0:
		return nil, fmt.Errorf("%s has no table", c.Project)
	case c.Table != "":
		return nil, fmt.Errorf("no table is named %q: the project has %.60q", c.Table, tableNames)
	}
	return nil, fmt.Errorf("no table is named like a sheet, of %.60q: choose one of %.60q with --table", sheetNames, tableNames)
}

// ask prints each question that lacks an answer, with the flags that would give one, and reports whether there was any.
func ask(place string, questions []sheet.Question) bool {
	open := intake.Unanswered(questions)
	for _, q := range open {
		fmt.Fprintln(os.Stderr, printable(fmt.Sprintf("%s: %s Nothing was changed. Answer with:", place, q.Text)))
		for _, choice := range q.Choices {
			value := cmp.Or(map[string]string{".": "point", ",": "comma"}[choice.Value], choice.Value)
			fmt.Fprintf(os.Stderr, "  --%s %s  for %s\n", q.Option, value, printable(choice.Shows))
		}
	}
	return len(open) > 0
}

func describeImport(out *strings.Builder, table string, r *intake.Reading) {
	lines := slices.Concat(r.Warnings, r.Notes)
	for _, in := range r.Inputs {
		if in.Proposed {
			lines = append(lines, fmt.Sprintf("%s fills %s", r.Rows[0][in.Column], in.Key))
		}
	}
	for _, column := range r.Unread {
		lines = append(lines, "nothing reads "+r.Rows[0][column])
	}
	for _, change := range r.Changes.First {
		lines = append(lines, change.String())
	}
	if more := r.Changes.Count - len(r.Changes.First); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more changes", more))
	}
	state := "rewritten"
	if len(r.Edits) == 0 {
		state = "unchanged"
	}
	fmt.Fprintf(out, "%s: %s, rows: %d\n", printable(cmp.Or(table, "Table")), state, len(r.Rows)-1)
	for _, line := range lines {
		fmt.Fprintln(out, " ", printable(line))
	}
}

// rewrite replaces a project's file in one step, unless the new one could not be opened.
func rewrite(path string, project *graph.Project) error {
	file := project.Encode()
	if _, err := graph.Parse(file); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(file))
}
