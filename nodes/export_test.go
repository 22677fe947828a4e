package nodes

import (
	"tickloom/graph"
	"tickloom/nodes/internal/check"
)

// Language is the catalogue's, with some Gameplay nodes more.
func Language(extra ...declaration) *check.Language {
	return languageOf(append(sections(), section{graph.Gameplay, extra}))
}
