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

// mostDraws is how many draws can be made at once.
var mostDraws = num.FromInt(10_000)

// A loot is rows to draw from. With a price it is a sale too.
type loot struct {
	plain
	luck
	requires vm.Input
	// weights are the rows' for the draw that is being made.
	weights []num.Number
}

// luck is what a loot has drawn.
type luck struct {
	// Serial counts all its draws, and outlasts a reset, so that no prestige brings the same rows again.
	Serial int64 `json:"serial"`
	Drawn  int64 `json:"drawn"`
	// Last is the row that came last, from 1.
	Last   int     `json:"last"`
	Misses []int64 `json:"misses"`
	Came   []int64 `json:"came"`
}

func newLoot(p plain) kind {
	rows := len(p.Drops)
	return &loot{
		plain: p, luck: luck{Misses: make([]int64, rows), Came: make([]int64, rows)},
		requires: p.m.Input(p.Requires, bytecode.None), weights: make([]num.Number, rows),
	}
}

func (l *loot) link() {
	if len(l.Costs) > 0 {
		l.sale = newSale(l.Thing)
		l.sale.ware = l
	}
}

func (e *Economy) handleLoot() {
	e.handleDeed(bytecode.Draw, "draw", CheckDraw)
	e.m.Steady(bytecode.Misses, func(in *bytecode.Instr) { e.m.Numbers[in.A] = num.FromInt(e.misses) })
}

// CheckDraw is the [Checker] of drawing. The result is the last row drawn.
func CheckDraw(t *Thing, count num.Number, most bool) (Deed, error) {
	l, isLoot := t.kind.(*loot)
	switch {
	case !isLoot:
		vm.Fail("%s is %s, not a loot", t.Name, t.Kind)
	case count.Cmp(mostDraws) > 0:
		vm.Fail("at most %s draws can be made from %s at a time", mostDraws, t.Name)
	case t.sale == nil && most:
		vm.Fail("%s takes nothing, so there is no most that can be drawn; give a count", t.Name)
	case !l.requires.Truth():
		return nil, fmt.Errorf("%s is still locked", t.Name)
	}
	draw := func() { l.deliver(count) }
	if t.sale != nil {
		buy, err := CheckPurchase(t, count, most)
		if err != nil {
			return nil, err
		}
		draw = func() { buy() }
	}
	l.weigh() // a weight that faults does so before anything is paid
	return func() num.Number {
		draw()
		return num.FromInt(int64(l.Last))
	}, nil
}

func (l *loot) deliver(count num.Number) {
	for range ticks.Whole(count) {
		l.m.Spend(l.Site)
		l.give(l.choose())
	}
	l.e.stirBots()
}

func (l *loot) suppose(trial, num.Number) {}

func (l *loot) room() (num.Number, bool) { return mostDraws, true }

func (l *loot) idle() bool { return true }

func (l *loot) unmoved(*Thing, bool) bool { return true }

// weight is a row's, after some misses.
func (l *loot) weight(row int, misses int64) num.Number {
	drop := &l.Drops[row]
	l.e.misses = misses
	weight := l.m.NumberIn(vm.Frame{}, drop.Weight)
	if l.m.At = drop.Site; weight.Sign() < 0 {
		vm.Fail("a weight cannot be negative, but that of row %d of %s is %s", row+1, l.Name, weight)
	}
	return weight
}

// pity is the draw on which a row is certain, or zero if there is none.
func (l *loot) pity(row int) int64 {
	if l.Drops[row].Pity == 0 {
		return 0
	}
	return max(ticks.Whole(bytecode.CeilOf(l.m.NumberIn(vm.Frame{}, l.Drops[row].Pity))), 0)
}

// weigh works out the next draw's weights, and gives their sum. The first row that is due has them all.
func (l *loot) weigh() (total num.Number) {
	l.m.Work += int64(8 * len(l.Drops))
	for row, misses := range l.Misses {
		if pity := l.pity(row); pity > 0 && misses+1 >= pity {
			clear(l.weights)
			l.weights[row] = one
			return one
		}
	}
	for row, misses := range l.Misses {
		l.weights[row] = l.weight(row, misses)
		total = total.Add(l.weights[row])
	}
	if l.m.At = l.Site; total.IsZero() {
		vm.Fail("nothing can be drawn from %s, since every weight is zero", l.Name)
	}
	return total
}

