package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A stock is a resource's amount or a generator's owned, as a function of the
// tick. It is held in sixtieths, so that a rate a second is added exactly each
// tick. The anchor moves only when the simulation changes the stock or its course.
type stock struct {
	thing   *Thing
	m       *vm.Machine
	changed memo.Source
	// start is the amount that it began as.
	start num.Number
	anchored
	course course

	limit vm.Input
	// lines are all that join it to producers. unpaced sums those that never slow, and paced lists the rest.
	lines, paced []*line
	unpaced      tally
	// paying lists those of cycles that take no inputs.
	paying  []*line
	net     net
	average derived
	// chain is the one that it can slow, if any. If it does on the next tick, toEdge is the change that leaves it empty or full.
	chain  *chain
	stake  stake
	toEdge num.Number
	budget budget
	// next is the course that is being planned, and payment the bookkeeping of one tick's cycles.
	next    course
	payment lumpSum

	// tiered is true if any of its lines is.
	tiered bool
	store  *store
	crew   *crew

	// cached is what it holds on the tick cachedAt, and cachedRise the slopes' part of that.
	cachedAt           int64
	cached, cachedRise num.Number
}

// anchored is a stock as of one tick.
type anchored struct {
	anchor                 int64
	base, earned, lifetime num.Number
	// clearUntil is the last tick through which payments are folded into a course that drains, or zero.
	clearUntil int64
}

func newStock(t *Thing) *stock {
	return &stock{thing: t, m: t.m, limit: t.m.Input(t.Cap, bytecode.None), cachedAt: -1}
}

func (e *Economy) handleStocks() {
	e.m.Action(bytecode.Change, func(in *bytecode.Instr) { e.At(e.m.Fixeds[in.A]).change(e.m.Numbers[in.B]) })
}

// sixtieths rounds away from zero and amountOf toward it, so that an amount reads back as itself.
func sixtieths(amount num.Number) num.Number { return amount.MulUp(sixty) }

func amountOf(sixtieths num.Number) num.Number { return sixtieths.DivDown(sixty) }

// ceiling leaves room for any number of ticks below the greatest number, so that reading a stock cannot overflow.
var ceiling, _ = num.Parse("1e8999999999999900")

func checkCeiling(n num.Number) num.Number {
	if n.Abs().Cmp(ceiling) > 0 {
		panic(num.ErrOverflow)
	}
	return n
}

// Name is its thing's.
func (st *stock) Name() string { return st.thing.Name }

// amount is what it holds now.
func (st *stock) amount() num.Number { return amountOf(st.Held(st.m.Tick)) }

// read gives its amount, or what it has earned, for a formula.
func (st *stock) read(field bytecode.Field) num.Number {
	if st.m.Depend(&st.changed); st.moving() {
		st.m.Moves()
	}
	return st.field(field, st.m.Tick)
}

func (st *stock) span(field bytecode.Field, through int64) bytecode.Interval {
	if st.Saws() && field != bytecode.Earned && field != bytecode.Lifetime {
		held := st.Between(through)
		return bytecode.Interval{Lo: amountOf(held.Lo), Hi: amountOf(held.Hi)}
	}
	now := st.field(field, st.m.Tick)
	span := bytecode.Interval{Lo: now, Hi: now}
	if st.moving() {
		span = span.Including(st.field(field, through))
	}
	return span
}

func (st *stock) begin(start num.Number) {
	if st.start = start; start.Sign() < 0 {
		vm.Fail("%s cannot start below zero, but it would start at %s; keep a debt in a Variable", st.Name(), start)
	}
	st.set(sixtieths(start))
}

func (st *stock) reset() {
	st.set(bytecode.Greater(sixtieths(st.start), zero))
	st.earned = zero
}

// meetCap brings a stock that has just been given its starting value down to its cap.
func (st *stock) meetCap() {
	if limit, capped := st.cap(); capped && st.base.Cmp(limit) > 0 {
		st.set(limit)
	}
}

func (st *stock) set(held num.Number) {
	st.reanchor()
	st.base, st.cachedAt = checkCeiling(held), -1
	st.findClearRun()
	st.m.Memos.Touch(&st.changed)
}

// add adds sixtieths, or takes them, and clamps. A gain counts as earned in full.
func (st *stock) add(change, limit num.Number, capped bool) {
	if change.IsZero() {
		return
	}
	st.shift(change)
	held := bytecode.Greater(st.base, zero)
	if capped && change.Sign() > 0 {
		held = bytecode.Lesser(held, limit)
	}
	st.set(held)
}

