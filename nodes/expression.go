package nodes

import (
	"slices"
	"strings"
	"sync"

	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

var operationsBySpelling = sync.OnceValue(func() map[spelling]operation {
	all := map[spelling]operation{}
	for _, op := range slices.Concat(operators(), functions()) {
		all[spelling{op.spelling, op.operator}] = op
	}
	return all
})

type spelling struct {
	text     string
	operator bool
}

// formula compiles the text that the place has turned to.
func (p place) formula() operand {
	tree, err := formula.Parse(p.source.text)
	if err != nil {
		p.source.start, p.source.end = err.Start, err.End
		return p.problem("%s", err.Message)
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
	mentions [len(argumentKeys)]int
}

const argumentKeys = "abcd"

func (o *outline) add(e *formula.Expr) {
	if e.Kind == formula.Call && e.Text == "random" {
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
	return strings.Index(argumentKeys, strings.ToLower(name))
}

// over narrows the place to one part of its formula.
func (p place) over(e *formula.Expr) place {
	p.source.start, p.source.end = e.Start, e.End
	return p
}

func (p place) expression(e *formula.Expr) operand {
	p = p.over(e)
	p.Grow()
	p.c.descend()
	defer func(c *compiler) { c.depth-- }(p.c)
	switch e.Kind {
	case formula.Literal:
		return plain(p.Literal(e.Value))
	case formula.Bool:
		return plain(p.Constant(bytecode.Bool, bytecode.Truth(!e.Value.IsZero())))
	case formula.Name:
		return p.name(e.Text)
	case formula.Field:
		if base := e.Args[0]; base.Kind == formula.Name && formula.Fold(base.Text) == "row" && p.scope.row != nil {
			return p.cell(e.Text)
		}
		return p.field(p.expression(e.Args[0]), e.Text)
	case formula.Index:
		return p.index(e)
	default:
		return p.operation(e)
	}
}

func (p place) operation(e *formula.Expr) operand {
	if e.Kind == formula.Call && (e.Text == "sum" || e.Text == "count") {
		return p.total(e)
	}
	op, known := operationsBySpelling()[spelling{e.Text, e.Kind == formula.Operator}]
	if !known {
		return p.problem("there is no function %q%s", e.Text, p.c.suggest(e.Text, functionNames))
	}
	if op.counts == nil && len(e.Args) != len(op.takes) || op.counts != nil && !op.counts(len(e.Args)) {
		return p.problem("%s has the wrong number of arguments; write %s", e.Text, op.signature())
	}
	args := make([]bytecode.Lazy, len(e.Args))
	for i, arg := range e.Args {
		args[i] = func() bytecode.Operand {
			return p.over(arg).valued(p.expression(arg), op.takes[min(i, len(op.takes)-1)]).Operand
		}
	}
	result := op.emit(p, args)
	p.harvest()
	return plain(result)
}

func functionNames() []string {
	names := []string{"sum", "count"}
	for _, op := range functions() {
		names = append(names, op.spelling)
	}
	return names
}

// name compiles a bare name: a local, else one of the project's, else a built-in one.
func (p place) name(name string) operand {
	folded := formula.Fold(name)
	isArgument := p.m.decl.id == "data.formula" && p.source.port == "formula" && argumentIndex(name) >= 0
	switch {
	case isArgument && p.has(folded):
		return p.argument(folded)
	case folded == "n" && p.scope.priced:
		return plain(p.Get(bytecode.Nth, bytecode.Number))
	case folded == "item" && p.scope.item != nil:
		return p.local(p.scope.item)
	case folded == "target" && p.scope.target != nil:
		return p.local(p.scope.target)
	case folded == "unit" && (p.scope.loop != nil || !p.known(name)):
		return p.currentUnit()
	case p.known(name):
		return p.bound(name, func(b binding) operand { return p.readBinding(name, b) })
	case folded == "tick":
		return plain(p.Get(bytecode.Ticks, bytecode.Number))
	case folded == "time":
		return plain(p.Calculate(bytecode.Div, p.Get(bytecode.Ticks, bytecode.Number), p.Literal(num.FromInt(60))))
	case folded == "seat" || folded == "seats" || folded == "hasplayer":
		return p.seatName(folded)
	case folded == "none":
		return plain(p.Constant(bytecode.Ref, 0))
	case isArgument:
		return p.problem("nothing is wired to the input %s", folded)
	}
	if where, isLocal := localHomes[folded]; isLocal {
		return p.problem("%s can be read only %s", folded, where)
	}
	return p.unknown(name)
}

var localHomes = map[string]string{
	"n":      "in a cost",
	"item":   "in a score, a where, or a sum or count over things; a plain table's cells are row.column",
	"target": "where there is a target",
	"row":    "as row.column, in a definition that a Table is wired to",
}

// argument compiles a Formula node's a, b, c or d, once a pull however often it is named.
func (p place) argument(key string) operand {
	if len(p.m.from[key]) > 0 {
		return p.raw(key, p.source.outline.mentions[argumentIndex(key)] > 1)
	}
	return p.share(output{p.m, key}, p.scope, func() operand { return p.raw(key, false) })
}

func (p place) local(l *local) operand {
	if l.ref.Type == bytecode.Ref {
		return operand{l.ref, l.things}
	}
	if l.op == 0 {
		return p.ref(l.things[0])
	}
	return operand{p.Get(l.op, bytecode.Ref), l.things}
}
