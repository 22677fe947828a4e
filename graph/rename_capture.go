package graph

import (
	"cmp"
	"slices"

	"tickloom/graph/formula"
)

// builtInNames are those that a formula reads as the engine's, unless the project declares them.
var builtInNames = []string{"time", "tick", "unit", "seat", "seats", "hasplayer", "none"}

// BuiltInNames lists, folded, the names that a formula can read though nothing declares them.
func BuiltInNames() []string { return slices.Clone(builtInNames) }

// checkCapture refuses a name for something in home if formulas that read it as something else would then read that.
func (b *batch) checkCapture(home *sheet, parameter bool, name string) error {
	local := home.head.Profile == FunctionProfile && !parameter
	hasMeaning := slices.Contains(builtInNames, formula.Fold(name)) ||
		local && slices.ContainsFunc(b.sheets.items(), func(s *sheet) bool {
			return s.head.Profile != FunctionProfile && declarations(b.slots(s), name) > 0
		})
	if !hasMeaning {
		return nil
	}
	for _, place := range b.scope(home, parameter, name) {
		s, n := b.node(place.at.Graph, place.at.ID)
		sees := parameter || s == home || !local && s.head.Profile != WorldProfile
		if sees && place.renamed(name, "") != place.text {
			return forbid(renameCaptures.With(name, b.card(s, n)))
		}
	}
	return nil
}

// checkNewRows is [batch.checkCapture] for each name that a table's rows are about to gain.
// An undo only puts back what was there, so it may.
func (m *merge) checkNewRows(s *sheet, n *Node, table [][]string) error {
	if m.Whole {
		return nil
	}
	// Few names have another meaning, so only those cost a search.
	meant := map[string]bool{}
	for _, name := range builtInNames {
		meant[name] = true
	}
	for _, other := range m.sheets.items() {
		if s.head.Profile != FunctionProfile || other.head.Profile == FunctionProfile {
			continue
		}
		for _, place := range m.slots(other) {
			if place.port.Field == NameField {
				meant[formula.Fold(place.text)] = true
			}
		}
	}
	for _, name := range s.rowNames(n, n.Table) {
		delete(meant, formula.Fold(name))
	}
	for _, name := range s.rowNames(n, table) {
		if folded := formula.Fold(name); folded != "" && meant[folded] {
			delete(meant, folded)
			if err := cmp.Or(m.search(), m.checkCapture(s, false, name)); err != nil {
				return err
			}
		}
	}
	return nil
}
