package nodes

import (
	"fmt"

	"tickloom/graph"
	"tickloom/graph/formula"
)

// maxCompared bounds the names that all the searches for a near one read together.
const maxCompared = 500_000

// A report gathers problems, each once however often its node is compiled.
type report struct {
	problems []graph.Problem
	seen     map[graph.Problem]bool
	// malformed is true if the project's structure has problems of its own.
	malformed bool
	// unsafe is true if no part of the program may be run, even for a preview.
	unsafe   bool
	compared int
	// mistakes counts the problems found, repeats included.
	mistakes int
}

func newReport(structural []graph.Problem) report {
	return report{problems: structural, seen: map[graph.Problem]bool{}, malformed: len(structural) > 0}
}

// suggest is the hint that follows a misspelt name, or nothing.
func (r *report) suggest(name string, candidates func() []string) string {
	if r.compared > maxCompared {
		return ""
	}
	names := candidates()
	r.compared += len(names)
	if near := formula.Suggest(name, names); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// problem reports a mistake in the text being compiled, or else on the node.
func (p place) problem(format string, args ...any) operand {
	found := graph.Problem{
		Graph: p.m.in.graph.ID, Node: p.m.node.ID, Port: p.source.port,
		Start: p.source.start, End: p.source.end, Message: fmt.Sprintf(format, args...),
	}
	p.c.mistakes++
	row := p.scope.row
	if p.source.cell {
		if row.table != p.m {
			found.Message += fmt.Sprintf(" (read by node %q)", found.Node)
		}
		found.Graph, found.Node, found.Row = row.table.in.graph.ID, row.table.node.ID, row.number
	}
	if !p.c.seen[found] {
		// A mistake on the card would come again for each row, so only its first row is named.
		p.c.seen[found] = true
		if row != nil && len(p.m.rows) > 0 {
			found.Row = row.number
		}
		p.c.problems = append(p.c.problems, found)
	}
	return operand{}
}

// harvest places the emitter's complaint, if it has one.
func (p place) harvest() {
	if complaint := p.Complaint; complaint != "" {
		p.Complaint = ""
		p.problem("%s", complaint)
	}
}

// checkRequired reports the required inputs that have neither wire nor value.
func (p place) checkRequired() {
	for _, port := range p.m.inputs {
		if !port.Required || p.has(port.Key) || p.m.in.miswired[graph.Endpoint{Node: p.m.node.ID, Port: port.Key}] {
			continue
		}
		at := p.at(port.Key)
		switch row := p.scope.row; {
		case row != nil && row.table.column(port.Key) >= 0:
			at.source.cell = true
			at.problem("this cell is empty, and %s needs its %s input", p.m.decl.title, port.Key)
		case row != nil:
			at.problem("%s needs its %s input: add a column %q to the table, or fill it in on the card", p.m.decl.title, port.Key, port.Key)
		case port.Field == "":
			at.problem("%s needs its %s input: wire one in", p.m.decl.title, port.Key)
		default:
			at.problem("%s needs its %s input: fill it in", p.m.decl.title, port.Key)
		}
	}
}
