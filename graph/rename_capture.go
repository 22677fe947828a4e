package graph

import (
	"slices"

	"tickloom/graph/formula"
)

// builtInNames are those that a formula reads as the engine's, unless the project declares them.
var builtInNames = []string{"time", "tick", "unit", "seat", "seats", "hasplayer", "none"}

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
