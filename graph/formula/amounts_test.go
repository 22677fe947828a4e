package formula_test

import (
	"testing"

	"tickloom/graph/formula"
)

func TestRenamingInAListOfAmounts(t *testing.T) {
	for _, c := range []struct{ list, from, to, want string }{
		{"Wood: 3, Stone: min(Wood, 2)", "wood", "Oak log", "Oak log: 3, Stone: min([Oak log], 2)"},
		{"Oak log:[Oak log] ,Oak", "Oak log", "Ash", "Ash:Ash ,Oak"},
		{"Wood, Wood[2]: 1,", "Wood", "Ash", "Ash, Ash[2]: 1,"},
		{"Wood: 1", "Wood", "Tier: 2", "[Tier: 2]: 1"},
		{"[Tier: 2]: 1, [a, b]", "a, b", "c", "[Tier: 2]: 1, c"},
	} {
		got := formula.RewriteAmounts(c.list,
			func(entry string) string {
				return formula.RenameInEntry(entry, c.from, c.to, func(string) bool { return true })
			},
			func(text string) string { return formula.Rename(text, c.from, c.to) })
		if got != c.want {
			t.Errorf("%q became %q, want %q", c.list, got, c.want)
		}
	}
}
