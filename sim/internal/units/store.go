// Package units owns a world's units: their tables of columns, the grids that
// find neighbours, and the machine that runs a For Each Unit over them in batches.
package units

import (
	"errors"
	"math"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// MaxUnits is how many units a world may hold at once.
const MaxUnits = 1_000_000

var (
	errTooMany = errors.New("a world may hold at most 1,000,000 units; despawn some, or spawn fewer")
	errNoIDs   = errors.New("a world may spawn at most 2,147,483,647 units in its life")
)

// gone stands in the owner column of a despawned unit, until its table is compacted.
const gone = -num.One

// A Store holds the units of one world.
//
// A unit's ref is its id, as a fixed number, with its world and its kind in the
// fraction. So refs compare as ids do, and one from an earlier world matches nothing.
type Store struct {
	Tables []*Table
	// Spawned counts the units so far, and so is the last id.
	Spawned int64
	// living counts the units, and bytes is the memory that they are taken to need.
	living int
	bytes  int64
	tag    num.Fixed
	// journal notes what is overwritten while a loop's writes are applied.
	journal  journal
	applying bool
}

// A Table holds the units of one kind, by rising id.
type Table struct {
	*bytecode.Layout
	// columns are longer than rows by at least a batch, so that any batch can be seen as an array.
	columns    [][]num.Fixed
	rows, dead int
	owned      [bytecode.MaxSeats + 1]int
	// heads and links chain the rows whose ids end in the same bits, counting from 1. They are made on demand.
	heads, links []int32
	// grids has one for each owner, and then one for all. They are out of date once version moves on.
	grids   [bytecode.MaxSeats + 2]grid
	version uint64
	// sorted counts the units that have been sorted into grids since TakeWork, and other work as so many.
	sorted int64
	// marked is how many rows there were when a loop's writes began to be applied.
	marked int
}

// NewStore makes the empty store of a run's nth world.
func NewStore(world int64, kinds []*bytecode.Layout) *Store {
	s := &Store{tag: num.Fixed(world) * bytecode.MaxKinds & (num.One - 1)}
	for _, layout := range kinds {
		s.Tables = append(s.Tables, &Table{Layout: layout, columns: make([][]num.Fixed, len(layout.Defaults)), version: 1})
	}
	return s
}

func whole(f num.Fixed) int { return int(f >> 32) }

// ID is the id in a unit's ref.
func ID(ref num.Fixed) int64 { return int64(ref >> 32) }

// Ref is the ref that a unit of a kind has, if it has this id.
func (s *Store) Ref(t *Table, id int64) num.Fixed {
	return num.Fixed(id)*num.One | s.tag | num.Fixed(t.Ordinal)
}

// Count is how many units the table holds.
func (t *Table) Count() int { return t.rows - t.dead }

// Values gives a column, with one value for each unit. It is good until the table next changes.
func (t *Table) Values(column int32) []num.Fixed {
	t.compact()
	return t.columns[column][:t.rows]
}

// At is the value in one row of a column.
func (t *Table) At(column int32, row int) num.Fixed { return t.columns[column][row] }

// Population counts the units that a query asks about.
func (s *Store) Population(q *bytecode.Extra, seat num.Fixed) (count int) {
	for _, kind := range q.Kinds {
		for owner, n := range &s.Tables[kind].owned {
			if q.Whose.Includes(whole(seat), owner) {
				count += n
			}
		}
	}
	return count
}

// TakeWork is about how many instructions' worth has gone into grids and compacting since it was last asked.
func (s *Store) TakeWork() (work int64) {
	for _, t := range s.Tables {
		work, t.sorted = work+4*t.sorted, 0
	}
	return work
}

// tally counts units of a table in, or out.
func (s *Store) tally(t *Table, change int) {
	s.living, s.bytes = s.living+change, s.bytes+int64(change)*bytesOf(t.Layout)
}

// reserve makes room for a number of rows.
func (t *Table) reserve(rows int) {
	if rows+width > len(t.columns[0]) {
		t.resize(rows)
	}
}

func (t *Table) resize(rows int) {
	for i, old := range t.columns {
		t.columns[i] = make([]num.Fixed, rows+rows/4+2*width)
		copy(t.columns[i], old)
	}
}

// Spawn adds a unit, whose owner must be a seat or zero.
func (s *Store) Spawn(t *Table, owner, x, y num.Fixed) (ref num.Fixed, err error) {
	switch {
	case s.living >= MaxUnits:
		return 0, errTooMany
	case s.Spawned >= math.MaxInt32:
		return 0, errNoIDs
	}
	row := t.rows
	t.reserve(row + 1)
	for i, value := range t.Defaults {
		t.columns[i][row] = value
	}
	s.Spawned++
	ref = s.Ref(t, s.Spawned)
	c := t.columns
	c[bytecode.RefColumn][row], c[bytecode.OwnerColumn][row], c[bytecode.XColumn][row], c[bytecode.YColumn][row] = ref, owner, x, y
	s.tally(t, 1)
	t.rows++
	t.owned[whole(owner)]++
	t.version++
	if t.rows <= len(t.heads) {
		t.chain(row)
	} else {
		t.heads = t.heads[:0]
	}
	return ref, nil
}

// Despawn removes the unit in a row. Other rows may move.
func (s *Store) Despawn(t *Table, row int) {
	s.Set(t, bytecode.OwnerColumn, row, gone)
	if !s.applying && t.dead > t.rows/2 {
		t.compact()
	}
}

// Set writes one value of a living unit.
func (s *Store) Set(t *Table, column int32, row int, value num.Fixed) {
	if s.applying {
		s.journal.save(t, column, row, 1)
	}
	at := &t.columns[column][row]
	if column == bytecode.OwnerColumn {
		t.owned[whole(*at)]--
		if value == gone {
			t.dead++
			s.tally(t, -1)
		} else {
			t.owned[whole(value)]++
		}
	}
	if *at = value; column <= bytecode.YColumn {
		t.version++
	}
}

// Select marks a seat's units within a box and, unless it adds to them, no others of that seat.
func (s *Store) Select(seat int, low, high [2]num.Fixed, add bool) {
	for _, t := range s.Tables {
		xs, ys, selected := t.Values(bytecode.XColumn), t.Values(bytecode.YColumn), t.Values(bytecode.SelectedColumn)
		for row, owner := range t.Values(bytecode.OwnerColumn) {
			if x, y := xs[row], ys[row]; whole(owner) == seat {
				selected[row] = bytecode.Truth(x >= low[0] && x <= high[0] && y >= low[1] && y <= high[1] || add && selected[row] != 0)
			}
		}
	}
}

// compact drops the rows of despawned units.
func (t *Table) compact() {
	if t.dead == 0 {
		return
	}
	owners, kept := t.columns[bytecode.OwnerColumn], 0
	for from := 0; from < t.rows; from++ {
		end := from
		for end < t.rows && owners[end] != gone {
			end++
		}
		for i := 0; i < len(t.columns) && kept < from && from < end; i++ {
			copy(t.columns[i][kept:], t.columns[i][from:end])
		}
		kept, from = kept+end-from, end
	}
	t.sorted += int64(t.rows) * int64(len(t.columns)) / 64
	t.rows, t.dead, t.heads = kept, 0, t.heads[:0]
	t.version++
	// Only living units count as memory, so kinds that are many in turn must not each keep their room.
	if len(t.columns[0]) > 3*kept+16*width {
		t.resize(kept)
		t.heads, t.links, t.grids = nil, nil, [len(t.grids)]grid{}
	}
}

// recount works out again what is kept beside the columns.
func (s *Store) recount(t *Table) {
	s.tally(t, -t.Count())
	t.owned, t.dead = [len(t.owned)]int{}, 0
	for _, owner := range t.columns[bytecode.OwnerColumn][:t.rows] {
		if owner == gone {
			t.dead++
		} else {
			t.owned[whole(owner)]++
		}
	}
	s.tally(t, t.Count())
	t.version++
}

// resized gives a list a length, with room to spare if it must grow. What it holds is arbitrary.
func resized[T any](list []T, length int) []T {
	if length > cap(list) {
		return make([]T, length, length+length/4)
	}
	return list[:length]
}
