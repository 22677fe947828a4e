package graph

import (
	"maps"
	"slices"
	"strings"

	"tickloom/graph/formula"
)

const (
	nameKey       = "name"
	parameterType = "data.parameter"
)

// rename sets a name, and rewrites every use of the old one.
func (b *batch) rename(home *sheet, e Edit) error {
	n, err := find(b, &home.nodes, e)
	if err != nil {
		return err
	}
	name, err := decode(e, e.Value, (*reader).name)
	if err != nil {
		return err
	}
	name = strings.TrimSpace(name)
	if e.Port == fieldsKey && n.Type == unitKindType {
		return b.renameFields(home, n, e, name)
	}
	if e.Port != "" && e.Port != nameKey {
		return renameWrongPort.With(e.Op)
	}
	set, old := Edit{Op: opSetValue, Graph: e.Graph, ID: e.ID, Port: nameKey}, n.Values[nameKey]
	rowOf := ""
	if e.Row != 0 {
		rowOf = b.plainName(home, n)
		column := -1
		if e.Row > 0 && e.Row < len(n.Table) {
			column = home.nameColumn(n)
		}
		if column < 0 || column >= len(n.Table[e.Row]) {
			return conflict(rowHasNoName.With(b.card(home, n), e.Row))
		}
		set, old = Edit{Op: opSetCell, Graph: e.Graph, ID: e.ID, Row: e.Row, Column: column}, n.Table[e.Row][column]
	}
	set.Value, set.Was = encode(name), e.Was
	if e.Row != 0 && b.columns(home, n)[set.Column].Field != NameField {
		return b.apply(set)
	}
	if !sameName(old, name) {
		if err := b.checkCapture(home, n.Type == parameterType, name); err != nil {
			return err
		}
	}
	if name == "" || strings.TrimSpace(old) == "" {
		return b.apply(set)
	}
	uses, err := b.rewrites(home, n.Type == parameterType, rowOf, old, name)
	if err != nil {
		return err
	}
	return b.all(append(uses, set))
}

// rewrites lists the edits that make the uses of a name, declared in home, use another. With rowOf, it is the name of a row of that plain table.
func (b *batch) rewrites(home *sheet, parameter bool, rowOf, old, name string) ([]Edit, error) {
	scope := b.scope(home, parameter, old)
	// A plain table's row may share its name with a thing, or with a row of another. Its own uses are those like Stages[Forest].
	namesakes := map[string]int{}
	for _, s := range scope {
		if s.port.Field == NameField && sameName(s.text, old) {
			namesakes[s.rowOf]++
		}
	}
	means := func(table string) bool {
		return table == rowOf || namesakes[table] == 0 && (rowOf == "" || len(namesakes) == 1)
	}
	if namesakes[rowOf] != 1 {
		return nil, nil // A copy is getting its own name, and the uses stay with the original.
	}
	// Once rewritten to a wrong or taken name, the uses could not be told apart again.
	var objection error
	if err := formula.ValidName(name); err != nil {
		objection = forbid(renameToBadName.With(old, err))
	} else if !sameName(old, name) && declarations(scope, name) > 0 {
		objection = forbid(renameToTakenName.With(old, name))
	}
	renamed := func(s slot, name string) string { return s.renamedIf(old, name, means) }
	if objection == nil && slices.ContainsFunc(scope, func(s slot) bool { return s.hides(name) && renamed(s, name) != s.text }) {
		objection = forbid(renameToHiddenName.With(old, name))
	}
	edits, err := b.rewrite(scope, name, objection, renamed)
	if err != nil || !parameter {
		return edits, err
	}
	scenarios := b.renameInScenarios(old, name)
	if len(scenarios) > 0 && objection != nil {
		return nil, objection
	}
	return append(edits, scenarios...), nil
}

// rewrite lists the edits that put a new name into the slots that use the old one.
// An objection to the name counts only if there is such a slot.
func (b *batch) rewrite(slots []slot, name string, objection error, renamed func(s slot, name string) string) ([]Edit, error) {
	if objection != nil {
		name = "" // enough to find a use, however long the name is
	}
	var changed []slot
	size := b.size
	for _, s := range slots {
		text := renamed(s, name)
		if text == s.text {
			continue
		}
		if objection != nil {
			return nil, objection
		}
		if size += len(text) - len(s.text); size > MaxFileSize {
			return nil, errFileSize
		}
		s.text = text
		changed = append(changed, s)
	}
	return b.fillSlots(changed), nil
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
		table := cloneTable(n.Table)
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
