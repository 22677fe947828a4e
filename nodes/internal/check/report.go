package check

import (
	"fmt"

	"tickloom/graph"
	"tickloom/graph/formula"
)

// maxCompared bounds the names that all the searches for a near one read together.
const maxCompared = 500_000

// A report gathers problems, each once however often its node is planned.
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

// Problem reports a mistake in the text being planned, or else on the node.
func (p Place) Problem(format string, args ...any) Operand {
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
	return Operand{}
}

// Harvest places the latest mistake of types, if there is one.
func (p Place) Harvest() {
	if complaint := p.Plan.mismatch; complaint != "" {
		p.Plan.mismatch = ""
		p.Problem("%s", complaint)
	}
}

// checkRequired reports the required inputs that have neither wire nor value.
func checkRequired(p Place) {
	for _, port := range p.m.inputs {
		if !port.Required || p.Has(port.Key) || p.m.in.miswired[graph.Endpoint{Node: p.m.node.ID, Port: port.Key}] {
			continue
		}
		at := p.At(port.Key)
		switch row := p.scope.row; {
		case row != nil && row.table.column(port.Key) >= 0:
			at.source.cell = true
			at.Problem("this cell is empty, and %s needs its %s input", p.Node.Title, port.Key)
		case row != nil:
			at.Problem("%s needs its %s input: add a column %q to the table, or fill it in on the card", p.Node.Title, port.Key, port.Key)
		case port.Field == "":
			at.Problem("%s needs its %s input: wire one in", p.Node.Title, port.Key)
		default:
			at.Problem("%s needs its %s input: fill it in", p.Node.Title, port.Key)
		}
	}
}
