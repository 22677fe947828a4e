package fit

import (
	"math"
	"slices"

	"tickloom/sim/num"
)

// change is how far an aim's miss differs between two trials, or zero if they cannot tell.
func change(from, to *trial, i int) float64 {
	a, b := from.readings[i], to.readings[i]
	if by := b.miss - a.miss; !math.IsNaN(by) && (a.value != nil || b.value != nil) {
		return by
	}
	return 0
}

// measure finds the slopes by turning each dial alone. Times go in steps, so it turns by a long stride, to see the stairs as a slope.
func (s *search) measure(at *trial, stride float64) {
	s.slopes, s.cliffs = make([][]float64, len(s.aims)), map[int]cliff{}
	for i := range s.slopes {
		s.slopes[i] = make([]float64, len(s.dials))
	}
	turns := make([]float64, len(s.dials))
	for j := range turns {
		turns[j] = stride * s.dials[j].pace
		low, high := s.room(at, j)
		if level := at.levels[j]; high-level < turns[j] && level-low > high-level {
			turns[j] *= -1
		}
	}
	first := slices.Clone(turns)
	s.probe(at, turns)
	// Where that lost a result, as when the first purchase comes to cost more than the player starts with, the other way may tell more.
	for j := range turns {
		if _, found := s.cliffs[j]; !found {
			turns[j] = 0
		}
		turns[j] *= -1
	}
	s.probe(at, turns)
	// A stair may be much longer than the stride, as when the player is away.
	for _, times := range []float64{4, -4, 16, -16} {
		if s.blindTo(at) < 0 {
			break
		}
		for j := range turns {
			if turns[j] = times * first[j]; s.cliffs[j].side*turns[j] > 0 || math.Abs(times) > 4 && s.steepest(j) > 0 {
				turns[j] = 0
			}
		}
		s.probe(at, turns)
	}
}

// blindTo is the earliest aim that is missed, though it has a result, and that no slope leads to. It is -1 if there is none.
func (s *search) blindTo(at *trial) int {
	for _, i := range s.inOrder() {
		if r := at.readings[i]; !r.met && r.value != nil && s.flat(i) {
			return i
		}
	}
	return -1
}

func (s *search) flat(i int) bool {
	return !slices.ContainsFunc(s.slopes[i], func(slope float64) bool { return slope != 0 })
}

// A cliff is a level of a dial, a little past which, on one side, most results are lost.
type cliff struct{ level, side float64 }

// probe turns some dials, each alone, and fills in those of their slopes that are flat so far.
func (s *search) probe(at *trial, turns []float64) {
	sets := make([][]num.Number, len(s.dials))
	for j, by := range turns {
		sets[j] = slices.Clone(at.values)
		if d := &s.dials[j]; d.clamp(at.levels[j]+by) != d.clamp(at.levels[j]) {
			to := d.clamp(at.levels[j] + by)
			slack := math.Abs(to-at.levels[j]) / 5
			sets[j][j] = d.roundest(to-slack, to, to+slack)
		}
	}
	for j, probe := range s.tryAll(sets) {
		by := probe.levels[j] - at.levels[j]
		if by != 0 && 2*probe.results() < at.results() {
			if _, found := s.cliffs[j]; !found && s.steepest(j) == 0 {
				s.cliffs[j] = cliff{at.levels[j], math.Copysign(1, by)}
			}
			continue
		}
		for i, row := range s.slopes {
			if row[j] == 0 && by != 0 {
				row[j] = change(at, probe, i) / by
			}
		}
	}
}

func (t *trial) results() (count int) {
	for _, r := range t.readings {
		if r.value != nil {
			count++
		}
	}
	return count
}

// learn corrects the slopes to account for a step, as in Broyden's method. The steeper ones take more of the
// correction and a flat one none, since a late purchase never moves an early milestone.
func (s *search) learn(from, to *trial) {
	for i, row := range s.slopes {
		if from.readings[i].value == nil && to.readings[i].value == nil || math.IsNaN(to.readings[i].miss) {
			continue
		}
		surprise, weight, reach := change(from, to, i), 0.0, 0.0
		for j, slope := range row {
			by := to.levels[j] - from.levels[j]
			// A very short step shows more of the stairs than of the slope.
			short := s.within * s.dials[j].pace
			surprise, reach, weight = surprise-slope*by, reach+math.Abs(slope*by), weight+math.Abs(slope)*(by*by+short*short)
		}
		// Much more than the slopes can account for is a jump, which says nothing of them.
		surprise = math.Copysign(min(math.Abs(surprise), reach/2), surprise)
		for j, slope := range row {
			if slope != 0 {
				row[j] += surprise * math.Abs(slope) * (to.levels[j] - from.levels[j]) / weight
			}
		}
	}
}

// steepest is the largest slope of a dial.
func (s *search) steepest(j int) (most float64) {
	for _, row := range s.slopes {
		most = max(most, math.Abs(row[j]))
	}
	return most
}
