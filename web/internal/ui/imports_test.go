package ui

import (
	"slices"
	"testing"
)

func TestFirstDrawNeedsOnlyTheDrawing(t *testing.T) {
	modules := importsOf("js/editor/first-draw.js")
	for module, want := range map[string]bool{
		"js/editor/drawing/render.js":   true,
		"js/document/replica.js":        true,
		"js/editor/gestures/pointer.js": false,
		"js/run/main.js":                false,
	} {
		if got := slices.Contains(modules, module); got != want {
			t.Errorf("preloads %s: %v, want %v", module, got, want)
		}
	}
}
