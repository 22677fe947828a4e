package economy

import (
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A recipe is a sale that gives other things, at once or from a queue. Its bought counts the crafts ordered, done or not.
type recipe struct {
	plain
	queue
	slots  vm.Input
	yields []vm.Input
	// made is what one craft gives, as last read.
	made []num.Number
}

func newRecipe(p plain) kind {
	r := &recipe{plain: p, slots: p.m.Input(p.Slots, bytecode.None), made: make([]num.Number, len(p.Yields))}
	for _, term := range p.Yields {
		r.yields = append(r.yields, p.m.Input(term.Amount, bytecode.None))
	}
	return r
}

func (r *recipe) link() {
	r.sale = newSale(r.Thing)
	if r.sale.ware = r; r.Seconds != 0 {
		r.e.timed = append(r.e.timed, r)
	}
}

// reset empties the queue too, and pays nothing back.
func (r *recipe) reset() {
	r.queue = queue{}
	r.sale.reset()
}

func (r *recipe) crafted() num.Number { return r.sale.bought.Sub(r.Queued) }

func (r *recipe) deliver(count num.Number) {
	if r.Queued = r.Queued.Add(count); r.Seconds == 0 {
		r.finish(count)
	}
}

// finish gives what some of the queued crafts make. Once one has left the amounts as they were, the rest are done together.
func (r *recipe) finish(count num.Number) {
	for step := one; count.Sign() > 0; {
		r.m.Spend(r.Site)
		r.readYields()
		r.Queued, count = r.Queued.Sub(step), count.Sub(step)
		r.touch()
		for i, term := range r.Yields {
			r.e.things[term.Stock].receive(r.made[i].Mul(step))
		}
		if step = count; r.yieldsChanged() {
			step = one
		}
	}
	r.e.stirBots()
}

// CheckCraft is [CheckPurchase] for a recipe. It turns down an order that would use up a tick's budget, and so end the run.
func CheckCraft(t *Thing, count num.Number, most bool) (Deed, error) {
	order, err := CheckPurchase(t, count, most)
	if err != nil {
		return nil, err
	}
	r := t.kind.(*recipe)
	if r.readYields(); r.Seconds != 0 {
		r.duration()
		return order, nil
	}
	if most {
		b := r.sale.newBasket(fullEffort)
		b.most(true)
		count = b.count
	}
	if count.Cmp(mostInTurn) > 0 && r.feedsItself() {
		return nil, fmt.Errorf("at most %s of %s can be crafted at a time, since each changes what the next gives", mostInTurn, r.Name)
	}
	return order, nil
}

// feedsItself reports whether a craft changes what the next one gives.
func (r *recipe) feedsItself() bool {
	r.readYields()
	crafted := r.e.newTrial()
	defer crafted.end()
	crafted.grant(r.Thing, one)
	for _, term := range r.Yields {
		if st := r.e.things[term.Stock].stock; st != nil {
			crafted.touch(&st.changed)
		}
	}
	return r.yieldsChanged()
}

func (r *recipe) yieldsChanged() bool {
	for i := range r.yields {
		if in := &r.yields[i]; !in.Constant() && !in.Valid() {
			return true
		}
	}
	return false
}

func (r *recipe) readYields() {
	for i, term := range r.Yields {
		if r.made[i] = r.given(r.yields[i].Number(), r.Site); r.e.things[term.Stock].stock == nil {
			r.made[i] = bytecode.FloorOf(r.made[i])
		}
	}
}

func (r *recipe) suppose(t trial, count num.Number) {
	for _, term := range r.Yields {
		amount := r.m.NumberIn(vm.Frame{}, term.Amount).Mul(count)
		switch to := r.e.things[term.Stock]; {
		case to.stock == nil:
			t.grant(to, to.sale.levelsOf(amount))
		case !slices.Contains(r.sale.purses, to.stock): // an order is paid for before it gives anything
			t.shift(to.stock, amount)
		}
	}
}

// room keeps research from being paid for twice: an order stops at the max of an upgrade that it gives.
func (r *recipe) room() (left num.Number, limited bool) {
	for i, term := range r.Yields {
		to := r.e.things[term.Stock]
		if to.stock != nil {
			continue
		}
		levels, capped := to.sale.left()
		if each := bytecode.FloorOf(r.yields[i].Number()); capped && each.Sign() > 0 {
			r.m.Depend(&r.changed)
			if fits := levels.Div(each).Ceil().Sub(r.Queued); !limited || fits.Cmp(left) < 0 {
				left, limited = fits, true
			}
		}
	}
	return left, limited
}

func (r *recipe) idle() bool {
	r.m.Depend(&r.changed)
	return r.Seconds == 0 || r.Queued.Cmp(bytecode.FloorOf(r.slots.Number())) < 0
}

func (r *recipe) unmoved(item *Thing, onTrial bool) bool {
	if !onTrial {
		r.slots.Number()
		return true
	}
	return (r.slots.Constant() || r.slots.Valid()) && (item.stock != nil || !r.sale.changes(item))
}

func (r *recipe) read(field bytecode.Field) num.Number {
	switch field {
	case bytecode.Crafted:
		r.m.Depend(&r.changed)
		return r.crafted()
	case bytecode.Queued:
		r.m.Depend(&r.changed)
		return r.Queued
	}
	if value, has := r.sale.read(field); has {
		return value
	}
	return r.plain.read(field)
}

func (r *recipe) span(field bytecode.Field, through int64) (bytecode.Interval, bool) {
	return r.sale.span(field, through)
}

func (r *recipe) save(saved *snapshot.Thing, _ snapshot.Keys) bool {
	if saved.Count = r.sale.bought; !r.Queued.IsZero() {
		saved.SetOwn(r.queue)
	}
	return true
}

func (r *recipe) restore(saved *snapshot.Thing, _ *snapshot.Index) {
	r.sale.bought = saved.Count
	saved.ReadOwn(&r.queue)
	snapshot.Require(r.Seconds != 0 || r.Queued.IsZero(), saved.At)
}

func (r *recipe) carry(old kind, _ *carry.Match) bool {
	r.queue = old.(*recipe).queue
	r.Running = slices.Clone(r.Running)
	return true
}

// finishUntimed completes the queue of a recipe that no longer takes time.
func (r *recipe) finishUntimed() {
	if r.Seconds == 0 && !r.Queued.IsZero() {
		r.finish(r.Queued)
		r.queue = queue{}
	}
}

func (r *recipe) report(report *Report) {
	report.Values[r.qualified()+".crafted"], report.Values[r.qualified()+".queued"] = r.probe(), r.Queued.String()
}

func (r *recipe) probe() string { return r.crafted().String() }

func (r *recipe) show(v *view.Run) {
	shown := view.Recipe{Gives: []view.Value{}, Queued: r.Queued.String()}
	shown.Item = r.sale.shown(view.Item{Owned: r.probe()}, func(item *view.Item) {
		if len(r.Running) > 0 {
			next := r.Running[0]
			left, whole := next.End.Tick()-r.m.Tick, max(next.End.Tick()-next.Begun, 1)
			shown.Left = num.FromInt(left).Div(sixty).RoundPlaces(3).String()
			item.Progress = num.FromInt(whole - left).Div(num.FromInt(whole)).RoundPlaces(6).String()
		}
		for _, term := range r.Yields {
			shown.Gives = append(shown.Gives, view.Value{Name: r.e.things[term.Stock].Name, Value: r.m.NumberIn(vm.Frame{}, term.Amount).String()})
		}
		if r.Seconds != 0 {
			item.Cycle = r.m.NumberIn(vm.Frame{}, r.Seconds).String()
		}
	})
	v.Recipes = append(v.Recipes, shown)
}

func (r *recipe) duration() ticks.Instant {
	seconds := r.m.NumberIn(vm.Frame{}, r.Seconds)
	if r.m.At = r.Site; seconds.Sign() < 0 {
		vm.Fail("the seconds of %s cannot be negative, but they are %s", r.Name, seconds)
	}
	return ticks.Span(seconds)
}
