package units

import (
	"math"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A search looks around a place, no further than its reach.
type search struct {
	x, y  uint64
	reach area
	// best is the nearest unit so far, which is just that far away. The unit except does not count.
	best, except key
	// looked counts the units and the rows of cells that it has looked at.
	looked int64
}

const noUnit = key(math.MaxInt64)

func (s *search) begin(x, y, radius, except num.Fixed) {
	s.x, s.y, s.reach, s.best, s.except = unsigned(x), unsigned(y), squared(uint64(radius)), noUnit, key(except)|rowBits
	if radius == bytecode.Everywhere {
		s.reach = boundless
	}
}

// eachGrid visits the grids that hold what a query asks about.
func (s *Store) eachGrid(q *bytecode.Extra, seat int, visit func(g *grid)) {
	for _, kind := range q.Kinds {
		t := s.Tables[kind]
		if q.Whose == bytecode.Anyone {
			if g := t.grid(everyone); len(g.points) > 0 {
				visit(g)
			}
			continue
		}
		for owner, count := range &t.owned {
			if count > 0 && q.Whose.Includes(seat, owner) {
				visit(t.grid(owner))
			}
		}
	}
}

// Nearest gives the unit nearest to a place, the lower id on a tie, or none if the radius holds none.
// It adds to looked what it has looked at, as does Within.
func (s *Store) Nearest(q *bytecode.Extra, seat, x, y, radius, except num.Fixed, looked *int64) num.Fixed {
	var look search
	look.begin(x, y, radius, except)
	if radius >= 0 {
		s.eachGrid(q, whole(seat), func(g *grid) { g.nearest(&g.levels[0], &look) })
	}
	if *looked += look.looked; look.best == noUnit {
		return 0
	}
	return num.Fixed(look.best&^rowBits) | s.tag
}

// Within counts the units that are no further from a place than a radius.
func (s *Store) Within(q *bytecode.Extra, seat, x, y, radius num.Fixed, looked *int64) (count int) {
	var look search
	look.begin(x, y, radius, 0)
	if radius >= 0 {
		s.eachGrid(q, whole(seat), func(g *grid) { count += g.within(&g.levels[0], &look, uint64(radius)) })
	}
	*looked += look.looked
	return count
}

func apart(a, b uint64) uint64 { return max(a, b) - min(a, b) }

// gap is how far a coordinate is from the nearest part of a range, and spread from the furthest.
func gap(v, low, high uint64) uint64    { return apart(v, min(max(v, low), high)) }
func spread(v, low, high uint64) uint64 { return max(apart(v, low), apart(v, high)) }

func (s *search) reaches(dx uint64, dy area) bool { return !s.reach.less(squared(dx).plus(dy)) }

func (s *search) consider(points []point) {
	s.looked += 1 + int64(len(points))
	for i := range points {
		p := &points[i]
		distance := squared(apart(p.x, s.x)).plus(squared(apart(p.y, s.y)))
		if !s.reach.less(distance) && p.key|rowBits != s.except && (distance != s.reach || p.key < s.best) {
			s.reach, s.best = distance, p.key
		}
	}
}

// nearest goes through the rows outward from the place, until they are out of reach.
func (g *grid) nearest(l *level, s *search) {
	dx, dy := gap(s.x, l.x.low, l.x.high), squared(gap(s.y, l.y.low, l.y.high))
	if !s.reaches(dx, dy) {
		return
	}
	if l.x.cells == 0 {
		// On one spot the lowest id wins, unless it is the one left out.
		s.consider(g.points[l.start:min(l.start+2, l.end)])
		return
	}
	column, row := l.x.cellOf(s.x), l.y.cellOf(s.y)
	g.nearestInRow(l, s, column, row, dy)
	for up, down := row-1, row+1; up >= 0 || down < l.y.cells; up, down = up-1, down+1 {
		if up >= 0 {
			if dy = squared(s.y - l.y.edge(up+1)); s.reaches(dx, dy) {
				g.nearestInRow(l, s, column, up, dy)
			} else {
				up = 0
			}
		}
		if down < l.y.cells {
			if dy = squared(l.y.edge(down) - s.y); s.reaches(dx, dy) {
				g.nearestInRow(l, s, column, down, dy)
			} else {
				down = l.y.cells
			}
		}
	}
}

// nearestInRow goes both ways from a cell. It steps from point to point, so empty cells cost nothing.
func (g *grid) nearestInRow(l *level, s *search, column, row int, dy area) {
	cells := g.cells[l.cells+row*l.x.cells:][:l.x.cells+1]
	g.nearestInCell(s, cells[column:])
	for c := column; cells[c+1].start < cells[l.x.cells].start; {
		if c = l.x.cellOf(g.points[cells[c+1].start].x); !s.reaches(l.x.edge(c)-s.x, dy) {
			break
		}
		g.nearestInCell(s, cells[c:])
	}
	for c := column; cells[c].start > cells[0].start; {
		if c = l.x.cellOf(g.points[cells[c].start-1].x); !s.reaches(s.x-l.x.edge(c+1), dy) {
			break
		}
		g.nearestInCell(s, cells[c:])
	}
}

func (g *grid) nearestInCell(s *search, from []cell) {
	if inner := from[0].inner; inner != 0 {
		g.nearest(&g.levels[inner], s)
	} else {
		s.consider(g.points[from[0].start:from[1].start])
	}
}

// around gives the first and last cells within a radius of a coordinate.
func (a *axis) around(v, radius uint64) (first, last int) {
	return a.cellOf(v - min(v, radius)), a.cellOf(v + min(^v, radius))
}

func (a *axis) spread(v uint64, cell int) uint64 {
	low := a.edge(cell)
	return spread(v, low, low+min(1<<a.shift-1, a.high-low))
}

// within looks at single points only in the cells that the circle's edge may cross.
func (g *grid) within(l *level, s *search, radius uint64) (count int) {
	switch {
	case !s.reaches(gap(s.x, l.x.low, l.x.high), squared(gap(s.y, l.y.low, l.y.high))):
		return 0
	case s.reaches(spread(s.x, l.x.low, l.x.high), squared(spread(s.y, l.y.low, l.y.high))):
		return int(l.end - l.start)
	}
	top, bottom := l.y.around(s.y, radius)
	s.looked += 2 * int64(bottom-top+1)
	for row := top; row <= bottom; row++ {
		cells, dy := g.cells[l.cells+row*l.x.cells:], squared(l.y.spread(s.y, row))
		left, right := l.x.around(s.x, radius)
		for ; left <= right && !s.reaches(l.x.spread(s.x, left), dy); left++ {
			count += g.withinCell(s, cells[left:], radius)
		}
		for ; left <= right && !s.reaches(l.x.spread(s.x, right), dy); right-- {
			count += g.withinCell(s, cells[right:], radius)
		}
		count += int(cells[right+1].start - cells[left].start)
	}
	return count
}

func (g *grid) withinCell(s *search, from []cell, radius uint64) (count int) {
	if inner := from[0].inner; inner != 0 {
		return g.within(&g.levels[inner], s, radius)
	}
	s.looked += 1 + int64(from[1].start-from[0].start)
	for _, p := range g.points[from[0].start:from[1].start] {
		if s.reaches(apart(p.x, s.x), squared(apart(p.y, s.y))) {
			count++
		}
	}
	return count
}
