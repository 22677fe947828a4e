package main

import (
	"context"
	"os"
	"strings"

	"tickloom/graph"
	"tickloom/nodes"
	"tickloom/sim"
)

// A projectRun is a job that runs a project file.
type projectRun struct {
	file string
	// change, if set, alters the project before it is compiled.
	change  func(*graph.Project)
	options sim.Options
	ticks   int64
	// scenario, if set, names the one that gives the parameters.
	scenario string
	// values name what makes up the checksum.
	values []string
	// combine, if set, makes the checksum from those values, which are otherwise listed.
	combine func(values []string) string
}

// begin makes the world, so that only ticks are timed.
func (r projectRun) begin() (*sim.Session, error) {
	file, err := os.ReadFile(r.file)
	if err != nil {
		return nil, err
	}
	project, err := graph.Parse(file)
	if err != nil {
		return nil, err
	}
	if r.change != nil {
		r.change(project)
	}
	for _, scenario := range project.Scenarios {
		if scenario.Name == r.scenario {
			r.options.Parameters = scenario.Values
		}
	}
	program, err := nodes.Compile(project)
	if err != nil {
		return nil, err
	}
	session, err := sim.NewSession(context.Background(), program, r.options)
	if err != nil {
		return nil, err
	}
	for done := false; !done; {
		_, done = session.Advance(0)
	}
	return session, nil
}

func (r projectRun) prepare() (job, error) {
	session, err := r.begin()
	if err != nil {
		return job{}, err
	}
	return job{
		run:      func() { session.Run(sim.Limit{Ticks: r.ticks}) },
		checksum: func() string { return r.checksum(session.State()) },
	}, nil
}

func (r projectRun) checksum(state sim.State) string {
	if state.Error != nil {
		return state.Error.Error()
	}
	parts := make([]string, len(r.values))
	for i, name := range r.values {
		parts[i] = state.Values[name]
	}
	if r.combine != nil {
		return r.combine(parts)
	}
	return strings.Join(parts, ",")
}
