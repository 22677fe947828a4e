package nodes

import (
	"tickloom/graph"
	"tickloom/nodes/internal/check"
	"tickloom/nodes/internal/emit"
	"tickloom/nodes/internal/plan"
	"tickloom/sim"
)

// Check lists every problem that keeps a project from running. If it has none, it lists those of its scenarios.
func Check(project *graph.Project) []graph.Problem {
	checked := check.Project(language(), project)
	if len(checked.Problems) > 0 || len(project.Scenarios) == 0 {
		return checked.Problems
	}
	return checkScenarios(program(checked.Plan), project.Scenarios)
}

// Compile turns a project into a program. Its error is a [graph.Problems].
func Compile(project *graph.Project) (*sim.Program, error) {
	checked := check.Project(language(), project)
	if len(checked.Problems) > 0 {
		return nil, graph.Problems(checked.Problems)
	}
	return program(checked.Plan), nil
}

// CompileStored is [Compile] for a project that has been run before, perhaps by a release that found
// fewer problems. It overlooks those that leave the program whole.
func CompileStored(project *graph.Project) (*sim.Program, error) {
	checked := check.Project(language(), project)
	if !checked.Whole {
		return nil, graph.Problems(checked.Problems)
	}
	return program(checked.Plan), nil
}

func program(p *plan.Plan) *sim.Program { return sim.NewProgram(emit.Program(p)) }

// Draft compiles as much of a project as makes sense, whatever its problems. The program is for looking at.
// It may be run only if it is whole, and it is nil if the project is too large to compile.
func Draft(project *graph.Project) (draft *sim.Program, whole bool) {
	checked := check.Project(language(), project)
	if checked.Plan.Flow == nil {
		return nil, false
	}
	return program(checked.Plan), checked.Whole
}
