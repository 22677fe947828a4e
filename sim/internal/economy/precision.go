package economy

import (
	"encoding/json"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A precision is a world's rule that a moving rate is read again only once it would differ by some share.
// Growth with no closed form then takes a step for each such share, and not for each tick.
//
// What was last read is state. Reading never changes it: only planning a tick does.
type precision struct {
	plain
	tolerance num.Number
	readings  []lastReading
}

// A lastReading is of a formula that time changes or, with a producer, how many of that are owned.
type lastReading struct {
	// owner and ordinal name it in a snapshot.
	owner    *Thing
	ordinal  int
	input    *vm.Input
	producer *producer
	hold     *vm.Hold
	// next is its value for the tick that is being planned, if it has one.
	next  num.Number
	known bool
}

func newPrecision(p plain) kind { return &precision{plain: p} }

func (p *precision) begin(start vm.Value) {
	if p.tolerance = start.Number; p.tolerance.Sign() <= 0 || p.tolerance.Cmp(one) >= 0 {
		vm.Fail("the tolerance must be above 0 and below 1, such as 0.001, but it is %s", p.tolerance)
	}
}

// attach finds what the rule applies to, once all of the world's things are linked.
func (p *precision) attach(things []*Thing) {
	drifts := map[bytecode.Code]bool{}
	for _, t := range things {
		var inputs []*vm.Input
		for _, product := range t.factors {
			for i := 0; product != nil && i < len(product.values); i++ {
				inputs = append(inputs, &product.values[i])
			}
		}
		if producer := t.producer; producer != nil {
			inputs = append(inputs, &producer.cycle)
			for _, lines := range [...][]line{producer.inputs, producer.outputs, producer.loose} {
				for i := range lines {
					inputs = append(inputs, &lines[i].amount)
				}
			}
			exact := producer.loose == nil && !slices.ContainsFunc(producer.outputs, func(l line) bool { return !l.tiered })
			if t.stock != nil && len(t.stock.lines) > 0 && !exact {
				producer.owned = &vm.Hold{}
				p.readings = append(p.readings, lastReading{owner: t, ordinal: -1, producer: producer, hold: producer.owned})
			}
		}
		for i, input := range inputs {
			if p.drifts(input.Code(), drifts) {
				input.Hold = &vm.Hold{}
				p.readings = append(p.readings, lastReading{owner: t, ordinal: i, input: input, hold: input.Hold})
			}
		}
	}
}

// drifts reports whether a routine reads something that time alone can change.
func (p *precision) drifts(code bytecode.Code, known map[bytecode.Code]bool) bool {
	found, seen := known[code]
	if !seen {
		found = slices.ContainsFunc(p.m.Code.Routines[code].Code, func(in bytecode.Instr) bool {
			return in.Op == bytecode.Ticks || in.Op == bytecode.Read && bytecode.Field(in.C).Drifts() ||
				slices.ContainsFunc(p.m.Code.Pulled(&in), func(pulled bytecode.Code) bool { return p.drifts(pulled, known) })
		})
		known[code] = found
	}
	return found
}

// foresee takes each reading for the next tick. One that faults is met by whatever needs it, and is tried again on every tick.
func (p *precision) foresee() {
	for i := range p.readings {
		r := &p.readings[i]
		r.known = p.m.Try(func() {
			if r.input != nil {
				r.next = r.input.Number()
			} else {
				r.next = r.producer.count()
			}
		}) == nil
		if !r.known {
			p.m.Moves()
		}
	}
}

// plan makes those readings the last ones.
func (p *precision) plan() {
	for i := range p.readings {
		if r := &p.readings[i]; r.known {
			r.hold.Take(r.next, p.tolerance)
		}
	}
}

func (p *precision) span(field bytecode.Field, _ int64) (bytecode.Interval, bool) {
	return p.steady(field)
}

type savedReading struct {
	At      string     `json:"at"`
	Ordinal int        `json:"ordinal"`
	Value   num.Number `json:"value"`
}

func (p *precision) save(saved *snapshot.Thing, keys snapshot.Keys) bool {
	list := []savedReading{}
	for _, r := range p.readings {
		if value, taken := r.hold.Last(); taken {
			list = append(list, savedReading{keys.Site(r.owner.Site), r.ordinal, value})
		}
	}
	saved.Count = p.tolerance
	saved.Own, _ = json.Marshal(list) // it cannot fail
	return true
}

func (p *precision) restore(saved *snapshot.Thing, x *snapshot.Index) {
	var list []savedReading
	snapshot.Require(json.Unmarshal(saved.Own, &list) == nil, saved.At)
	// A world that failed as it began has no sound tolerance, and has taken no reading.
	if p.tolerance = saved.Count; len(list) > 0 {
		p.begin(vm.Value{Number: saved.Count})
	}
	rest := p.readings
	for _, kept := range list {
		i := slices.IndexFunc(rest, func(r lastReading) bool { return r.ordinal == kept.Ordinal && x.Site(r.owner.Site) == kept.At })
		snapshot.Require(i >= 0, kept.At)
		rest[i].hold.Take(kept.Value, p.tolerance)
		rest = rest[i+1:]
	}
}

// carry keeps no reading, since any formula may have changed.
func (p *precision) carry(kind, *carry.Match) bool { return false }
