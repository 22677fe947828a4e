package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
)

// A Bot is an Auto Buy at play. It keeps its picks until a purchase, an unlock or a reset.
type Bot struct {
	*bytecode.Bot
	e               *Economy
	picker          *bytecode.Picker
	active, offline vm.Input
	// open are its items that could be bought when it last looked, all are those and the rest, and survey is the memo of both.
	open, all   []*Thing
	oneCurrency bool
	survey      memo.Memo
	shelves     []*shelf
	// stale is true if it must pick again. So is unplanned, which is for a snapshot that has only the first of its picks.
	stale, unplanned bool
	// picks are what it saves for, each in currencies that those before it are not waiting for.
	picks []*pick
	// holding is true if it has none though items pass its where, since it keeps its bank for one that is locked.
	holding bool
	// unwanted are the open items that it would save for too, if they passed its where. wheres watch them.
	unwanted []*Thing
	wheres   []*vm.Input

	// streak counts its purchases since it last had to wait, and Played is true once it has been active.
	streak int
	Played bool
	// awake is true if it played when it last had its turn.
	awake bool
	spree spree
}

// A pick is an order for one item, and what that was short of when it was picked.
type pick struct {
	Order
	lacked purseSet
}

func (e *Economy) newBots(script int32) []Bot {
	declared := e.m.Code.Scripts[script].Bots
	bots := make([]Bot, len(declared))
	for i := range declared {
		b := &declared[i]
		bots[i] = Bot{Bot: b, e: e, picker: &e.m.Code.Pickers[b.Picker], active: e.m.Input(b.Code, bytecode.None), offline: e.m.Input(b.Offline, bytecode.None), stale: true}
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

func (e *Economy) allBots(yield func(*Bot) bool) {
	for _, bots := range [...][]Bot{e.worldBots, e.idleBots} {
		for i := range bots {
			if !yield(&bots[i]) {
				return
			}
		}
	}
}

// rest makes the bot forget its plans.
func (b *Bot) rest() {
	b.open, b.stale, b.streak = b.open[:0], true, 0
	b.survey.Drop()
	b.dropPicks()
}

func (b *Bot) dropPicks() {
	for _, p := range b.picks {
		p.Drop()
	}
	for _, where := range b.wheres {
		where.Drop()
	}
	b.picks, b.unwanted, b.unplanned, b.holding = b.picks[:0], b.unwanted[:0], false, false
}

func (b *Bot) addPick(item *Thing, lacked purseSet) {
	b.picks = slices.Grow(b.picks, 1)[:len(b.picks)+1]
	p := &b.picks[len(b.picks)-1]
	if *p == nil {
		*p = &pick{}
	}
	(*p).Place(item, one, false)
	(*p).lacked = lacked
}

// playing reports whether it is active, and its player is there or need not be.
func (b *Bot) playing() bool {
	return (b.e.online(b.e.m.Code.Sites[b.Site].Seat) || b.offline.Truth()) && b.active.Truth()
}

// Play gives the bot its turn, and says what it bought: one kind of item at most.
func (b *Bot) Play() *Thing {
	if b.awake = b.playing(); !b.awake {
		b.rest()
		return nil
	}
	if b.Played = true; !b.survey.Valid() {
		b.surveyItems()
	}
	if b.stale || b.unplanned || b.anyPasses() || slices.ContainsFunc(b.picks, (*pick).outdated) {
		b.plan()
		// Reading them now lets their watches end a skip.
		b.anyPasses()
	}
	for _, p := range b.picks {
		if p.Judge() == Payable {
			b.buy(p)
			return p.Item
		}
	}
	b.streak = 0
	return nil
}

// outdated reports whether the pick now waits for other currencies than it did, and so holds back other purchases.
func (p *pick) outdated() bool {
	return len(p.Item.sale.purses) > 1 && p.Judge() == TooDear && p.lacks != p.lacked
}

// choice is the bot's last survey, to choose from.
func (b *Bot) choice() *choice {
	c := &b.e.choice
	c.standing = true
	c.e, c.picker, c.all, c.open, c.oneCurrency = b.e, b.picker, append(c.all[:0], b.all...), append(c.open[:0], b.open...), b.oneCurrency
	return c
}

func (b *Bot) plan() {
	b.e.m.At = b.Site
	b.dropPicks()
	if len(b.shelves) > 0 {
		b.addPick(b.bestOnShelves(), 0)
	} else {
		c := b.choice()
		for _, item := range c.choose(false) {
			var lacked purseSet
			if len(item.sale.purses) > 1 {
				lacked = item.sale.lacks(item.sale.next())
			}
			b.addPick(item, lacked)
		}
		b.unwanted, b.holding = append(b.unwanted, c.unwanted...), len(b.picks) == 0 && len(c.offers) > 0
	}
	b.stale = false
}

// longestStreak is how often a bot may buy what never gets dearer without a pause.
// A purchase takes as long as a hundred loop turns, so a tick's whole budget would take half a minute.
const longestStreak = vm.MaxSpent / 100

func (b *Bot) buy(p *pick) {
	m, s := b.e.m, p.Item.sale
	m.Spend(b.Site)
	if b.streak++; b.streak > longestStreak && s.endless() {
		if m.At = b.Site; s.growth.Cmp(one) < 0 {
			vm.Fail("endless buying: %s gets cheaper with each purchase, since its growth is %s; make that at least 1, or give it a max", p.Item.Name, s.growth)
		}
		vm.Fail("endless buying: %s costs nothing; give it a cost or a max", p.Item.Name)
	}
	if count := b.bulk(p.Item); count.Cmp(one) > 0 {
		p.Drop()
		s.buy(count)
	} else {
		p.Fulfil()
	}
}

// surveyItems lists the bot's open items again. One that is new, or a pick that is gone, makes it stale.
func (b *Bot) surveyItems() {
	m := b.e.m
	outer := m.Begin(&b.survey)
	b.survey.Verdict = true
	m.At = b.Site
	var open, all []*Thing
	m.IfBound(func() {
		c := b.e.survey(b.picker)
		open, all = c.open, c.all
	})
	m.End(&b.survey, outer)
	mark := b.e.newMark()
	for _, t := range b.open {
		t.mark = mark
	}
	unlocked := slices.ContainsFunc(open, func(t *Thing) bool { return t.mark != mark })
	b.stale = b.stale || unlocked || slices.ContainsFunc(b.picks, func(p *pick) bool { return !slices.Contains(open, p.Item) })
	b.open, b.all, b.oneCurrency = append(b.open[:0], open...), append(b.all[:0], all...), b.e.choice.oneCurrency
	b.stockShelves()
}

// anyPasses reports whether an item that its where left out now passes.
func (b *Bot) anyPasses() bool {
	watched := b.unwanted
	if len(b.picks) == 0 && !b.holding {
		watched = b.open
	}
	for i, t := range watched {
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
	keysOf := func(items []*Thing) (list []string) {
		for _, t := range items {
			list = append(list, keys.Site(t.Site))
		}
		return list
	}
	saved := snapshot.Bot{At: keys.Site(b.Site), Open: keysOf(b.open), Stale: b.stale, Played: b.Played}
	if len(b.picks) == 0 {
		if b.holding {
			saved.Plan = &snapshot.Plan{Unwanted: keysOf(b.unwanted)}
		}
		return saved
	}
	if saved.Pick = keys.Site(b.picks[0].Item.Site); !b.unplanned && (!inOneCurrency(b.open) || len(b.unwanted) > 0) {
		saved.Plan = &snapshot.Plan{Unwanted: keysOf(b.unwanted)}
		for _, p := range b.picks {
			saved.Plan.Picks = append(saved.Plan.Picks, snapshot.Pick{Item: keys.Site(p.Item.Site), Lacked: uint64(p.lacked)})
		}
	}
	return saved
}

// Restore is the opposite of [Bot.Save].
func (b *Bot) Restore(saved *snapshot.Bot, x *snapshot.Index) {
	b.stale, b.Played = saved.Stale, saved.Played
	for _, key := range saved.Open {
		b.open = append(b.open, b.e.SavedItem(key, x))
	}
	switch {
	case saved.Plan != nil:
		b.holding = len(saved.Plan.Picks) == 0
		for _, p := range saved.Plan.Picks {
			b.addPick(b.e.SavedItem(p.Item, x), purseSet(p.Lacked))
		}
		for _, key := range saved.Plan.Unwanted {
			b.unwanted = append(b.unwanted, b.e.SavedItem(key, x))
		}
	case saved.Pick != "":
		b.addPick(b.e.SavedItem(saved.Pick, x), 0)
		b.unplanned = !inOneCurrency(b.open)
	}
}
