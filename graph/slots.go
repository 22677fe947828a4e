package graph

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"tickloom/graph/formula"
)

// A slot is a place that holds text: an input on a card, or a table's cell.
type slot struct {
	// at is the edit that sets the slot, without its value.
	at   Edit
	text string
	port Port
	// rowOf is the folded name of its table, if it names a row of which no thing is made.
	rowOf string
}

// holdsFormula is false of quoted text, and of a text so far past a formula's limit that reading it would take long.
func (s slot) holdsFormula() bool {
	return s.port.Field == FormulaField && len(s.text) <= utf8.UTFMax*formula.MaxLength && !strings.HasPrefix(strings.TrimSpace(s.text), `"`)
}

func (s slot) holdsAmounts() bool {
	return s.port.Field == AmountsField && len(s.text) <= utf8.UTFMax*formula.MaxLength
}

// hides reports whether a name has a meaning of its own in the slot, as n has in a cost.
func (s slot) hides(name string) bool {
	return slices.ContainsFunc(s.port.Locals, func(local string) bool { return sameName(local, name) })
}

// renamed gives the slot's text with each use of one name changed to another.
func (s slot) renamed(old, name string) string {
	return s.renamedIf(old, name, func(string) bool { return true })
}

// renamedIf is [slot.renamed] for the uses that [formula.RenameIf] would choose.
func (s slot) renamedIf(old, name string, chosen func(table string) bool) string {
	switch {
	case s.port.Field == NamesField && len(s.text) <= formula.MaxListSize:
		return formula.RenameInListIf(s.text, old, name, chosen)
	case s.holdsAmounts():
		return formula.RewriteAmounts(s.text, func(entry string) string { return formula.RenameInEntry(entry, old, name, chosen) }, func(text string) string {
			return slot{text: text, port: Port{Field: FormulaField, Locals: s.port.Locals}}.renamedIf(old, name, chosen)
		})
	case s.holdsFormula() && !s.hides(old):
		return formula.RenameIf(s.text, old, name, chosen)
	}
	return s.text
}

// slots lists every place in a graph where something is typed.
func (b *batch) slots(s *sheet) []slot {
	var slots []slot
	for _, n := range s.nodes.items() {
		slots = append(slots, b.slotsOf(s, n)...)
	}
	return slots
}

func (b *batch) slotsOf(s *sheet, n *Node) (slots []slot) {
	inputs, _ := b.ports(b.catalogue, n)
	for _, port := range inputs {
		if text, ok := n.Values[port.Key]; ok {
			slots = append(slots, slot{Edit{Op: opSetValue, Graph: s.head.ID, ID: n.ID, Port: port.Key}, text, port, ""})
		}
	}
	if len(n.Table) == 0 {
		return slots
	}
	for column, port := range b.columns(s, n) {
		rowOf := ""
		if port.Field == NameField {
			rowOf = b.plainName(s, n)
		}
		for row, cells := range n.Table {
			if row > 0 && column < len(cells) {
				slots = append(slots, slot{Edit{Op: opSetCell, Graph: s.head.ID, ID: n.ID, Row: row, Column: column}, cells[column], port, rowOf})
			}
		}
	}
	return slots
}

// plainName is the folded name of a table of whose rows no things are made, or else "".
func (b *batch) plainName(s *sheet, table *Node) string {
	if len(s.wiresAt(table.ID)) > 0 && !b.holdsEntries(s, table) {
		return ""
	}
	return formula.Fold(table.Values[nameKey])
}

// holdsEntries reports whether a table is wired, and only to inputs that take its rows as entries.
func (b *batch) holdsEntries(s *sheet, table *Node) bool {
	wires := s.wiresAt(table.ID)
	return len(wires) > 0 && !slices.ContainsFunc(wires, func(w Wire) bool {
		n, ok := s.nodes.get(w.To.Node)
		if !ok {
			return true
		}
		inputs, _ := b.ports(b.catalogue, n)
		port := findPort(inputs, w.To.Port)
		return port == nil || !port.Entries
	})
}

// nameColumn gives the column that names a table's rows, or -1.
func (s *sheet) nameColumn(table *Node) int { return s.matching(table).Column(table.Table[0], nameKey) }

// rowNames lists what a table's rows would be called, if these were its cells.
func (s *sheet) rowNames(table *Node, cells [][]string) (names []string) {
	if len(cells) == 0 {
		return nil
	}
	column := s.matching(table).Column(cells[0], nameKey)
	for _, row := range cells[1:] {
		if column >= 0 && column < len(row) {
			names = append(names, row[column])
		}
	}
	return names
}

func cloneTable(table [][]string) [][]string {
	rows := slices.Clone(table)
	for row, cells := range rows {
		rows[row] = slices.Clone(cells)
	}
	return rows
}

// columns gives the input that each of a table's columns fills. Any other column holds formulas.
func (b *batch) columns(s *sheet, table *Node) []Port {
	inputs := []Port{{Key: nameKey, Field: NameField}}
	for _, w := range s.wiresAt(table.ID) {
		if n, ok := s.nodes.get(w.To.Node); ok && w.From.Node == table.ID {
			more, _ := b.ports(b.catalogue, n)
			inputs = append(inputs, more...)
		}
	}
	if formula.Fold(table.Values[nameKey]) == "" && b.holdsEntries(s, table) {
		inputs[0].Field = TextField // no formula can name such a row
	}
	// A column that a formula reads holds formulas, though an input for text has since taken its name.
	inputs = slices.DeleteFunc(inputs, func(p Port) bool {
		return p.Later && slices.ContainsFunc(table.Table[0], func(header string) bool { return sameName(p.Key, header) }) && b.mentionsField(p.Key)
	})
	ports, matching := make([]Port, len(table.Table[0])), s.matching(table)
	for column, header := range table.Table[0] {
		ports[column].Field = FormulaField
		if i := slices.IndexFunc(inputs, func(p Port) bool { return header != "" && sameName(matching.Title(p.Key), header) }); i >= 0 && !inputs[i].Yields(table.Table, column) {
			ports[column] = inputs[i]
		}
	}
	return ports
}

// mentionsField reports whether anything typed in the project has a word after a dot.
func (b *batch) mentionsField(word string) bool {
	has := func(text string) bool {
		return strings.Contains(text, ".") && strings.Contains(strings.ToLower(text), "."+word)
	}
	return slices.ContainsFunc(b.sheets.items(), func(s *sheet) bool {
		return slices.ContainsFunc(s.nodes.items(), func(n *Node) bool {
			return slices.ContainsFunc(slices.Collect(maps.Values(n.Values)), has) ||
				slices.ContainsFunc(n.Table, func(cells []string) bool { return slices.ContainsFunc(cells, has) })
		})
	})
}

func sameName(a, b string) bool { return formula.Fold(a) == formula.Fold(b) }

// declarations counts the slots that declare a name.
func declarations(slots []slot, name string) (count int) {
	for _, s := range slots {
		if s.port.Field == NameField && sameName(s.text, name) {
			count++
		}
	}
	return count
}
