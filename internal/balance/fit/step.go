package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// slack is how far a dial may be rounded, after a step of some length, to no great effect.
func (s *search) slack(j int, step float64) float64 {
	return max(math.Abs(step)/20, min(s.within/4/s.steepest(j), s.dials[j].pace/10))
}

// A wish is the change wanted of each aim's miss, or NaN where any will do.
type wish []float64

// step solves for the change of levels that comes nearest to a wish, by the slopes. Damping weighs in the distance from
// some other levels, which picks one answer among many. What would break a bound or an order is held there, and the rest solved again.
func (s *search) step(at *trial, wanted wish, near []float64, damping float64) []float64 {
	n := len(s.dials)
	normal, right := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	require := func(row *mat.VecDense, value, weight float64) {
		normal.SymRankOne(normal, weight, row)
		right.AddScaledVec(right, weight*value, row)
	}
	for i, by := range wanted {
		if !math.IsNaN(by) {
			require(mat.NewVecDense(n, s.slopes[i]), by, 1)
		}
	}
	for j, d := range s.dials {
		weight := damping / (d.pace * d.pace)
		normal.SetSym(j, j, normal.At(j, j)+weight)
		right.SetVec(j, right.AtVec(j)+weight*(near[j]-at.levels[j]))
	}
	const firmly, leeway = 1e4, 1e-3
	step := mat.NewVecDense(n, nil)
	for range 2*n + 1 {
		var factors mat.Cholesky
		if !factors.Factorize(normal) {
			break
		}
		_ = factors.SolveVecTo(step, right) // Its error only warns of a poor condition, and a run judges the step anyway.
		worst, row, value := leeway, mat.NewVecDense(n, nil), 0.0
		for j, d := range s.dials {
			level := at.levels[j] + step.AtVec(j)
			if by := math.Abs(level - s.safe(j, level)); by > worst {
				row.Zero()
				row.SetVec(j, 1)
				worst, value = by, s.safe(j, level)-at.levels[j]
			}
			if !d.above {
				continue
			}
			if by := at.levels[j-1] + step.AtVec(j-1) + d.gap - level; by > worst {
				row.Zero()
				row.SetVec(j, 1)
				row.SetVec(j-1, -1)
				worst, value = by, d.gap-(at.levels[j]-at.levels[j-1])
			}
		}
		if worst == leeway {
			break
		}
		require(row, value, firmly)
	}
	return step.RawVector().Data
}

// length is the most steps that any dial takes in a change of levels.
func (s *search) length(step []float64) (most float64) {
	for j, by := range step {
		most = max(most, math.Abs(by)/s.dials[j].pace)
	}
	return most
}

// leastDamping settles what the aims leave open, and holds nothing back.
const leastDamping = 1e-6

// stepWithin is [search.step] with as much damping as keeps it to a length.
func (s *search) stepWithin(at *trial, wanted wish, length float64) []float64 {
	for damping := leastDamping; ; damping *= 3 {
		if step := s.step(at, wanted, at.levels, damping); s.length(step) <= length || damping > 1e6 {
			return step
		}
	}
}

// take tries the round values that lie some times a step away.
func (s *search) take(from *trial, step []float64, times float64) *trial {
	levels := slices.Clone(from.levels)
	for j := range levels {
		levels[j] = s.safe(j, levels[j]+times*step[j])
	}
	return s.try(s.snap(from, levels, func(j int) float64 { return s.slack(j, times*step[j]) }))
}
