package replay

import (
	"bytes"
	"errors"
	"testing"

	"tickloom/examples"
)

func TestChangesLeadFromAnyProjectToAnyOther(t *testing.T) {
	var editions []*Edition
	for _, example := range examples.All() {
		project, err := example.Project()
		if err != nil {
			t.Fatal(err)
		}
		editions = append(editions, NewEdition(project, nil, nil))
	}
	for _, from := range editions {
		for _, to := range editions {
			got, err := from.After(Entry{Update: &Update{Changes: differ(nil, nil, from.json(), to.json())}})
			if err != nil || !bytes.Equal(got.Project.Encode(), to.Project.Encode()) {
				t.Fatalf("from %s to %s: %v", from.Project.Name, to.Project.Name, err)
			}
		}
	}
	for _, at := range [][]any{{}, {"graphs", -1.0}, {"graphs", 9.0, "id"}, {"name", "x"}, {"graphs", "x"}, {0.0}} {
		if _, err := editions[0].After(Entry{Update: &Update{Changes: []Change{{At: at, Cut: 1}}}}); !errors.Is(err, errMisfit) {
			t.Errorf("a change at %v gives %v", at, err)
		}
	}
}
