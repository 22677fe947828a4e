package units

import (
	"math/bits"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// index makes the chains by which a ref leads to its row.
func (t *Table) index() {
	size := 1 << bits.Len(uint(t.rows))
	t.heads, t.links = resized(t.heads, size), resized(t.links, size)
	clear(t.heads)
	t.sorted += int64(t.rows) / 16
	for row := range t.rows {
		t.chain(row)
	}
}

func (t *Table) chain(row int) {
	head := &t.heads[whole(t.columns[bytecode.RefColumn][row])&(len(t.heads)-1)]
	t.links[row], *head = *head, int32(row+1)
}

// rowOf gives the row that holds a ref, or -1. The chains must be there.
func (t *Table) rowOf(ref num.Fixed) int {
	link := t.heads[whole(ref)&(len(t.heads)-1)]
	for link != 0 && t.columns[bytecode.RefColumn][link-1] != ref {
		link = t.links[link-1]
	}
	return int(link - 1)
}

// tableOf gives the table that a ref leads to, if it is to a unit.
func (s *Store) tableOf(ref num.Fixed) *Table {
	if kind := int(uint8(ref)); bytecode.IsUnit(ref) && kind < len(s.Tables) {
		return s.Tables[kind]
	}
	return nil
}

// Find gives the table and row of a living unit, or no table.
func (s *Store) Find(ref num.Fixed) (t *Table, row int) {
	if t = s.tableOf(ref); t == nil {
		return nil, 0
	}
	if len(t.heads) == 0 {
		t.index()
	}
	if row = t.rowOf(ref); row < 0 || t.columns[bytecode.OwnerColumn][row] == gone {
		return nil, 0
	}
	return t, row
}

// Living is a ref as it reads now: none, unless it is to a thing or a living unit.
func (s *Store) Living(ref num.Fixed) num.Fixed {
	if t, _ := s.Find(ref); t == nil && !bytecode.IsThing(ref) {
		return 0
	}
	return ref
}
