package graph

// A NodeType describes one kind of node.
type NodeType struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Category Category `json:"category"`
	Help     string   `json:"help"`
	Inputs   []Port   `json:"inputs"`
	Outputs  []Port   `json:"outputs"`
	// Keywords are further words by which a search finds the node.
	Keywords []string `json:"keywords,omitempty"`
	// Reads are the fields that formulas can read on the thing that the node defines.
	Reads []string `json:"reads,omitempty"`
	// Function is how a formula calls this node, such as "min(a, b)", if it can.
	Function string `json:"function,omitempty"`
}

// A Catalogue is the ordered list of node types that projects may use.
type Catalogue struct {
	types []NodeType
	index map[string]int
}

// NewCatalogue indexes types by id.
func NewCatalogue(types []NodeType) *Catalogue {
	c := &Catalogue{types: types, index: make(map[string]int, len(types))}
	for i, t := range types {
		c.index[t.ID] = i
	}
	return c
}

// Types lists the node types in palette order. Callers must not change them.
func (c *Catalogue) Types() []NodeType { return c.types }

// Type finds a node type by id, or returns nil.
func (c *Catalogue) Type(id string) *NodeType {
	if i, ok := c.index[id]; ok {
		return &c.types[i]
	}
	return nil
}
