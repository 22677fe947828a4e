package units

import (
	"math"
	"math/bits"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

const (
	// crowd is the most points in a cell that has no finer level of its own.
	crowd = 16
	// cached is about how many points, with their cells, a core's cache holds.
	cached = 1 << 15
	// everyone indexes the grid of all of a table's units.
	everyone = bytecode.MaxSeats + 1
)

// A grid sorts units into square cells, of about two each. A crowded cell holds a
// finer level over just the box that its units take up, so no cluster makes a query slow.
type grid struct {
	version       uint64
	points, spare []point
	levels        []level
	cells         []cell
}

// A point is a unit's place. Its coordinates are offset to be unsigned, so that any two can be subtracted.
type point struct {
	x, y uint64
	key  key
}

// A key is a unit's ref with its row in place of its world, and so is also ordered by id.
type key int64

const rowBits = 0xffffff * bytecode.MaxKinds

func (k key) row() int { return int(k & rowBits / bytecode.MaxKinds) }

func signed(v uint64) num.Fixed { return num.Fixed(v ^ 1<<63) }

func unsigned(f num.Fixed) uint64 { return uint64(f) ^ 1<<63 }

// A level divides the points from start to end into cells, row by row. With no cells, they are all on one spot.
type level struct {
	x, y       axis
	start, end int32
	// cells is the index of its first cell. One more follows its last, to end it.
	cells int
}

// An axis is the extent of a level in one direction, in cells that are 2^shift wide.
type axis struct {
	low, high uint64
	shift     uint8
	cells     int
}

// A cell's points run up to the next cell's start. Its inner level is zero if it has none.
type cell struct{ start, inner int32 }

// cellOf is the cell that holds a coordinate, or else the nearest.
func (a *axis) cellOf(v uint64) int {
	return int((min(max(v, a.low), a.high) - a.low) >> (a.shift & 63))
}

// edge is where a cell begins.
func (a *axis) edge(cell int) uint64 { return a.low + uint64(cell)<<(a.shift&63) }

// grid gives the grid of an owner's units, or of everyone's, as they are now.
func (t *Table) grid(owner int) *grid {
	g := &t.grids[owner]
	if g.version == t.version {
		return g
	}
	count := t.Count()
	if owner != everyone {
		count = t.owned[owner]
	}
	if count > cap(g.points) {
		// Units that go from seat to seat must not leave room for themselves in each one's grid.
		for i := range t.grids {
			if other := &t.grids[i]; i != everyone && other.version != t.version && cap(other.points) > 2*t.owned[i]+width {
				*other = grid{}
			}
		}
	}
	g.version, g.levels, g.cells = t.version, g.levels[:0], g.cells[:0]
	g.points, g.spare = resized(g.points, count), resized(g.spare, count)
	if count == 0 {
		return g
	}
	xs, ys, refs := t.columns[bytecode.XColumn], t.columns[bytecode.YColumn], t.columns[bytecode.RefColumn]
	found := g.spare[:0]
	for row, o := range t.columns[bytecode.OwnerColumn][:t.rows] {
		if whole(o) == owner || owner == everyone && o != gone {
			found = append(found, point{unsigned(xs[row]), unsigned(ys[row]), key(refs[row])&^rowBits | key(row)*bytecode.MaxKinds})
		}
	}
	t.sorted += int64(t.rows)
	g.divide(0, int32(count))
	return g
}

// divide sorts a range of the spare points into the same range of points, keeping
// the order of ids within a cell, and gives the index of their level.
func (g *grid) divide(start, end int32) int32 {
	from := g.spare[start:end]
	l := levelOver(from)
	l.start, l.end, l.cells = start, end, len(g.cells)
	index, count := int32(len(g.levels)), l.x.cells*l.y.cells
	g.levels = append(g.levels, l)
	if count == 0 {
		copy(g.points[start:], from)
		return index
	}
	if len(from) > cached {
		band(from, g.points[start:end], &l.y)
	}
	g.cells = slices.Grow(g.cells, count+1)[:l.cells+count+1]
	clear(g.cells[l.cells:])
	cells, shift := g.cells[l.cells:], l.x.shift&63
	cellAt := func(p *point) *cell { return &cells[int((p.y-l.y.low)>>shift)*l.x.cells+int((p.x-l.x.low)>>shift)] }
	for i := range from {
		cellAt(&from[i]).start++
	}
	next, fullest := start, int32(0)
	for i := range cells {
		next, fullest = next+cells[i].start, max(fullest, cells[i].start)
		cells[i].start = next
	}
	for i := len(from) - 1; i >= 0; i-- {
		c := cellAt(&from[i])
		c.start--
		g.points[c.start] = from[i]
	}
	for i := l.cells; i < l.cells+count && fullest > crowd; i++ {
		if first, last := g.cells[i].start, g.cells[i+1].start; last-first > crowd {
			copy(g.spare[first:], g.points[first:last])
			inner := g.divide(first, last)
			g.cells[i].inner = inner
		}
	}
	return index
}

// band sorts points roughly by row, in a stable way. Sorting them into cells then stays within the cache.
func band(points, spare []point, y *axis) {
	const bandBits = 7
	shift := (y.shift + uint8(max(bits.Len(uint(y.cells-1))-bandBits, 0))) & 63
	var starts [1<<bandBits + 1]int
	for i := range points {
		starts[(points[i].y-y.low)>>shift+1]++
	}
	for i := range 1 << bandBits {
		starts[i+1] += starts[i]
	}
	for i := range points {
		next := &starts[(points[i].y-y.low)>>shift]
		spare[*next] = points[i]
		*next++
	}
	copy(points, spare)
}

// levelOver finds the box around some points, and the smallest cells of which it holds no more than points.
func levelOver(points []point) (l level) {
	l.x.low, l.y.low = math.MaxUint64, math.MaxUint64
	for i := range points {
		p := &points[i]
		l.x.low, l.x.high, l.y.low, l.y.high = min(l.x.low, p.x), max(l.x.high, p.x), min(l.y.low, p.y), max(l.y.high, p.y)
	}
	wide, tall := l.x.high-l.x.low, l.y.high-l.y.low
	if wide|tall == 0 {
		return l
	}
	shift := uint8(63)
	for shift > 0 && (wide>>(shift-1)+1)*(tall>>(shift-1)+1) <= uint64(max(len(points), 4)) {
		shift--
	}
	l.x.shift, l.y.shift, l.x.cells, l.y.cells = shift, shift, int(wide>>shift)+1, int(tall>>shift)+1
	return l
}
