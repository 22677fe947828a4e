package check

import (
	"slices"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
)

// FromCell reports whether an input's text is a table's cell.
func (p Place) FromCell(key string) bool { return p.At(key).source.cell }

// WithoutCell has an input read the card, whatever its column holds.
func (p Place) WithoutCell(key string) Place {
	p.uncelled = key
	return p
}

// YieldUnless has an input leave the column of its name alone, unless it claims one of the cells there.
// Read says that a formula has read that column by name. The first row decides for all.
func (p Place) YieldUnless(key string, claims func(cell string, read bool) bool) {
	first := p.scope.row
	if first == nil || first.index > 0 || first.table.filling(key) < 0 {
		return
	}
	t := first.table.table
	if !slices.ContainsFunc(t.rows, func(r *row) bool { return claims(r.input(key), t.read[first.table.filling(key)]) }) {
		p.m.yielded = append(p.m.yielded, key)
	}
}

// Aside is [Place.Code] for an input that changes no run. A mistake in it gives zero, and keeps no stored run from going on.
func (p Place) Aside(key string, t bytecode.Type) bytecode.Code {
	p.aside = key
	before := p.c.mistakes
	if code := p.Code(key, t); p.c.mistakes == before {
		return code
	}
	return 0
}

// Reckons reports whether a formula is arithmetic on numbers, values and cells, and so neither a condition nor words.
func (p Place) Reckons(e *formula.Expr) bool {
	switch {
	case e.Kind == formula.Name:
		return p.HoldsValue(e.Text) || formula.Fold(e.Text) == "row"
	case e.Kind == formula.Bool, e.Kind == formula.Operator && !slices.Contains([]string{"+", "-", "*", "/", "%", "^"}, e.Text):
		return false
	case e.Kind == formula.Call && e.Text == "if" && len(e.Args) == 3:
		return p.Reckons(e.Args[1]) && p.Reckons(e.Args[2])
	}
	return p.indexesTable(e) || !slices.ContainsFunc(e.Args, func(part *formula.Expr) bool { return !p.Reckons(part) })
}

// ProjectDoes reports whether a node of any graph comes down to an operation.
func (p Place) ProjectDoes(op bytecode.Op) bool {
	if p.c.done == nil {
		p.c.done = map[bytecode.Op]bool{}
		for _, m := range p.c.members {
			p.c.done[m.decl.Does] = true
		}
	}
	return p.c.done[op]
}

// noteYielded finds the inputs of a definition for which its Table's column of the same name is about something else.
func (m *member) noteYielded(table *member) {
	for _, port := range m.inputs {
		if i := table.filling(port.Key); i >= 0 && port.Yields(table.node.Table, i) {
			m.yielded = append(m.yielded, port.Key)
		}
	}
}
