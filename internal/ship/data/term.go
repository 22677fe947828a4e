package data

import (
	"slices"
	"strings"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A term is a formula with all worked out that can be before a run.
type term struct {
	// op is an operator, a function's name, or empty for a name or a constant.
	op   string
	args []*term
	// text is a name. A constant has none.
	text  string
	value num.Number
	// thing is what a constant ref holds.
	thing bytecode.ThingID
	// yesNo is true if it is never anything but 0 or 1.
	yesNo bool
}

// unknown stands for what no formula of an economy would hold, such as a query of units.
var unknown = &term{text: "?"}

func (t *term) constant() bool { return t.op == "" && t.text == "" }

func (t *term) isOne() bool { return t.constant() && t.value.Cmp(num.FromInt(1)) == 0 }

func truth(b bool) *term { return &term{value: bytecode.Truth(b).Number(), yesNo: true} }

var operators = map[bytecode.Fn]string{
	bytecode.Add: "+", bytecode.Sub: "-", bytecode.Mul: "*", bytecode.Div: "/", bytecode.Mod: "%", bytecode.Pow: "^",
	bytecode.Less: "<", bytecode.LessOrEqual: "<=", bytecode.Equal: "=",
}

var (
	opposites = map[string]string{"<": ">=", "<=": ">", "=": "!=", ">=": "<", ">": "<=", "!=": "="}
	mirrors   = map[string]string{"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<", "!=": "!="}
)

// call applies a function. With constants alone, that gives a constant, or panics as the engine would.
func call(fn bytecode.Fn, a, b *term) *term {
	args := []*term{a, b}[:fn.Arity()]
	op, infix := operators[fn]
	switch known := !slices.ContainsFunc(args, func(t *term) bool { return !t.constant() }); {
	case known && opposites[op] != "":
		return truth(fn.Holds(a.value.Cmp(b.value)))
	case known && fn.TakesNumbers():
		return &term{value: fn.Number(a.value, args[len(args)-1].value)}
	case fn == bytecode.Mul && a.isOne():
		return b
	case fn == bytecode.Mul && b.isOne():
		return a
	case fn == bytecode.Neg:
		return &term{op: "-", args: []*term{{}, a}}
	case !infix:
		return &term{op: fn.String(), args: args}
	case fn == bytecode.Equal && a.yesNo && b.constant() && b.value.IsZero():
		return not(a)
	case opposites[op] != "" && a.constant():
		return &term{op: mirrors[op], args: []*term{b, a}, yesNo: true}
	}
	return &term{op: op, args: args, yesNo: opposites[op] != ""}
}

func not(t *term) *term {
	switch {
	case t.constant():
		return truth(t.value.IsZero())
	case t.op == "not":
		return t.args[0]
	case opposites[t.op] != "":
		return &term{op: opposites[t.op], args: t.args, yesNo: true}
	}
	return &term{op: "not", args: []*term{t}, yesNo: true}
}

// choice is the term for if(condition, yes, no).
func choice(condition, yes, no *term) *term {
	join := func(op string, other *term) *term {
		if other.constant() && other.value.IsZero() == (op == "or") {
			return condition
		}
		return &term{op: op, args: []*term{condition, other}, yesNo: true}
	}
	switch {
	case yes == no:
		return yes
	case yes.yesNo && no.yesNo && no.constant() && no.value.IsZero():
		return join("and", yes)
	case yes.yesNo && no.yesNo && yes.constant() && !yes.value.IsZero():
		return join("or", no)
	}
	return &term{op: "if", args: []*term{condition, yes, no}, yesNo: yes.yesNo && no.yesNo}
}

// conjuncts lists the conditions that must all hold.
func (t *term) conjuncts() []*term {
	if t.op == "and" {
		return append(t.args[0].conjuncts(), t.args[1].conjuncts()...)
	}
	return []*term{t}
}

var binding = map[string]int{"or": 1, "and": 2, "not": 3, "<": 4, "<=": 4, ">": 4, ">=": 4, "=": 4, "!=": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6, "^": 7}

// longest is the most bytes of a formula that are spelt. Shared parts can make one of any length.
const longest = 2000

func (t *term) String() string {
	var text strings.Builder
	if t.spell(&text, 0); text.Len() > longest {
		return unknown.text
	}
	return text.String()
}

// spell writes the term, in brackets if it binds less tightly than its place needs.
func (t *term) spell(text *strings.Builder, needed int) {
	own := binding[t.op]
	if own > 0 && own < needed || t.constant() && needed == binding["^"]+1 && t.value.Sign() < 0 {
		text.WriteString("(")
		defer text.WriteString(")")
	}
	switch {
	case text.Len() > longest:
	case t.constant() && t.yesNo:
		text.WriteString(map[bool]string{false: "true", true: "false"}[t.value.IsZero()])
	case t.constant():
		text.WriteString(t.value.String())
	case t.op == "":
		text.WriteString(t.text)
	case t.op == "not":
		text.WriteString("not ")
		t.args[0].spell(text, binding["^"])
	case own > 0:
		left, right := own, own+1
		if t.op == "^" || opposites[t.op] != "" {
			left++
		}
		t.args[0].spell(text, left)
		text.WriteString(" " + t.op + " ")
		t.args[1].spell(text, right)
	default:
		text.WriteString(t.op)
		for i, arg := range t.args {
			text.WriteString(map[bool]string{true: "(", false: ", "}[i == 0])
			arg.spell(text, 0)
		}
		text.WriteString(")")
	}
}

// names reports whether the term holds a name that passes a test.
func (t *term) names(passes func(string) bool) bool { return t.search(passes, map[*term]bool{}) }

func (t *term) search(passes func(string) bool, seen map[*term]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return t.text != "" && passes(t.text) || slices.ContainsFunc(t.args, func(arg *term) bool { return arg.search(passes, seen) })
}
