package view

// Chart is the history of the last world, thinned to a bounded number of points.
type Chart struct {
	// Epoch changes whenever earlier points do: on thinning, and with a new world.
	// Until then only the last point, which is the present, is replaced.
	Epoch int     `json:"epoch"`
	Ticks []int64 `json:"ticks"`
	// Amounts has a series for each resource and unit kind, and Variables one for each numeric variable.
	Amounts   []Series `json:"amounts"`
	Variables []Series `json:"variables"`
	// Outputs has a series for each generator and income: what it makes a second.
	Outputs []Series `json:"outputs"`
	Marks   []Mark   `json:"marks"`
}

// Series holds one value for each of a chart's ticks.
type Series struct {
	Name string `json:"name"`
	// Into names what an output goes to.
	Into   string   `json:"into,omitempty"`
	Values []string `json:"values"`
}

// Mark is an event on the time axis: a "purchase", "milestone" or "reset".
// Count is how many like it the mark stands for.
type Mark struct {
	Tick  int64  `json:"tick"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// Probe asks for what a node's output last gave.
type Probe struct {
	Place
	Port string `json:"port"`
	// Value is the answer, or empty if it has given nothing yet.
	Value string `json:"value"`
}
