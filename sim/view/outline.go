package view

// Outline is what can be tuned in a project and measured of it, and how its last world was paced.
type Outline struct {
	// Stepped is what first made the run take every tick, if anything did.
	Stepped    *Stepping
	Parameters []Parameter
	// Records, Milestones and Resources name those of every graph, in file order.
	Records, Milestones, Resources []string
	// Targets are those of the milestones that have one, in file order.
	Targets []Target
	// Unbought lists the generators and upgrades that were never bought, and Unreached the milestones.
	Unbought  []Unbought
	Unreached []Value
	// Saving lists what the bots are saving for, or would be if they were playing now.
	Saving []Saving
	// Gaps are the longest waits between purchases, the longest first.
	Gaps []Gap
}

// Target is when a milestone is meant to fall: after so many ticks of world time or, if Played, of time played.
type Target struct {
	Place
	Name   string `json:"name"`
	Ticks  int64  `json:"ticks"`
	Played bool   `json:"played,omitempty"`
}

// Unbought is an item that was never bought, and why, as things stand.
type Unbought struct {
	Place
	Name   string `json:"name"`
	Reason Reason `json:"reason"`
	// Rival is what it is beaten by.
	Rival string `json:"rival,omitempty"`
}

// A Reason says why an item was never bought.
type Reason string

// The reasons.
const (
	Locked   Reason = "locked"
	TooDear  Reason = "dear"
	AboveCap Reason = "cap"
	Useless  Reason = "useless"
	Beaten   Reason = "beaten"
	// LeftOut is by a bot's Where or Active.
	LeftOut Reason = "where"
	// Unlisted is among no bot's items.
	Unlisted Reason = "unlisted"
)

// Parameter is a parameter as a run has it. A bound that it lacks is empty.
type Parameter struct {
	Place
	Name  string `json:"name"`
	Value string `json:"value"`
	Min   string `json:"min,omitempty"`
	Max   string `json:"max,omitempty"`
}
