package graph

import (
	"slices"
	"strings"
)

// A PortType is what travels along a wire.
type PortType string

// The port types. Quantity and Any take their real type from what is wired or
// typed into the node.
const (
	Flow     PortType = "flow"
	Number   PortType = "number"
	Fixed    PortType = "fixed"
	Bool     PortType = "bool"
	Vec      PortType = "vec"
	Ref      PortType = "ref"
	Quantity PortType = "quantity" // a number, fixed, bool or vec
	Any      PortType = "any"      // a quantity or a ref
	WorldRef PortType = "world"
	Host     PortType = "host"
	Rows     PortType = "rows"
)

// A Field is how an input's value is typed on the card.
type Field string

// The kinds of field.
const (
	FormulaField Field = "formula"
	NameField    Field = "name"    // declares a name that formulas can read
	NamesField   Field = "names"   // refers to things by name, separated by commas
	AmountsField Field = "amounts" // a list such as "Wood: 3, Stone: 2 * Level"
	TextField    Field = "text"    // taken as it stands
	ChoiceField  Field = "choice"  // one of the port's Choices
	GraphField   Field = "graph"   // the id of a graph that has the port's Profile
	PortsField   Field = "ports"   // a list such as "amount: number, who: ref"
)

// A Port is an input or an output of a node type. An input with no Type takes
// no wire, and one with no Field takes only a wire.
type Port struct {
	Key     string              `json:"key"`
	Label   string              `json:"label"`
	Help    string              `json:"help,omitempty"`
	Type    PortType            `json:"type,omitempty"`
	Field   Field               `json:"field,omitempty"`
	Default string              `json:"default,omitempty"`
	Choices []string            `json:"choices,omitempty"`
	Profile GraphContextProfile `json:"profile,omitempty"`
	// Starter is the value that a card gets when it is added in the editor.
	Starter string `json:"starter,omitempty"`
	// TypeFrom names the input whose value is this port's type.
	TypeFrom string `json:"typeFrom,omitempty"`
	// Locals are the names that a formula here may read besides the project's.
	Locals   []string `json:"locals,omitempty"`
	Required bool     `json:"required,omitempty"`
	// Live marks an input that always has its current value.
	Live bool `json:"live,omitempty"`
	// Many marks a data input that takes any number of wires.
	Many bool `json:"many,omitempty"`
	// Advanced marks a port that the card shows only once it is used.
	Advanced bool `json:"advanced,omitempty"`
	// Entries marks an input whose rows are parts of one thing, and so declare no names.
	Entries bool `json:"entries,omitempty"`
	// Later marks an input that came after tables may have had a column of its name, or of one like it, for something else.
	Later bool `json:"-"`
}

// Yields reports whether a later choice leaves a table's column of its name alone, since no cell there is one of its choices.
func (p Port) Yields(table [][]string, column int) bool {
	return p.Later && p.Field == ChoiceField && !slices.ContainsFunc(table, func(cells []string) bool {
		return column < len(cells) && slices.ContainsFunc(p.Choices, func(c string) bool { return strings.EqualFold(c, strings.TrimSpace(cells[column])) })
	})
}
