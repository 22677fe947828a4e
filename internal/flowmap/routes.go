package flowmap

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"tickloom/internal/flowmap/layered"
)

const (
	// headLength is the room that an arrow leaves for its head, and leastStep the least between two heads.
	headLength = 8
	leastStep  = 9
)

type point struct{ x, y float64 }

// A route is how an arrow is drawn: cubic curves, as a first point and then three for each.
type route struct {
	points []point
	// label is where its text stands, and anchor which end of the text that is.
	label  point
	anchor string
}

// A port is where an arrow meets a box. Across, toward is where the arrow goes from there, and wish where it would be straightest.
type port struct {
	at           layered.Point
	toward, wish float64
	crowd        int
}

type side struct {
	box *Box
	far bool
}

// route finishes the layout: it moves rows into their frames, and draws each arrow's path.
func (m *Map) route(w way, j joining) {
	for _, b := range m.Boxes {
		if b.frame != nil {
			b.X, b.Y = b.X+b.frame.X, b.Y+b.frame.Y
		}
	}
	middle := func(b *Box) float64 { return w.point(b.X+b.W/2, b.Y+b.H/2).Across }
	sides, ports := map[side][]*port{}, map[*Arrow][2]*port{}
	for _, a := range m.Arrows {
		e := j.edges[a]
		if e == nil {
			continue
		}
		first, last := a.from, a.to
		if e.Backward {
			first, last = last, first
		}
		leaving, coming := &port{toward: middle(last)}, &port{toward: middle(first)}
		if len(e.Via) > 0 {
			leaving.toward, coming.toward = e.Via[0].At.Across, e.Via[len(e.Via)-1].At.Across
		}
		leaving.wish, coming.wish = leaving.toward, coming.toward
		// Boxes that face each other are joined by a straight line.
		least, most := reach(w, first)
		if lower, upper := reach(w, last); len(e.Via) == 0 && max(least, lower) <= min(most, upper) {
			leaving.wish = (max(least, lower) + min(most, upper)) / 2
			coming.wish = leaving.wish
		}
		sides[side{first, true}], sides[side{last, false}] = append(sides[side{first, true}], leaving), append(sides[side{last, false}], coming)
		ports[a] = [2]*port{leaving, coming}
	}
	for s, list := range sides {
		spread(w, s, list)
	}
	for _, a := range m.Arrows {
		if e := j.edges[a]; e != nil {
			a.throughLayers(w, e, j.bands, ports[a])
		} else {
			a.direct()
		}
		a.points[len(a.points)-1] = a.tip(-headLength)
	}
}

// reach is the stretch across of a box's side that arrows may meet.
func reach(w way, b *Box) (least, most float64) {
	corner, size, edge := w.point(b.X, b.Y).Across, w.point(b.W, b.H).Across, min(w.point(14, 26).Along, w.point(b.W, b.H).Across/3)
	return corner + edge, corner + size - edge
}

// spread shares one side of a box among its ports, in the order that keeps their arrows from crossing.
func spread(w way, s side, ports []*port) {
	corner, size := w.point(s.box.X, s.box.Y), w.point(s.box.W, s.box.H)
	if s.far {
		corner.Along += size.Along
	}
	slices.SortStableFunc(ports, func(a, b *port) int { return cmp.Compare(a.toward, b.toward) })
	least, most := reach(w, s.box)
	step := min(w.point(18, 46).Along, (most-least)/float64(max(len(ports)-1, 1)))
	if step < leastStep {
		// Too many to tell apart flow together, and have one head.
		least, most, step = (least+most)/2, (least+most)/2, 0
	}
	for i, p := range ports {
		across := min(max(p.wish, least), most-step*float64(len(ports)-1-i))
		p.at, p.crowd, least = layered.Point{Along: corner.Along, Across: across}, len(ports), across+step
	}
}

