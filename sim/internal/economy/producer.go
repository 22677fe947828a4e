package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/pace"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A producer is a generator or an income at work.
type producer struct {
	thing           *Thing
	inputs, outputs []line
	cycle           vm.Input
	clock           clock
	// count gives how many are at work. owned holds the last count read, in a world with a precision.
	count func() num.Number
	owned *vm.Hold
	// loose is the line, with no stock, of a generator that produces none.
	loose []line

	// potential covers each line's full amount, and speed and period, which the clock is to take.
	potential     memo.Memo
	speed, period num.Number
	// A consumer has its place in a chain, which gives it its shares. slowedBy is what sets the one that it keeps up.
	chain    *chain
	index    int
	shares   [outlooks]pace.Share
	slowedBy bound
	// turns is how often a consumer's cycle has come round on this tick.
	turns num.Number
}

// A line joins a producer to a stock.
type line struct {
	producer *producer
	stock    *stock
	input    bool
	// late is true if its amount depends on the paces of its stock's chain, which therefore cannot count on it.
	late bool
	// spills and tiered are as its term says.
	spills, tiered bool
	// held and closesLoop are for the question that its chain is working out: whether its stock can slow it, and whether it waits a tick.
	held, closesLoop bool
	amount           vm.Input
	// full is the amount of all that are owned: a second or, with a cycle, a cycle.
	full num.Number
	// average is that amount a second.
	average num.Number
}

func newProducer(t *Thing) *producer {
	p := &producer{thing: t, cycle: t.m.Input(t.Cycle, bytecode.None)}
	lines := func(terms []bytecode.Term, input bool) []line {
		list := make([]line, len(terms))
		for i, term := range terms {
			st := t.e.things[term.Stock].stock
			list[i] = line{producer: p, stock: st, input: input, late: term.Late, spills: term.Spills, tiered: term.Tiered, amount: t.m.Input(term.Amount, term.Target)}
			st.lines = append(st.lines, &list[i])
		}
		return list
	}
	p.count = p.readOwned
	p.inputs, p.outputs = lines(t.Inputs, true), lines(t.Outputs, false)
	if t.Yield != 0 && len(t.Outputs) == 0 {
		p.loose = []line{{producer: p, amount: t.m.Input(t.Yield, bytecode.None)}}
	}
	return p
}

func (p *producer) cycles() bool { return p.cycle.Given() }

func (p *producer) consumes() bool { return len(p.inputs) > 0 }

func (p *producer) reset() {
	p.clock = clock{}
	p.thing.m.Memos.Invalidate(&p.potential)
}

// prepare works out what the producer would make and use with all that it needs.
func (p *producer) prepare() {
	m := p.thing.m
	if !p.potential.Valid() {
		outer := m.Begin(&p.potential)
		m.At = p.thing.Site
		p.workOutPotential()
		m.End(&p.potential, outer)
	}
	m.Depend(&p.potential.Source)
}

func (p *producer) workOutPotential() {
	t, owned := p.thing, p.count()
	if owned.IsZero() {
		p.speed = zero
		for _, lines := range [...][]line{p.inputs, p.outputs, p.loose} {
			for i := range lines {
				lines[i].full = zero
			}
		}
		return
	}
	boost := t.factors[bytecode.OutputStat].value()
	p.speed = p.readSpeed()
	speed := p.speed
	if p.cycles() {
		speed, p.period = one, p.readPeriod()
	}
	for i := range p.outputs {
		l := &p.outputs[i]
		l.full = l.amount.Number().Mul(owned).Mul(boost).Mul(speed)
	}
	for i := range p.loose {
		p.loose[i].full = p.loose[i].amount.Number().Mul(owned).Mul(boost).Mul(speed)
	}
	for i := range p.inputs {
		l := &p.inputs[i]
		if l.full = l.amount.Number().Mul(owned).Mul(speed); l.full.Sign() < 0 {
			vm.Fail("what %s uses cannot be negative, but it is %s", t.Name, l.amount.Number())
		}
	}
	for _, lines := range [...][]line{p.inputs, p.outputs, p.loose} {
		for i := range lines {
			l := &lines[i]
			if l.average = l.full; p.cycles() {
				l.average = l.full.Mul(p.speed).Mul(sixty).Div(p.period)
			}
		}
	}
}

