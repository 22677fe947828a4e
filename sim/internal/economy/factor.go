package economy

import (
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
		p.result = one
		p.each(func(_ bytecode.Factor, value num.Number) { p.result = p.result.Mul(value) })
		m.End(&p.Memo, outer)
		m.At = at
	}
	m.Depend(&p.Source)
	return p.result
}

// each gives every factor that counts, raised to its level.
func (p *product) each(visit func(factor bytecode.Factor, value num.Number)) {
	for i := 0; p != nil && i < len(p.factors); i++ {
		if factor, level := p.factors[i], p.e.levelOf(p.factors[i]); !level.IsZero() {
			visit(factor, p.e.raise(factor, p.values[i].Number(), level))
		}
	}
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
