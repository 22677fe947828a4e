package snapshot

import "testing"

func TestColumnsAreWrittenAsTheLibraryWould(t *testing.T) {
	file := &File{State: State{Units: &Units{Spawned: 2, Things: []string{"last"}, Kinds: []UnitKind{
		{At: `"columns":null`, Columns: [][]byte{{1, 2, 3, 4}, {}}},
		{At: "bees", Columns: [][]byte{{255}}},
	}}}}
	if got, want := string(file.Encode()), string(encode(file)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
