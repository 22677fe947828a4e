package findings

import (
	"fmt"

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
	evidence := fmt.Sprintf("On %d of %d visits the player can afford nothing. From %s, that happens %d times in a row.",
		r.empty, r.made, spell.Time(r.longest.from), r.longest.count)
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
