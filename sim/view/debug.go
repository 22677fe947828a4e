package view

// Breaks is a set of breakpoints, and what has hit them.
type Breaks struct {
	Points []Breakpoint
	// Hits holds the first [MaxHits] since the caller last emptied it.
	Hits []Hit
}

// MaxHits bounds [Breaks.Hits], since one tick may pass a node millions of times.
const MaxHits = 100

// A Breakpoint is a node of a flow, with the outputs to read whenever a flow comes to it.
type Breakpoint struct {
	Place
	Reads []Probe
}

// A Hit is a flow at a breakpoint: the node has read its inputs, and has yet to act.
type Hit struct {
	Place
	// Tick is the world's.
	Tick int64 `json:"tick"`
	// Inputs are what the node has read, by port, and Values the answers to its breakpoint's Reads.
	Inputs []Value `json:"inputs"`
	Values []Probe `json:"values"`
}

// A Watch is a formula's value, or why it has none.
type Watch struct {
	// Node is the Formula node of the Idle graph that holds it.
	Node    string `json:"-"`
	Formula string `json:"formula"`
	Value   string `json:"value"`
	Problem string `json:"problem,omitempty"`
}
