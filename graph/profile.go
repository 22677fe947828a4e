package graph

// A Category groups node types in the palette, and decides which graphs may hold them.
type Category string

// The categories of node.
const (
	Idle     Category = "Idle"
	World    Category = "World"
	Gameplay Category = "Gameplay"
	Data     Category = "Data"
)

// A GraphContextProfile says which categories of node a graph may hold.
type GraphContextProfile string //nolint:revive // The name is the product's own term.

// The profiles.
const (
	IdleProfile     GraphContextProfile = "idle"
	WorldProfile    GraphContextProfile = "world"
	FunctionProfile GraphContextProfile = "function"
)

// Categories lists what the profile allows. An unknown profile allows nothing.
func (p GraphContextProfile) Categories() []Category {
	switch p {
	case IdleProfile:
		return []Category{Idle, Gameplay, Data}
	case WorldProfile:
		return []Category{World, Gameplay, Data}
	case FunctionProfile:
		return []Category{Gameplay, Data}
	}
	return nil
}
