package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
)

// shelfLength is how many items make a shelf.
const shelfLength = 64

// A shelf is the memo of the cheapest, or the dearest, of some items in one currency.
// A purchase changes one price, so a bot in a long shop need look at only one shelf again.
type shelf struct {
	memo.Memo
	items []*Thing
	best  offer
}

// stockShelves sorts the bot's open items onto shelves, if it goes by price alone and they are many.
func (b *Bot) stockShelves() {
	for _, s := range b.shelves {
		s.Drop()
	}
	b.shelves = b.shelves[:0]
	by, where := b.picker.By, b.e.m.Input(b.picker.Where, bytecode.None)
	if len(b.open) > shelfLength && (by == bytecode.Cheapest || by == bytecode.Dearest) && where.Constant() && where.Truth() && b.oneCurrency {
		for items := range slices.Chunk(b.open, shelfLength) {
			b.shelves = append(b.shelves, &shelf{items: items})
		}
	}
}

// bestOnShelves is what [choice.choose] would pick.
func (b *Bot) bestOnShelves() *Thing {
	m := b.e.m
	var best offer
	for _, s := range b.shelves {
		if !s.Valid() {
			outer := m.Begin(&s.Memo)
			s.best = offer{}
			for _, t := range s.items {
				s.best.yieldTo(offer{item: t, rank: rank{value: signed(b.picker.By, t.sale.next()[0])}})
			}
			m.End(&s.Memo, outer)
		}
		best.yieldTo(s.best)
	}
	return best.item
}

// yieldTo makes an offer another, if that ranks before it or it is none yet.
func (o *offer) yieldTo(other offer) {
	if o.item == nil || other.rank.before(&o.rank) {
		*o = other
	}
}
