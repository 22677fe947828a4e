package view

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// Flows is what moves in the last world at one moment, as its first seat sees it.
// It is for working with, so unlike the other views it holds numbers and ids.
type Flows struct {
	// Graph is empty before any world is made.
	Graph  string
	Ticks  int64
	Things []Flow
	// Given holds the parameters whose values in this run are not the project's own.
	Given map[bytecode.ThingID]num.Number
}

// A Flow is one thing's part in that.
type Flow struct {
	ID bytecode.ThingID
	// Amount is the first of its kind's fields: what a stock holds, how many are owned, a layer's gain and so on.
	Amount num.Number
	// Lifetime is all that a stock has ever gained.
	Lifetime num.Number
	// Limit is its cap or its max, if it is Limited.
	Limit   num.Number
	Limited bool
	// Rate is a stock's net change a second, and Queued a recipe's crafts that are not done.
	Rate, Queued num.Number
	Locked       bool
	// Prices are those of the next purchase.
	Prices          []Stream
	Inputs, Outputs []Stream
	// HeldBy is the stock that slows it to Pace, from 0 to 1: by running short or, with NoRoom, by being full.
	HeldBy bytecode.ThingID
	NoRoom bool
	Pace   num.Number
	// Factors are those that count on its output and its speed.
	Factors []Boost
	// Effect is what one level of an upgrade does.
	Effect *Effect
}

// A Stream is what goes into or out of a stock.
type Stream struct {
	Stock bytecode.ThingID
	// Each is the amount for one that is owned, or for one purchase. Full is that of all of them at full pace, a second or a cycle.
	Each, Full num.Number
	// Rate is what really moves a second.
	Rate num.Number
}

// A Boost is what a node multiplies a stat by.
type Boost struct {
	Site  bytecode.SiteID
	Label string
	Stat  bytecode.Stat
	Value num.Number
	// Adds is true if what it is above 1 is summed with others.
	Adds bool
}
