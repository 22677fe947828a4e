package view

// Look is what a designer says of how to show a thing.
type Look struct {
	Description string `json:"description,omitempty"`
	Icon        string `json:"icon,omitempty"`
	Section     string `json:"section,omitempty"`
}

// Recipe is an item whose Owned is how many were crafted. Its Cycle is the seconds that a craft takes, and its Progress that of the next to finish.
type Recipe struct {
	Item
	Gives  []Value `json:"gives"`
	Queued string  `json:"queued"`
	// Left is the seconds until the next craft is done, if one is under way.
	Left string `json:"left,omitempty"`
}

// Loot is an item whose Owned is how many draws were made.
type Loot struct {
	Item
	// ForSale is true if it has a price, and so players can draw.
	ForSale bool `json:"forSale,omitempty"`
	// Last is the row that came last, from 1.
	Last int    `json:"last,omitempty"`
	Rows []Drop `json:"rows"`
}

// Drop is one row of a loot.
type Drop struct {
	Name string `json:"name"`
	Came string `json:"came"`
	// Next is its chance on the next draw, from 0 to 1. Odds is its share of all draws in the long run, pity included, if that can be told.
	Next string `json:"next"`
	Odds string `json:"odds,omitempty"`
	// Within is in how many draws its pity makes it due.
	Within string `json:"within,omitempty"`
}

// Stat is a variable that has a look, and so is for players to see.
type Stat struct {
	Value
	Look
}
