package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// read gives a field of a thing, as of now.
func (s *Session) read(t *thing, field bytecode.Field) num.Number {
	if field != bytecode.Boost && !slices.Contains(t.Kind.Fields(), field) {
		s.fail("%s is %s and has no field %q", t.Name, t.Kind, bytecode.FieldNames[field])
	}
	if t.movesWithTime(field) {
		st := t.stock
		if s.depend(&st.changed); st.moving() {
			s.moves()
		}
		return s.ahead(t, st.field(field, t.world.tick))
	}
	if t.Kind == bytecode.UnitKind {
		s.depend(&s.unitsChanged)
		return s.population(t)
	}
	switch field {
	case bytecode.Rate:
		return s.netOf(t.stock).average
	case bytecode.Price:
		return s.priceOf(t.sale)[0]
	case bytecode.Output:
		return s.outputOf(t.producer)
	case bytecode.Boost:
		return s.productOf(t.factors[bytecode.OutputStat])
	case bytecode.Gain:
		// A gain has no memo of its own: only the comparison that reads it needs to stay the same over a skip.
		s.pullOnce(t.Gain)
		return s.numbers[s.code.Routines[t.Gain].Result.Reg]
	}
	s.depend(&t.changed)
	switch field {
	case bytecode.Reached:
		if t.reached {
			return one
		}
		return zero
	case bytecode.Time:
		return num.FromInt(t.reachedAt).Div(sixty)
	default:
		return s.ahead(t, t.count)
	}
}

// movesWithTime reports whether a field is read from the thing's stock.
func (t *thing) movesWithTime(field bytecode.Field) bool {
	return t.stock != nil && (field == bytecode.Amount || field == bytecode.Owned || field == bytecode.Earned || field == bytecode.Lifetime)
}

// ahead adds the purchases before the one being priced to an item's own count.
func (s *Session) ahead(t *thing, count num.Number) num.Number {
	if sale := s.cx.pricing; sale != nil && sale.thing == t {
		sale.irregular = true
		return count.Add(sale.ahead)
	}
	return count
}

// itemAt is the generator or upgrade in a ref register.
func (s *Session) itemAt(ref num.Fixed) *thing {
	t := s.thingAt(ref)
	if t.sale == nil {
		s.fail("%s is %s and cannot be bought", t.Name, t.Kind)
	}
	return t
}
