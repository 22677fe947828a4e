package replay

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/nodes"
	"tickloom/sim"
)

// An Update is what an update command brought: the changes to the project, and all the values that parameters were then given.
type Update struct {
	Changes    []Change          `json:"changes,omitempty"`
	Parameters map[string]string `json:"parameters,omitempty"`
}

// An Edition is a project as a run has it from one update to the next. Its fields never change.
type Edition struct {
	Project    *graph.Project
	Parameters map[string]string
	// Number counts the updates before it.
	Number int

	// These are made when they are first needed.
	program *sim.Program
	tree    any
}

// NewEdition gives a run's first. The program is the project's, or nil.
func NewEdition(project *graph.Project, parameters map[string]string, program *sim.Program) *Edition {
	return &Edition{Project: project, Parameters: parameters, program: program}
}

// Program compiles the project as a stored one.
func (e *Edition) Program() (_ *sim.Program, err error) {
	if e.program == nil {
		e.program, err = nodes.CompileStored(e.Project)
	}
	return e.program, err
}

func (e *Edition) json() any {
	if e.tree == nil {
		_ = json.Unmarshal(e.Project.Encode(), &e.tree) // which is always JSON
	}
	return e.tree
}

// After is the edition that the updates among some entries lead to.
func (e *Edition) After(log ...Entry) (_ *Edition, err error) {
	next := &Edition{Number: e.Number}
	for _, entry := range log {
		if entry.Update == nil || entry.Refused != "" {
			continue
		}
		if next.Number++; next.tree == nil {
			next.tree = e.json()
		}
		next.Parameters = entry.Update.Parameters
		for _, change := range entry.Update.Changes {
			if next.tree, err = change.apply(next.tree, change.At); err != nil {
				return nil, fmt.Errorf("the update on %s: %w", entry.place(), err)
			}
		}
	}
	if next.Number == e.Number {
		return e, nil
	}
	if next.Project, err = graph.Parse(encode(next.tree)); err != nil {
		return nil, fmt.Errorf("the project cannot be read after update %d: %w", next.Number, err)
	}
	return next, nil
}

// Last is the edition with which the replay ends.
func (r *Replay) Last() (*Edition, error) {
	return NewEdition(r.Project, r.Parameters, nil).After(r.Log...)
}

// Next is the edition of an edited project, whose error is its problems. The values that the run was given follow a renamed
// parameter, and go with a removed one. Those that came from its scenario are read anew.
func (e *Edition) Next(project *graph.Project, scenario string) (*Edition, error) {
	program, err := nodes.Compile(project)
	if err != nil {
		return nil, err
	}
	next := &Edition{Project: project, Parameters: map[string]string{}, Number: e.Number + 1, program: program}
	old, err := e.Program()
	if err != nil {
		return nil, err
	}
	given, values := e.Parameters, scenarioValues(project, scenario)
	if values != nil {
		given = e.Own(scenario)
	}
	was, now := parameterNames(old), parameterNames(program)
	set := func(name, value string) {
		maps.DeleteFunc(next.Parameters, func(other, _ string) bool { return formula.Fold(other) == formula.Fold(name) })
		next.Parameters[name] = value
	}
	maps.Copy(next.Parameters, values)
	for name, value := range given {
		if key := keyOf(was, name); now[key] != "" {
			set(now[key], value)
		} else if keyOf(now, name) != "" {
			set(name, value)
		}
	}
	return next, nil
}

// Own is the values that the run was given besides its scenario's.
func (e *Edition) Own(scenario string) map[string]string {
	own, values := maps.Clone(e.Parameters), scenarioValues(e.Project, scenario)
	maps.DeleteFunc(own, func(name, value string) bool { return values[name] == value })
	return own
}

// scenarioValues is nil only if the project has no such scenario.
func scenarioValues(project *graph.Project, name string) map[string]string {
	for _, s := range project.Scenarios {
		if s.Name == name {
			values := map[string]string{}
			maps.Copy(values, s.Values)
			return values
		}
	}
	return nil
}

// parameterNames gives each parameter's name by its site's key.
func parameterNames(program *sim.Program) map[string]string {
	code, names := program.Code(), map[string]string{}
	for _, id := range code.Parameters {
		names[code.Sites[code.Things[id].Site].Key] = code.Things[id].Name
	}
	return names
}

func keyOf(names map[string]string, name string) string {
	for key, other := range names {
		if formula.Fold(other) == formula.Fold(name) {
			return key
		}
	}
	return ""
}

// RunsLike reports whether two compiled editions differ only in what no run reads, such as where the cards stand.
func (e *Edition) RunsLike(other *Edition) bool {
	return maps.Equal(e.Parameters, other.Parameters) && reflect.DeepEqual(e.program.Code(), other.program.Code())
}

// Carry gives a session of this edition as one of the next, with the log's entry for that and the notes of [sim.Session.Updated].
func (e *Edition) Carry(ctx context.Context, session *sim.Session, next *Edition) (*sim.Session, Entry, []string, error) {
	session, notes, err := session.Updated(ctx, next.program, next.Parameters)
	if err != nil {
		return nil, Entry{}, nil, err
	}
	entry := Now(session, &sim.Command{Type: "update"})
	entry.Update = &Update{differ(nil, nil, e.json(), next.json()), next.Parameters}
	return session, entry, notes, nil
}

// Give carries out an entry's command on a session of this edition. An update gives another session and another edition, and any other the same.
func (e *Edition) Give(ctx context.Context, session *sim.Session, entry Entry) (*sim.Session, *Edition, error) {
	if entry.Update == nil {
		return session, e, session.Apply(*entry.Command)
	}
	next, err := e.After(entry)
	if err != nil {
		return session, e, err
	}
	program, err := next.Program()
	if err != nil {
		return session, e, err
	}
	updated, _, err := session.Updated(ctx, program, next.Parameters)
	if err != nil {
		return session, e, err
	}
	return updated, next, nil
}
