package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A tally adds values up in a register.
type tally struct {
	p     place
	total bytecode.Operand
}

func (p place) newTally() tally {
	t := tally{p, p.Register(bytecode.Number)}
	p.Move(t.total, bytecode.Operand{})
	return t
}

func (t tally) add(value bytecode.Operand) {
	t.p.CallInto(t.total, bytecode.Add, t.total, t.p.Convert(value, bytecode.Number))
}

// with puts a member of a group in scope, as item.
func (p place) with(member operand) place {
	p.scope.item = &local{things: member.things, ref: member.Operand}
	return p
}

// totalOver adds a value up over the things that an input refers to.
func (p place) totalOver(key string, value func(member place) bytecode.Operand) operand {
	t := p.newTally()
	p.walk(key, definitions, func(ref operand) { t.add(value(p.with(ref))) }, nil)
	return plain(t.total)
}

// total compiles sum(Group, value), sum(Group.field), count(Group) and count(Group, where).
func (p place) total(e *formula.Expr) operand {
	var group *formula.Expr
	var value func(member place) operand
	switch {
	case len(e.Args) == 2:
		group, value = e.Args[0], func(member place) operand { return member.expression(e.Args[1]) }
	case len(e.Args) == 1 && e.Args[0].Kind == formula.Field:
		group, value = e.Args[0].Args[0], func(member place) operand { return member.fieldOrCell(e.Args[0].Text) }
	case len(e.Args) == 1 && e.Text == "count":
		group, value = e.Args[0], func(place) operand { return plain(p.Literal(num.FromInt(1))) }
	}
	if group == nil || group.Kind != formula.Name {
		return p.problem("%s takes the name of a table and a formula, as in %[1]s(Buildings, item.owned)", e.Text)
	}
	t := p.newTally()
	p.over(group).bound(group.Text, func(b binding) operand {
		for _, member := range p.membersOf(b) {
			term := member.valued(value(member), graph.Number).Operand
			if e.Text == "count" {
				term = p.Convert(term, bytecode.Bool)
			}
			t.add(term)
			p.harvest()
		}
		return operand{}
	})
	return plain(t.total)
}

// membersOf gives a place for each row of a table, with the thing made of it, or for a single thing.
func (p place) membersOf(b binding) []place {
	if b.thing != bytecode.None {
		if !p.admits(definitions, b.thing) {
			return nil
		}
		return []place{p.with(p.copyOf(b.thing, p.ownSeat))}
	}
	things := b.things()
	members := make([]place, len(b.m.table.rows))
	for i, r := range b.m.table.rows {
		members[i] = p
		if members[i].scope.item = nil; i < len(things) {
			members[i] = p.with(p.copyOf(things[i], p.ownSeat))
		}
		members[i].scope.row = r
	}
	return members
}

// fieldOrCell reads a field of the item in scope if it has one of that name, else the row's cell.
func (p place) fieldOrCell(name string) operand {
	if item := p.scope.item; item != nil {
		if p.scope.row == nil || slices.Contains(p.Program.Things[item.things[0]].Kind.FieldNames(), formula.Fold(name)) {
			return p.field(p.local(item), name)
		}
	}
	return p.cell(name)
}
