package formula

import (
	"slices"
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	for _, same := range [][2]string{
		{"Gold", " gOLD\t"}, {" a b ", "A  b"}, {"Café", "CAFE\u0301"}, {"Straße", "STRASSE"}, {"ΟΔΟΣ", "οδος"},
		{"Wizard tower", "wizard\u00a0 Tower"}, {"금", "\u1100\u1173\u11b7"},
	} {
		if Fold(same[0]) != Fold(same[1]) {
			t.Errorf("%q and %q fold to %q and %q", same[0], same[1], Fold(same[0]), Fold(same[1]))
		}
	}
	if Fold("Café") == Fold("Cafe") || Fold("a b") == Fold("ab") {
		t.Error("different names fold alike")
	}
}

func TestEveryValidNameCanBeWritten(t *testing.T) {
	for _, name := range []string{"Gold", "Wizard tower", "2nd", "NOT", "true", "a.b", "Salt, fine", "🍪", "金", "min", "<b>"} {
		if err := ValidName(name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
		if e, err := Parse(Rename("x", "x", name)); err != nil || e.Kind != Name || e.Text != name {
			t.Errorf("%q in a formula: %v, %v", name, e, err)
		}
		if got := SplitNames(RenameInList("a, x", "x", name)); !slices.Equal(got, []string{"a", name}) {
			t.Errorf("%q in a list: %q", name, got)
		}
	}
	for _, name := range []string{"", " \u00a0", "a]", "[a", "a\nb", strings.Repeat("a", MaxNameLength+1)} {
		if ValidName(name) == nil {
			t.Errorf("%q is taken as a name", name)
		}
	}
}

func TestRename(t *testing.T) {
	for _, c := range [][4]string{
		{"gold+ [GOLD].rate * Golden", "Gold", "Coins", "Coins+ Coins.rate * Golden"},
		{"count(Count) + Units.count", "Count", "Head count", "count([Head count]) + Units.count"},
		{"Gold[seat] + 2k", "seat", "k", "Gold[k] + 2k"},
		{"2k + k", "k", "n", "2k + n"},
		{"Gold && (Gold +", "Gold", "Coins", "Coins && (Coins +"},
		{"not[a b]and c", "a b", "x", "not x and c"},
	} {
		if got := Rename(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("%s to %s in %q: %q, want %q", c[1], c[2], c[0], got, c[3])
		}
	}
	if got := RenameInList(" farm ,[Farm],Farm hand", "Farm", "Big farm"); got != " Big farm ,Big farm,Farm hand" {
		t.Errorf("in a list: %q", got)
	}
	if got := RenameInList("Gold[2], [gold][3 - seat]", "Gold", "Old gold"); !slices.Equal(SplitNames(got), []string{"[Old gold][2]", "[Old gold][3 - seat]"}) {
		t.Errorf("with a seat: %q", got)
	}
}

func TestSplitNames(t *testing.T) {
	got := SplitNames(" Farm,Wizard tower , [Salt, fine],, [Open, Mine,")
	if want := []string{"Farm", "Wizard tower", "Salt, fine", "[Open", "Mine"}; !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"Gold", "Gems", "Farm", "Wizard tower", "x"}
	for typed, want := range map[string]string{
		"Glod": "Gold", "gol": "Gold", "Farms": "Farm", "wizardtower": "Wizard tower", "Mine": "", "y": "", "": "",
	} {
		if got := Suggest(typed, known); got != want {
			t.Errorf("%q: %q, want %q", typed, got, want)
		}
	}
}
