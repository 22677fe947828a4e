package journal

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/num"
)

// Carry takes over the journal from before an edit. A series that is new has been zero so far.
func (j *Journal) Carry(old *Journal, match *carry.Match, before, series []Series) {
	lines, _ := old.Latest()
	for _, l := range lines {
		site, found := match.Site(l.Site)
		text := slices.Index(match.New.Texts, match.Old.Texts[l.Text])
		if value, kept := match.Value(l.Value.Type, l.Value.Value); found && kept && text >= 0 {
			l.Site, l.Text, l.Value.Value = site, int32(text), value
			j.Log(l)
		}
	}
	j.notes = old.notes
	j.notes.Gaps, j.notes.Marks = slices.Clone(old.notes.Gaps), slices.Clone(old.notes.Marks)
	columns := map[bytecode.ThingID]int{}
	for i, s := range before {
		columns[match.Thing(s.Thing)] = i
	}
	h := &j.notes.History
	h.Epoch, h.Samples = h.Epoch+1, nil
	for _, sample := range old.notes.History.Samples {
		row := make([]num.Number, len(series))
		for i, s := range series {
			if column, charted := columns[s.Thing]; charted {
				row[i] = sample[column]
			}
		}
		h.Samples = append(h.Samples, row)
	}
}
