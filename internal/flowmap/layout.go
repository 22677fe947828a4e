package flowmap

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"tickloom/internal/flowmap/layered"
)

// The sizes of things, in pixels at full size.
const (
	boxWidth, boxHeight = 156, 46
	// A frame has a heading above its rows, and an inset around them.
	heading, inset = 26, 7
	rowGap         = 6
	shelfGap       = 12
	margin         = 22
	longestTitle   = 22
	// enough is the scale past which a layout is no better for being able to grow.
	enough = 1.15
)

// A way is the direction in which goods flow across the picture.
type way bool

const rightward, downward way = false, true

func (w way) point(x, y float64) layered.Point {
	if w == downward {
		return layered.Point{Along: y, Across: x}
	}
	return layered.Point{Along: x, Across: y}
}

func (w way) xy(p layered.Point) (x, y float64) {
	if w == downward {
		return p.Across, p.Along
	}
	return p.Along, p.Across
}

// layOut takes the way, and the side for the shelf, that shows the Map largest in the room.
func (m *Map) layOut(width, height float64) {
	scale := func(w way) (best float64, beside bool) {
		m.arrange(w)
		bodyWidth, bodyHeight := m.Width, m.Height
		for _, side := range [...]bool{false, true} {
			m.Width, m.Height = bodyWidth, bodyHeight
			m.shelve(side, width, height)
			if fits := min(width/m.Width, height/m.Height, enough); fits > best {
				best, beside = fits, side
			}
		}
		return best, beside
	}
	down, downBeside := scale(downward)
	right, beside := scale(rightward)
	chosen := rightward
	if down > 1.1*right {
		chosen, beside = downward, downBeside
	}
	joined := m.arrange(chosen)
	m.shelve(beside, width, height)
	m.route(chosen, joined)
}

func (b *Box) outer() *Box { return cmp.Or(b.frame, b) }

// lead is the straight stretch beside a list, on which its rows' arrows have their labels.
func (b *Box) lead(w way) float64 {
	if b.Open && w == rightward {
		return 50
	}
	return 0
}

// measure sizes a box. A frame also places its rows, from its own corner.
func (m *Map) measure(b *Box, w way) {
	title := 7.2 * float64(utf8.RuneCountInString(clipped(b.Name, longestTitle)))
	// The value of what is made can be as long as 1.23e456.
	room := 82.0
	if b.Kind.holds() || slices.ContainsFunc(m.Arrows, func(a *Arrow) bool { return a.to == b && a.Verb == Makes }) {
		room = 108
	}
	if b.W, b.H = max(boxWidth, math.Ceil(title+room)), boxHeight; !b.Open {
		if b.Kind == Event || b.Kind == Parameter || b.Kind == Modifier || b.Kind == Income {
			b.W = max(104, math.Ceil(title+48), math.Ceil(6*float64(utf8.RuneCountInString(clipped(b.caption, longestTitle)))+24))
		}
		if b.Kind == Modifier {
			b.W = max(b.W, 124)
		}
		return
	}
	gap, widest := float64(rowGap), 0.0
	for _, a := range m.Arrows {
		if a.from.frame == b && a.to.frame == b && !a.Faint {
			gap = w.point(30, 70).Along
		}
	}
	for _, row := range b.rows {
		m.measure(row, w)
		widest = max(widest, row.W)
	}
	x, y := float64(inset), float64(heading)
	for _, row := range b.rows {
		row.X, row.Y, row.W = x, y, widest
		b.W, b.H = x+widest+inset, y+row.H+inset
		if w == downward {
			x += widest + gap
		} else {
			y += row.H + gap
		}
	}
}

// A joining is the layers that a Map's arrows are routed through.
type joining struct {
	edges map[*Arrow]*layered.Edge
	bands []layered.Band
}

// arrange places the boxes that arrows join, from a corner at zero, and sizes the Map to them.
func (m *Map) arrange(w way) joining {
	for _, b := range m.Boxes {
		if b.shelved = b.frame == nil; b.frame == nil {
			m.measure(b, w)
		}
	}
	byBox, j := map[*Box]*layered.Node{}, joining{edges: map[*Arrow]*layered.Edge{}}
	nodeOf := func(b *Box) (n *layered.Node, offset float64) {
		outer := b.outer()
		if byBox[outer] == nil {
			byBox[outer], outer.shelved = &layered.Node{Size: w.point(outer.W+outer.lead(w), outer.H)}, false
		}
		if b.frame != nil {
			offset = w.point(b.X+(b.W-outer.W)/2, b.Y+(b.H-outer.H)/2).Across
		}
		return byBox[outer], offset
	}
	var edges []*layered.Edge
	for _, row := range verbs {
		for _, a := range m.Arrows {
			if a.Verb != row.verb || a.Faint {
				continue
			}
			e := &layered.Edge{Weight: 1}
			e.From, e.FromOffset = nodeOf(a.from)
			if e.To, e.ToOffset = nodeOf(a.to); a.Verb == Makes || a.Verb == Feeds {
				e.Weight = 4
			}
			if e.From != e.To {
				edges, j.edges[a] = append(edges, e), e
			}
		}
	}
	var nodes []*layered.Node
	for _, b := range m.Boxes {
		if n := byBox[b]; n != nil {
			nodes = append(nodes, n)
		}
	}
	spacing := layered.Spacing{Layers: 66, Nodes: 18}
	if w == downward {
		spacing = layered.Spacing{Layers: 36, Nodes: 28}
	}
	var size layered.Point
	j.bands, size = layered.Arrange(nodes, edges, spacing)
	m.Width, m.Height = w.xy(size)
	for b, n := range byBox {
		x, y := w.xy(n.At)
		b.X, b.Y = math.Round(x-(b.W+b.lead(w))/2), math.Round(y-b.H/2)
	}
	return j
}

// shelve puts the boxes that no arrow joins in lines, below the rest or beside them, and adds the margins to the Map's size.
func (m *Map) shelve(beside bool, width, height float64) {
	w, length := downward, max(m.Width, min(width, m.Height*width/height)-2*margin, 3*boxWidth)
	if beside {
		w, length = rightward, max(m.Height, min(height, m.Width*height/width)-2*margin)
	}
	shelf := slices.DeleteFunc(slices.Clone(m.Boxes), func(b *Box) bool { return !b.shelved })
	// What moves nothing by its nature goes last, so that a new thing is easy to find.
	aside := func(b *Box) int { return slices.Index([]Kind{Parameter, Milestone, Bot, Player}, b.Kind) }
	slices.SortStableFunc(shelf, func(a, b *Box) int { return aside(a) - aside(b) })
	length = max(length, math.Sqrt(float64(len(shelf))*boxWidth*boxHeight*w.point(height/width, width/height).Along))
	size := w.point(m.Width, m.Height)
	at := layered.Point{Along: size.Along}
	if size.Along > 0 {
		at.Along += 3 * shelfGap
	}
	for _, b := range shelf {
		own := w.point(b.W, b.H)
		if at.Across > 0 && at.Across+own.Across > length {
			at = layered.Point{Along: size.Along + shelfGap}
		}
		b.X, b.Y = w.xy(at)
		size = layered.Point{Along: max(size.Along, at.Along+own.Along), Across: max(size.Across, at.Across+own.Across)}
		at.Across += own.Across + shelfGap
	}
	m.Width, m.Height = w.xy(size)
	m.Width, m.Height = math.Ceil(m.Width)+2*margin, math.Ceil(m.Height)+2*margin
}
