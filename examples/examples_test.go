package examples

import (
	"bytes"
	"testing"

	"tickloom/graph"
	"tickloom/nodes"
)

func TestExamplesAreCanonicalAndSound(t *testing.T) {
	for _, example := range append(All(), Starter) {
		p, err := example.Project()
		if err != nil {
			t.Fatal(err)
		}
		if file, _ := files.ReadFile(example.ID + ".json"); !bytes.Equal(file, p.Encode()) {
			t.Errorf("%s.json is not as Tickloom exports it", example.ID)
		}
		if problems := nodes.Check(p); len(problems) > 0 {
			t.Errorf("%s:\n%v", example.ID, graph.Problems(problems))
		}
	}
}
