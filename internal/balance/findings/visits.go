package findings

import (
	"fmt"
	"math"

	"tickloom/internal/spell"
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

// Empty visits are flagged once there are leastEmpty in a row, and they are emptyShare of all.
const (
	leastEmpty = 3
	emptyShare = 0.25
)

// visits counts those that have ended. In an empty one nothing could be bought, and nothing has been since the one before.
type visits struct {
	present, bought bool
	// came is when the last visit began, and left when it ended.
	came, left, longestAbsence int64
	made, empty                int
	// streak is the present run of empty visits, and longest the longest.
	streak, longest streak
	// fancied is how many of each item the player would have, had they bought one on each visit that they spent saving.
	// trifled is true if a visit was empty only for that.
	fancied map[id]float64
	trifled bool
}

type streak struct {
	from  int64
	count int
}

// attend follows the player's comings and goings. canBuy reports whether anything is affordable now.
func (p *pacing) attend(now view.Moment, canBuy func() bool) {
	switch was := p.present; {
	case now.Present && !was:
		p.came, p.absence = now.Ticks, max(p.absence, now.Ticks-max(p.left, p.since))
		p.longestAbsence = max(p.longestAbsence, now.Ticks-p.left)
	case was && !now.Present:
		p.left = now.Ticks
		p.endVisit(!p.bought && !canBuy())
		p.bought = false
	}
	p.present = now.Present
}

// canBuy reports whether a visit on which the bots bought nothing offers something all the same.
// The player is taken to buy that, so that one cheap thing does not excuse every visit of a long wait.
func (r *record) canBuy(now *sample) bool {
	affordable := false
	for _, t := range r.things {
		item, first := r.read(now, t), r.read(&r.samples[0], t)
		if !item.affordable {
			continue
		}
		affordable = true
		owned := math.Pow(10, size(item.amount.Sub(first.amount)))
		// How its price grows is known only from those bought so far.
		growth, ahead := (item.price-first.price)/owned, max(r.fancied[t]-owned, 0)
		if !(owned >= 1 && item.price+growth*ahead > size(r.read(now, r.thing(t).Costs[0].Stock).amount)) {
			r.fancied[t] = owned + ahead + 1
			return true
		}
	}
	r.trifled = r.trifled || affordable
	return false
}

func (v *visits) endVisit(empty bool) {
	if v.made++; !empty {
		v.streak = streak{}
		return
	}
	if v.empty++; v.streak.count == 0 {
		v.streak.from = v.came
	}
	if v.streak.count++; v.streak.count > v.longest.count {
		v.longest = v.streak
	}
}

func emptyVisits(r *record) []verdict {
	if !r.played || !r.hasShop() || r.longest.count < leastEmpty || float64(r.empty) < emptyShare*float64(r.made) {
		return nil
	}
	but := ""
	if r.trifled {
		but = ", or only what earlier visits would have used up"
	}
	evidence := fmt.Sprintf("On %d of %d visits the player can afford nothing%s. From %s, that happens %d times in a row.",
		r.empty, r.made, but, spell.Time(r.longest.from), r.longest.count)
	v := r.flaw(bytecode.None, "Visits with nothing to buy", evidence, "Add cheap, repeatable purchases between the large ones, or slow the growth of prices.")
	// The visits are the Player's, or else those of the bots.
	if players := r.ofKind(bytecode.Player); len(players) > 0 {
		v.Place, v.Name = r.at(r.thing(players[0]).Site), r.name(players[0])
		return []verdict{v}
	}
	for _, script := range []int32{bytecode.IdleScript, r.thing(r.things[0]).Script} {
		if bots := r.code.Scripts[script].Bots; len(bots) > 0 {
			v.Place, v.Name = r.at(bots[0].Site), "Auto Buy"
		}
	}
	return []verdict{v}
}
