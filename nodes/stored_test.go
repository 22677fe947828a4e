package nodes_test

import (
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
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

func TestNotesInAColumnThatBecameAnInputStopNoStoredRun(t *testing.T) {
	const milestone = "milestone when=Gold > 5"
	for rows, definition := range map[string]string{
		"name,target/A,2h/B,TBD":              milestone,
		"name,target/A,10m/B,1h":              milestone,
		"name,target/A,1h/B,Gold.lifetme":     milestone,
		"name,target/A,1h/B,2 * row.missing":  milestone,
		"name,target,clock/A,1h,world/B,2h,?": milestone,
		"name,stack/A,multiply/B,special":     "modifier target=Dig | factor=2",
	} {
		project := tabled(rows, definition, "")
		if _, err := nodes.Compile(project); err == nil {
			t.Errorf("%s has no problem", rows)
		}
		program, err := nodes.CompileStored(project)
		if err != nil {
			t.Errorf("%s: %v", rows, err)
			continue
		}
		session, err := sim.NewSession(t.Context(), program, sim.Options{})
		if err != nil {
			t.Fatal(err)
		}
		session.Outline(&view.Outline{})
		if session.Advance(time.Second); session.State().Ticks != 60 {
			t.Errorf("%s: after a second, the run is at %+v", rows, session.State())
		}
	}
	if _, err := nodes.CompileStored(tabled("name,target/A,1h * Late", milestone, "f: formula name=Late | formula=Nothing")); err == nil {
		t.Error("a mistake in a formula was overlooked, since a target reads it")
	}
}
