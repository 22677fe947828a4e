package check

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// totals are the functions that go over a group, and so read their arguments once for each member.
var totals = []string{"sum", "count"}

// A tally adds values up.
type tally struct {
	p     Place
	total plan.Value
}

func newTally(p Place) tally {
	t := tally{p, p.Plan.New(bytecode.Number)}
	p.Plan.Move(t.total, plan.Value{})
	return t
}

func (t tally) add(value plan.Value) {
	t.p.Plan.CallInto(t.total, bytecode.Add, t.total, t.p.Plan.Convert(value, bytecode.Number))
}

// TotalOver adds a value up over the things that an input refers to.
func (p Place) TotalOver(key string, value func(member Place) plan.Value) Operand {
	t := newTally(p)
	p.Walk(key, bytecode.Definition, func(ref Operand) { t.add(value(p.with(ref))) }, nil)
	return Plain(t.total)
}

// total plans sum(Group, value), sum(Group.field), count(Group) and count(Group, where).
func (p reader) total(e *formula.Expr) Operand {
	var group *formula.Expr
	var value func(member reader) Operand
	switch {
	case len(e.Args) == 2:
		group, value = e.Args[0], func(member reader) Operand { return member.expression(e.Args[1]) }
	case len(e.Args) == 1 && e.Args[0].Kind == formula.Field:
		group, value = e.Args[0].Args[0], func(member reader) Operand { return member.fieldOrCell(e.Args[0].Text) }
	case len(e.Args) == 1 && e.Text == "count":
		group, value = e.Args[0], func(reader) Operand { return Plain(p.Plan.Literal(num.FromInt(1))) }
	}
	if group == nil || group.Kind != formula.Name {
		return p.Problem(totalNeedsGroup, e.Text)
	}
	t := newTally(p.Place)
	p.over(group).bound(group.Text, func(b binding) Operand {
		for _, member := range p.membersOf(b) {
			term := member.valued(value(member), graph.Number).Value
			if e.Text == "count" {
				term = p.Plan.Convert(term, bytecode.Bool)
			}
			t.add(term)
			p.Harvest()
		}
		return Operand{}
	})
	return Plain(t.total)
}

// membersOf gives a place for each row of a table, with the thing made of it, or for a single thing.
func (p reader) membersOf(b binding) []reader {
	if b.thing != bytecode.None {
		if !p.Admits(bytecode.Definition, b.thing) {
			return nil
		}
		return []reader{{p.with(p.copyOf(b.thing, p.ownSeat))}}
	}
	things := b.things()
	members := make([]reader, len(b.m.table.rows))
	for i, r := range b.m.table.rows {
		members[i] = p
		if members[i].scope.item = nil; i < len(things) {
			members[i].Place = p.with(p.copyOf(things[i], p.ownSeat))
		}
		members[i].scope.row = r
	}
	return members
}

// fieldOrCell reads a field of the item in scope or the row's cell, whichever has that name. For both, see [ruling].
func (p reader) fieldOrCell(name string) Operand {
	if item := p.scope.item; item != nil {
		row, folded := p.scope.row, formula.Fold(name)
		has := slices.Contains(p.Program.Things[item.things[0]].Kind.FieldNames(), folded)
		if row == nil || has && (row.table.column(name) < 0 || slices.Contains(ruling, folded)) {
			return p.field(p.local(item), name)
		}
	}
	return p.cell(name)
}

var totalNeedsGroup = reason.Declare("total_needs_group", "{function} takes the name of a table and a formula, as in {function}(Buildings, item.owned)")
