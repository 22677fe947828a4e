package fit

import (
	"cmp"
	"math"
	"slices"

	"tickloom/sim/num"
)

// admits reports whether a trial may be the answer: it keeps to the bounds, and its columns rise.
func (s *search) admits(t *trial) bool {
	for j, d := range s.dials {
		if math.Abs(d.clamp(t.levels[j])-t.levels[j]) > 1e-9*max(1, math.Abs(t.levels[j])) || !s.risesAt(t.values, j) {
			return false
		}
	}
	return true
}

func (s *search) risesAt(values []num.Number, j int) bool {
	d := &s.dials[j]
	return !d.above || values[j].Cmp(values[j-1]) >= cmp.Compare(d.gap, 0)
}

// room is how far a dial can turn alone: within its bounds, and between its neighbours in a rising column.
func (s *search) room(at *trial, j int) (low, high float64) {
	d := &s.dials[j]
	low, high = d.low, d.high
	if d.above {
		low = max(low, at.levels[j-1]+d.gap)
	}
	if j+1 < len(s.dials) && s.dials[j+1].above {
		high = min(high, at.levels[j+1]-s.dials[j+1].gap)
	}
	return low, high
}

// safe is a level within a dial's bounds, and short of its cliff.
func (s *search) safe(j int, level float64) float64 {
	if c := s.cliffs[j]; (level-c.level)*c.side > 0 {
		level = c.level
	}
	return s.dials[j].clamp(level)
}

// feasible moves levels into their bounds and their columns' order. A cell that has moved from where it stood pushes those in its way.
func (s *search) feasible(from, levels []float64) []float64 {
	levels = slices.Clone(levels)
	for j := range levels {
		levels[j] = s.dials[j].clamp(levels[j])
	}
	for j, d := range slices.Backward(s.dials) {
		if d.above && from[j]-levels[j] > levels[j-1]-from[j-1] {
			levels[j-1] = min(levels[j-1], levels[j]-d.gap)
		}
	}
	for j, d := range s.dials {
		if d.above {
			levels[j] = max(levels[j], levels[j-1]+d.gap)
		}
	}
	return levels
}

// snap gives round values for some levels, each within its slack. One that hardly moves from a trial's stays.
func (s *search) snap(from *trial, levels []float64, slack func(j int) float64) []num.Number {
	levels = s.feasible(from.levels, levels)
	values := slices.Clone(from.values)
	for j, level := range levels {
		d, room := &s.dials[j], slack(j)
		low, high := level-room, level+room
		// Each takes less than half of the room between two neighbours, so that they cannot meet.
		if d.gap > 0 {
			low = max(low, level-0.49*(level-levels[j-1]))
		}
		if j+1 < len(levels) && s.dials[j+1].gap > 0 {
			high = min(high, level+0.49*(levels[j+1]-level))
		}
		if at := from.levels[j]; at < max(low, d.low) || at > min(high, d.high) {
			values[j] = d.roundest(low, level, high)
		}
		if d.gap == 0 && !s.risesAt(values, j) {
			values[j] = d.bounded(values[j-1])
		}
	}
	return values
}
