package flowmap

import (
	"math"
	"slices"
)

const (
	// labelWidth and labelHeight are about those of a rate such as 1.23K/s.
	labelWidth, labelHeight = 48, 12
	// mostParted is the most arrows among which labels are kept apart, as that compares each with all.
	mostParted = 120
)

type rect struct{ x, y, w, h float64 }

func (r rect) meets(o rect) bool {
	return r.x < o.x+o.w && o.x < r.x+r.w && r.y < o.y+o.h && o.y < r.y+r.h
}

func (r *route) labelRect() rect {
	before := map[string]float64{"middle": labelWidth / 2, "end": labelWidth}[r.anchor]
	return rect{r.label.x - before, r.label.y - labelHeight + 2, labelWidth, labelHeight}
}

func (a *Arrow) labelled() bool { return !a.Faint && (a.Verb.carries() || a.caption != "") }

// samples are points all along the route.
func (r *route) samples() (points []point) {
	for i := 0; i+3 < len(r.points); i += 3 {
		for step := range 9 {
			points = append(points, along3(r.points[i:i+4], float64(step+1)/10))
		}
	}
	return points
}

// partLabels moves each label that lies on another to the nearest place beside its own arrow that hides least.
func (m *Map) partLabels(w way) {
	shown := slices.DeleteFunc(slices.Clone(m.Arrows), func(a *Arrow) bool { return a.Faint })
	if len(shown) > mostParted {
		return
	}
	onLabel := func(a *Arrow, r rect) bool {
		return slices.ContainsFunc(shown, func(other *Arrow) bool { return other != a && other.labelled() && r.meets(other.labelRect()) })
	}
	lines := map[*Arrow][]point{}
	for _, a := range shown {
		lines[a] = a.samples()
	}
	for _, a := range slices.Backward(shown) {
		if !a.labelled() || !onLabel(a, a.labelRect()) {
			continue
		}
		home, least := a.label, math.Inf(1)
		for _, p := range lines[a] {
			for _, place := range w.beside(p) {
				r := place.labelRect()
				if onLabel(a, r) || slices.ContainsFunc(m.Boxes, func(b *Box) bool { return r.meets(rect{b.X, b.Y, b.W, b.H}) }) {
					continue
				}
				cost := math.Hypot(p.x-home.x, p.y-home.y)
				for _, other := range shown {
					if slices.ContainsFunc(lines[other], func(q point) bool { return r.meets(rect{q.x - 3, q.y - 3, 6, 6}) }) {
						cost += 2 * labelWidth
					}
				}
				if cost < least {
					a.label, a.anchor, least = place.label, place.anchor, cost
				}
			}
		}
	}
}

// beside gives the places for a label on either side of a point of its arrow.
func (w way) beside(p point) [2]route {
	if w == downward {
		return [2]route{{label: point{p.x + 10, p.y + 4}, anchor: "start"}, {label: point{p.x - 10, p.y + 4}, anchor: "end"}}
	}
	return [2]route{{label: point{p.x, p.y - 10}, anchor: "middle"}, {label: point{p.x, p.y + 18}, anchor: "middle"}}
}
