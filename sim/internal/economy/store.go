package economy

import (
	"slices"
	"strings"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/pace"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A store is a cap that several resources share. What passes through one of them needs no room: only what they gain does.
// It has no state, since its total is theirs.
type store struct {
	plain
	stateless
	members []*stock
	limit   vm.Input
	// planned is its cap for the tick that is under way, and promised the room that this tick's cycles may yet take.
	planned, promised num.Number
	// rising is for foresee to work with.
	rising []*stock
}

func newStore(p plain) kind { return &store{plain: p, limit: p.m.Input(p.Cap, bytecode.None)} }

func (s *store) link() {
	for _, id := range s.Members {
		st := s.e.things[id].stock
		st.store, s.members = s, append(s.members, st)
	}
}

// cap is in sixtieths.
func (s *store) cap() num.Number { return sixtieths(bytecode.Greater(s.limit.Number(), zero)) }

// Held is the total on a tick. It is a straight line until a member is empty or full.
func (s *store) Held(tick int64) (total num.Number) {
	for _, st := range s.members {
		total = total.Add(st.Held(tick))
	}
	return total
}

// Saws is true, since the total may turn where a member is empty or full.
func (s *store) Saws() bool { return true }

// Between is all that the total can be from now through a tick.
func (s *store) Between(through int64) (total bytecode.Interval) {
	if !slices.ContainsFunc(s.members, func(st *stock) bool { return st.bends(through) }) {
		return bytecode.Flat(s.Held(s.m.Tick)).Including(s.Held(through))
	}
	for _, st := range s.members {
		span := st.Between(through)
		total = bytecode.Interval{Lo: total.Lo.Add(span.Lo), Hi: total.Hi.Add(span.Hi)}
	}
	return total
}

// bends reports whether a member meets zero or its cap between now and a tick, and so leaves its straight line.
func (st *stock) bends(through int64) bool {
	now, then, c := st.Held(st.m.Tick), st.Held(through), &st.course
	return now.Cmp(then) != 0 && (then.IsZero() || c.capped && (now.Cmp(c.cap) > 0 || then.Cmp(c.cap) == 0))
}

// Guess is about when the total reaches a level.
func (s *store) Guess(now int64, level num.Number) int64 {
	return guessTick(now, level.Sub(s.Held(now)), s.Held(now+1).Sub(s.Held(now)))
}

// Name is its own, or else its members'.
func (s *store) Name() string {
	if s.Thing.Name != "" {
		return s.Thing.Name
	}
	names := make([]string, len(s.members))
	for i, st := range s.members {
		names[i] = st.Name()
	}
	return strings.Join(names, " + ")
}

// watch is [stock.watch] for the total.
func (s *store) watch(w memo.Watch) {
	reader := s.m.Frame.Memo
	if reader == nil {
		return
	}
	for _, st := range s.members {
		if st.reaches(scarce); st.course.capped {
			st.reaches(st.course.cap)
		}
	}
	if slices.ContainsFunc(s.members, (*stock).moving) {
		w.Stock, w.Site = s, s.Site
		s.m.Memos.Watch(reader, w)
	}
}

func (s *store) reaches(level num.Number) bool {
	above := s.Held(s.m.Tick).Cmp(level) >= 0
	s.watch(memo.Watch{Level: level, Above: above})
	return above
}

var fullness, _ = num.Parse("1e-30")

// roomFor is the room that is left, if that is less than some amount. It is negative if the cap has fallen below the total.
// A total that is off the cap only by rounding is full, so that goods can change places in a full store without a step for each tick.
func (s *store) roomFor(amount num.Number) (room num.Number, tight bool) {
	limit := s.cap()
	dust := limit.Mul(fullness)
	if !s.reaches(limit.Sub(bytecode.Greater(amount, dust))) {
		return zero, false
	}
	if s.reaches(limit.Sub(dust)) && !s.reaches(limit.Add(dust).Add(scarce)) {
		return zero, true
	}
	total := s.Held(s.m.Tick)
	s.watch(memo.Watch{Level: total, Exact: true})
	return limit.Sub(total), true
}

// jammed reports whether a member can gain nothing, since the store is full and none of the others is leaving.
func (s *store) jammed(member *stock) bool {
	limit := s.cap()
	return s.reaches(limit.Sub(limit.Mul(fullness))) &&
		!slices.ContainsFunc(s.members, func(st *stock) bool { return st != member && st.reaches(scarce) && st.rate().Sign() < 0 })
}

// capOf is the most that a member can hold now, beside the others.
func (s *store) capOf(st *stock, limit num.Number) num.Number {
	tick := s.m.Tick
	return st.Held(tick).Add(bytecode.Greater(limit.Sub(s.Held(tick)), zero))
}

// nextLoss is what the next tick would take from a member, which cannot be more than it holds.
func (st *stock) nextLoss() num.Number {
	if loss := st.next.rate.Neg(); loss.Sign() <= 0 || st.reaches(loss) {
		return bytecode.Greater(loss, zero)
	}
	return st.heldNow()
}

// foresee cuts the members' next gains alike, so that the total stays within the cap. What is cut still counts as earned.
func (s *store) foresee() {
	s.m.At, s.planned = s.Site, s.cap()
	var gains, losses num.Number
	s.rising = s.rising[:0]
	for _, st := range s.members {
		if next := &st.next; next.rate.Sign() > 0 && (!next.capped || !st.reaches(next.cap)) {
			s.rising, gains = append(s.rising, st), gains.Add(next.rate)
		}
		losses = losses.Add(st.nextLoss())
	}
	room, tight := s.roomFor(gains.Sub(losses))
	switch room = room.Add(losses); {
	case !tight:
	case room.Sign() >= 0:
		s.admit(room)
	default:
		kept := pace.NewShare(s.planned, s.planned.Sub(room))
		for _, st := range s.members {
			held := st.heldNow()
			st.next.rate = kept.Of(held.Sub(st.nextLoss())).Sub(held)
		}
	}
}

// admit shares some room among the rising members. One that meets its own cap first leaves the rest to the others.
func (s *store) admit(room num.Number) {
	for {
		gains := zero
		for _, st := range s.rising {
			gains = gains.Add(st.next.rate)
		}
		admitted := pace.NewShare(room, gains)
		filled := slices.IndexFunc(s.rising, func(st *stock) bool {
			return st.next.capped && st.reaches(st.next.cap.Sub(admitted.Of(st.next.rate)))
		})
		if filled < 0 {
			for _, st := range s.rising {
				st.next.rate = admitted.Of(st.next.rate)
			}
			return
		}
		st := s.rising[filled]
		room, s.rising = room.Sub(st.next.cap.Sub(st.heldNow())), slices.Delete(s.rising, filled, filled+1)
	}
}

// roomOf is a member's cap as its converters see it on the next tick, if the store may be full by then.
// Producers with no inputs take the room first, and the members that converters add to share the rest.
func (s *store) roomOf(member *stock, asked outlook) (limit num.Number, tight bool) {
	var most, others num.Number
	sharers := int64(0)
	for _, st := range s.members {
		free := st.unpaced.total(s.m).continuous()
		if st != member && (free.Sign() > 0 || st.reaches(free.Neg())) {
			others = others.Add(free)
		}
		most = most.Add(bytecode.Greater(free, zero))
		if slices.ContainsFunc(st.paced, func(l *line) bool { return !l.input && !l.spills }) {
			sharers++
		}
	}
	for _, l := range member.paced {
		if l.producer.chain == member.chain && !l.input {
			lump := l.full
			if asked == keptUp && l.producer.cycles() {
				lump = sixtieths(lump)
			}
			most = most.Add(bytecode.Greater(lump, zero).Mul(num.FromInt(sharers)))
		}
	}
	room, tight := s.roomFor(most)
	if !tight {
		return zero, false
	}
	return member.heldNow().Add(bytecode.Greater(room.Sub(others), zero).DivDown(num.FromInt(max(sharers, 1)))), true
}

// spillByproducts takes back as much of what cycles have just paid as by-products as the store has no room for.
func (s *store) spillByproducts() {
	for _, st := range slices.Backward(s.members) {
		if st.payment.extra.Sign() <= 0 {
			continue
		}
		if over := s.Held(s.m.Tick).Sub(s.planned); over.Sign() > 0 {
			st.set(bytecode.Greater(st.base.Sub(bytecode.Lesser(over, st.payment.extra)), zero))
		}
	}
}

// meetCap brings members that have just been given their starting values down to the cap, each by the same share.
func (s *store) meetCap() {
	if kept := pace.NewShare(s.cap(), s.Held(s.m.Tick)); kept.Slowed() {
		for _, st := range s.members {
			st.set(kept.Of(st.Held(s.m.Tick)))
		}
	}
}

func (s *store) read(field bytecode.Field) num.Number {
	switch field {
	case bytecode.Amount:
		total := zero
		for _, st := range s.members {
			total = total.Add(st.read(field))
		}
		return total
	case bytecode.Cap:
		return amountOf(s.cap())
	}
	return s.plain.read(field)
}

func (s *store) span(field bytecode.Field, through int64) (total bytecode.Interval, bounded bool) {
	if field != bytecode.Amount {
		return s.steady(field)
	}
	for _, st := range s.members {
		span := s.e.widen(st.thing, field, st.span(field, through))
		total = bytecode.Interval{Lo: total.Lo.Add(span.Lo), Hi: total.Hi.Add(span.Hi)}
	}
	return total, true
}

func (s *store) probe() string { return amountOf(s.Held(s.m.Tick)).String() }

func (s *store) show(v *view.Run) {
	shown := view.Store{Place: s.place(), Name: s.Name(), Amount: s.probe()}
	_ = s.m.Try(func() { shown.Cap = amountOf(s.cap()).String() })
	v.Stores = append(v.Stores, shown)
}
