package check

import (
	"slices"

	"tickloom/graph"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A choice is values among which a run chooses: a [bytecode.Column], and what the checker knows of it.
type choice struct {
	column int32
	cells  []sharedValue
	// like has the type of all the values and, for refs, the things that they may hold.
	like Operand
	// all is a routine that never runs. It stands for the cells among the dependencies.
	all             bytecode.Code
	traits          bytecode.Traits
	computed, lacks bool
}

// newChoice plans each of so many values as a routine of its own.
func (p Place) newChoice(column bytecode.Column, count int, value func(i int) Operand) *choice {
	ch, values := &choice{cells: make([]sharedValue, count)}, make([]Operand, count)
	for i := range count {
		ch.cells[i] = p.c.routineOf(func() Operand { return value(i) })
		values[i] = Operand{p.Plan.Planned(ch.cells[i].code).Result, ch.cells[i].things}
	}
	ch.like = likeAll(values)
	ch.all = p.Plan.Routine(func() plan.Value {
		for i := range ch.cells {
			cell := &ch.cells[i]
			if p.c.needs(vertex{code: cell.code}); values[i].Type != ch.like.Type {
				cell.code = p.Plan.Routine(func() plan.Value { return p.makeLike(Operand{p.Plan.pull(cell.code), cell.things}, ch.like) })
				p.c.needs(vertex{code: cell.code})
			}
			planned := p.Plan.Planned(cell.code)
			ch.traits, column.Cells = ch.traits|planned.Traits, append(column.Cells, cell.code)
			ch.computed, ch.lacks = ch.computed || !planned.Result.Constant || len(planned.Steps) > 0, ch.lacks || cell.lack.Type != bytecode.Invalid
		}
		return plan.Value{}
	})
	ch.column, p.Program.Columns = int32(len(p.Program.Columns)), append(p.Program.Columns, column)
	return ch
}

// likeAll gives the type that values share, or else a number. For refs it also gives all that they may hold, if that is known.
func likeAll(values []Operand) Operand {
	if len(values) == 0 || slices.ContainsFunc(values, func(o Operand) bool { return o.Type != values[0].Type }) {
		return Plain(plan.Value{Type: bytecode.Number})
	}
	like := Plain(plan.Value{Type: values[0].Type})
	for _, o := range values {
		if len(o.Things) == 0 && !o.Constant {
			return Plain(like.Value)
		}
		like.Things = append(like.Things, o.Things...)
	}
	return like
}

// makeLike converts one of the values that [likeAll] was given.
func (p Place) makeLike(o, like Operand) plan.Value {
	if o.Type == like.Type {
		return o.Value
	}
	value := p.Plan.Convert(p.valued(o, graph.Number).Value, like.Type)
	p.Harvest()
	return value
}

// choose plans the value that a row's number picks, or that a ref does if the column goes by things.
func (p Place) choose(ch *choice, by plan.Value) Operand {
	p.c.needs(vertex{code: ch.all})
	if ch.computed && p.scope.loop != nil || ch.lacks && p.Plan.lack != nil {
		// A batch of units must see which routines it pulls, and a lack which one it is that of.
		column := p.Program.Columns[ch.column]
		column.Cells = nil
		positions := p.newChoice(column, len(ch.cells), func(i int) Operand { return Plain(p.Plan.Whole(int32(i))) })
		return Operand{p.bisect(ch.cells, 0, p.choose(positions, by).Value), ch.like.Things}
	}
	op := bytecode.Cell
	if by.Type == bytecode.Ref {
		op = bytecode.CellOf
	}
	if p.Plan.traits |= ch.traits; ch.like.Type == bytecode.Invalid {
		return Operand{}
	}
	return Operand{p.Plan.Get(op, ch.like.Type, by.ID, ch.column), ch.like.Things}
}

// bisect plans the cell at a position, among those from a first one on, by halving them.
func (p Place) bisect(cells []sharedValue, first int, position plan.Value) plan.Value {
	if len(cells) == 1 {
		return p.use(cells[0]).Value
	}
	half := len(cells) / 2
	return p.Plan.If(p.Plan.Compare(bytecode.Less, position, p.Plan.Whole(int32(first+half))),
		func() plan.Value { return p.bisect(cells[:half], first, position) },
		func() plan.Value { return p.bisect(cells[half:], first+half, position) })
}

func (b *Planner) count(n int) plan.Value { return b.Literal(num.FromInt(int64(n))) }
