package nodes_test

import (
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
)

func TestAStoredProjectIsBuiltUnlessAProblemLeavesSomethingOut(t *testing.T) {
	for text, builds := range map[string]bool{
		"loose: formula formula=Nothing":                     true,
		"loose: log value=Nothing":                           true,
		"odd: resource name=a[b":                             true,
		"s: start\nsay: log value=Nothing\ns -> say":         false,
		"gold: resource name=Gold | initial=Nothing":         false,
		"farm: generator name=Farm":                          false,
		"a: formula name=A | formula=A":                      false,
		"gold: resource name=Gold\nsame: resource name=Gold": false,
		"gold: resource name=Gold | colour=red":              false,
	} {
		project := sketch.Project(text)
		if _, err := nodes.Compile(project); err == nil {
			t.Errorf("%s has no problem", text)
		}
		if _, err := nodes.CompileStored(project); (err == nil) != builds {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