// shift is the first half of [stock.add]. The caller must go on to set the stock.
func (st *stock) shift(change num.Number) {
	st.reanchor()
	if st.base = st.base.Add(change); change.Sign() > 0 {
		st.earned, st.lifetime = st.earned.Add(change), checkCeiling(st.lifetime.Add(change))
	}
}

// cap is the present cap, in sixtieths.
func (st *stock) cap() (limit num.Number, capped bool) {
	if !st.limit.Given() {
		return zero, false
	}
	return sixtieths(bytecode.Greater(st.limit.Number(), zero)), true
}

// within lowers a member's cap to what its store, with some cap of its own, has room for now.
func (st *stock) within(limit num.Number, capped bool, storeCap num.Number) (num.Number, bool) {
	if most := st.store.capOf(st, storeCap); !capped || most.Cmp(limit) < 0 {
		return most, true
	}
	return limit, true
}

// fullest is the most that it could ever hold as things are, in sixtieths: its own cap, or its store's.
func (st *stock) fullest() (limit num.Number, capped bool) {
	if limit, capped = st.cap(); st.store != nil && (!capped || st.store.cap().Cmp(limit) < 0) {
		return st.store.cap(), true
	}
	return limit, capped
}

// change adds an amount to a thing's stock, within its present cap.
func (t *Thing) change(amount num.Number) {
	if t.stock == nil {
		vm.Fail("%s is %s and has no amount to change", t.Name, t.Kind)
	}
	limit, capped := t.stock.cap()
	if store := t.stock.store; store != nil {
		limit, capped = t.stock.within(limit, capped, store.cap())
	}
	if t.stock.add(sixtieths(amount), limit, capped); amount.Sign() < 0 {
		t.stock.layOff()
	}
}

// heldNow is the stock in sixtieths, for a memo that depends on its every digit.
func (st *stock) heldNow() num.Number {
	held := st.Held(st.m.Tick)
	st.watch(memo.Watch{Level: held, Exact: true})
	return held
}

// reaches reports whether the stock is at or above a level, for a memo that depends on no more than that.
func (st *stock) reaches(level num.Number) bool {
	above := st.Held(st.m.Tick).Cmp(level) >= 0
	st.watch(memo.Watch{Level: level, Above: above})
	return above
}

func (st *stock) watch(w memo.Watch) {
	if reader := st.m.Frame.Memo; reader != nil {
		if st.changed.ReadBy(reader); st.moving() {
			w.Stock, w.Site = st, st.m.At
			st.m.Memos.Watch(reader, w)
		}
	}
}

func (st *stock) save(to *snapshot.Thing, keys snapshot.Keys) {
	c := &st.course
	to.Start = st.start.String()
	to.Stock = &snapshot.Stock{Anchor: st.anchor, Base: st.base, Earned: st.earned, Lifetime: st.lifetime, Rate: c.rate, Gain: c.gain, Rise: c.save(keys)}
	if c.capped {
		to.Stock.Cap = &c.cap
	}
	for _, p := range c.payments {
		to.Stock.Payments = append(to.Stock.Payments, snapshot.Payment{Clock: snapshot.Clock(p.clock), Each: p.each})
	}
}

func (st *stock) restore(saved *snapshot.Thing, x *snapshot.Index) {
	from := saved.Stock
	st.start, st.anchored = x.Parse(bytecode.Number, saved.Start).Number, anchored{anchor: from.Anchor, base: from.Base, earned: from.Earned, lifetime: from.Lifetime}
	st.course = course{rate: from.Rate, gain: from.Gain, capped: from.Cap != nil, folds: from.Rate.Sign() >= 0 && st.store == nil}
	if from.Rise != nil {
		st.restoreRise(from.Rise, x)
	}
	if from.Cap != nil {
		st.course.cap = *from.Cap
	}
	for _, p := range from.Payments {
		st.course.payments = append(st.course.payments, payment{clock: clock(p.Clock), each: p.Each})
		st.course.folds = st.course.folds && p.Each.Sign() > 0
	}
	st.countPaid()
	st.findClearRun()
	st.Held(st.m.Tick) // a stock that cannot be read must fail here, and not in a later read
}
