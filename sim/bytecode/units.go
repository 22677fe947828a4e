package bytecode

import (
	"math"

	"tickloom/sim/num"
)

// The limits of a world.
const (
	MaxSeats = 8
	MaxKinds = 256
)

// A UnitField is a name that units may have a value for. It has one type in the whole project.
type UnitField struct {
	Name string
	Type Type
}

// The fields of every unit, which begin [Program.UnitFields].
const (
	IDField int32 = iota
	OwnerField
	PosField
	SelectedField
)

// The columns of every kind. The first holds each unit's own ref, whose whole part is its id.
const (
	RefColumn int32 = iota
	OwnerColumn
	XColumn
	YColumn
	SelectedColumn
)

// A Layout is the columns of a unit kind, and how it is drawn.
type Layout struct {
	// Ordinal is its place among its world's kinds.
	Ordinal uint8
	// Fields lists its fields in the order of their columns, of which a vec has two.
	Fields []int32
	// Defaults holds a new unit's value in each column.
	Defaults []num.Fixed
	// columns gives the first column of each field, plus one.
	columns []int32

	Shape, Color string
	// Health is the field that its health bar shows, or IDField for none.
	Health           int32
	Size, FullHealth Code
}

// Add gives the kind a field, with the default of each of its columns.
func (l *Layout) Add(field int32, defaults ...num.Fixed) {
	for len(l.columns) <= int(field) {
		l.columns = append(l.columns, 0)
	}
	l.columns[field] = int32(len(l.Defaults)) + 1
	l.Fields, l.Defaults = append(l.Fields, field), append(l.Defaults, defaults...)
}

// Column is the first column of a field, or -1 if the kind has no such field.
func (l *Layout) Column(field int32) int32 {
	if int(field) >= len(l.columns) {
		return -1
	}
	return l.columns[field] - 1
}

// IsUnit reports whether a ref is to a unit, living or not, rather than to a thing or to none.
func IsUnit(ref num.Fixed) bool { return ref >= num.One }

// IsThing reports whether a ref is to a thing.
func IsThing(ref num.Fixed) bool { return ref > 0 && ref < num.One }

// Unborn is the ref that a Spawn gives inside a loop, before there is a unit. When
// the loop's writes are applied, it means the unit that the Spawn has kept in its slot.
func Unborn(slot int32) num.Fixed { return -1 - num.Fixed(slot) }

// A Loop is a For Each Unit.
type Loop struct {
	Kind ThingID
	// Body is run for each unit. Its jumps go forward, except from the end of a loop to its top.
	Body Code
	// Own is the first of the registers that stand for the current unit's columns.
	Own int32
	// Locals hold the outputs of the body's acting nodes, and begin as zero for each unit.
	Locals []Operand
}

// Whose says which owners' units count, as seen from a seat.
type Whose uint8

// The choices, in the order of WhoseNames. Units that nobody owns are no one's enemy.
const (
	Anyone Whose = iota
	Mine
	Enemy
)

// WhoseNames spells the choices as projects store them.
var WhoseNames = []string{"any", "mine", "enemy"}

// Includes reports whether an owner's units count for a seat.
func (w Whose) Includes(seat, owner int) bool {
	return w == Anyone || w == Mine && owner == seat || w == Enemy && owner != seat && owner != 0
}

// Everywhere is the radius that leaves nothing out.
const Everywhere = num.Fixed(math.MaxInt64)

// An Extra holds what does not fit in an instruction: fixed registers and, for a query, what it asks about.
type Extra struct {
	Regs  []int32
	Kinds []uint8
	Whose Whose
}

// IsSeat reports whether a value is a whole number from least to most.
func IsSeat(seat num.Fixed, least, most int32) bool {
	return seat%num.One == 0 && seat >= num.Fixed(least)*num.One && seat <= num.Fixed(most)*num.One
}
