package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

// Saving lists what a seat's bots are saving for.
func (e *Economy) Saving(seat int) []view.Saving {
	list := []view.Saving{}
	for b := range e.allBots {
		for _, p := range b.picks {
			if e.m.Serves(b.Site, seat) {
				list = append(list, b.saving(p.Item))
			}
		}
	}
	return list
}

func (b *Bot) saving(item *Thing) view.Saving {
	shown := view.Saving{Place: b.e.m.Place(b.Site), Item: item.qualified(), Short: []string{}}
	_ = b.e.m.Try(func() {
		for _, purse := range item.sale.awaited() {
			shown.Short = append(shown.Short, purse.Name())
		}
		shown.Wait = item.sale.shownWait()
	})
	return shown
}

// explain says what the bots would save for now, even those that are away, and why each item that was never bought was not.
func (e *Economy) explain(o *view.Outline) {
	draws := slices.Clone(e.m.Dice.Counts)
	defer copy(e.m.Dice.Counts, draws)
	verdicts := map[*Thing]view.Unbought{}
	for b := range e.allBots {
		_ = e.m.Try(func() { b.explain(o, verdicts) })
	}
	for _, t := range e.world {
		if t.sale == nil || t.sale.noted {
			continue
		}
		why := verdicts[t]
		_ = e.m.Try(func() {
			switch {
			case !t.sale.inStock() || !t.sale.requires.Truth():
				why = view.Unbought{Reason: view.Locked}
			case t.sale.outOfRoom():
				why = view.Unbought{Reason: view.AboveCap}
			}
		})
		if why.Place, why.Name = t.place(), t.qualified(); why.Reason == "" {
			why.Reason = view.Unlisted
		}
		o.Unbought = append(o.Unbought, why)
	}
}

func (b *Bot) explain(o *view.Outline, verdicts map[*Thing]view.Unbought) {
	c := b.e.survey(b.picker)
	for _, t := range c.open {
		if _, judged := verdicts[t]; !judged {
			verdicts[t] = view.Unbought{Reason: view.LeftOut}
		}
	}
	if !b.Played && !b.active.Truth() {
		return
	}
	picks := slices.Clone(c.choose(true))
	if len(b.picks) > 0 {
		picks = picks[:0]
		for _, p := range b.picks {
			picks = append(picks, p.Item)
		}
	}
	for _, item := range picks {
		o.Saving = append(o.Saving, b.saving(item))
	}
	isUseless := map[*Thing]bool{}
	for _, offer := range c.offers {
		isUseless[offer.item] = offer.rank.tier == useless
	}
	for _, t := range c.open {
		rival := slices.IndexFunc(picks, func(pick *Thing) bool {
			return slices.ContainsFunc(pick.sale.purses, func(purse *stock) bool { return slices.Contains(t.sale.purses, purse) })
		})
		switch {
		case !c.passes(t):
		case isUseless[t]:
			verdicts[t] = view.Unbought{Reason: view.Useless}
		case rival < 0 || slices.Contains(picks, t) || t.sale.beyondMeans():
			verdicts[t] = view.Unbought{Reason: view.TooDear}
		default:
			verdicts[t] = view.Unbought{Reason: view.Beaten, Rival: picks[rival].qualified()}
		}
	}
	b.e.m.Frame.Item = bytecode.None
}

// beyondMeans reports whether the next price is more than the player has ever had in all.
func (s *sale) beyondMeans() bool {
	for i, purse := range s.purses {
		if s.next()[i].Cmp(purse.start.Add(purse.field(bytecode.Lifetime, s.m.Tick))) > 0 {
			return true
		}
	}
	return false
}
