package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A Bot is an Auto Buy at play. It keeps its pick until a purchase, an unlock or a reset.
type Bot struct {
	*bytecode.Bot
	e      *Economy
	picker *bytecode.Picker
	active vm.Input
	// open are its items that could be bought when it last looked, and survey the memo of that.
	open   []*Thing
	survey memo.Memo
	// stale is true if it must pick again. Its pick, if it has one, is the order's item.
	stale bool
	order Order
	// wheres watch each open item while none passes.
	wheres []*vm.Input
}

func (e *Economy) newBots(script int32) []Bot {
	declared := e.m.Code.Scripts[script].Bots
	bots := make([]Bot, len(declared))
	for i := range declared {
		b := &declared[i]
		bots[i] = Bot{Bot: b, e: e, picker: &e.m.Code.Pickers[b.Picker], active: e.m.Input(b.Code, bytecode.None), stale: true}
	}
	return bots
}

// Bots lists those of the Idle graph's script, or of the last world's.
func (e *Economy) Bots(script int32) []Bot {
	if script == bytecode.IdleScript {
		return e.idleBots
	}
	return e.worldBots
}

// rest makes the bot forget its plans.
func (b *Bot) rest() {
	b.open, b.stale, b.order.Item = b.open[:0], true, nil
	b.survey.Drop()
	for _, where := range b.wheres {
		where.Drop()
	}
	b.order.Drop()
}

// Play gives the bot its turn, and says what it bought: one item at most.
func (b *Bot) Play() *Thing {
	m := b.e.m
	if !b.active.Truth() {
		b.rest()
		return nil
	}
	if !b.survey.Valid() {
		b.surveyItems()
	}
	if b.stale || b.order.Item == nil && b.anyPasses() {
		m.At = b.Site
		b.order.Place(b.e.choose(b.picker, b.open), one, false)
		b.stale = false
		if b.order.Item == nil {
			// Reading them now lets their watches end a skip.
			b.anyPasses()
		}
	}
	if b.order.Item == nil || b.order.Judge() != Payable {
		return nil
	}
	if m.Spend(b.Site); m.Spent > maxSpree {
		b.endSpree()
	}
	b.order.Fulfil()
	return b.order.Item
}

// maxSpree is how much of a tick's budget may be gone before a bot must stop buying what never gets dearer.
// A purchase takes as long as a hundred loop turns, so the whole budget would take half a minute.
const maxSpree = vm.MaxSpent / 100

// endSpree fails the run if nothing will stop the bot from buying its pick.
func (b *Bot) endSpree() {
	item := b.order.Item
	if item.Max != 0 {
		return
	}
	free := !slices.ContainsFunc(item.sale.next(), func(price num.Number) bool { return !price.IsZero() })
	item.sale.readTariff(0)
	b.e.m.At = b.Site
	switch growth := item.sale.growth; {
	case growth.Cmp(one) < 0:
		vm.Fail("endless buying: %s gets cheaper with each purchase, since its growth is %s; make that at least 1, or give it a max", item.Name, growth)
	case free:
		vm.Fail("endless buying: %s costs nothing; give it a cost or a max", item.Name)
	}
}

// surveyItems lists the bot's open items again. One that is new, or a pick that is gone, makes it stale.
func (b *Bot) surveyItems() {
	m := b.e.m
	outer := m.Begin(&b.survey)
	b.survey.Verdict = true
	m.At = b.Site
	var open []*Thing
	m.IfBound(func() { open = b.e.openItems(b.picker) })
	m.End(&b.survey, outer)
	mark := b.e.newMark()
	for _, t := range b.open {
		t.mark = mark
	}
	unlocked := slices.ContainsFunc(open, func(t *Thing) bool { return t.mark != mark })
	b.stale = b.stale || unlocked || b.order.Item != nil && !slices.Contains(open, b.order.Item)
	b.open = append(b.open[:0], open...)
}

func (b *Bot) anyPasses() bool {
	for i, t := range b.open {
		if i == len(b.wheres) {
			b.wheres = append(b.wheres, new(b.e.m.Input(b.picker.Where, bytecode.None)))
		}
		where := b.wheres[i]
		if where.Item != t.ID {
			where.Drop()
			where.Item = t.ID
		}
		if where.Truth() {
			return true
		}
	}
	return false
}

// Save writes the bot's plans.
func (b *Bot) Save(keys snapshot.Keys) snapshot.Bot {
	saved := snapshot.Bot{At: keys.Site(b.Site), Stale: b.stale}
	for _, t := range b.open {
		saved.Open = append(saved.Open, keys.Site(t.Site))
	}
	if t := b.order.Item; t != nil {
		saved.Pick = keys.Site(t.Site)
	}
	return saved
}

// Restore is the opposite of [Bot.Save].
func (b *Bot) Restore(saved *snapshot.Bot, x *snapshot.Index) {
	b.stale = saved.Stale
	for _, key := range saved.Open {
		b.open = append(b.open, b.e.SavedItem(key, x))
	}
	if saved.Pick != "" {
		b.order.Place(b.e.SavedItem(saved.Pick, x), one, false)
	}
}
