package flowmap

import (
	"cmp"
	"math"
	"strings"
	"unicode"
)

// The sizes of boxes, in pixels at full size. Texts are never measured, so their room is generous.
const (
	boxWidth, boxHeight, slimHeight = 156, 46, 27
	// A frame has a heading above its rows, and an inset around them.
	heading, inset = 26, 7
	listLead       = 54
	longestTitle   = 22
	// firstWideLetter is where the scripts begin whose letters are square.
	firstWideLetter = 0x2e80
)

// A slimness says which boxes have one line, and not two.
type slimness int

const (
	noneSlim slimness = iota
	// someSlim is a list's rows where they stand one under another, and every other box where they stand side by side.
	someSlim
	allSlim
)

func (b *Box) outer() *Box { return cmp.Or(b.frame, b) }

// lead is the straight stretch beside a list, on which its rows' arrows have their labels.
func (b *Box) lead(w way) float64 {
	if b.Open && w == rightward {
		return listLead
	}
	return 0
}

// widthOf is about how wide a text is in a font of some size.
func widthOf(text string, size float64) (width float64) {
	for _, letter := range clipped(text, longestTitle) {
		switch {
		case strings.ContainsRune(" .,:'()Iijlftr", letter):
			width += 0.36
		case strings.ContainsRune("MWmw", letter) || letter >= firstWideLetter:
			width++
		case unicode.IsUpper(letter):
			width += 0.73
		default:
			width += 0.62
		}
	}
	return math.Ceil(size * width)
}

// measure sizes every box, and places each frame's rows from its own corner.
func (m *Map) measure(w way, slim slimness) {
	made, fed, chained := map[*Box]bool{}, map[*Box]bool{}, map[*Box]bool{}
	for _, a := range m.Arrows {
		made[a.to], fed[a.to] = made[a.to] || a.Verb == Makes, fed[a.to] || a.Verb == Feeds
		if a.from.frame != nil && a.from.frame == a.to.frame && !a.Faint {
			chained[a.from.frame] = true
		}
	}
	for _, b := range m.Boxes {
		// The value of what is made can be as long as 1.23e456, and the note of what is fed says what it lacks.
		title, value, note := 28+widthOf(b.Name, 13), 54.0, 88.0
		switch {
		case b.Kind == Parameter:
			value, note = 12, max(widthOf(b.caption, 11.5)+4, 80)
		case b.Kind == Event || b.Kind == Income || b.Kind == Player || b.Kind == Bot:
			value, note = 12, widthOf(b.caption, 11.5)+4
		case b.Kind == Modifier || b.Kind == Milestone:
			value, note = 12, 100
		case b.Kind == Prestige:
			value, note = 12, 112
		case b.Kind == Recipe || b.Kind == Loot:
			value, note = 12, 130
		case b.Kind.holds():
			value, note = 78, 108
		case made[b] && b.Kind == Generator:
			value = 80
		}
		if b.Kind == Upgrade || fed[b] && b.Kind != Recipe && b.Kind != Loot {
			note = 132
		}
		b.W, b.H, b.indent = max(title+value, note+24, 104), boxHeight, 0
		if value > 12 {
			b.W = max(b.W, boxWidth)
		}
		if slim == allSlim || slim == someSlim && (b.frame != nil) == (w == rightward) {
			b.W, b.H, b.indent = title+8+note+max(value-16, 8), slimHeight, title+8
		}
	}
	for _, b := range m.Boxes {
		if b.Open {
			b.stack(w, chained[b], slim != noneSlim)
		}
	}
}

// stack lines a frame's rows up across the flow. Rows that make one another leave room for their arrows.
func (b *Box) stack(w way, chained, slim bool) {
	gap := 5.0
	if chained {
		gap = w.point(28, 70).Along
	} else if slim {
		gap = 3
	}
	var widest, indent float64
	for _, row := range b.rows {
		widest, indent = max(widest, row.W-row.indent), max(indent, row.indent)
	}
	x, y := float64(inset), float64(heading)
	for _, row := range b.rows {
		if row.X, row.Y = x, y; w == downward {
			x += row.W + gap
		} else {
			row.W, row.indent, y = widest+indent, indent, y+row.H+gap
		}
		b.W, b.H = row.X+row.W+inset, row.Y+row.H+inset
	}
}
