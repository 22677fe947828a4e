package game

import "tickloom/sim/view"

// maxUnitsShown is the most units in an [Game.Arena]. A world with more gives a sample.
const maxUnitsShown = 20_000

// Arena is the world's units, to be drawn.
func (g *Game) Arena() *view.Arena {
	arena := &view.Arena{Limit: maxUnitsShown}
	g.session.Arena(arena)
	return arena
}

// Unit is one unit's fields.
func (g *Game) Unit(id int64) *view.Unit {
	unit := &view.Unit{ID: id}
	g.session.Unit(unit)
	return unit
}
