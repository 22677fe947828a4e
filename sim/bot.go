package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A bot is an Auto Buy at play. It keeps its pick until a purchase, an unlock or a reset.
type bot struct {
	*bytecode.Bot
	picker *bytecode.Picker
	active live
	// open are its items that could be bought when it last looked, and survey the memo of that.
	open   []*thing
	survey memo
	// stale is true if it must pick again. Its pick, if it has one, is the order's item.
	stale bool
	order order
	// wheres watch each open item while none passes.
	wheres []*live
}

// rest makes the bot forget its plans.
func (b *bot) rest() {
	b.open, b.stale, b.order.item = b.open[:0], true, nil
	b.survey.drop()
	for _, where := range b.wheres {
		where.drop()
	}
	b.order.drop()
}

// play gives a bot its turn: one purchase at most.
func (s *Session) play(b *bot) {
	if !s.truth(&b.active) {
		b.rest()
		return
	}
	if !b.survey.valid {
		s.surveyItems(b)
	}
	if b.stale || b.order.item == nil && s.anyPasses(b) {
		s.at = b.Site
		b.order.place(s.choose(b.picker, b.open), one, false)
		b.stale = false
		if b.order.item == nil {
			// Reading them now lets their watches end a skip.
			s.anyPasses(b)
		}
	}
	if b.order.item == nil || s.judge(&b.order) != payable {
		return
	}
	if s.spend(b.Site); s.spent > maxSpree {
		s.endSpree(b)
	}
	s.fulfil(&b.order)
	s.result = value{x: num.Fixed(b.order.item.id)}
	s.fire(s.newFlow(b.Site))
}

// maxSpree is how much of a tick's budget may be gone before a bot must stop buying what never gets dearer.
// A purchase takes as long as a hundred loop turns, so the whole budget would take half a minute.
const maxSpree = maxSpent / 100

// endSpree fails the run if nothing will stop a bot from buying its pick.
func (s *Session) endSpree(b *bot) {
	item := b.order.item
	if item.Max != 0 {
		return
	}
	free := !slices.ContainsFunc(s.priceOf(item.sale), func(price num.Number) bool { return !price.IsZero() })
	s.readTariff(item.sale, 0)
	s.at = b.Site
	switch growth := item.sale.growth; {
	case growth.Cmp(one) < 0:
		s.fail("endless buying: %s gets cheaper with each purchase, since its growth is %s; make that at least 1, or give it a max", item.Name, growth)
	case free:
		s.fail("endless buying: %s costs nothing; give it a cost or a max", item.Name)
	}
}

// surveyItems lists the bot's open items again. One that is new, or a pick that is gone, makes it stale.
func (s *Session) surveyItems(b *bot) {
	outer := s.begin(&b.survey)
	b.survey.verdict = true
	s.at = b.Site
	var open []*thing
	s.ifBound(func() { open = s.openItems(b.picker) })
	s.end(&b.survey, outer)
	s.marks++
	for _, t := range b.open {
		t.mark = s.marks
	}
	unlocked := slices.ContainsFunc(open, func(t *thing) bool { return t.mark != s.marks })
	b.stale = b.stale || unlocked || b.order.item != nil && !slices.Contains(open, b.order.item)
	b.open = append(b.open[:0], open...)
}

func (s *Session) anyPasses(b *bot) bool {
	for i, t := range b.open {
		if i == len(b.wheres) {
			b.wheres = append(b.wheres, &live{code: b.picker.Where})
		}
		where := b.wheres[i]
		if where.item != t.id {
			where.drop()
			where.item = t.id
		}
		if s.truth(where) {
			return true
		}
	}
	return false
}
