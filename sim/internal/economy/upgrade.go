package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// An upgrade is a sale whose count its targets' factors are raised to.
type upgrade struct{ plain }

func newUpgrade(p plain) kind { return &upgrade{p} }

func (u *upgrade) link() { u.sale = newSale(u.Thing) }

func (u *upgrade) reset() { u.sale.reset() }

func (u *upgrade) read(field bytecode.Field) num.Number {
	if field == bytecode.Owned {
		field = bytecode.Bought
	}
	if value, has := u.sale.read(field); has {
		return value
	}
	return u.plain.read(field)
}

func (u *upgrade) span(field bytecode.Field, through int64) (bytecode.Interval, bool) {
	return u.sale.span(field, through)
}

func (u *upgrade) save(saved *snapshot.Thing, _ snapshot.Keys) bool {
	saved.Count = u.sale.bought
	return true
}

func (u *upgrade) restore(saved *snapshot.Thing, _ *snapshot.Index) { u.sale.bought = saved.Count }

func (u *upgrade) carry(kind, *carry.Match) bool { return true }

func (u *upgrade) report(r *Report) { r.Values[u.qualified()+".bought"] = u.sale.bought.String() }

func (u *upgrade) show(v *view.Run) {
	u.sale.show(v, view.Item{Upgrade: true, Owned: u.sale.bought.String()}, func(shown *view.Item) { shown.Effect = u.effect() })
}

// effect says what one level does to its targets, by the first of them.
func (u *upgrade) effect() *view.Effect {
	if len(u.Targets) == 0 {
		return nil
	}
	effect := &view.Effect{}
	for _, id := range u.Targets {
		effect.Targets = append(effect.Targets, u.e.things[id].label())
	}
	for stat, factors := range u.e.things[u.Targets[0]].Factors {
		if i := slices.IndexFunc(factors, func(f bytecode.Factor) bool { return f.Upgrade == u.ID }); i >= 0 {
			value := u.m.NumberIn(vm.Frame{Target: u.Targets[0]}, factors[i].Value)
			if effect.Stat, effect.Factor = bytecode.StatNames[stat], value.String(); factors[i].Adds {
				effect.Adds = percent(bonus(value, one))
			}
		}
	}
	return effect
}
