package fit

import (
	"cmp"
	"math"
	"slices"
)

// begin tries the present values, and the nearest that keep to the bounds. A lone dial is then tried over its whole range.
func (s *search) begin() {
	s.allow(100 + 25*(len(s.dials)+len(s.aims)))
	present := s.try(s.present())
	s.start = s.try(s.snap(present, present.levels, func(j int) float64 { return s.dials[j].pace / 20 }))
	s.best = cmp.Or(s.best, s.start)
	if d := s.dials[0]; len(s.dials) == 1 && d.least != nil && d.most != nil && !s.start.meetsAll() {
		s.survey()
	}
}

// pursue brings all the aims near together by the slopes, which usually meets them.
// But times go in steps and a bot's choices jump, so what is left is won by wandering.
func (s *search) pursue() {
	if s.best.meetsAll() {
		return
	}
	at, hopeless := s.best, make([]bool, len(s.aims))
	for range s.aims {
		at = s.approach(at, hopeless)
		found := s.findLost(at, hopeless)
		if found == at {
			break
		}
		at = found
	}
	s.wander(at, hopeless)
	s.meetAlone(hopeless)
	s.allow(4 * mostAlone)
	for before := (*trial)(nil); before != s.best; {
		before = s.best
		s.isolate()
	}
}

// isolate takes each missed aim that some trial has met, and tries the best values with only those of that trial's which bear on it.
// What is lost then is lost to that aim, and not to whatever else had moved.
func (s *search) isolate() {
	for i := range s.aims {
		var least *trial
		for _, t := range s.trials {
			if t.readings[i].met && s.admits(t) && (least == nil || len(t.loses(s.best)) < len(least.loses(s.best))) {
				least = t
			}
		}
		if least == nil || s.best.readings[i].met || s.slopes == nil {
			continue
		}
		values := slices.Clone(s.best.values)
		for j, slope := range s.slopes[i] {
			if math.Abs(slope)*s.dials[j].pace > s.strongest(s.slopes[i])/20 {
				values[j] = least.values[j]
			}
		}
		s.try(values)
	}
}

// mostAlone is how many missed aims are gone after alone.
const mostAlone = 5

// meetAlone goes after each missed aim whatever becomes of the rest, and then tries to win those back.
// Where that fails, it has at least told a conflict from a jump, and from what is out of reach.
func (s *search) meetAlone(hopeless []bool) {
	left := mostAlone
	for _, i := range s.inOrder() {
		if left == 0 || slices.ContainsFunc(s.trials, func(t *trial) bool { return t.readings[i].met && s.admits(t) }) {
			continue
		}
		s.allow(40 + 3*len(s.dials))
		var made []*trial
		if other := s.across(s.best, i); other != nil {
			made = s.narrow(s.best, other, i, mostHalvings)
		} else if !s.flat(i) {
			direction, slope := s.steepestFor(i)
			made = s.follow(s.best, i, direction, slope)
		}
		if len(made) == 0 {
			continue
		}
		if left--; made[len(made)-1].readings[i].met {
			s.approach(made[len(made)-1], hopeless)
		}
	}
}

// across is the best trial on the other side of an aim from one, or nil.
func (s *search) across(from *trial, i int) (best *trial) {
	for _, t := range s.trials {
		if t.side(i)*from.side(i) < 0 && s.admits(t) && (best == nil || s.energy(t) < s.energy(best)) {
			best = t
		}
	}
	return best
}

// steepestFor is the direction, one step long, in which an aim moves most, and by how much.
func (s *search) steepestFor(i int) (direction []float64, slope float64) {
	for j, d := range s.dials {
		direction = append(direction, s.slopes[i][j]*d.pace*d.pace)
	}
	length := s.length(direction)
	for j := range direction {
		direction[j] /= length
		slope += s.slopes[i][j] * direction[j]
	}
	return direction, slope
}

// wishFor asks that the aims be met, and that those which are well met stay as they are.
func (s *search) wishFor(at *trial, hopeless []bool) wish {
	wanted := make(wish, len(s.aims))
	for i, r := range at.readings {
		if hopeless[i] {
			wanted[i] = math.NaN()
		} else if !r.met {
			wanted[i] = -r.miss
		}
	}
	return wanted
}

// approach follows the slopes for as long as measuring them again pays.
func (s *search) approach(at *trial, hopeless []bool) *trial {
	for !s.over() && !at.meetsAll() {
		before := strain(at, hopeless)
		s.measure(at, min(max(2*before/float64(len(s.aims)), 0.2), 0.7))
		at = s.descend(at, hopeless)
		if after := strain(at, hopeless); after > before*0.6 && after > before-1 || after < 2*s.within*float64(len(s.aims)) {
			break
		}
	}
	return at
}

// descend takes Gauss-Newton steps, no longer than the last ones have earned, until a few in a row gain little.
func (s *search) descend(at *trial, hopeless []bool) *trial {
	length := 2.0
	for failures := 0; failures < 3 && !s.over() && strain(at, hopeless) > 0; failures++ {
		step := s.stepWithin(at, s.wishFor(at, hopeless), length)
		next := s.take(at, step, 1)
		if next == at {
			break
		}
		s.learn(at, next)
		gain := strain(at, hopeless) - strain(next, hopeless)
		if gain <= 0 {
			length = s.length(step) / 2
			continue
		}
		if gain > min(strain(at, hopeless)/10, 0.3) {
			failures = -1
		}
		at, length = next, max(length, 2*s.length(step))
	}
	return at
}

// inOrder lists the aims, the earliest first.
func (s *search) inOrder() []int {
	order := make([]int, len(s.aims))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return s.aims[a].wanted.Cmp(s.aims[b].wanted) })
	return order
}

// findLost feels for the earliest aim that is missed and that no slope leads to.
func (s *search) findLost(at *trial, hopeless []bool) *trial {
	var kept []int
	for _, i := range s.inOrder() {
		if s.over() || at.meetsAll() {
			break
		}
		if at.readings[i].met || hopeless[i] || !s.flat(i) {
			kept = append(kept, i)
			continue
		}
		for _, direction := range s.guesses(kept) {
			found := at
			for _, t := range s.follow(at, i, direction, 0) {
				if s.admits(t) && s.nearer(t, found, i) {
					found = t
				}
			}
			if found != at {
				return found
			}
		}
		hopeless[i] = true
	}
	return at
}

// guesses lists directions to feel along: what was named together and moves no kept aim, then all of that, then single dials.
func (s *search) guesses(kept []int) (list [][]float64) {
	only := func(moves func(j int) bool) {
		direction := make([]float64, len(s.dials))
		for j, d := range s.dials {
			if moves(j) {
				direction[j] = d.pace
			}
		}
		if s.length(direction) > 0 && !slices.ContainsFunc(list, func(other []float64) bool { return slices.Equal(other, direction) }) {
			list = append(list, direction)
		}
	}
	free := func(j int) bool { return !slices.ContainsFunc(kept, func(k int) bool { return s.slopes[k][j] != 0 }) }
	for _, d := range s.dials {
		only(func(j int) bool { return s.dials[j].vary == d.vary && free(j) })
	}
	for _, d := range s.dials {
		only(func(j int) bool { return s.dials[j].vary == d.vary })
	}
	for k := range s.dials {
		only(func(j int) bool { return j == k && free(j) })
	}
	return list[:min(len(list), 8)]
}
