package check

import (
	"fmt"
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A reader is a place at which a formula is being read.
type reader struct{ Place }

// formula plans the text that the place has turned to.
func (p reader) formula() Operand {
	if p.source.cell {
		if levels := formula.SplitLevels(p.source.text); len(levels) > 1 {
			return p.levels(levels)
		}
	}
	tree, err := formula.Parse(p.source.text)
	if err != nil {
		p.source.start, p.source.end = err.Start, err.End
		return fileProblem(p.Place, err)
	}
	p.source.outline = &outline{}
	p.source.outline.add(tree)
	return p.expression(tree)
}

// An outline is what one part of a formula needs to know about the whole.
type outline struct {
	// draws are the offsets of its calls of random.
	draws []int
	// mentions counts how often it names a, b, c and d.
	mentions [len(ArgumentKeys)]int
}

// ArgumentKeys are the inputs of a node that formulas know by letter.
const ArgumentKeys = "abcd"

func (o *outline) add(e *formula.Expr) {
	if e.Kind == formula.Call && strings.TrimPrefix(e.Text, formula.MathPrefix) == "random" {
		o.draws = append(o.draws, e.Start)
	}
	if i := argumentIndex(e.Text); e.Kind == formula.Name && i >= 0 {
		o.mentions[i]++
	}
	for _, arg := range e.Args {
		o.add(arg)
	}
}

func argumentIndex(name string) int {
	if len(name) != 1 {
		return -1
	}
	return strings.Index(ArgumentKeys, strings.ToLower(name))
}

// over narrows the place to one part of its formula.
func (p reader) over(e *formula.Expr) reader {
	p.source.start, p.source.end = e.Start, e.End
	return p
}

func (p reader) expression(e *formula.Expr) Operand {
	p = p.over(e)
	p.Plan.grow()
	p.c.descend()
	defer func(c *checker) { c.depth-- }(p.c)
	switch e.Kind {
	case formula.Literal:
		return Plain(p.Plan.Literal(e.Value))
	case formula.Bool:
		return Plain(p.Plan.Constant(bytecode.Bool, bytecode.Truth(!e.Value.IsZero())))
	case formula.Name:
		return p.name(e.Text)
	case formula.Field:
		return p.dotted(e.Args[0], e.Text)
	case formula.Index:
		if p.indexesTable(e) {
			return p.selecting(e, p.rowThing)
		}
		return p.index(e)
	default:
		return p.operation(e)
	}
}

// dotted plans base.name.
func (p reader) dotted(base *formula.Expr, name string) Operand {
	is := func(local string) bool { return base.Kind == formula.Name && formula.Fold(base.Text) == local }
	switch item := p.scope.item; {
	case p.scope.row != nil && (is("row") || is("item") && item == nil && !p.known("item") && len(p.scope.row.table.table.rowThings()) == 0):
		return p.cell(name)
	case (is("math") || is("mathf")) && !p.known(base.Text):
		if value, found := p.mathConstant(name); found {
			return Plain(value)
		}
	case p.indexesTable(base):
		return p.selecting(base, func(s selection) Operand { return p.rowField(s, name) })
	case is("item") && item != nil && item.offered != nil:
		ref := p.expression(base)
		if o, handled := p.columnOf(ref.Value, item.offered, name); handled {
			return o
		}
		return p.field(ref, name)
	}
	return p.field(p.expression(base), name)
}

func (p reader) operation(e *formula.Expr) Operand {
	if e.Kind == formula.Call && slices.Contains(totals, e.Text) {
		return p.total(e)
	}
	op := p.operationOf(e)
	if op == nil {
		return Operand{}
	}
	args := make([]plan.Lazy, len(e.Args))
	for i, arg := range e.Args {
		args[i] = func() plan.Value {
			return p.over(arg).valued(p.expression(arg), op.Takes[min(i, len(op.Takes)-1)]).Value
		}
	}
	result := op.Apply(p.Place, args)
	p.Harvest()
	return Plain(result)
}

// name plans a bare name: a local, else one of the project's, else a built-in one.
func (p reader) name(name string) Operand {
	folded := formula.Fold(name)
	port := findPort(p.m.inputs, p.source.port)
	isArgument := argumentIndex(name) >= 0 && port != nil && slices.Contains(port.Locals, folded)
	switch {
	case isArgument && p.Has(folded):
		return p.argument(folded)
	case folded == "n" && p.scope.priced:
		return Plain(p.Plan.Get(bytecode.Nth, bytecode.Number))
	case folded == "misses" && p.scope.drawing:
		return Plain(p.Plan.Get(bytecode.Misses, bytecode.Number))
	case folded == "item" && p.scope.item != nil:
		return p.local(p.scope.item)
	case folded == "target" && p.scope.target != nil:
		return p.local(p.scope.target)
	case folded == "unit" && (p.scope.loop != nil || !p.known(name)):
		return p.CurrentUnit()
	case p.known(name):
		return p.bound(name, func(b binding) Operand { return p.readBinding(name, b) })
	case folded == "tick":
		return Plain(p.Plan.Get(bytecode.Ticks, bytecode.Number))
	case folded == "time":
		return Plain(p.Plan.Calculate(bytecode.Div, p.Plan.Get(bytecode.Ticks, bytecode.Number), p.Plan.Literal(num.FromInt(60))))
	case folded == "seat" || folded == "seats" || folded == "hasplayer":
		return p.seatName(folded)
	case folded == "none":
		return Plain(p.Plan.Constant(bytecode.Ref, 0))
	case isArgument:
		return p.Problem(argumentNotWired, folded)
	}
	if where, isLocal := localHomes[folded]; isLocal {
		return p.Problem(nameOutOfScope, folded, where)
	}
	return unknown(p.Place, name)
}

var localHomes = map[string]string{
	"misses": "in a loot's weight",
	"n":      "in a cost",
	"item":   "in a score, a where, or a function such as sum that goes over things",
	"target": "where there is a target",
	"row":    "as row.column, in a definition that a Table is wired to",
}

// argument plans a Formula node's a, b, c or d, once a pull however often it is named.
func (p reader) argument(key string) Operand {
	if p.Wired(key) {
		return p.Raw(key, p.source.outline.mentions[argumentIndex(key)] > 1)
	}
	return p.share(output{p.m, key}, p.scope, func() Operand { return p.Raw(key, false) })
}

func (p Place) local(l *local) Operand {
	if l.ownSeat {
		return p.copyOf(l.things[0], p.ownSeat)
	}
	if l.ref.Type == bytecode.Ref {
		return Operand{l.ref, l.things}
	}
	if l.op == 0 {
		return p.Plan.ref(l.things[0])
	}
	return Operand{p.Plan.Get(l.op, bytecode.Ref), l.things}
}

// Draw names this call of random by its node, its port and its turn among the
// formula's calls, so that no edit elsewhere changes what it draws.
func (p Place) Draw() int32 {
	key := p.Program.Sites[p.Site].Key
	if o := p.source.outline; o != nil {
		key += fmt.Sprintf(".%s.%d", p.source.port, slices.Index(o.draws, p.source.start))
	}
	return intern(p.c.drawIndex, &p.Program.Draws, key, key)
}

var (
	unknownFunction    = reason.Declare("unknown_function", "there is no function {function:q}{hint}")
	wrongArgumentCount = reason.Declare("wrong_argument_count", "{function} has the wrong number of arguments; write {signature}")
	argumentNotWired   = reason.Declare("argument_not_wired", "nothing is wired to the input {input}")
	nameOutOfScope     = reason.Declare("name_out_of_scope", "{name} can be read only {where}")
)