// choose gives the row of the next draw.
func (l *loot) choose() (chosen int) {
	mark := l.weigh().Mul(bytecode.NumberDraw(l.m.ThrowNth(l.m.Code.Sites[l.Site].Key, l.Serial)))
	for row, weight := range l.weights {
		if weight.IsZero() {
			continue
		}
		if chosen, mark = row, mark.Sub(weight); mark.Sign() < 0 {
			break
		}
	}
	return chosen
}

func (l *loot) give(row int) {
	for other := range l.Misses {
		l.Misses[other]++
	}
	l.Serial, l.Drawn, l.Last, l.Misses[row], l.Came[row] = l.Serial+1, l.Drawn+1, row+1, 0, l.Came[row]+1
	l.touch()
	drop := &l.Drops[row]
	times := l.given(l.m.NumberIn(vm.Frame{}, drop.Amount), drop.Site)
	for _, term := range drop.Yields {
		l.e.things[term.Stock].receive(l.given(l.m.NumberIn(vm.Frame{}, term.Amount), drop.Site).Mul(times))
	}
}

func (l *loot) reset() {
	clear(l.Misses)
	clear(l.Came)
	if l.Drawn, l.Last = 0, 0; l.sale != nil {
		l.sale.reset()
	}
	l.touch()
}

func (l *loot) read(field bytecode.Field) num.Number {
	switch {
	case field == bytecode.Drawn && l.sale != nil && l.m.Frame.Priced == l.ID:
		return l.sale.level()
	case field == bytecode.Drawn:
		l.m.Depend(&l.changed)
		return num.FromInt(l.Drawn)
	case l.sale != nil:
		if value, has := l.sale.read(field); has {
			return value
		}
	case field == bytecode.Affordable:
		return one
	case field == bytecode.Price, field == bytecode.WaitFor:
		return zero
	}
	return l.plain.read(field)
}

func (l *loot) span(field bytecode.Field, through int64) (bytecode.Interval, bool) {
	if l.sale == nil {
		return l.steady(field)
	}
	return l.sale.span(field, through)
}

func (l *loot) save(saved *snapshot.Thing, _ snapshot.Keys) bool {
	if l.Serial > 0 {
		saved.SetOwn(l.luck)
	}
	return true
}

func (l *loot) restore(saved *snapshot.Thing, _ *snapshot.Index) {
	saved.ReadOwn(&l.luck)
	snapshot.Require(len(l.Misses) == len(l.Drops) && len(l.Came) == len(l.Drops) && slices.Min(l.Misses) >= 0, saved.At)
	if l.sale != nil {
		l.sale.bought = num.FromInt(l.Drawn)
	}
}

func (l *loot) carry(old kind, _ *carry.Match) bool {
	from := old.(*loot)
	names := func(drops []bytecode.Drop) (list []string) {
		for _, drop := range drops {
			list = append(list, drop.Name)
		}
		return list
	}
	l.Serial, l.Drawn = from.Serial, from.Drawn
	for row, was := range carry.Rows(names(from.Drops), names(l.Drops)) {
		if was < 0 {
			continue
		}
		if l.Misses[row], l.Came[row] = from.Misses[was], from.Came[was]; was == from.Last-1 {
			l.Last = row + 1
		}
	}
	if l.sale != nil {
		l.sale.bought = num.FromInt(l.Drawn)
	}
	return true
}

func (l *loot) report(r *Report) { r.Values[l.qualified()+".drawn"] = l.probe() }

func (l *loot) probe() string { return num.FromInt(l.Drawn).String() }

func (l *loot) show(v *view.Run) {
	shown := view.Loot{ForSale: l.sale != nil, Last: l.Last, Rows: make([]view.Drop, len(l.Drops))}
	if shown.Item = (view.Item{Place: l.place(), Name: l.Name, Look: view.Look(l.Look), Owned: l.probe()}); shown.ForSale {
		shown.Item = l.sale.shown(shown.Item, func(*view.Item) {})
	}
	for row := range shown.Rows {
		shown.Rows[row] = view.Drop{Name: l.Drops[row].Name, Came: num.FromInt(l.Came[row]).String()}
	}
	_ = l.m.Try(func() {
		total := l.weigh()
		for row := range shown.Rows {
			shown.Rows[row].Next = l.weights[row].Div(total).RoundPlaces(oddsPlaces).String()
			if pity := l.pity(row); pity > 0 {
				shown.Rows[row].Within = num.FromInt(max(pity-l.Misses[row], 1)).String()
			}
		}
		for row, share := range l.odds() {
			shown.Rows[row].Odds = share.RoundPlaces(oddsPlaces).String()
		}
	})
	v.Loot = append(v.Loot, shown)
}