// readOwned is how many of a generator are owned. Of an income there is one.
func (p *producer) readOwned() num.Number {
	st := p.thing.stock
	if st == nil {
		return one
	}
	if h := p.owned; h != nil {
		if last, taken := h.Last(); taken && st.reaches(sixtieths(h.Below)) && !st.reaches(sixtieths(h.Above)) {
			return last
		}
	}
	held := st.Held(st.m.Tick)
	st.watch(memo.Watch{Level: held, Exact: true, Drifts: true})
	return amountOf(held)
}

// readSpeed is how fast it works: its speed factors, and its player's tempo.
func (p *producer) readSpeed() num.Number {
	t := p.thing
	speed := t.factors[bytecode.SpeedStat].value()
	if t.m.At = t.Site; speed.Sign() < 0 {
		vm.Fail("the speed of %s cannot be negative, but its factors make it %s", t.Name, speed)
	}
	if t.e.idles {
		speed = speed.Mul(t.e.tempo(t.Seat))
		t.m.At = t.Site
	}
	return speed
}

// readPeriod is a cycle's length in ticks, to nine decimals.
func (p *producer) readPeriod() num.Number {
	seconds := p.cycle.Number()
	period := seconds.Mul(sixty).RoundPlaces(9)
	if seconds.Sign() <= 0 {
		vm.Fail("the cycle of %s must be above zero, but it is %s seconds", p.thing.Name, seconds)
	}
	if period.IsZero() {
		vm.Fail("the cycle of %s is %s seconds, which is too short to count; the least is 1e-11", p.thing.Name, seconds)
	}
	return period
}

// perSecond is what the line carries at the pace that can be kept up, with a cycle averaged.
func (l *line) perSecond() num.Number {
	p := l.producer
	p.prepare()
	switch {
	case l.full.IsZero():
		return zero
	case p.chain == nil:
		return l.average
	}
	return p.pace(keptUp).Of(l.average)
}

func (p *producer) output() num.Number {
	switch {
	case len(p.outputs) > 0:
		return p.outputs[0].perSecond()
	case len(p.loose) > 0:
		return p.loose[0].perSecond()
	}
	return zero
}

// into names what its first output goes to.
func (p *producer) into() string {
	if len(p.outputs) == 0 {
		return ""
	}
	return p.outputs[0].stock.Name()
}

func (p *producer) series() journal.Series {
	return journal.Series{Group: journal.Outputs, Name: p.thing.qualified(), Into: p.into(), Read: func() (output num.Number) {
		// A rate that faults is charted as zero; the next tick meets the fault.
		_ = p.thing.m.Try(func() { output = p.output() })
		return output
	}}
}

// part breaks the line's rate down into its base, its count and its factors.
func (l *line) part() view.Part {
	p, t := l.producer, l.producer.thing
	rate, base := l.perSecond(), l.amount.Number()
	if p.cycles() {
		base = base.Mul(sixty).Div(p.period)
	}
	stats := t.factors[:]
	if l.input {
		rate, base, stats = rate.Neg(), base.Neg(), []*product{t.factors[bytecode.SpeedStat]}
	}
	part := view.Part{Name: t.label(), Rate: rate.String(), Base: base.String()}
	if t.Kind != bytecode.Income {
		part.Owned = p.count().String()
	}
	add := func(site bytecode.SiteID, name string, factor num.Number) {
		if factor.Cmp(one) != 0 {
			part.Factors = append(part.Factors, view.Value{Place: t.m.Place(site), Name: name, Value: factor.String()})
		}
	}
	for _, product := range stats {
		product.breakDown(add)
	}
	if player := t.e.Player(int(t.Seat)); player != nil {
		add(player.Site, "Away", t.e.tempo(t.Seat))
	}
	if share, by := p.pace(keptUp), &p.slowedBy; share.Slowed() && by.stock != nil {
		reason := "Short of "
		if by.room {
			reason = "No room for "
		}
		add(by.stock.thing.Site, reason+by.stock.Name(), share.Part())
	}
	return part
}
