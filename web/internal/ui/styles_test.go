package ui

import (
	"strings"
	"testing"
)

func TestStyleSheetJoinsEachSheetOnceWithItsImports(t *testing.T) {
	joined, err := StyleSheet("tokens+run+tokens.css")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{"@font-face": 1, ".u-legend {": 1, "@import": 0} {
		if got := strings.Count(string(joined), text); got != want {
			t.Errorf("has %s %d times, want %d", text, got, want)
		}
	}
	if _, err := StyleSheet("tokens+missing.css"); err == nil {
		t.Error("a missing sheet gives no error")
	}
}
