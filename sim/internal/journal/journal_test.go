package journal

import (
	"testing"

	"tickloom/sim/view"
)

func TestNotesStayWithinTheirBoundsAndLoseNoPurchase(t *testing.T) {
	var j Journal
	const purchases = 10 * maxMarks
	for i := range int64(purchases) {
		j.Log(Line{Tick: i})
		j.Note(view.Mark{Tick: i * i, Kind: "purchase", Name: "Hut", Count: 1}, nil)
	}
	counted := 0
	for _, mark := range j.notes.Marks {
		counted += int(mark.Count)
	}
	if len(j.notes.Marks) > maxMarks || counted != purchases {
		t.Errorf("%d marks stand for %d purchases", len(j.notes.Marks), counted)
	}
	if gaps := j.Gaps(j.notes.LastEvent, nil); len(gaps) != maxGaps || gaps[0].To != j.notes.LastEvent {
		t.Errorf("the longest gaps are %v", gaps)
	}
	if lines, dropped := j.Latest(); len(lines) != maxLines || lines[0].Tick != dropped {
		t.Errorf("%d lines are kept from tick %d, after %d", len(lines), lines[0].Tick, dropped)
	}
}
