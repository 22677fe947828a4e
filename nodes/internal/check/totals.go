package check

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// totals are the functions that go over a group, and so read their arguments once for each member.
var totals = []string{"sum", "count", "product", "least", "greatest", "lookup"}

var totalFns = map[string]bytecode.Fn{
	"sum": bytecode.Add, "count": bytecode.Add, "product": bytecode.Mul, "least": bytecode.Min, "greatest": bytecode.Max,
}

// A tally combines values by one function. With none, a product is 1 and the rest are 0.
type tally struct {
	p     Place
	fn    bytecode.Fn
	total plan.Value
	begun bool
}

func newTally(p Place, fn bytecode.Fn) *tally {
	t, start := &tally{p: p, fn: fn, total: p.Plan.New(bytecode.Number)}, plan.Value{}
	if fn == bytecode.Mul {
		start = p.Plan.count(1)
	}
	p.Plan.Move(t.total, start)
	return t
}

func (t *tally) add(value plan.Value) {
	if value = t.p.Plan.Convert(value, bytecode.Number); t.begun || t.fn == bytecode.Add {
		t.p.Plan.CallInto(t.total, t.fn, t.total, value)
	} else {
		t.p.Plan.Move(t.total, value)
	}
	t.begun = true
}

// TotalOver combines a value, by a function, over the members of the group that an input refers to.
func (p Place) TotalOver(key string, fn bytecode.Fn, value func(member Place) plan.Value) Operand {
	t := newTally(p, fn)
	p.eachMember(key, func(member Place) { t.add(value(member)) })
	return Plain(t.total)
}

// total plans sum(Group, value), sum(Group.field), count(Group), count(Group, where) and their like.
func (p reader) total(e *formula.Expr) Operand {
	var group *formula.Expr
	var value func(member reader) Operand
	switch {
	case e.Text == "lookup":
		return p.lookup(e)
	case len(e.Args) == 2:
		group, value = e.Args[0], func(member reader) Operand { return member.expression(e.Args[1]) }
	case len(e.Args) == 1 && e.Args[0].Kind == formula.Field:
		group, value = e.Args[0].Args[0], func(member reader) Operand { return member.fieldOrCell(e.Args[0].Text) }
	case len(e.Args) == 1 && e.Text == "count":
		group, value = e.Args[0], func(reader) Operand { return Plain(p.Plan.count(1)) }
	default:
		return p.Problem(totalNeedsGroup, e.Text)
	}
	t := newTally(p.Place, totalFns[e.Text])
	p.overGroup(e.Text, group, func(members []reader) Operand {
		t.begun = false // each world's group starts afresh
		for _, member := range members {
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

// lookup plans lookup(Group, where, value), with or without a fourth argument for when no row passes.
func (p reader) lookup(e *formula.Expr) Operand {
	if len(e.Args) != 3 && len(e.Args) != 4 {
		return p.Problem(wrongArgumentCount, e.Text, "lookup(Levels, row.xp <= Xp, row.level)")
	}
	group := p.source.text[e.Args[0].Start:e.Args[0].End]
	var otherwise func() Operand
	if len(e.Args) == 4 {
		otherwise = func() Operand { return p.expression(e.Args[3]) }
	}
	return p.overGroup(e.Text, e.Args[0], func(members []reader) Operand {
		return p.lastPassing(group, members, func(member reader) plan.Value {
			return p.Plan.Convert(member.valued(member.expression(e.Args[1]), graph.Bool).Value, bytecode.Bool)
		}, func(member reader) Operand { return member.expression(e.Args[2]) }, otherwise)
	})
}

// LookUp plans the node form of lookup, from the keys of its inputs.
func (p Place) LookUp(among, where, value, otherwise string) Operand {
	var fallback func() Operand
	if p.Has(otherwise) {
		fallback = func() Operand { return p.Raw(otherwise, false) }
	}
	return p.lastPassing(p.groupName(among), p.listMembers(among), func(member reader) plan.Value { return member.As(where, bytecode.Bool) },
		func(member reader) Operand { return member.Raw(value, false) }, fallback)
}

// lastPassing plans the value of the last member that passes. If none does and there is no fallback, the run fails.
func (p Place) lastPassing(group string, members []reader, passes func(reader) plan.Value, value func(reader) Operand, otherwise func() Operand) Operand {
	// Each value is converted further down, once the type of all is known.
	var values []Operand
	var found, done []plan.Label
	give := func(o Operand) { values, found = append(values, o), append(found, p.Plan.Jump(bytecode.Jump, 0)) }
	for _, member := range slices.Backward(members) {
		skip := p.Plan.Jump(bytecode.JumpUnless, passes(member).ID)
		p.Harvest()
		give(value(member))
		p.Plan.Land(skip)
	}
	if otherwise != nil {
		give(otherwise())
	} else {
		p.Plan.Do(bytecode.NoRow, p.Plan.Text(group))
	}
	like := likeAll(values)
	like.Value = p.Plan.New(like.Type)
	for i, o := range values {
		p.Plan.Land(found[i])
		p.Plan.Move(like.Value, p.makeLike(o, like))
		done = append(done, p.Plan.Jump(bytecode.Jump, 0))
	}
	for _, label := range done {
		p.Plan.Land(label)
	}
	return like
}

// fieldOrCell reads a field of the item in scope or the row's cell, whichever has that name. For both, see [ruling].
func (p reader) fieldOrCell(name string) Operand {
	if item := p.scope.item; item != nil {
		row := p.scope.row
		if row == nil || p.hasField(item.things[0], name) && (row.table.column(name) < 0 || slices.Contains(ruling, formula.Fold(name))) {
			return p.field(p.local(item), name)
		}
	}
	return p.cell(name)
}

var totalNeedsGroup = reason.Declare("total_needs_group", "{function} takes the name of a table and a formula, as in {function}(Buildings, item.owned)")
