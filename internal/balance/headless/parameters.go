package headless

import (
	"maps"
	"slices"
	"strconv"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/internal/failure"
	"tickloom/internal/spell"
	"tickloom/sim/view"
)

// FindScenario looks a scenario up by name. The empty name gives one that changes nothing.
func FindScenario(project *graph.Project, name string) (graph.Scenario, error) {
	var names []string
	for _, scenario := range project.Scenarios {
		names = append(names, scenario.Name)
	}
	at := slices.Index(names, name)
	if at < 0 {
		at = slices.IndexFunc(names, func(other string) bool { return formula.Fold(other) == formula.Fold(name) })
	}
	switch {
	case name == "":
		return graph.Scenario{}, nil
	case at >= 0:
		return project.Scenarios[at], nil
	case len(names) == 0:
		return graph.Scenario{}, failure.New(failure.Invalid, "there is no scenario %q: the project has none", name)
	}
	return graph.Scenario{}, failure.New(failure.Invalid, "there is no scenario %q: the project has %s", name, listed(names))
}

// ScenarioNames lists a project's scenarios or, if it has none, the empty name.
func ScenarioNames(project *graph.Project) (names []string) {
	for _, scenario := range project.Scenarios {
		names = append(names, scenario.Name)
	}
	if names == nil {
		return []string{""}
	}
	return names
}

// listed spells names as a sentence would.
func listed(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return spell.List(quoted, len(quoted))
}

// FindParameter looks a parameter up by name.
func FindParameter(outline view.Outline, name string) (view.Parameter, error) {
	var names []string
	for _, parameter := range outline.Parameters {
		if formula.Fold(parameter.Name) == formula.Fold(name) {
			return parameter, nil
		}
		names = append(names, parameter.Name)
	}
	if near := formula.Suggest(name, names); near != "" {
		return view.Parameter{}, failure.New(failure.Invalid, "no parameter is named %.200q; did you mean %q?", name, near)
	}
	return view.Parameter{}, failure.New(failure.Invalid, "no parameter is named %.200q", name)
}

// Overlay merges sets of parameter values. A later set beats an earlier one, however each spells a name.
func Overlay(sets ...map[string]string) map[string]string {
	merged := map[string]string{}
	for _, set := range sets {
		named := map[string]bool{}
		for name := range set {
			named[formula.Fold(name)] = true
		}
		maps.DeleteFunc(merged, func(name, _ string) bool { return named[formula.Fold(name)] })
		maps.Copy(merged, set)
	}
	return merged
}
