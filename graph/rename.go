package graph

import (
	"maps"
	"slices"
	"strings"

	"tickloom/internal/formula"
)

const (
	nameKey       = "name"
	parameterType = "data.parameter"
)

// A slot is a place that holds text: an input on a card, or a table's cell.
type slot struct {
	// at is the edit that sets the slot, without its value.
	at   Edit
	text string
	port Port
}

// canRead reports whether the slot holds a formula, and not quoted text, in which no local name hides this one.
func (s slot) canRead(name string) bool {
	hidden := slices.ContainsFunc(s.port.Locals, func(local string) bool { return sameName(local, name) })
	return s.port.Field == FormulaField && !hidden && !strings.HasPrefix(strings.TrimSpace(s.text), `"`)
}

// slots lists every place in a graph where something is typed.
func (b *batch) slots(s *sheet) []slot {
	var slots []slot
	for _, n := range s.nodes.items() {
		inputs, _ := b.ports(b.catalogue, n)
		for _, port := range inputs {
			if text, ok := n.Values[port.Key]; ok {
				slots = append(slots, slot{Edit{Op: opSetValue, Graph: s.head.ID, ID: n.ID, Port: port.Key}, text, port})
			}
		}
		if len(n.Table) == 0 {
			continue
		}
		for column, port := range b.columns(s, n) {
			for row, cells := range n.Table {
				if row > 0 && column < len(cells) {
					slots = append(slots, slot{Edit{Op: opSetCell, Graph: s.head.ID, ID: n.ID, Row: row, Column: column}, cells[column], port})
				}
			}
		}
	}
	return slots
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
	ports := make([]Port, len(table.Table[0]))
	for column, header := range table.Table[0] {
		ports[column].Field = FormulaField
		if i := slices.IndexFunc(inputs, func(p Port) bool { return sameName(p.Key, header) }); i >= 0 {
			ports[column] = inputs[i]
		}
	}
	return ports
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

// rename sets a name, and rewrites every use of the old one.
func (b *batch) rename(home *sheet, e Edit) error {
	n, err := find(&home.nodes, e, "node")
	if err != nil {
		return err
	}
	name, err := decode(e, e.Value, (*reader).name)
	if err != nil {
		return err
	}
	name = strings.TrimSpace(name)
	set, old := Edit{Op: opSetValue, Graph: e.Graph, ID: e.ID, Port: nameKey}, n.Values[nameKey]
	if e.Row != 0 {
		column := -1
		if e.Row > 0 && e.Row < len(n.Table) {
			column = slices.IndexFunc(n.Table[0], func(header string) bool { return sameName(header, nameKey) })
		}
		if column < 0 || column >= len(n.Table[e.Row]) {
			return conflict("the table of node %q has no name in row %d", e.ID, e.Row)
		}
		set, old = Edit{Op: opSetCell, Graph: e.Graph, ID: e.ID, Row: e.Row, Column: column}, n.Table[e.Row][column]
	}
	set.Value, set.Was = encode(name), e.Was
	if name == "" || strings.TrimSpace(old) == "" {
		return b.apply(set)
	}
	uses, err := b.rewrites(home, n.Type == parameterType, old, name)
	if err != nil {
		return err
	}
	return b.all(append(uses, set))
}

// rewrites lists the edits that make the uses of a name, declared in home, use another.
func (b *batch) rewrites(home *sheet, parameter bool, old, name string) ([]Edit, error) {
	scope := b.scope(home, parameter, old)
	if declarations(scope, old) != 1 {
		return nil, nil // A copy is getting its own name, and the uses stay with the original.
	}
	var changed []slot
	for _, s := range scope {
		text := s.text
		if s.port.Field == NamesField {
			text = formula.RenameInList(text, old, name)
		} else if s.canRead(old) {
			text = formula.Rename(text, old, name)
		}
		if text != s.text {
			s.text = text
			changed = append(changed, s)
		}
	}
	edits := b.fillSlots(changed)
	if parameter {
		edits = append(edits, b.renameInScenarios(old, name)...)
	}
	if len(edits) == 0 {
		return nil, nil
	}
	// Once rewritten to a wrong or taken name, the uses could not be told apart again.
	if err := formula.ValidName(name); err != nil {
		return nil, forbid("cannot rename %q: %w", old, err)
	}
	if !sameName(old, name) && declarations(scope, name) > 0 {
		return nil, forbid("cannot rename %q: something else is already named %q", old, name)
	}
	return edits, nil
}

// fillSlots lists the edits that store the slots' texts. A table is set as a
// whole, since each edit of a single cell copies the list of rows.
func (b *batch) fillSlots(slots []slot) (edits []Edit) {
	for len(slots) > 0 {
		e := slots[0].at
		if e.Op == opSetValue {
			e.Value, slots = encode(slots[0].text), slots[1:]
			edits = append(edits, e)
			continue
		}
		s, _ := b.sheets.get(e.Graph)
		n, _ := s.nodes.get(e.ID)
		table := make([][]string, len(n.Table))
		for row, cells := range n.Table {
			table[row] = slices.Clone(cells)
		}
		for ; len(slots) > 0 && slots[0].at.Graph == e.Graph && slots[0].at.ID == e.ID; slots = slots[1:] {
			table[slots[0].at.Row][slots[0].at.Column] = slots[0].text
		}
		edits = append(edits, Edit{Op: opSetTable, Graph: e.Graph, ID: e.ID, Value: encode(table)})
	}
	return edits
}

// scope lists the slots in which a name declared in home means that declaration.
// Each World graph has its own names. The Idle graph and functions share those
// of the worlds that are made, and parameters belong to the whole project.
func (b *batch) scope(home *sheet, parameter bool, name string) []slot {
	sheets, slots, made := b.sheets.items(), map[*sheet][]slot{}, map[string]bool{}
	for _, s := range sheets {
		slots[s] = b.slots(s)
		for _, slot := range slots[s] {
			if slot.port.Field == GraphField {
				made[slot.text] = true
			}
		}
	}
	local := home.head.Profile == WorldProfile && !parameter
	rival := local && slices.ContainsFunc(sheets, func(s *sheet) bool {
		return s != home && s.head.Profile == WorldProfile && made[s.head.ID] && declarations(slots[s], name) > 0
	})
	var scope []slot
	for _, s := range sheets {
		if s == home || !rival && (!local || s.head.Profile != WorldProfile) && declarations(slots[s], name) == 0 {
			scope = append(scope, slots[s]...)
		}
	}
	return scope
}

func (b *batch) renameInScenarios(old, name string) []Edit {
	scenarios, changed := slices.Clone(b.head.Scenarios), false
	for i, s := range scenarios {
		scenarios[i].Values = make(map[string]string, len(s.Values))
		for _, key := range slices.Sorted(maps.Keys(s.Values)) {
			if sameName(key, old) {
				scenarios[i].Values[name], changed = s.Values[key], true
			} else {
				scenarios[i].Values[key] = s.Values[key]
			}
		}
	}
	if !changed {
		return nil
	}
	return []Edit{{Op: opSetScenarios, Value: encode(scenarios)}}
}
