package units

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

func plainStore() *Store {
	kinds := []*bytecode.Layout{{}, {Ordinal: 1}}
	for _, layout := range kinds {
		layout.Add(bytecode.IDField, 0, 0, 0, 0, 0)
	}
	return NewStore(1, kinds)
}

// scatters give coordinates that are even, tied, clustered, on one spot, and at the ends of the range.
var scatters = map[string]func(r *rand.Rand) num.Fixed{
	"even":      func(r *rand.Rand) num.Fixed { return num.Fixed(r.Int64N(100 << 32)) },
	"lattice":   func(r *rand.Rand) num.Fixed { return num.Fixed(r.IntN(12)-6) * num.One },
	"clustered": func(r *rand.Rand) num.Fixed { return num.Fixed(r.Int64N(1<<r.IntN(44))) + num.Fixed(r.IntN(2))<<40 },
	"one spot":  func(*rand.Rand) num.Fixed { return 7 * num.One },
	"vast":      func(r *rand.Rand) num.Fixed { return num.Fixed(r.Uint64()) >> 1 },
}

func exactSquare(a, b num.Fixed) *big.Int {
	d := new(big.Int).Sub(big.NewInt(int64(a)), big.NewInt(int64(b)))
	return d.Mul(d, d)
}

func TestTheGridAgreesWithLookingAtEveryUnit(t *testing.T) {
	type unit struct{ ref, x, y, owner num.Fixed }
	for name, scatter := range scatters {
		r, s := rand.New(rand.NewPCG(1, 2)), plainStore()
		var units []unit
		for round := range 80 {
			for range max(300-100*round, 2) {
				u := unit{x: scatter(r), y: scatter(r), owner: num.Fixed(r.IntN(3)) * num.One}
				u.ref, _ = s.Spawn(s.Tables[r.IntN(2)], u.owner, u.x, u.y)
				units = append(units, u)
			}
			i := r.IntN(len(units))
			s.Despawn(s.Find(units[i].ref))
			if s.Living(units[i].ref) != 0 {
				t.Fatalf("%s: a despawned unit lives", name)
			}
			units = slices.Delete(units, i, i+1)

			q := &bytecode.Extra{Kinds: [][]uint8{{0}, {1, 0}}[r.IntN(2)], Whose: bytecode.Whose(r.IntN(3))}
			from := units[r.IntN(len(units))]
			if r.IntN(2) == 0 {
				from.x, from.y = scatter(r)+num.Fixed(r.IntN(3)-1)*200*num.One, scatter(r)
			}
			radius := []num.Fixed{0, 5 * num.One, max(scatter(r), 1), bytecode.Everywhere}[r.IntN(4)]
			var nearest num.Fixed
			var least *big.Int
			within := 0
			for _, u := range units {
				distance := exactSquare(u.x, from.x)
				distance.Add(distance, exactSquare(u.y, from.y))
				if !slices.Contains(q.Kinds, uint8(u.ref)) || !q.Whose.Includes(whole(from.owner), whole(u.owner)) ||
					radius != bytecode.Everywhere && distance.Cmp(exactSquare(radius, 0)) > 0 {
					continue
				}
				if within++; u.ref != from.ref && (least == nil || distance.Cmp(least) < 0) {
					nearest, least = u.ref, distance
				}
			}
			if got := s.Nearest(q, from.owner, from.x, from.y, radius, from.ref, new(int64)); got != nearest {
				t.Fatalf("%s, round %d: the nearest is #%d, want #%d", name, round, ID(got), ID(nearest))
			}
			if got := s.Within(q, from.owner, from.x, from.y, radius, new(int64)); got != within {
				t.Fatalf("%s, round %d: %d are within %s, want %d", name, round, got, radius, within)
			}
		}
	}
}

// A query looks at the points of a few cells, so no cell may hold many, however the units crowd.
func TestNoCellIsCrowded(t *testing.T) {
	for name, scatter := range scatters {
		r, s := rand.New(rand.NewPCG(3, 4)), plainStore()
		for range cached + 100 {
			_, _ = s.Spawn(s.Tables[0], 0, scatter(r), scatter(r))
		}
		g := s.Tables[0].grid(everyone)
		for _, l := range g.levels {
			for c := l.cells; c < l.cells+l.x.cells*l.y.cells; c++ {
				if held := g.cells[c+1].start - g.cells[c].start; held > crowd && g.cells[c].inner == 0 {
					t.Fatalf("%s: a cell holds %d", name, held)
				}
			}
		}
		for _, l := range g.levels {
			if l.x.cells == 0 && !slices.IsSortedFunc(g.points[l.start:l.end], func(a, b point) int { return cmp.Compare(a.key, b.key) }) {
				t.Fatalf("%s: units on one spot are not in the order of their ids", name)
			}
		}
		if len(g.cells) > 20*len(g.points) {
			t.Errorf("%s: %d cells for %d units", name, len(g.cells), len(g.points))
		}
	}
}

func moveOne(x, y, toX, toY, step num.Fixed) (newX, newY num.Fixed, arrived, ok bool) {
	m := move{&fixedLanes{x}, &fixedLanes{y}, &fixedLanes{toX}, &fixedLanes{toY}, &fixedLanes{step}, &fixedLanes{}, &fixedLanes{}, &fixedLanes{1}}
	here := &selection{count: 1}
	ok = new(mover).run(&m, here, here)
	return m.newX[0], m.newY[0], m.arrived[0] != 0, ok
}

func TestAStepGoesWhereFloatsSay(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	draw := func() num.Fixed { return num.Fixed(r.Uint64()) >> (14 + r.IntN(20)) }
	for range 20_000 {
		x, y, toX, toY, step := draw(), draw(), draw(), draw(), draw()
		dx, dy, length := float64(toX-x), float64(toY-y), float64(step)
		share := min(length/math.Hypot(dx, dy), 1)
		gotX, gotY, arrived, ok := moveOne(x, y, toX, toY, step)
		if miss := math.Hypot(float64(gotX-x)-dx*share, float64(gotY-y)-dy*share); !ok || arrived != (share == 1) || miss > 2+math.Abs(length)/(1<<26) {
			t.Fatalf("from %s, %s by %s toward %s, %s gives %s, %s, %v, %v", x, y, step, toX, toY, gotX, gotY, arrived, ok)
		}
	}
}

func TestStepsThatCanBeExactAre(t *testing.T) {
	for scale := num.One; scale < 3000*num.One; scale += 7 * num.One {
		for _, c := range [][3]num.Fixed{{3, 4, 5}, {-5, 12, 13}, {-4, -3, 5}, {0, -1, 1}} {
			if x, y, _, _ := moveOne(0, 0, c[0]*scale, c[1]*scale, c[2]*num.One); x != c[0]*num.One || y != c[1]*num.One {
				t.Fatalf("%v times %s: the first step goes to %s, %s", c, scale, x, y)
			}
		}
	}
	if _, _, _, ok := moveOne(math.MinInt64, 1, math.MaxInt64-9*num.One, 2, num.One); ok {
		t.Error("a way longer than any fixed number is ok")
	}
}

func TestAColumnSurvivesPacking(t *testing.T) {
	values := []num.Fixed{0, num.One, -num.One, math.MinInt64, math.MaxInt64, 1, 1}
	data := Pack(values)
	if got, err := Unpack(data); err != nil || !slices.Equal(got, values) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Unpack(append(data, 0x80)); err == nil {
		t.Error("half a value was read")
	}
}
