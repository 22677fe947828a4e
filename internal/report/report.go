// Package report writes what the balancing tools find in a project as one HTML file, for someone who will not open Tickloom.
//
// The file has no script and loads nothing. The same project and options give the same bytes.
package report

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html/template"

	"tickloom/graph"
	"tickloom/internal/balance"
	"tickloom/internal/balance/findings"
	"tickloom/internal/balance/headless"
	"tickloom/internal/flowmap"
	"tickloom/internal/spell"
	"tickloom/sim"
)

//go:embed report.html report.css
var files embed.FS

var layout = template.Must(template.New("report.html").Funcs(template.FuncMap{"label": label, "list": listScenarios, "count": spell.Count}).ParseFS(files, "*"))

const (
	mostScenarios = 8
	mostMaps      = 4
)

// Options say what a report is of, besides its project.
type Options struct {
	// Scenarios are set side by side. None means the project's first eight, or else its own values.
	Scenarios []string
	Seeds     int
	// Since, unless nil, is a version to compare with, and SinceName what to call it.
	Since     *graph.Project
	SinceName string
	// Progress, unless nil, is told what is being done. Its error ends the work.
	Progress func(doing string) error
}

// A page is what the template is filled from.
type page struct {
	Name, Horizon string
	// Seeds is how many each scenario was run with.
	Seeds   int
	Faults  []string
	Review  findings.Review
	Targets []targets
	// Met counts the targets that the median player meets, out of Aimed.
	Met, Aimed int
	Players    []playersTable
	Maps       []picture
	Charts     []chart
	Changes    *changes
}

type picture struct {
	Name string
	SVG  template.HTML
}

// A Report is a finished file.
type Report struct {
	HTML []byte
	// Findings counts those in it, and Faults says which runs failed.
	Findings int
	Faults   []string
}

// A Plan is a report that has been checked, and is yet to be run.
type Plan struct {
	Options
	runner  *headless.Runner
	players *balance.Players
}

// NewPlan refuses at once a scenario that cannot run, or a wrong number of seeds.
func NewPlan(runner *headless.Runner, options Options) (*Plan, error) {
	if len(options.Scenarios) == 0 {
		names := headless.ScenarioNames(runner.Project)
		options.Scenarios = names[:min(len(names), mostScenarios)]
	}
	players, err := balance.NewPlayers(runner, balance.PlayersRequest{Scenarios: options.Scenarios, Seeds: options.Seeds, Charted: len(options.Scenarios)})
	return &Plan{options, runner, players}, err
}

// Run makes the runs, and writes the file.
func (p *Plan) Run(ctx context.Context) (Report, error) {
	cohorts, err := p.cohorts(ctx, p.players, "Playing")
	if err != nil {
		return Report{}, err
	}
	milestones := milestonesOf(p.players.Results, cohorts)
	g := page{Name: p.runner.Project.Name, Horizon: spell.Time(p.runner.Limit.Ticks), Seeds: cohorts[0].Seeds, Players: playersTables(milestones, cohorts)}
	for _, c := range cohorts {
		if c.Error != nil {
			g.Faults = append(g.Faults, fmt.Sprintf("%s: %d of %s failed, the first at %s: %s.", label(c.Scenario), c.Failed, spell.Count(c.Runs, "run"), spell.Time(c.Error.Tick), c.Error.Message))
		}
		if t := targetsOf(c, p.runner.Limit.Ticks); len(t.Rows) > 0 {
			g.Targets, g.Met, g.Aimed = append(g.Targets, t), g.Met+t.Met, g.Aimed+t.Judged
		}
		g.Charts = append(g.Charts, chartsOf(c, milestones)...)
	}
	if err := p.say("Looking for flaws"); err != nil {
		return Report{}, err
	}
	if g.Review, err = findings.Find(ctx, p.runner, p.Scenarios); err != nil {
		return Report{}, err
	}
	g.Maps = p.maps(ctx)
	if p.Since != nil {
		if g.Changes, err = p.changes(ctx, milestones, cohorts); err != nil {
			return Report{}, err
		}
	}
	var file bytes.Buffer
	if err := layout.Execute(&file, g); err != nil {
		return Report{}, err
	}
	return Report{file.Bytes(), len(g.Review.Findings), g.Faults}, ctx.Err()
}

func (p *Plan) say(doing string) error {
	if p.Progress == nil {
		return nil
	}
	return p.Progress(doing)
}

// cohorts runs some players to the end. A scenario's cohorts come in the order in which they were asked for.
func (p *Plan) cohorts(ctx context.Context, players *balance.Players, doing string) (complete []balance.Cohort, err error) {
	err = players.Run(ctx, func(c balance.Cohort) error {
		if c.Runs == c.Seeds {
			complete = append(complete, c)
		}
		return p.say(fmt.Sprintf("%s seed %d of %d", doing, c.Runs, c.Seeds))
	})
	return complete, err
}

// maps draws the first World graphs, with the amounts and rates at the end of the first scenario's seed 0.
func (p *Plan) maps(ctx context.Context) (pictures []picture) {
	scenario, _ := headless.FindScenario(p.runner.Project, p.Scenarios[0]) // It has been run.
	var reading *flowmap.Reading
	p.runner.Run(ctx, sim.Options{Parameters: scenario.Values}, func(session *sim.Session) {
		if session.Status() != sim.Running {
			reading = flowmap.Read(session)
		}
	})
	for _, g := range p.runner.Project.Graphs {
		if g.Profile != graph.WorldProfile || len(pictures) == mostMaps {
			continue
		}
		p.runner.Job.Hold(ctx, func() {
			if m, err := flowmap.New(p.runner.Project, flowmap.Options{Graph: g.ID, Width: 900, Height: 900}); err == nil && len(m.Boxes) > 0 {
				// The Map escapes every text that it draws.
				pictures = append(pictures, picture{m.Name, template.HTML(m.SVG(reading, flowmap.LightTheme))})
			}
		})
	}
	return pictures
}

// label names a scenario. The reader has not seen the editor, whose "Own values" would say nothing.
func label(scenario string) string {
	if scenario == "" {
		return "Base game"
	}
	return scenario
}

func listScenarios(scenarios []string) string {
	labels := make([]string, len(scenarios))
	for i, scenario := range scenarios {
		labels[i] = label(scenario)
	}
	return spell.List(labels, mostScenarios)
}
