package check

import (
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// overGroup plans a use of the members of a function's first argument: a table, one seat's share of it, or a single thing.
func (p reader) overGroup(function string, group *formula.Expr, use func(members []reader) Operand) Operand {
	switch {
	case group.Kind == formula.Name:
		return p.over(group).bound(group.Text, func(b binding) Operand { return use(p.membersOf(b, p.ownSeat)) })
	case !p.indexesTable(group):
		return p.Problem(totalNeedsGroup, function)
	}
	return p.selecting(group, func(s selection) Operand {
		if s.row != nil {
			return p.Problem(totalNeedsGroup, function)
		}
		return use(p.membersOf(binding{m: s.m}, s.seat))
	})
}

// membersOf gives a place for each row of a table, with the thing made of it, or for a single thing.
func (p reader) membersOf(b binding, seat plan.Lazy) []reader {
	if b.thing != bytecode.None {
		if !p.Admits(bytecode.Definition, b.thing) {
			return nil
		}
		return []reader{{p.with(p.copyOf(b.thing, seat))}}
	}
	things := b.m.table.rowThings()
	members := make([]reader, len(b.m.table.rows))
	for i, r := range b.m.table.rows {
		members[i] = p
		if members[i].scope.item = nil; i < len(things) {
			members[i].Place = p.with(p.copyOf(things[i], seat))
		}
		members[i].scope.row = r
	}
	return members
}

// plainTable is the Table that an input names, if it names just one, of which no things are made.
func (p Place) plainTable(key string) *member {
	names := listedNames(p.At(key))
	if p.Wired(key) || len(names) != 1 {
		return nil
	}
	if found, _ := p.c.lookUp(p.m.in, names[0]); len(found) == 1 && found[0].thing == bytecode.None && len(found[0].m.table.rowThings()) == 0 {
		return found[0].m
	}
	return nil
}

// eachMember visits a place for each thing that an input refers to, with its row if it has one, or for each row of a plain table.
func (p Place) eachMember(key string, visit func(member Place)) {
	if m := p.plainTable(key); m != nil {
		for _, member := range (reader{p}).membersOf(binding{m: m}, nil) {
			visit(member.Place)
		}
		return
	}
	p.Walk(key, bytecode.Definition, func(ref Operand) {
		member := p.with(ref)
		// A definition that pulls this node keeps its own row, and a thing that is named row its name.
		if p.scope.row == nil && !p.known("row") {
			member.scope.row = p.c.rowOf(ref.Things[0])
		}
		visit(member)
	}, nil)
}

// listMembers is [Place.eachMember] for a use that comes afterwards, and so cannot be planned once for each world.
func (p Place) listMembers(key string) (members []reader) {
	for _, name := range listedNames(p.At(key)) {
		if found, _ := p.c.lookUp(p.m.in, name); len(found) > 1 && !p.Wired(key) {
			p.At(key).Problem(groupInWorlds, name)
		}
	}
	p.eachMember(key, func(member Place) { members = append(members, reader{member}) })
	return members
}

// groupName is what a fault calls the group that an input refers to.
func (p Place) groupName(key string) string {
	if p.Wired(key) {
		return "the group"
	}
	return p.Text(key)
}

// EachMember plans a turn for each member of the group that an input refers to. It gives the thing and its number as two outputs.
func (p Acting) EachMember(key, item, number string, turn func()) {
	var refs []Operand
	count := 0
	// A turn may wait, after which no register holds what it did, so each turn works its own ref out.
	all := p.Plan.Routine(func() plan.Value {
		for _, member := range p.listMembers(key) {
			if count++; member.scope.item != nil {
				refs = append(refs, member.local(member.scope.item))
			}
		}
		return plan.Value{}
	})
	if len(refs) < count && p.Feeds(item) > 0 {
		p.At(key).Problem(rowsHaveNoItem, p.Text(key))
	}
	ch := p.newChoice(bytecode.Column{}, len(refs), func(i int) Operand {
		if !refs[i].Constant {
			p.Plan.Do(bytecode.Pull, 0, int32(all))
		}
		return refs[i]
	})
	p.m.holds = ch.like.Things
	p.turns(func(t bytecode.Type) plan.Value { return p.Plan.Convert(p.Plan.count(count), t) }, func(index plan.Lazy) {
		nth := p.Plan.Calculate(bytecode.Add, index(), p.Plan.count(1))
		p.Output(number, func() plan.Value { return nth })
		if len(refs) > 0 {
			p.Output(item, func() plan.Value { return p.choose(ch, nth).Value })
		}
		turn()
	})
}

var (
	groupInWorlds  = reason.Declare("group_in_worlds", "several World graphs have a {name:q}; put this node in each of them")
	rowsHaveNoItem = reason.Declare("rows_have_no_item", "no things are made of {name}, so there is no item; wire the row's number, and read a cell as in {name}[a].cost")
)
