package view

// Outline is what can be tuned in a project and measured of it, and how its last world was paced.
type Outline struct {
	// Stepped is what first made the run take every tick, if anything did.
	Stepped    *Stepping
	Parameters []Parameter
	// Records, Milestones and Resources name those of every graph, in file order.
	Records, Milestones, Resources []string
	// Unbought lists the generators and upgrades that were never bought, and Unreached the milestones.
	Unbought, Unreached []Value
	// Gaps are the longest waits between purchases, the longest first.
	Gaps []Gap
}

// Parameter is a parameter as a run has it. A bound that it lacks is empty.
type Parameter struct {
	Place
	Name  string `json:"name"`
	Value string `json:"value"`
	Min   string `json:"min,omitempty"`
	Max   string `json:"max,omitempty"`
}
