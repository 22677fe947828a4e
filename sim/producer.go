package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A producer is a generator or an income at work.
type producer struct {
	thing           *thing
	inputs, outputs []termLine
	cycle           live
	clock           clock

	// potential covers each line's full amount, and speed and period, which the clock is to take.
	potential     memo
	speed, period num.Number
	// throttle covers share, which is how far a continuous consumer can run.
	throttle memo
	share    share
	// turns is how often a consumer's cycle has come round on this tick.
	turns num.Number
}

// A termLine joins a producer to a stock.
type termLine struct {
	producer *producer
	stock    *stock
	input    bool
	amount   live
	// full is the amount of all that are owned: a second or, with a cycle, a cycle.
	full num.Number
	// average is a cycle's full amount a second.
	average num.Number
}

func (s *Session) newProducer(t *thing) *producer {
	p := &producer{thing: t, cycle: live{code: t.Cycle}}
	lines := func(terms []bytecode.Term, input bool) []termLine {
		list := make([]termLine, len(terms))
		for i, term := range terms {
			st := s.things[term.Stock].stock
			list[i] = termLine{producer: p, stock: st, input: input, amount: live{code: term.Amount, target: term.Target}}
			st.lines = append(st.lines, &list[i])
		}
		return list
	}
	p.inputs, p.outputs = lines(t.Inputs, true), lines(t.Outputs, false)
	return p
}

func (p *producer) cycles() bool { return p.cycle.code != 0 }

func (p *producer) consumes() bool { return len(p.inputs) > 0 }

// potentialOf works out what a producer would make and use with all that it needs.
func (s *Session) potentialOf(p *producer) {
	if !p.potential.valid {
		outer := s.begin(&p.potential)
		s.at = p.thing.Site
		s.workOutPotential(p)
		s.end(&p.potential, outer)
	}
	s.depend(&p.potential.source)
}

func (s *Session) workOutPotential(p *producer) {
	owned := one
	if st := p.thing.stock; st != nil {
		owned = amountOf(s.heldNow(st))
	}
	if owned.IsZero() {
		p.speed = zero
		for _, lines := range [...][]termLine{p.inputs, p.outputs} {
			for i := range lines {
				lines[i].full = zero
			}
		}
		return
	}
	boost := s.productOf(p.thing.factors[bytecode.OutputStat])
	p.speed = s.productOf(p.thing.factors[bytecode.SpeedStat])
	s.at = p.thing.Site
	if p.speed.Sign() < 0 {
		s.fail("the speed of %s cannot be negative, but its factors make it %s", p.thing.Name, p.speed)
	}
	pace := p.speed
	if p.cycles() {
		pace, p.period = one, s.periodOf(p)
	}
	for i := range p.outputs {
		l := &p.outputs[i]
		l.full = s.number(&l.amount).Mul(owned).Mul(boost).Mul(pace)
	}
	for i := range p.inputs {
		l := &p.inputs[i]
		if l.full = s.number(&l.amount).Mul(owned).Mul(pace); l.full.Sign() < 0 {
			s.fail("what %s uses cannot be negative, but it is %s", p.thing.Name, s.number(&l.amount))
		}
	}
	if p.cycles() {
		for _, lines := range [...][]termLine{p.inputs, p.outputs} {
			for i := range lines {
				lines[i].average = lines[i].full.Mul(p.speed).Mul(sixty).Div(p.period)
			}
		}
	}
}

// periodOf is a cycle's length in ticks, to nine decimals.
func (s *Session) periodOf(p *producer) num.Number {
	seconds := s.number(&p.cycle)
	period := seconds.Mul(sixty).RoundPlaces(9)
	if period.Sign() <= 0 {
		s.fail("the cycle of %s must be above zero, but it is %s seconds", p.thing.Name, seconds)
	}
	return period
}

// perSecond is what a line carries now, with a cycle averaged.
func (s *Session) perSecond(l *termLine) num.Number {
	p := l.producer
	s.potentialOf(p)
	switch {
	case l.full.IsZero():
		return zero
	case p.cycles():
		return l.average
	case p.consumes():
		return s.shareOf(p).of(l.full)
	}
	return l.full
}

func (s *Session) outputOf(p *producer) num.Number {
	if len(p.outputs) == 0 {
		return zero
	}
	return s.perSecond(&p.outputs[0])
}

// A product is the memo of the factors on one stat of one thing.
type product struct {
	memo
	factors []bytecode.Factor
	values  []live
	value   num.Number
}

func newProduct(factors []bytecode.Factor, target bytecode.ThingID) *product {
	if len(factors) == 0 {
		return nil
	}
	p := &product{factors: factors, values: make([]live, len(factors))}
	for i, factor := range factors {
		p.values[i] = live{code: factor.Value, target: target}
	}
	return p
}

func (s *Session) productOf(p *product) num.Number {
	if p == nil {
		return one
	}
	if !p.valid {
		at, outer := s.at, s.begin(&p.memo)
		p.value = one
		for i, factor := range p.factors {
			if level := s.levelOf(factor); !level.IsZero() {
				p.value = p.value.Mul(s.raise(factor, s.number(&p.values[i]), level))
			}
		}
		s.end(&p.memo, outer)
		s.at = at
	}
	s.depend(&p.source)
	return p.value
}

// levelOf is how many times a factor counts. At level zero it is not even read.
func (s *Session) levelOf(factor bytecode.Factor) num.Number {
	if factor.Upgrade == bytecode.None {
		return one
	}
	upgrade := s.things[factor.Upgrade]
	s.depend(&upgrade.changed)
	return s.ahead(upgrade, upgrade.count)
}

func (s *Session) raise(factor bytecode.Factor, value, level num.Number) num.Number {
	s.at = s.code.Routines[factor.Value].Site
	if level.Cmp(one) == 0 {
		return value
	}
	return value.Pow(level)
}
