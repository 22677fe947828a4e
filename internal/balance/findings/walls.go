package findings

import (
	"cmp"
	"fmt"
	"slices"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

const (
	// A wall is a wait of at least shortestWall, that is steepness times any before it.
	steepness = 5
	// It takes sheerness times if the player had something else to buy, and as much for a wait in which only nothing new is bought.
	sheerness    = 20
	shortestWall = 10 * 60 * 60
	// A game's first waits are held to those that follow them.
	openingWaits = 3
)

// pacing is the waits between purchases or prestiges, and the visits.
type pacing struct {
	// since is the tick of the last purchase, and absence the longest that the player has been away since then.
	since, absence int64
	// waits holds the opening ones, each that could be a wall, and each that was the longest yet.
	waits       []wait
	longestWait int64
	// novelties are the waits between one thing's first purchase and the next's, and known marks those things.
	novelties []wait
	known     map[id]bool
	visits
}

// A wait is a span with no purchase or prestige.
type wait struct {
	from, to, absence int64
	// endedBy is None for the unfinished one.
	endedBy id
}

func (w wait) length() int64 { return w.to - w.from }

func (w wait) towersOver(usual, times int64) bool {
	return w.length() >= max(shortestWall, times*usual, steepness*w.absence)
}

// progress notes a purchase or a prestige.
func (p *pacing) progress(now int64, by id) {
	if !p.known[by] {
		p.known[by], p.novelties = true, append(p.novelties, p.noveltyAt(now, by))
	}
	if p.bought = true; now == p.since {
		return
	}
	if w := p.waitUntil(now, by); len(p.waits) < 2*openingWaits || w.length() > min(p.longestWait, shortestWall-1) {
		p.waits, p.longestWait = append(p.waits, w), max(p.longestWait, w.length())
	}
	p.since, p.absence = now, 0
}

func (p *pacing) waitUntil(now int64, by id) wait {
	w := wait{p.since, now, p.absence, by}
	if !p.present {
		w.absence = max(w.absence, now-max(p.left, p.since))
	}
	return w
}

func (p *pacing) noveltyAt(now int64, by id) wait {
	w := wait{to: now, absence: p.longestAbsence, endedBy: by}
	if !p.present {
		w.absence = max(w.absence, now-p.left)
	}
	if len(p.novelties) > 0 {
		w.from = p.novelties[len(p.novelties)-1].to
	}
	return w
}

func walls(r *record) (found []verdict) {
	if !r.played {
		return nil
	}
	waits := append(slices.Clip(r.waits), r.waitUntil(r.last().ticks, bytecode.None))
	var usual int64
	stuck := false
	for i, w := range waits {
		others := usual
		if i < openingWaits {
			for _, later := range waits[i+1 : min(i+1+openingWaits, len(waits))] {
				if later.endedBy != bytecode.None {
					others = max(others, later.length())
				}
			}
		}
		if !w.towersOver(others, steepness) || !w.towersOver(others, sheerness) && r.hadChoice(w) {
			usual = max(usual, w.length())
		} else if v, blamed := r.wall(w, others); blamed {
			found, stuck = append(found, v), w.endedBy == bytecode.None
		}
	}
	return slices.Concat(found, r.droughts(stuck), r.gaps())
}

// hadChoice reports whether, early in a wait, the player could have bought something that they buy at other times.
func (r *record) hadChoice(w wait) bool {
	return slices.ContainsFunc(r.samples, func(s sample) bool {
		return s.ticks > w.from && s.ticks < w.from+w.length()/2 && slices.ContainsFunc(r.things, func(t id) bool {
			return t != w.endedBy && r.known[t] && r.read(&s, t).affordable
		})
	})
}

// droughts finds the walls that repeated purchases hide: nothing new comes for many times as long as the game has lasted.
// If the player ends up stuck at a wall, that has been said.
func (r *record) droughts(stuck bool) (found []verdict) {
	for _, w := range append(slices.Clip(r.novelties), r.noveltyAt(r.last().ticks, bytecode.None)) {
		// What costs a currency that this player never has is for another kind of player.
		next := cmp.Or(w.endedBy, r.nextPurchase(func(t id) bool {
			purse := r.read(r.last(), r.thing(t).Costs[0].Stock)
			return !r.known[t] && purse.lifetime.Add(purse.amount).Sign() > 0
		}))
		if next == bytecode.None || !w.towersOver(max(w.from, shortestWall/2), sheerness) || r.thing(next).Kind == bytecode.Layer {
			continue
		}
		// What could have been had early on was passed over, which is no wall.
		if stuck && w.endedBy == bytecode.None || r.reachedBy(w.from+max(w.from, shortestWall), next) && w.endedBy != bytecode.None {
			continue
		}
		evidence := fmt.Sprintf("After the first %s, nothing new is bought for %s, until %s.", spell.Time(w.from), spell.Time(w.length()), r.name(next))
		if w.endedBy == bytecode.None {
			evidence = fmt.Sprintf("After the first %s, nothing new is bought in the %s that are left. %s", spell.Time(w.from), spell.Time(w.length()), r.shortfall(next))
		}
		found = append(found, r.flaw(next, "A wall before "+r.name(next), evidence, wallAdvice))
	}
	return found
}

const wallAdvice = "Lower its price, or add something to buy on the way."

// wall words a wait. Running out of things to buy is the end of a game, and no wall.
func (r *record) wall(w wait, usual int64) (v verdict, isWall bool) {
	against := ""
	if usual = max(usual, w.absence); usual > 0 {
		against = fmt.Sprintf(" That is %d times the longest wait that the player is used to, %s.", w.length()/usual, spell.Time(usual))
	}
	if w.endedBy != bytecode.None {
		name := r.name(w.endedBy)
		evidence := fmt.Sprintf("From %s, nothing is bought for %s, until %s.%s", spell.Time(w.from), spell.Time(w.length()), name, against)
		return r.flaw(w.endedBy, "A wall before "+name, evidence, wallAdvice), true
	}
	next := r.nextPurchase(func(id) bool { return true })
	if next == bytecode.None {
		return v, false
	}
	evidence := fmt.Sprintf("From %s, nothing is bought in the %s that are left.%s %s", spell.Time(w.from), spell.Time(w.length()), against, r.shortfall(next))
	return r.flaw(next, "A wall before "+r.name(next), evidence, wallAdvice), true
}

// shortfall says how far the player is from an item at the end.
func (r *record) shortfall(t id) string {
	purse := r.thing(t).Costs[0].Stock
	price, bank := r.read(r.last(), t).price, r.read(r.last(), purse).amount
	if size(bank) >= price {
		return "The player still cannot pay for " + r.name(t) + "."
	}
	has := "has"
	if r.read(r.last(), purse).fill >= 1 {
		has = "can hold only"
	}
	return fmt.Sprintf("%s costs %s %s, and the player %s %s.", r.name(t), spell.Power(price), r.name(purse), has, spell.Number(bank))
}

// nextPurchase is what the player is short of at the end: what a bot saves for, or else the cheapest thing that is too dear.
// The run says nothing of what the bots never try for.
func (r *record) nextPurchase(counts func(id) bool) id {
	wanted := slices.DeleteFunc(slices.Clone(r.things), func(t id) bool {
		item := r.read(r.last(), t)
		return !item.open || item.affordable || !counts(t) || r.ignored[r.name(t)] || r.ignored[r.name(t)+"[1]"]
	})
	for _, t := range wanted {
		if slices.ContainsFunc(r.saving, func(s view.Saving) bool { return s.Item == r.name(t) || s.Item == r.name(t)+"[1]" }) {
			return t
		}
	}
	if len(wanted) == 0 {
		return bytecode.None
	}
	return slices.MinFunc(wanted, func(a, b id) int { return cmp.Compare(r.read(r.last(), a).price, r.read(r.last(), b).price) })
}
