// Package view holds what a session shows to Tickloom's own pages. Numbers are
// strings at full precision. Filling a view never changes the run.
package view

// Run is everything that the page shows of one moment of a run, as one seat sees it.
type Run struct {
	// Seat says whose side to show, from 1. The caller sets it; 0 means the first.
	Seat int `json:"seat"`
	// Players says for each of the world's seats whether a player has it.
	Players []bool `json:"players"`
	// HasArena is true if the world has a kind of unit, and so an [Arena] to show.
	HasArena bool `json:"hasArena,omitempty"`
	// Graph is the id of the last world's graph, or empty before any is made.
	Graph string `json:"graph"`
	Ticks int64  `json:"ticks"`
	// Bound is true while a binding exists, and so the world can be played.
	Bound     bool `json:"bound"`
	Playspeed int  `json:"playspeed"`
	// Forward is set during a Fast Forward or a skip command.
	Forward *Forward `json:"forward,omitempty"`
	// Stepping names the node that keeps the engine from skipping, if one does.
	Stepping   *Stepping   `json:"stepping,omitempty"`
	Resources  []Resource  `json:"resources"`
	Stats      []Stat      `json:"stats,omitempty"`
	Shop       []Item      `json:"shop"`
	Recipes    []Recipe    `json:"recipes,omitempty"`
	Loot       []Loot      `json:"loot,omitempty"`
	Layers     []Layer     `json:"layers"`
	Actions    []Action    `json:"actions"`
	Milestones []Milestone `json:"milestones"`
	Stores     []Store     `json:"stores,omitempty"`
	Jobs       []Job       `json:"jobs,omitempty"`
	Player     *Player     `json:"player,omitempty"`
	// Variables holds the variables and parameters.
	Variables []Value `json:"variables"`
	Records   []Value `json:"records"`
	// Waiting lists the nodes at which a flow waits.
	Waiting []Place `json:"waiting"`
	// Pulses lists the nodes that a flow has passed since the last inspection.
	Pulses []Place `json:"pulses"`
	// Saving lists what the seat's bots are saving for.
	Saving []Saving `json:"saving"`
	// Gaps are the longest waits between purchases, the longest first.
	Gaps []Gap `json:"gaps"`
	// Log holds the latest lines, the oldest first.
	Log []Line `json:"log"`
}

// Place is a node in a graph.
type Place struct {
	Graph string `json:"graph"`
	Node  string `json:"node"`
}

// Forward is the progress of a Fast Forward, in ticks.
type Forward struct {
	Done int64 `json:"done"`
	Most int64 `json:"most"`
}

// Stepping says why every tick must be run.
type Stepping struct {
	Place
	Reason string `json:"reason"`
	// Drifting is true if a Precision node may let it skip.
	Drifting bool `json:"drifting,omitempty"`
}

// Resource is one stock.
type Resource struct {
	Place
	Look
	Name   string `json:"name"`
	Amount string `json:"amount"`
	Rate   string `json:"rate"`
	Cap    string `json:"cap,omitempty"`
	// Parts add up to Rate.
	Parts []Part `json:"parts"`
}

// Part is one source or drain of a stock, a second: Base times Owned times each factor.
type Part struct {
	Name    string  `json:"name"`
	Rate    string  `json:"rate"`
	Base    string  `json:"base"`
	Owned   string  `json:"owned,omitempty"`
	Factors []Value `json:"factors,omitempty"`
}

// Item is a generator or an upgrade.
type Item struct {
	Place
	Look
	Name    string `json:"name"`
	Upgrade bool   `json:"upgrade,omitempty"`
	Owned   string `json:"owned"`
	Bought  string `json:"bought"`
	Locked  bool   `json:"locked,omitempty"`
	Maxed   bool   `json:"maxed,omitempty"`
	// One, Ten and Max quote the three ways to buy.
	One Quote `json:"one"`
	Ten Quote `json:"ten"`
	Max Quote `json:"max"`
	// Wait is the seconds until One is affordable at today's rates, or empty for never.
	Wait string `json:"wait,omitempty"`
	// Produces names what a generator makes, and Output is how much a second.
	Produces string `json:"produces,omitempty"`
	Output   string `json:"output,omitempty"`
	// Cycle is the seconds that one cycle takes now, and Progress how far it is, from 0 to 1.
	Cycle    string `json:"cycle,omitempty"`
	Progress string `json:"progress,omitempty"`
	// Adds is what one more would add to some rates.
	Adds []Value `json:"adds,omitempty"`
	// Refund is what selling one would pay, if one can be sold.
	Refund []Value `json:"refund,omitempty"`
	// Effect is what one level of an upgrade does.
	Effect *Effect `json:"effect,omitempty"`
}

// Quote is the price of Count items, by currency.
type Quote struct {
	Count      string  `json:"count"`
	Costs      []Value `json:"costs"`
	Affordable bool    `json:"affordable"`
	// More is true of a Max that was too long to work out: at least Count can be paid for.
	More bool `json:"more,omitempty"`
}

// Effect is a factor on a stat of its targets.
type Effect struct {
	Targets []string `json:"targets"`
	Stat    string   `json:"stat"`
	Factor  string   `json:"factor"`
	// Adds is the factor as a bonus, such as "+20%", if it is summed with others.
	Adds string `json:"adds,omitempty"`
}

// Layer is a prestige layer.
type Layer struct {
	Place
	Name  string `json:"name"`
	Gives string `json:"gives"`
	Gain  string `json:"gain"`
	Count string `json:"count"`
}

// Action is a player's button.
type Action struct {
	Place
	Name    string `json:"name"`
	Key     string `json:"key,omitempty"`
	Point   bool   `json:"point,omitempty"`
	Enabled bool   `json:"enabled"`
}

// Milestone is a goal, and the tick on which it was reached.
type Milestone struct {
	Place
	Name    string `json:"name"`
	Reached bool   `json:"reached"`
	Tick    int64  `json:"tick"`
	// Played is the ticks that the player had played by then, if the world has one.
	Played *int64 `json:"played,omitempty"`
}

// Value is a named value, with the node that holds it where there is one.
type Value struct {
	Place
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Gap is a wait between two purchases or prestiges. EndedBy is empty for the unfinished last one.
type Gap struct {
	From    int64  `json:"from"`
	To      int64  `json:"to"`
	EndedBy string `json:"endedBy,omitempty"`
	// Played is the ticks of it that the player was there for, if the world has one.
	Played *int64 `json:"played,omitempty"`
	// For is what a bot is saving for in the unfinished one.
	For string `json:"for,omitempty"`
}

// Saving is an item that the Auto Buy at a place is saving for.
type Saving struct {
	Place
	Item string `json:"item"`
	// Short lists the currencies that it waits for.
	Short []string `json:"short"`
	// Wait is the seconds until it can be paid for at today's rates, or empty for never.
	Wait string `json:"wait,omitempty"`
}

// Line is one line of the log. Serial counts the run's lines from 1.
type Line struct {
	Place
	Serial  int64  `json:"serial"`
	Tick    int64  `json:"tick"`
	Message string `json:"message"`
	Value   string `json:"value,omitempty"`
}
