package view

// An Event is a purchase, a prestige or a milestone, told as it happens.
type Event struct {
	Tick int64     `json:"tick"`
	Type EventType `json:"type"`
	// Item names what was bought, the prestige layer or the milestone.
	Item string `json:"item"`
	// Seat is whose it is, from 1, if each seat has its own.
	Seat int `json:"seat,omitempty"`
	// Count is how many were bought, and otherwise 1.
	Count string `json:"count"`
	// Balances holds every resource of the world just after it, named as in a run's state.
	Balances map[string]string `json:"balances"`
}

// An EventType says what happened.
type EventType string

// Ordering a recipe is a purchase too, and so is paying for a draw.
const (
	Purchased EventType = "purchase"
	Prestiged EventType = "prestige"
	Achieved  EventType = "milestone"
)
