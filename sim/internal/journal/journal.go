// Package journal owns what a run notes about itself, in bounded memory: its log, its purchases and its chart.
// A journal is kept in snapshots but is no part of the hash. All but the log is the last world's.
package journal

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/vm"
	"tickloom/sim/view"
)

const (
	maxLines = 200
	maxGaps  = 10
	maxMarks = 1000
)

// A Journal is one run's notes.
type Journal struct {
	// Charting says whether to keep a history, and Horizon is the tick at which the run will end, if that is known.
	Charting bool
	Horizon  int64

	// lines is a ring, and logged the count of all lines so far.
	lines  []Line
	logged int64
	notes  snapshot.Notes
}

// A Line is one of the log's.
type Line struct {
	Site bytecode.SiteID
	Tick int64
	// Text indexes the program's texts.
	Text  int32
	Value vm.Typed
}

// Begin starts the notes of a new world.
func (j *Journal) Begin() {
	j.notes = snapshot.Notes{History: snapshot.History{Epoch: j.notes.History.Epoch + 1}}
}

// Log adds a line, and drops the oldest if there are too many.
func (j *Journal) Log(l Line) {
	if len(j.lines) < maxLines {
		j.lines = append(j.lines, l)
	} else {
		j.lines[j.logged%maxLines] = l
	}
	j.logged++
}

// Latest lists the lines that are kept, the oldest first, and counts those before them.
func (j *Journal) Latest() (lines []Line, dropped int64) {
	oldest := 0
	if len(j.lines) == maxLines {
		oldest = int(j.logged % maxLines)
	}
	return slices.Concat(j.lines[oldest:], j.lines[:oldest]), j.logged - int64(len(j.lines))
}

// Note records a purchase or a reset, and how long the player, if there is one, has played by then.
func (j *Journal) Note(mark view.Mark, played *int64) {
	n := &j.notes
	n.Gaps, n.LastEvent = withGap(n.Gaps, j.gapTo(mark.Tick, played, mark.Name)), mark.Tick
	if played != nil {
		n.LastPlayed = *played
	}
	n.Marks = withMark(n.Marks, mark, n.MarkWidth)
	for len(n.Marks) > maxMarks {
		n.MarkWidth = max(2*n.MarkWidth, 1)
		all := n.Marks
		n.Marks = n.Marks[:0]
		for _, m := range all {
			n.Marks = withMark(n.Marks, m, n.MarkWidth)
		}
	}
}

// Gaps lists the longest waits between purchases, with the one that is unfinished on a tick.
func (j *Journal) Gaps(now int64, played *int64) []view.Gap {
	return withGap(append([]view.Gap{}, j.notes.Gaps...), j.gapTo(now, played, ""))
}

func (j *Journal) gapTo(tick int64, played *int64, endedBy string) view.Gap {
	gap := view.Gap{From: j.notes.LastEvent, To: tick, EndedBy: endedBy}
	if played != nil {
		gap.Played = new(*played - j.notes.LastPlayed)
	}
	return gap
}

// withMark adds a mark, or merges it with one of its kind in the same span, which keeps a name only if both have it.
func withMark(marks []view.Mark, mark view.Mark, width int64) []view.Mark {
	for i := len(marks) - 1; width > 0 && i >= 0 && marks[i].Tick/width == mark.Tick/width; i-- {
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

// Save writes the journal for a snapshot.
func (j *Journal) Save(keys snapshot.Keys) snapshot.Journal {
	saved := snapshot.Journal{Notes: j.notes, Logged: j.logged}
	for _, l := range j.lines {
		saved.Lines = append(saved.Lines, snapshot.Line{Value: keys.Value(keys.Site(l.Site), l.Value), Tick: l.Tick, Message: keys.Code.Texts[l.Text]})
	}
	return saved
}

// Restore reads the journal of a world with some series, or of none if they are nil.
func (j *Journal) Restore(saved *snapshot.Journal, x *snapshot.Index, series []Series) {
	snapshot.Require(int64(len(saved.Lines)) == min(saved.Logged, maxLines) && len(saved.Gaps) <= maxGaps, "its log")
	j.notes, j.logged = saved.Notes, saved.Logged
	for _, l := range saved.Lines {
		j.lines = append(j.lines, Line{x.SiteAt(l.At), l.Tick, int32(snapshot.IndexIn(x.Code.Texts, l.Message)), x.Typed(l.Value)})
	}
	h := &j.notes.History
	if series == nil || !j.Charting {
		*h = snapshot.History{Epoch: h.Epoch}
	}
	for _, row := range h.Samples {
		snapshot.Require(len(row) == len(series), "its chart")
	}
}
