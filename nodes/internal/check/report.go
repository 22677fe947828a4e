package check

import (
	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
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
	unsafe bool
	// spoilt is true if a problem has left something out of what runs.
	spoilt   bool
	compared int
	// mistakes counts the problems found, repeats included.
	mistakes int
}

func newReport(structural []graph.Problem) report {
	return report{problems: structural, seen: map[graph.Problem]bool{}, malformed: len(structural) > 0}
}

// suggest is the hint that follows a misspelt name, or nothing.
func (r *report) suggest(name string, candidates func() []string) reason.Hint {
	if r.compared > maxCompared {
		return ""
	}
	names := candidates()
	r.compared += len(names)
	return reason.Hint(formula.Suggest(name, names))
}

// Problem reports a mistake in the text being planned, or else on the node.
func (p Place) Problem(kind reason.Kind, values ...any) Operand {
	return fileProblem(p, kind.With(values...))
}

// Object reports a problem that leaves the plan whole, and so keeps no stored run from going on.
// Use it for a new rule that refuses what the engine can still run.
func (p Place) Object(why error) {
	spoilt := p.c.spoilt
	fileProblem(p, why)
	p.c.spoilt = spoilt
}

func fileProblem(p Place, why error) Operand {
	if p.aside == "" || p.aside != p.source.port {
		p.c.spoilt = p.c.spoilt || !p.c.idling
	}
	found := graph.Problem{
		Graph: p.m.in.graph.ID, Node: p.m.node.ID, Port: p.source.port,
		Start: p.source.start, End: p.source.end,
	}.Because(why)
	p.c.mistakes++
	row := p.scope.row
	if p.source.cell {
		if row.table != p.m {
			found = found.Because(reason.Join(reason.Of(why), reason.Phrase(" (read by {reader})", p.m.mention())))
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

// mention is how a message points at a node.
func (m *member) mention() reason.Thing {
	return reason.Node(m.in.graph.ID, m.node.ID).Called(reason.Node("", m.node.ID).Text)
}

// Harvest places the latest mistake of types, if there is one.
func (p Place) Harvest() {
	if complaint := p.Plan.mismatch; complaint != nil {
		p.Plan.mismatch = nil
		fileProblem(p, complaint)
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
		case row != nil && row.table.filling(port.Key) >= 0:
			at.source.cell = true
			at.Problem(cellNeeded, p.Node.Title, port.Key)
		case row != nil:
			at.Problem(columnNeeded, p.Node.Title, port.Key)
		case port.Field == "":
			at.Problem(wireNeeded, p.Node.Title, port.Key)
		default:
			at.Problem(valueNeeded, p.Node.Title, port.Key)
		}
	}
}

var (
	cellNeeded   = reason.Declare("cell_needed", "this cell is empty, and {title} needs its {input} input")
	columnNeeded = reason.Declare("column_needed", "{title} needs its {input} input: add a column {input:q} to the table, or fill it in on the card")
	wireNeeded   = reason.Declare("wire_needed", "{title} needs its {input} input: wire one in")
	valueNeeded  = reason.Declare("value_needed", "{title} needs its {input} input: fill it in")
)
