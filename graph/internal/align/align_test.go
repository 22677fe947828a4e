package align

import (
	"fmt"
	"strings"
	"testing"
)

func TestPlaces(t *testing.T) {
	for _, c := range [][3]string{
		{"a b c", "x a b c", "[1 2 3]"},
		{"a b c", "c a b", "[1 2 0]"},
		{"a b c", "x a B c", "[1 2 3]"},
		{"a b c", "a c d", "[0 -1 1]"},
		{"a b c d", "a B C d", "[0 1 2 3]"},
		{"a b c", "a x y c", "[0 -1 3]"},
		{"a b", "b c", "[-1 0]"},
		{"a x x", "a x x x", "[0 1 2]"},
	} {
		if got := fmt.Sprint(Places(strings.Fields(c[0]), strings.Fields(c[1]))); got != c[2] {
			t.Errorf("from %q to %q: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func table(text string) (rows Table) {
	for row := range strings.SplitSeq(text, "/") {
		rows = append(rows, strings.Split(row, ","))
	}
	return rows
}

func TestJoin(t *testing.T) {
	const base = "name,cost/A,1/B,2"
	for _, c := range [][3]string{
		{"name,cost/A,1/B,2/M,3", "name,cost/A,1/B,2/T,4", "name,cost/A,1/B,2/T,4/M,3"},
		{"name,cost/M,0/A,1/B,2", "name,cost/A,1/B,9", "name,cost/M,0/A,1/B,9"},
		{"name,rate,cost/A,5,1/B,6,2", "name,cost/A,1/Bee,2/T,4", ""},
		{"name,rate,cost/A,5,1/B,6,2", "name,cost/T,4/A,1/Bee,2", "name,rate,cost/T,,4/A,5,1/Bee,6,2"},
		{"name,cost/B,2", "name,price/A,1/B,9", "name,price/B,9"},
		{"name,cost/A,7/B,2", "name,cost/B,2/A,1", "name,cost/B,2/A,7"},
		{"name,cost/B,2", "name,cost/A,9/B,2", ""},
		{"name/A/B", "name,cost/A,1/B,2/T,4", ""},
		{"name,cost/A,7/B,2", "name,cost/A,8/B,2", ""},
		{"name,cost/B,2/A,1", "name,cost/A,8/B,2", ""},
	} {
		got, ok := Join(table(base), table(c[0]), table(c[1]), 100, false)
		if ok != (c[2] != "") || ok && fmt.Sprint(got) != fmt.Sprint(table(c[2])) {
			t.Errorf("%s with %s: got %v, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestInsistingTakesOnlyWhatIsInTheWay(t *testing.T) {
	const base = "name,cost/A,1/B,2"
	for _, c := range [][3]string{
		{"name,cost/A,7/B,2", "name,cost/A,8/B,9/T,4", "name,cost/A,7/B,9/T,4"},
		{"name,cost/B,2", "name,cost/A,8/B,9", "name,cost/B,9"},
		{"name,cost/A,7/B,2", "name,cost/B,9", "name,cost/B,9/A,7"},
		{"name,cost/A,7/B,2", "name/A/B/T", "name,cost/A,7/B,2/T,"},
	} {
		if got, _ := Join(table(base), table(c[0]), table(c[1]), 100, true); fmt.Sprint(got) != fmt.Sprint(table(c[2])) {
			t.Errorf("%s over %s: got %v, want %s", c[0], c[1], got, c[2])
		}
	}
}
