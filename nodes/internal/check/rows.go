package check

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// A selection is a table's name and the brackets after it: a seat if its things are per seat, and then a row.
type selection struct {
	m    *member
	seat plan.Lazy
	row  *formula.Expr
}

// splitIndexes parts a name from the brackets that follow it. The name is nil if something else stands first.
func splitIndexes(e *formula.Expr) (name *formula.Expr, indexes []*formula.Expr) {
	for ; e.Kind == formula.Index; e = e.Args[0] {
		indexes = append(indexes, e.Args[1])
	}
	if slices.Reverse(indexes); e.Kind != formula.Name {
		return nil, nil
	}
	return e, indexes
}

// indexesTable reports whether an expression is a table's name with brackets after it.
func (p Place) indexesTable(e *formula.Expr) bool {
	name, indexes := splitIndexes(e)
	if len(indexes) == 0 {
		return false
	}
	found, _ := p.c.lookUp(p.m.in, name.Text)
	return len(found) > 0 && found[0].thing == bytecode.None
}

// selecting plans a use of what [Place.indexesTable] has recognised.
func (p reader) selecting(e *formula.Expr, use func(s selection) Operand) Operand {
	name, indexes := splitIndexes(e)
	return p.over(name).bound(name.Text, func(b binding) Operand {
		if b.thing != bytecode.None {
			return p.Problem(worldTypesDiffer, name.Text)
		}
		s, rest := selection{m: b.m, seat: p.ownSeat}, indexes
		if b.m.table.perSeat() && len(b.m.rowsNamed(rest[0])) == 0 {
			s.seat, rest = func() plan.Value { return p.seatIn(indexes[0]) }, rest[1:]
		}
		if len(rest) > 1 {
			return p.over(rest[1]).Problem(indexAfterRow, s.name())
		}
		if len(rest) == 1 {
			s.row = rest[0]
		}
		return use(s)
	})
}

func (s selection) name() string { return formula.Quote(s.m.node.Values["name"]) }

func (t *table) perSeat() bool {
	return slices.ContainsFunc(t.users, func(m *member) bool { return len(m.things) > 0 && m.markedPerSeat() })
}

// rowsNamed lists the rows of a Table node that an expression is the name of.
func (m *member) rowsNamed(e *formula.Expr) []*row {
	t := m.table
	if e.Kind != formula.Name {
		return nil
	}
	if t.named == nil {
		t.named = map[string][]*row{}
		for _, r := range t.rows {
			name := formula.Fold(r.input("name"))
			t.named[name] = append(t.named[name], r)
		}
	}
	return t.named[formula.Fold(e.Text)]
}

// whichRow gives the selected row or, if only a run can tell, its number. With neither, there is a problem.
func (p reader) whichRow(s selection) (*row, plan.Value) {
	if s.row == nil {
		return nil, p.Problem(seatNotRow, s.name()).Value
	}
	p = p.over(s.row)
	switch named := s.m.rowsNamed(s.row); {
	case len(named) > 1:
		return nil, p.Problem(rowNameRepeated, s.name(), s.row.Text).Value
	case len(named) == 1 && p.HoldsValue(s.row.Text):
		return nil, p.Problem(rowNameAmbiguous, s.row.Text, s.name()).Value
	case len(named) == 1:
		return named[0], plan.Value{}
	}
	p.source.rowsOf = s.m
	number := p.valued(p.expression(s.row), graph.Number).Value
	if number.Type == bytecode.Invalid {
		return nil, number
	}
	number = p.Plan.Convert(number, bytecode.Number)
	p.Harvest()
	// A constant out of range is left for the run too, which may never reach it, as in if(row.level > 1, T[row.level - 1].x, 0).
	if i, whole := p.Plan.NumberOf(number).Settled().Int64(); number.Constant && whole && i >= 1 && i <= int64(len(s.m.table.rows)) {
		return s.m.table.rows[i-1], plan.Value{}
	}
	return nil, number
}

// HoldsValue reports whether a name is a variable's, a parameter's or a formula's.
func (p Place) HoldsValue(name string) bool {
	found, _ := p.c.lookUp(p.m.in, name)
	return slices.ContainsFunc(found, func(b binding) bool {
		return slices.Contains([]bytecode.Kind{bytecode.Variable, bytecode.Parameter, bytecode.Formula}, b.m.decl.Kind)
	})
}

// rowThing plans Table[row], which is the thing made of that row.
func (p reader) rowThing(s selection) Operand {
	things := s.m.table.rowThings()
	if len(things) == 0 {
		return p.Problem(rowNotValue, s.name())
	}
	switch r, number := p.whichRow(s); {
	case r != nil:
		return p.copyOf(things[r.index], s.seat)
	case number.Type == bytecode.Invalid:
		return Operand{}
	default:
		return p.choose(p.newChoice(bytecode.Column{Table: s.name()}, len(things), func(i int) Operand { return p.copyOf(things[i], s.seat) }), number)
	}
}

