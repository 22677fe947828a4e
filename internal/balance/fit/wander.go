package fit

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// wander looks for the last few aims among the stairs, where no slope leads all the way. Each turn it goes after one of
// them, by a step or by a kick, and mends what that broke. It sometimes keeps a turn for the worse, to get out of a dead end.
func (s *search) wander(at *trial, hopeless []bool) {
	// The dice have a fixed seed, so a fit has one answer.
	dice := rand.New(rand.NewPCG(1, 2))
	measured, n := s.slopes, len(s.dials)
	lowest, gainedAt, measuredAt := at, len(s.trials), len(s.trials)
	// There is no hope of an aim that nothing was found to move, until something does.
	first := at
	left := func(t *trial) []int {
		return slices.DeleteFunc(s.inOrder(), func(i int) bool { return t.readings[i].met || hopeless[i] && t.readings[i].sameAs(first.readings[i]) })
	}
	// A turn may only meet trials that it knows, so turns are counted too.
	for turn := 0; turn < s.allowed && !s.over() && len(left(s.best)) > 0 && len(s.trials)-gainedAt < 20+20*min(n, 12); turn++ {
		if len(s.trials)-max(gainedAt, measuredAt) > 10+5*n {
			at = lowest
			s.measure(at, 0.05*math.Pow(16, dice.Float64()))
			measuredAt = len(s.trials)
			for i, row := range s.slopes {
				for j, slope := range row {
					measured[i][j] = (measured[i][j] + slope) / 2
				}
			}
		}
		missed := left(at)
		if len(missed) == 0 {
			break
		}
		if t := s.turn(at, missed[dice.IntN(len(missed))], measured, dice); s.admits(t) && s.energy(t) < s.energy(at)+dice.ExpFloat64() {
			at = t
		}
		if s.energy(at) < s.energy(lowest)-0.1 {
			lowest, gainedAt = at, len(s.trials)
		}
	}
	s.slopes = measured
}

func (s *search) turn(at *trial, focus int, measured [][]float64, dice *rand.Rand) (t *trial) {
	s.regress(at, measured)
	if dice.IntN(2) == 0 {
		t = s.kick(at, focus, dice)
	} else {
		t = s.stumble(at, focus, dice)
	}
	if at.side(focus)*t.side(focus) < 0 && dice.IntN(2) == 0 {
		for _, between := range s.narrow(at, t, focus, 3) {
			if s.nearer(between, t, focus) {
				t = between
			}
		}
	}
	for mended := 0; mended < 2 && s.energy(t) >= s.energy(at) && t.results() >= at.results(); mended++ {
		s.regress(t, measured)
		t = s.stumble(t, -1, dice)
	}
	return t
}

// strongest is the most that one step of any dial moves an aim.
func (s *search) strongest(row []float64) (most float64) {
	for j, slope := range row {
		most = max(most, math.Abs(slope)*s.dials[j].pace)
	}
	return most
}

// kick turns the dials that bear on an aim at random, by about as much as it misses.
func (s *search) kick(at *trial, i int, dice *rand.Rand) *trial {
	const faint = 1e-9
	most, size := s.strongest(s.slopes[i])+faint, 1.0
	if miss := at.readings[i].miss; !math.IsNaN(miss) {
		size = min(math.Abs(miss)/min(most, 1), 1)
	}
	step := make([]float64, len(s.dials))
	for j, slope := range s.slopes[i] {
		pace := s.dials[j].pace
		step[j] = dice.NormFloat64() * size * pace * math.Sqrt((math.Abs(slope)*pace+faint)/most)
	}
	return s.take(at, step, 1)
}

// stumble is a step by the slopes toward a wish that is a little different each time.
// It may leave out any missed aim but the focus, and the likelier the further off that is, since it may be beyond reach.
func (s *search) stumble(at *trial, focus int, dice *rand.Rand) *trial {
	wanted := make(wish, len(s.aims))
	for i, r := range at.readings {
		switch {
		case r.met:
			wanted[i] = -r.miss * dice.Float64()
		case i == focus:
			wanted[i] = -r.miss * (0.3 + 1.2*dice.Float64())
		case r.value == nil || dice.Float64() < min(math.Abs(r.miss)/s.within/10, 0.6):
			wanted[i] = math.NaN()
		default:
			wanted[i] = -r.miss * (0.7 + 0.5*dice.Float64())
		}
	}
	step := s.step(at, wanted, at.levels, 1e-3*math.Pow(10, dice.NormFloat64()))
	return s.take(at, step, 2/max(s.length(step), 2))
}

// mostNeighbours is how many trials the slopes at another are drawn from.
const mostNeighbours = 30

// A neighbour is how another trial differs from one, in the doubt of each slope, and by how much that surprises them.
type neighbour struct {
	by             []float64
	size, surprise float64
}

// regress sets the slopes at a trial to the measured ones, corrected by the trials around it. That costs no run.
func (s *search) regress(at *trial, measured [][]float64) {
	s.slopes = make([][]float64, len(measured))
	for i, row := range measured {
		s.slopes[i] = slices.Clone(row)
		doubt, most := make([]float64, len(row)), s.strongest(row)
		for j, slope := range row {
			doubt[j] = math.Abs(slope)/2 + most/50/s.dials[j].pace
		}
		var near []neighbour
		for _, t := range s.trials[max(len(s.trials)-20*mostNeighbours, 0):] {
			if t.readings[i].value == nil || at.readings[i].value == nil {
				continue
			}
			o := neighbour{by: make([]float64, len(row)), surprise: change(at, t, i)}
			for j, slope := range row {
				by := t.levels[j] - at.levels[j]
				o.by[j], o.surprise = by*doubt[j], o.surprise-slope*by
				o.size += o.by[j] * o.by[j]
			}
			if o.size = math.Sqrt(o.size); o.size > s.within/10 {
				near = append(near, o)
			}
		}
		slices.SortStableFunc(near, func(a, b neighbour) int { return cmp.Compare(a.size, b.size) })
		for j, by := range s.explainAway(near[:min(len(near), mostNeighbours)]) {
			s.slopes[i][j] += by * doubt[j]
		}
	}
}

// explainAway is the least correction that accounts for the neighbours' surprises, by ridge regression in its dual form.
// One that it cannot account for lies across a jump, and counts for less in the next round.
func (s *search) explainAway(near []neighbour) []float64 {
	if len(near) == 0 {
		return nil
	}
	ways, surprises := mat.NewDense(len(near), len(s.dials), nil), mat.NewVecDense(len(near), nil)
	for k, o := range near {
		ways.SetRow(k, o.by)
		surprises.SetVec(k, o.surprise)
	}
	correction := mat.NewVecDense(len(s.dials), nil)
	for range 3 {
		var alike mat.SymDense
		alike.SymOuterK(1, ways)
		for k, o := range near {
			noise, left := s.within/2+0.3*o.size, o.surprise-mat.Dot(ways.RowView(k), correction)
			alike.SetSym(k, k, alike.At(k, k)+noise*noise+left*left)
		}
		var factors mat.Cholesky
		var weights mat.VecDense
		if !factors.Factorize(&alike) || factors.SolveVecTo(&weights, surprises) != nil {
			break
		}
		correction.MulVec(ways.T(), &weights)
	}
	return correction.RawVector().Data
}
