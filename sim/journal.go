package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

const (
	maxLines = 200
	maxGaps  = 10
	maxMarks = 1000
)

// A journal is what a run notes about itself, in bounded memory. It is kept in
// snapshots but is no part of the hash. All but the log is the last world's.
type journal struct {
	// lines is a ring, and logged the count of all lines so far.
	lines  []line
	logged int64
	notes
}

// notes is the part of a journal that snapshots store as it is.
type notes struct {
	// LastEvent is the tick of the last purchase or prestige.
	LastEvent int64       `json:"lastEvent"`
	Gaps      []view.Gap  `json:"gaps"`
	Marks     []view.Mark `json:"marks"`
	// MarkWidth is the span of ticks within which marks of a kind are merged.
	MarkWidth int64   `json:"markWidth"`
	History   history `json:"history"`
}

type line struct {
	site bytecode.SiteID
	tick int64
	text int32
	record
}

// begin starts the notes of a new world.
func (j *journal) begin() { j.notes = notes{History: history{Epoch: j.History.Epoch + 1}} }

func (j *journal) log(l line) {
	if len(j.lines) < maxLines {
		j.lines = append(j.lines, l)
	} else {
		j.lines[j.logged%maxLines] = l
	}
	j.logged++
}

// latest lists the lines that are kept, the oldest first.
func (j *journal) latest() []line {
	oldest := 0
	if len(j.lines) == maxLines {
		oldest = int(j.logged % maxLines)
	}
	return slices.Concat(j.lines[oldest:], j.lines[:oldest])
}

// note records a purchase of a thing, or a prestige of a layer.
func (j *journal) note(t *thing, reset bool) {
	tick := t.world.tick
	t.noted = true
	j.Gaps, j.LastEvent = withGap(j.Gaps, view.Gap{From: j.LastEvent, To: tick, EndedBy: t.Name}), tick
	mark := view.Mark{Tick: tick, Kind: "purchase", Name: t.Name, Count: 1}
	if reset {
		mark.Kind = "reset"
	}
	j.Marks = j.withMark(j.Marks, mark)
	for len(j.Marks) > maxMarks {
		j.MarkWidth = max(2*j.MarkWidth, 1)
		all := j.Marks
		j.Marks = j.Marks[:0]
		for _, m := range all {
			j.Marks = j.withMark(j.Marks, m)
		}
	}
}

// withMark adds a mark, or merges it with one of its kind in the same span, which keeps a name only if both have it.
func (j *journal) withMark(marks []view.Mark, mark view.Mark) []view.Mark {
	for i := len(marks) - 1; j.MarkWidth > 0 && i >= 0 && marks[i].Tick/j.MarkWidth == mark.Tick/j.MarkWidth; i-- {
		if m := &marks[i]; m.Kind == mark.Kind {
			if m.Count += mark.Count; m.Name != mark.Name {
				m.Name = ""
			}
			return marks
		}
	}
	return append(marks, mark)
}

// withGap adds a gap to the longest ones, if it is among them.
func withGap(gaps []view.Gap, gap view.Gap) []view.Gap {
	i := len(gaps)
	for i > 0 && gaps[i-1].To-gaps[i-1].From < gap.To-gap.From {
		i--
	}
	if i == maxGaps || gap.To == gap.From {
		return gaps
	}
	return slices.Insert(gaps[:min(len(gaps), maxGaps-1)], i, gap)
}
