package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// An excerpt stands for the whole text of an input, while one part of that is planned.
type excerpt struct{ key, text string }

// Amounts plans a list such as "Wood: 3, Stone: 2 * Level". Each formula is planned by amount, at a place whose input is that alone.
func (p Place) Amounts(key string, use bytecode.Use, amount func(p Place, key string) bytecode.Code) (terms []bytecode.Term) {
	list := p.At(key).source.text
	if utf8.RuneCountInString(list) > formula.MaxLength {
		p.At(key).Problem(amountsTooLong, formula.MaxLength)
		return nil
	}
	only := func(part formula.Part) Place {
		// The spaces keep a problem's underline where it belongs.
		at := p
		at.excerpt = excerpt{key, strings.Repeat(" ", part.Start) + list[part.Start:part.End]}
		return at
	}
	for _, entry := range formula.SplitAmounts(list) {
		named, counted, whole := only(entry.Name), only(entry.Formula), p.At(key)
		whole.source.start, whole.source.end = entry.Name.Start, max(entry.Name.End, entry.Formula.End)
		if !named.Has(key) || entry.Formula.End > 0 && !counted.Has(key) {
			whole.Problem(amountIncomplete)
			continue
		}
		code := p.Constant(1)
		if entry.Formula.End > 0 {
			code = amount(counted, key)
		}
		for _, id := range named.Things(key, use) {
			if slices.ContainsFunc(terms, func(t bytecode.Term) bool { return t.Stock == id }) {
				whole.Problem(amountRepeated, p.NameOf(id))
			}
			terms = append(terms, bytecode.Term{Stock: id, Amount: code})
		}
	}
	return terms
}

// Constant plans a routine that always gives one number.
func (p Place) Constant(n int64) bytecode.Code {
	return p.Plan.Routine(func() plan.Value { return p.Plan.Literal(num.FromInt(n)) })
}

// gathers reports whether the rows of the node's Table are entries of one thing.
func (m *member) gathers() bool {
	port := findPort(m.inputs, "rows")
	return port != nil && port.Entries
}

// EachEntry plans each row of the Table that is wired to a node whose rows are entries of one thing.
func (p Place) EachEntry(do func(p Place)) {
	// At reads cells only for a member that has rows.
	withRows := *p.m
	withRows.rows = p.m.entries
	for _, r := range p.m.entries {
		entry := p
		entry.m, entry.scope.row, entry.Site = &withRows, r.row, r.site+p.Site-p.m.site
		p.Plan.site = entry.Site
		do(entry)
	}
	p.Plan.site = p.Site
}

// Drawing lets formulas read misses.
func (p Place) Drawing() Place {
	p.scope.drawing = true
	return p
}

var (
	amountsTooLong   = reason.Declare("amounts_too_long", "a list of amounts may have at most {most} characters")
	amountIncomplete = reason.Declare("amount_incomplete", "write a name, a colon and an amount, as in Wood: 3, Stone: 2")
	amountRepeated   = reason.Declare("amount_repeated", "{name} is in this list twice; add its amounts up")
)
