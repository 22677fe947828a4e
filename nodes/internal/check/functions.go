package check

import (
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/num"
)

// lacking lists functions of spreadsheets and code that are a slip away from one of ours, and mean something else. They get no hint.
var lacking = strings.Fields(`acos asin atan atanh sinh cosh tanh sec csc cot lg lb log1p logn loge exp2 exp10 expm1 mround rand randn
	rint sumif sumsq counta countif ifs ifna iif mina maxa mid mode fmod mul modf sqr isqrt vlookup hlookup xlookup lerp`)

// operationOf finds what an operator or a call means, or says why it means nothing.
func (p reader) operationOf(e *formula.Expr) *Operation {
	l, n := p.c.language, len(e.Args)
	plain := strings.TrimPrefix(e.Text, formula.MathPrefix)
	known, signature := false, ""
	for _, text := range []string{e.Text, plain} {
		key := spelling{text, e.Kind == formula.Operator}
		if op := l.borrowed[key]; op != nil {
			if known = true; op.Counts(n) {
				return op
			}
		}
		if d := l.bySpelling[key]; d != nil {
			if op := d.Operation; op.Counts == nil && n == len(op.Takes) || op.Counts != nil && op.Counts(n) {
				return op
			}
			signature = d.Function
		}
	}
	switch {
	case e.Text == "log" && n == 1:
		p.Problem(ambiguousLog)
	case signature != "":
		p.Problem(wrongArgumentCount, e.Text, signature)
	case known:
		p.Problem(wrongBorrowedCount, e.Text, n)
	case slices.Contains(lacking, plain) || strings.TrimRight(plain, "0123456789") == "log":
		p.Problem(unknownFunction, e.Text, reason.Hint(""))
	default:
		p.Problem(unknownFunction, e.Text, p.c.suggest(plain, func() []string { return l.functions }))
	}
	return nil
}

// mathConstant gives Math.PI or Math.E.
func (p reader) mathConstant(name string) (value plan.Value, found bool) {
	switch one := num.FromInt(1); formula.Fold(name) {
	case "pi":
		return p.Plan.Literal(num.Atan2(num.Number{}, one.Neg())), true
	case "e":
		return p.Plan.Literal(one.Exp()), true
	}
	return value, false
}

var (
	ambiguousLog       = reason.Declare("ambiguous_log", "log means base 10 in a spreadsheet and base e in code; write log10(x) or ln(x), or give the base, as in log(x, 2)")
	wrongBorrowedCount = reason.Declare("wrong_borrowed_count", "{function} has the wrong number of arguments, {count}")
)