func (a *Arrow) throughLayers(w way, e *layered.Edge, bands []layered.Band, ports [2]*port) {
	at := func(along, across float64) point {
		x, y := w.xy(layered.Point{Along: along, Across: across})
		return point{x, y}
	}
	here := ports[0].at
	a.points = []point{at(here.Along, here.Across)}
	to := func(along, across float64) {
		half := (here.Along + along) / 2
		a.points = append(a.points, at(half, here.Across), at(half, across), at(along, across))
		here = layered.Point{Along: along, Across: across}
	}
	// The label goes on the turn at the end where fewer arrows meet.
	turn := func(along, across float64, labelled bool, t float64) {
		if to(along, across); labelled {
			a.label = along3(a.points[len(a.points)-4:], t)
		}
	}
	early, t := ports[0].crowd <= ports[1].crowd, 0.45
	if max(ports[0].crowd, ports[1].crowd) > 2 {
		t = 0.3
	}
	if !early {
		t = 1 - t - 0.1
	}
	layer := min(e.From.Layer, e.To.Layer)
	if end := bands[layer].End; end-here.Along > 2*inset {
		to(end, here.Across)
	}
	for i, via := range e.Via {
		turn(bands[via.Layer].Start, via.At.Across, early && i == 0, t)
		to(bands[via.Layer].End, via.At.Across)
	}
	end, start := ports[1].at, bands[max(e.From.Layer, e.To.Layer)].Start
	if end.Along-start <= 2*inset {
		start = end.Along
	}
	if turn(start, end.Across, !early || len(e.Via) == 0, t); start != end.Along {
		to(end.Along, end.Across)
	}
	if e.Backward {
		slices.Reverse(a.points)
	}
	if a.anchor = "middle"; w == downward {
		a.anchor, a.label = "start", point{a.label.x + 10, a.label.y + 4}
	} else if e.Backward {
		// It often runs beside the arrow that it closes a ring with, whose label is above.
		a.label.y += 18
	} else if a.label.y -= 10; bands[layer].End-ports[0].at.Along >= listLead {
		a.anchor, a.label = "start", point{bands[layer].End - listLead + 5, a.points[0].y - 8}
	}
}

// direct routes an arrow that has no part in the layers: between two rows of a list, from a box to itself, or a faint one.
func (a *Arrow) direct() {
	from, to := a.from, a.to
	p, q := point{from.X + from.W/2, from.Y + from.H/2}, point{to.X + to.W/2, to.Y + to.H/2}
	gapX, gapY := math.Abs(q.x-p.x)-(from.W+to.W)/2, math.Abs(q.y-p.y)-(from.H+to.H)/2
	a.anchor = "middle"
	switch sameList := from.frame != nil && from.frame == to.frame; {
	case from == to || sameList && gapY > boxHeight:
		p, q = point{from.X, p.y + 8}, point{to.X, q.y - 8}
		a.points = []point{p, {p.x - 36, p.y}, {q.x - 36, q.y}, q}
		a.label, a.anchor = point{p.x - 32, (p.y+q.y)/2 + 4}, "end"
	case gapY > gapX:
		way := math.Copysign(1, q.y-p.y)
		p.y, q.y = p.y+way*from.H/2, q.y-way*to.H/2
		a.points = []point{p, {p.x, (p.y + q.y) / 2}, {q.x, (p.y + q.y) / 2}, q}
		a.label, a.anchor = point{(p.x+q.x)/2 + 12, (p.y+q.y)/2 + 4}, "start"
	default:
		way := math.Copysign(1, q.x-p.x)
		p.x, q.x = p.x+way*from.W/2, q.x-way*to.W/2
		a.points = []point{p, {(p.x + q.x) / 2, p.y}, {(p.x + q.x) / 2, q.y}, q}
		a.label = point{(p.x + q.x) / 2, (p.y+q.y)/2 - 9}
	}
}

// along3 is the point of a cubic curve at t.
func along3(c []point, t float64) point {
	u := 1 - t
	a, b, d, e := u*u*u, 3*u*u*t, 3*u*t*t, t*t*t
	return point{a*c[0].x + b*c[1].x + d*c[2].x + e*c[3].x, a*c[0].y + b*c[1].y + d*c[2].y + e*c[3].y}
}

// heading is the angle at which the route ends.
func (r *route) heading() float64 {
	end, before := r.points[len(r.points)-1], r.points[len(r.points)-2]
	return math.Atan2(end.y-before.y, end.x-before.x)
}

// tip is the point so far past the route's end, but never back as far as its last turn.
func (r *route) tip(distance float64) point {
	end, before := r.points[len(r.points)-1], r.points[len(r.points)-2]
	distance = max(distance, -0.9*math.Hypot(end.x-before.x, end.y-before.y))
	return point{end.x + distance*math.Cos(r.heading()), end.y + distance*math.Sin(r.heading())}
}

func (r *route) path() string {
	var path strings.Builder
	for i, p := range r.points {
		command := " "
		if i == 0 {
			command = "M"
		} else if i%3 == 1 {
			command = "C"
		}
		fmt.Fprintf(&path, "%s%.1f %.1f", command, p.x, p.y)
	}
	return path.String()
}
