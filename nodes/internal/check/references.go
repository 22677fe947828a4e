package check

import (
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// Admits reports whether a thing is of the right kind, and says so if it is not.
func (p Place) Admits(use bytecode.Use, id bytecode.ThingID) bool {
	thing := &p.Program.Things[id]
	if thing.Kind.Is(use) {
		return true
	}
	p.Problem(wrongKind, p.c.nameOf(id), thing.Kind, use)
	return false
}

// NameOf is what a message calls a thing: its name or, if it has none, its node as a [reason.Thing].
func (p Place) NameOf(id bytecode.ThingID) any { return p.c.nameOf(id) }

func (c *checker) nameOf(id bytecode.ThingID) any {
	if name := c.program.Things[id].Name; name != "" {
		return formula.Quote(name)
	}
	return c.describe(c.owners[id])
}

// describe is what a message calls a node.
func (c *checker) describe(m *member) any {
	if len(m.things) == 1 && c.program.Things[m.things[0]].Name != "" {
		return formula.Quote(c.program.Things[m.things[0]].Name)
	}
	return m.mention()
}

// listedNames gives the names typed into an input, with row.column replaced by the names in that cell.
func listedNames(p Place) []string {
	var names []string
	size := 0
	split := func(list string) []string {
		if size += len(list); size > formula.MaxListSize {
			p.Problem(nameListTooLong)
			return nil
		}
		return formula.SplitNames(list)
	}
	for _, name := range split(p.source.text) {
		column, fromRow := strings.CutPrefix(formula.Fold(name), "row.")
		if !fromRow || p.scope.row == nil {
			names = append(names, name)
		} else if p.scope.row.table.readColumn(p, column) {
			names = append(names, split(p.scope.row.cell(column))...)
		}
	}
	return names
}

// Walk goes through what an input refers to: known takes the things that are
// named, each as the ref to a seat's copy, and computed the refs that only a run can
// tell, if it is not nil. For a node that all seats share, a name means every copy.
func (p Place) Walk(key string, use bytecode.Use, known, computed func(ref Operand)) {
	p = p.At(key)
	visit := func(things []bytecode.ThingID, seat plan.Lazy) {
		everySeat := seat == nil && p.scope.seat == noSeat && computed == nil && !slices.Contains(p.Node.Spends, key)
		if seat == nil {
			seat = p.ownSeat
		}
		for _, id := range things {
			p.Plan.grow()
			kind := p.Program.Things[id].Kind
			switch {
			case computed != nil && (kind == bytecode.Formula || p.Program.Things[id].Type == bytecode.Ref):
				computed(p.readCopy(id, seat))
			case !p.Admits(use, id):
			case everySeat:
				for _, id := range p.c.copiesOf(id) {
					known(p.Plan.ref(id))
				}
			default:
				known(p.copyOf(id, seat))
			}
		}
	}
	for _, wire := range p.m.from[key] {
		switch from := p.m.in.members[wire.card]; {
		case len(from.things) > 0 || from.rows != nil:
			visit(from.things, nil)
		case from.decl.Kind == bytecode.Timer:
			p.Problem(timerUnnamed, from.mention())
		case computed != nil:
			computed(p.pull(from, wire.port, false))
		default:
			p.Problem(valueNotThing, use, from.mention())
		}
	}
	if p.Wired(key) {
		return
	}
	names := listedNames(p)
	if computed != nil && strings.Contains(p.source.text, "(") && slices.ContainsFunc(names, func(n string) bool { return !p.known(n) }) {
		computed(reader{p}.formula())
		return
	}
	for _, name := range names {
		var seat plan.Lazy
		e, _ := formula.Parse(name)
		inside := reader{p}
		inside.source.text, inside.source.outline = name, &outline{}
		if e != nil && !p.known(name) && (p.indexesTable(e) || e.Kind == formula.Field && p.indexesTable(e.Args[0])) {
			inside.walkRows(e, use, visit, known, computed)
			continue
		}
		if e != nil && e.Kind == formula.Index && e.Args[0].Kind == formula.Name && !p.known(name) {
			name, seat = e.Args[0].Text, func() plan.Value { return inside.seatIn(e.Args[1]) }
		}
		p.bound(name, func(b binding) Operand {
			if seat == nil || b.seated(p) {
				visit(b.things(), seat)
			}
			return Operand{}
		})
	}
}

// walkRows is [Place.Walk] for one entry that reads a table: a seat's share of it, a row's thing, or a cell that names a thing.
func (p reader) walkRows(e *formula.Expr, use bytecode.Use, visit func([]bytecode.ThingID, plan.Lazy), known, computed func(ref Operand)) {
	take := func(ref Operand) {
		switch {
		case ref.Type == bytecode.Invalid:
		case ref.Constant && len(ref.Things) == 1:
			if p.Admits(use, ref.Things[0]) {
				known(ref)
			}
		case computed != nil:
			computed(ref)
		default:
			p.Problem(rowNotConstant, use)
		}
	}
	if e.Kind == formula.Field {
		take(p.expression(e))
		return
	}
	p.selecting(e, func(s selection) Operand {
		if s.row != nil {
			take(p.rowThing(s))
		} else {
			visit(s.m.table.things(), s.seat)
		}
		return Operand{}
	})
}

// Things lists what a definition's input refers to, each thing once.
func (p Place) Things(key string, use bytecode.Use) []bytecode.ThingID {
	var list []bytecode.ThingID
	seen := map[bytecode.ThingID]bool{}
	p.Walk(key, use, func(ref Operand) {
		if !ref.Constant && p.scope.seat != flowSeat {
			p.At(key).Problem(seatNotConstant)
		}
		if id := ref.Things[0]; !seen[id] {
			list, seen[id] = append(list, id), true
		}
	}, nil)
	return list
}

// EachRef plans steps for each thing that an input names or computes. It lists all that those may be, if that is known.
func (p Place) EachRef(key string, use bytecode.Use, each func(ref plan.Value)) []bytecode.ThingID {
	var refs []Operand
	p.Walk(key, use, func(ref Operand) {
		refs = append(refs, ref)
		each(ref.Value)
	}, func(ref Operand) {
		refs = append(refs, ref)
		each(p.Plan.Convert(ref.Value, bytecode.Ref))
		p.At(key).Harvest()
	})
	return likeAll(refs).Things
}

// OneRef plans an input that refers to a single thing.
func (p Place) OneRef(key string, use bytecode.Use) plan.Value {
	result, count := p.Plan.New(bytecode.Ref), 0
	p.Plan.Move(result, plan.Value{})
	p.EachRef(key, use, func(ref plan.Value) {
		p.Plan.Move(result, ref)
		count++
	})
	// A name from outside the worlds is planned once for each world that has it.
	if found, _ := p.c.lookUp(p.m.in, strings.Trim(p.Text(key), "[]")); count > max(len(found), 1) {
		p.At(key).Problem(severalItems)
	}
	return result
}

// Stocks lists the stocks that an input names. An empty table or cell is no answer where one is required.
func (p Place) Stocks(key string) []bytecode.ThingID {
	before := p.c.mistakes
	list := p.Things(key, bytecode.Stocked)
	if len(list) == 0 && p.c.mistakes == before && p.Has(key) && findPort(p.m.inputs, key).Required {
		p.At(key).Problem(namesNothing, bytecode.Stocked)
	}
	return list
}

var (
	wrongKind       = reason.Declare("wrong_kind", "{name} is {kind}, but {wanted} is needed here")
	nameListTooLong = reason.Declare("name_list_too_long", "a list of names may have at most 1 MB; name a Table to mean all its rows")
	valueNotThing   = reason.Declare("value_not_thing", "this needs {wanted} itself, but {node} gives a value")
	seatNotConstant = reason.Declare("seat_not_constant", "here a seat must be given as a number, as in Gold[2]")
	rowNotConstant  = reason.Declare("row_not_constant", "here {wanted} must be known before the run; name it, or give its row as a number")
	timerUnnamed    = reason.Declare("timer_unnamed", "give {node} a name, so that it can be reset")
	severalItems    = reason.Declare("several_items", "this takes one item; use Pick to choose among several")
	namesNothing    = reason.Declare("names_nothing", "this names nothing, and {wanted} is needed")
)
