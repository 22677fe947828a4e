package view

// The layout of [Arena.Units]: each unit is UnitSize bytes, little-endian.
//
//	0   uint32  id
//	4   int32   x, in parts of 1/PositionScale
//	8   int32   y
//	12  uint8   kind, an index into Arena.Kinds
//	13  uint8   owner: a seat, or 0 for nobody
//	14  uint8   health, from 0 to 255 of full; 255 for a kind without any
//	15  uint8   1 if its owner has selected it
const (
	UnitSize      = 16
	PositionScale = 1024
)

// Arena is the last world's units at one moment.
type Arena struct {
	// Limit is the most units to list, or 0 for all. The caller sets it.
	Limit int   `json:"-"`
	Ticks int64 `json:"ticks"`
	// World counts the run's worlds from 1. Ids begin again with each.
	World  int64      `json:"world"`
	Width  string     `json:"width"`
	Height string     `json:"height"`
	Kinds  []UnitKind `json:"kinds"`
	// Total is how many units there are. Where Units lists fewer, it is a sample
	// that keeps the rare kinds whole, and much the same units from one moment to the next.
	Total int `json:"total"`
	// Units stand kind by kind, and by rising id within a kind. Filling an Arena again reuses the array.
	Units []byte `json:"units"`
}

// UnitKind is how one kind of unit is drawn.
type UnitKind struct {
	Place
	Name string `json:"name"`
	// Shape is circle, square, triangle or diamond.
	Shape string `json:"shape"`
	// Color is owner, for the owner's, or gray, red, orange, yellow, green, blue or violet.
	Color string `json:"color"`
	// Size is the width of one, in the arena's own measure.
	Size string `json:"size"`
	// Health names the field that its health bar shows, if it has one.
	Health string `json:"health,omitempty"`
	Count  int    `json:"count"`
}

// Unit asks for one unit's fields.
type Unit struct {
	ID int64 `json:"id"`
	// Kind is the name of its kind, or empty if there is no such unit any more.
	Kind   string  `json:"kind"`
	Fields []Value `json:"fields"`
}
