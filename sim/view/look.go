package view

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A Moment is what can be said cheaply of a run between two ticks.
type Moment struct {
	// World counts the run's worlds from 1, and Ticks are that world's.
	World, Ticks int64
	// Present is true during a visit. Without a Player who keeps a timetable, a visit lasts while a bot is Active.
	Present bool
	// Shopping is true while a bot plays.
	Shopping bool
}

// A Bargain is what one more of an item would do.
type Bargain struct {
	// Adds is what it would add a second to Stock: the first that it makes or, for an upgrade, that its first target does.
	Stock bytecode.ThingID
	Adds  num.Number
	// Discount is the product of the factors on its price, and Refund the share of that price which selling it pays.
	Discount, Refund num.Number
}
