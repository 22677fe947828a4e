package flowmap

import (
	"math"
	"slices"

	"tickloom/internal/flowmap/layered"
)

// The sizes of things, in pixels at full size.
const (
	shelfGap = 12
	margin   = 22
	// enough is the scale past which a layout is no better for being able to grow.
	enough = 1.05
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

// A style is one way to lay a Map out.
type style struct {
	way  way
	slim slimness
	// bare makes faint the arrows that lead out of the flow of goods and move none.
	bare bool
	// beside puts the shelf at the side, and not below.
	beside bool
}

// layOut tries each style, and takes the one that shows the Map largest in the room, less what it gives up for that.
func (m *Map) layOut(width, height float64) {
	busy := m.busy()
	asides := slices.DeleteFunc(slices.Clone(m.Arrows), func(a *Arrow) bool {
		return a.Faint || a.Verb != Sways && a.Verb != Pays || !busy[a.from.outer()]
	})
	arrange := func(s style) joining {
		for _, a := range asides {
			a.Faint = s.bare
		}
		return m.arrange(s.way, s.slim)
	}
	chosen, best := style{}, 0.0
	for i := range 12 {
		down, bare, slim := i&1, i>>1&1, i>>2
		s := style{way: down == 1, bare: bare == 1, slim: slimness(slim)}
		worth := 1 - float64(4*down+12*bare+5*slim)/100
		if worth*enough <= best || s.bare && len(asides) == 0 {
			continue
		}
		arrange(s)
		bodyWidth, bodyHeight := m.Width, m.Height
		for _, s.beside = range [...]bool{false, true} {
			m.Width, m.Height = bodyWidth, bodyHeight
			m.shelve(s.beside, width, height)
			if score := worth * min(width/m.Width, height/m.Height, enough); score > best {
				chosen, best = s, score
			}
		}
	}
	joined := arrange(chosen)
	m.shelve(chosen.beside, width, height)
	m.route(chosen.way, joined)
	m.partLabels(chosen.way)
}

// A joining is the layers that a Map's arrows are routed through.
type joining struct {
	edges map[*Arrow]*layered.Edge
	bands []layered.Band
}

// arrange places the boxes that arrows join, from a corner at zero, and sizes the Map to them.
func (m *Map) arrange(w way, slim slimness) joining {
	m.measure(w, slim)
	for _, b := range m.Boxes {
		b.shelved = b.frame == nil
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
			e := &layered.Edge{Weight: 0.25}
			e.From, e.FromOffset = nodeOf(a.from)
			if e.To, e.ToOffset = nodeOf(a.to); a.Verb == Makes || a.Verb == Feeds {
				e.Weight = 1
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
	if slim == allSlim || slim == someSlim && w == downward {
		spacing = layered.Spacing{Layers: w.point(62, 28).Along, Nodes: w.point(12, 20).Along}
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
