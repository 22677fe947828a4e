package check

import (
	"cmp"
	"slices"

	"tickloom/graph"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// A Sample is one input of a project, planned so that a session can show its value.
type Sample struct {
	Plan   *plan.Plan
	Script int32
	Code   bytecode.Code
}

// Input gives the problems of one input of a node and, if it is a formula that can be run, its sample.
func Input(language *Language, project *graph.Project, graphID, nodeID, port string) (sample *Sample, problems []graph.Problem) {
	c := run(language, project)
	for _, problem := range c.problems {
		if problem.Graph == graphID && problem.Node == nodeID && problem.Port == port {
			problems = append(problems, problem)
		}
	}
	i := slices.IndexFunc(c.members, func(m *member) bool { return m.in.graph.ID == graphID && m.node.ID == nodeID })
	if i < 0 || len(problems) > 0 || c.unsafe {
		return nil, problems
	}
	m := c.members[i]
	input := findPort(m.inputs, port)
	if input == nil || input.Field != graph.FormulaField {
		return nil, nil
	}
	var code bytecode.Code
	known := len(c.problems)
	c.withinLimit(func() { code = c.sample(m, input) })
	if len(c.problems) > known {
		return nil, nil
	}
	script := m.in.script
	if m.in.outside && len(c.worlds) > 0 {
		script = c.worlds[0].script
	}
	return &Sample{c.plan, script, code}, nil
}

// sample plans an input for the first of the node's rows, targets and items.
func (c *checker) sample(m *member, input *graph.Port) bytecode.Code {
	p := c.place(m)
	if len(m.rows) > 0 {
		p.scope.row = m.rows[0].row
	}
	p.scope.seat = 1
	p.scope.priced = slices.Contains(input.Locals, "n")
	p.scope.drawing = slices.Contains(input.Locals, "misses")
	return c.planner.Routine(func() plan.Value {
		if targets := p.Things("target", bytecode.Targetable); len(targets) > 0 {
			p.scope.target = &local{things: targets}
		}
		if table := p.plainTable("among"); table != nil && len(table.table.rows) > 0 {
			p.scope.row = table.table.rows[0]
		}
		p.Walk("among", bytecode.Definition, func(ref Operand) {
			if p.scope.item == nil {
				p = p.with(ref)
				p.scope.row = cmp.Or(p.scope.row, c.rowOf(ref.Things[0]))
			}
		}, func(Operand) {})
		return p.Input(input.Key).Value
	})
}