// rowField plans Table[row].title: the field of that row's thing, or else its cell.
func (p reader) rowField(s selection, title string) Operand {
	if things := s.m.table.rowThings(); len(things) > 0 && (p.hasField(things[0], title) || s.m.column(title) < 0) {
		return p.field(p.rowThing(s), title)
	}
	if !s.m.readColumn(p.Place, title) {
		return Operand{}
	}
	r, number := p.whichRow(s)
	switch {
	case r != nil:
		return p.cellOf(r, title)
	case number.Type == bytecode.Invalid:
		return Operand{}
	case number.Constant:
		// The row is out of range, so no cell is read, and none is a dependency.
		none := func(int) Operand { return Plain(p.Plan.count(0)) }
		return p.choose(p.newChoice(bytecode.Column{Table: s.name()}, len(s.m.table.rows), none), number)
	}
	key := sharedKey{output{s.m, formula.Fold(title)}, p.cellScope(nil)}
	ch, begun := p.c.columns[key]
	if !begun {
		p.c.columns[key] = nil
		rows := s.m.table.rows
		ch = p.newChoice(bytecode.Column{Table: s.name()}, len(rows), func(i int) Operand { return p.cellOf(rows[i], title) })
		p.c.columns[key] = ch
	} else if ch == nil {
		return p.Problem(columnDependsOnItself, title)
	}
	return p.choose(ch, number)
}

// cellScope is the scope of a cell that is read from elsewhere. It keeps little of the reader's, so that readers can share the cell.
func (p Place) cellScope(r *row) scope {
	return scope{row: r, priced: p.scope.priced, seat: p.scope.seat, loop: p.scope.loop}
}

// cellOf plans a cell of any row. It reads the names of its table's graph, and its row's thing as item.
func (p Place) cellOf(r *row, title string) Operand {
	in := p.cellScope(r)
	return p.share(output{r.table, formula.Fold(title)}, in, func() Operand {
		defer func(reader bytecode.SiteID) { p.Plan.site = reader }(p.Plan.site)
		home := p.c.place(r.table)
		if home.scope = in; len(r.table.table.rowThings()) > 0 {
			first := r.table.table.rowThings()[r.index]
			home.scope.item = &local{things: []bytecode.ThingID{first}, ownSeat: true}
		}
		home.source.port = title
		return reader{home}.cell(title)
	})
}

func (p Place) hasField(id bytecode.ThingID, name string) bool {
	field, isField := bytecode.FieldNamed(formula.Fold(name))
	return isField && slices.Contains(p.Program.Things[id].Kind.Fields(), field)
}

// rowOf is the row that a thing, or any seat's copy of it, is made of, or nil.
func (c *checker) rowOf(id bytecode.ThingID) *row {
	owner := c.owners[id]
	if i, found := slices.BinarySearch(owner.things, id-bytecode.ThingID(max(c.program.Things[id].Seat-1, 0))); found && i < len(owner.rows) {
		return owner.rows[i].row
	}
	return nil
}

// columnOf plans ref.title where that is a column for one of the things that the ref may hold.
func (p reader) columnOf(ref plan.Value, things []bytecode.ThingID, title string) (o Operand, handled bool) {
	inColumn := func(id bytecode.ThingID) bool {
		r := p.c.rowOf(id)
		return r != nil && !p.hasField(id, title) && r.table.column(title) >= 0
	}
	if !slices.ContainsFunc(things, inColumn) {
		return Operand{}, false
	}
	if len(things) == 1 && ref.Constant {
		return p.cellOf(p.c.rowOf(things[0]), title), true
	}
	things = slices.DeleteFunc(slices.Clone(things), func(id bytecode.ThingID) bool { return !inColumn(id) && !p.hasField(id, title) })
	column := bytecode.Column{Title: title, Of: make(map[bytecode.ThingID]int32, len(things))}
	for i, id := range things {
		column.Of[id] = int32(i)
	}
	return p.choose(p.newChoice(column, len(things), func(i int) Operand {
		if inColumn(things[i]) {
			return p.cellOf(p.c.rowOf(things[i]), title)
		}
		return p.field(p.Plan.ref(things[i]), title)
	}), ref), true
}

// inSight lists the things that a ref of which nothing is known may hold here.
func (p Place) inSight() (things []bytecode.ThingID) {
	for id := 1; id < len(p.Program.Things); id++ {
		if p.m.in.outside || p.Program.Things[id].Script == p.m.in.script {
			things = append(things, bytecode.ThingID(id))
		}
	}
	return things
}

var (
	indexAfterRow    = reason.Declare("index_after_row", "a row of {name} cannot be followed by more brackets; read a column after a dot")
	seatNotRow       = reason.Declare("seat_not_row", "{name} is per seat, so its first brackets hold a seat; add the row, as in {name}[seat][1]")
	rowNotValue      = reason.Declare("row_not_value", "a row of {name} is not a value; read one of its columns, as in {name}[1].cost")
	rowNameRepeated  = reason.Declare("row_name_repeated", "several rows of {name} are named {row:q}; read one by its number")
	rowNameAmbiguous = reason.Declare("row_name_ambiguous", "{row:q} names both a row of {name} and a value; rename one, or read the row by its number")
)
