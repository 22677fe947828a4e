package economy

import (
	"strconv"
	"strings"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A product is the memo of the factors on one stat of one thing. With no factors it is nil.
type product struct {
	memo.Memo
	e       *Economy
	factors []bytecode.Factor
	values  []vm.Input
	result  num.Number
}

func newProduct(target *Thing, factors []bytecode.Factor) *product {
	if len(factors) == 0 {
		return nil
	}
	p := &product{e: target.e, factors: factors, values: make([]vm.Input, len(factors))}
	for i, factor := range factors {
		p.values[i] = target.m.Input(factor.Value, target.ID)
	}
	return p
}

func (p *product) value() num.Number {
	if p == nil {
		return one
	}
	m := p.e.m
	if !p.Valid() {
		at, outer := m.At, m.Begin(&p.Memo)
		s := newStack()
		p.each(func(factor bytecode.Factor, value, level num.Number) { s.put(p.e, factor, value, level) })
		p.result = s.total()
		m.End(&p.Memo, outer)
		m.At = at
	}
	m.Depend(&p.Source)
	return p.result
}

// each gives every factor that counts, with its value and its level.
func (p *product) each(visit func(factor bytecode.Factor, value, level num.Number)) {
	for i := 0; p != nil && i < len(p.factors); i++ {
		if factor, level := p.factors[i], p.e.levelOf(p.factors[i]); !level.IsZero() {
			visit(factor, p.values[i].Number(), level)
		}
	}
}

// breakDown gives numbers that multiply to the product: one for each factor that multiplies, and one for all that add.
func (p *product) breakDown(visit func(site bytecode.SiteID, name string, factor num.Number)) {
	const mostNamed = 5
	var names []string
	var first bytecode.SiteID
	added := newStack()
	p.each(func(factor bytecode.Factor, value, level num.Number) {
		site := p.e.m.Code.Routines[factor.Value].Site
		switch {
		case !factor.Adds:
			visit(site, factor.Label, p.e.raise(factor, value, level))
		case value.Cmp(one) != 0:
			if added.put(p.e, factor, value, level); names == nil {
				first = site
			}
			names = append(names, factor.Label+" "+percent(bonus(value, level)))
		}
	})
	if len(names) > mostNamed+1 {
		names = append(names[:mostNamed], strconv.Itoa(len(names)-mostNamed)+" more")
	}
	if names != nil {
		visit(first, strings.Join(names, ", "), added.total())
	}
}

// A stack gathers factors: the product of those that multiply, and 1 plus the bonuses of those that add.
type stack struct {
	product, sum num.Number
	adds         bool
}

func newStack() stack { return stack{product: one, sum: one} }

func (s *stack) put(e *Economy, factor bytecode.Factor, value, level num.Number) {
	if factor.Adds {
		e.m.At = e.m.Code.Routines[factor.Value].Site
		s.sum, s.adds = s.sum.Add(bonus(value, level)), true
	} else {
		s.product = s.product.Mul(e.raise(factor, value, level))
	}
}

// total is what the stat is multiplied by. Discounts that add up to more than the whole leave nothing, and never a negative.
func (s *stack) total() num.Number {
	if !s.adds {
		return s.product
	}
	return s.product.Mul(bytecode.Greater(s.sum, zero))
}

func bonus(factor, level num.Number) num.Number { return factor.Sub(one).Mul(level) }

// percent writes a bonus with its sign, as in +20%.
func percent(bonus num.Number) string {
	text := bonus.Mul(num.FromInt(100)).RoundPlaces(3).String() + "%"
	if text[0] != '-' {
		text = "+" + text
	}
	return text
}

// levelOf is how many times a factor counts. At level zero it is not even read.
func (e *Economy) levelOf(factor bytecode.Factor) num.Number {
	if factor.Upgrade == bytecode.None {
		return one
	}
	return e.things[factor.Upgrade].sale.level()
}

func (e *Economy) raise(factor bytecode.Factor, value, level num.Number) num.Number {
	e.m.At = e.m.Code.Routines[factor.Value].Site
	if level.Cmp(one) == 0 {
		return value
	}
	return value.Pow(level)
}
