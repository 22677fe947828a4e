package fit

import (
	"math"
	"slices"

	"tickloom/sim/num"
)

// tidy brings the best values nearer to the present ones and makes them rounder, as far as real runs allow.
func (s *search) tidy() {
	s.allow(20 + 8*len(s.dials))
	at := s.best
	if s.slopes != nil {
		at = s.comeBack(at)
	}
	// What has moved to no purpose goes back, all at once if it can.
	if at != s.start && s.asGoodAs(s.start, at) {
		at = s.start
	}
	for j := range slices.Backward(s.dials) {
		at = s.restore(at, j)
	}
	for j := range slices.Backward(s.dials) {
		at = s.shorten(at, j)
	}
	s.best = at
}

// asGoodAs reports whether a trial meets what another does, and misses the rest by little more.
func (s *search) asGoodAs(t, other *trial) bool {
	for i, r := range other.readings {
		now := t.readings[i]
		if !now.met && (r.met || r.value != nil && (now.value == nil || math.Abs(now.miss) > 1.05*math.Abs(r.miss)+s.within/4)) {
			return false
		}
	}
	return s.admits(t) && (t.complaint == "" || other.complaint != "")
}

// comeBack trades one dial's move against another's, where there are more than the aims need.
func (s *search) comeBack(at *trial) *trial {
	missed := make([]bool, len(s.aims))
	for i, r := range at.readings {
		missed[i] = !r.met
	}
	origin := s.newTrial(s.present())
	for _, times := range []float64{1, 0.5} {
		step := s.step(at, make(wish, len(s.aims)), origin.levels, leastDamping)
		planned := &trial{levels: slices.Clone(at.levels)}
		for j := range step {
			// A dial with no slope is left to restore.
			if s.steepest(j) == 0 {
				step[j] = 0
			}
			planned.levels[j] += step[j]
		}
		if s.distance(planned) > 0.9*s.distance(at) {
			break
		}
		if t := s.descend(s.take(at, step, times), missed); s.asGoodAs(t, at) && s.distance(t) < s.distance(at) {
			at = t
		}
	}
	return at
}

// likely reports whether the slopes give one dial's new value a chance of keeping the aims that are met.
func (s *search) likely(at *trial, j int, value num.Number, doubt float64) bool {
	by := s.dials[j].level(value) - at.levels[j]
	for i, row := range s.slopes {
		if r := at.readings[i]; r.met && math.Abs(r.miss+row[j]*by) > doubt*s.within {
			return false
		}
	}
	return true
}

// change tries another value for one dial, and gives the better of the two trials.
func (s *search) change(at *trial, j int, value num.Number, doubt float64) *trial {
	values := slices.Clone(at.values)
	values[j] = value
	if !s.admits(s.newTrial(values)) || !s.likely(at, j, value, doubt) {
		return at
	}
	if t := s.try(values); s.asGoodAs(t, at) {
		return t
	}
	return at
}

// restore puts a dial back, or as far back as its column allows. Failing that it halves a long way a few times.
func (s *search) restore(at *trial, j int) *trial {
	d := &s.dials[j]
	low, high := s.room(at, j)
	refused := min(max(d.origin, low), high)
	if refused == d.origin {
		if back := s.change(at, j, d.was, 4); back.values[j].Cmp(d.was) == 0 {
			return back
		}
	}
	for range 4 {
		way := math.Abs(refused - at.levels[j])
		if way < d.pace/2 {
			break
		}
		middle := (refused + at.levels[j]) / 2
		if nearer := s.change(at, j, d.roundest(middle-way/4, middle, middle+way/4), 1); nearer == at {
			refused = middle
		} else {
			at = nearer
		}
	}
	return at
}

// shorten tries a dial at fewer digits, the fewest first.
func (s *search) shorten(at *trial, j int) *trial {
	d, value := &s.dials[j], at.values[j]
	unit, _ := unitOf(d.text)
	for digits := 1; digits < d.digits(value) && value.Cmp(d.was) != 0; digits++ {
		near := significant(value.Div(unit), digits)
		other := near.Add(magnitude(value.Div(unit)).Div(ten.Pow(num.FromInt(int64(digits - 1)))).Mul(num.FromInt(int64(value.Div(unit).Cmp(near)))))
		for _, short := range []num.Number{near.Mul(unit), other.Mul(unit)} {
			// One digit is no reason to go far, but more than two are.
			if short.IsZero() || digits == 1 && math.Abs(d.level(short)-d.origin) > math.Abs(at.levels[j]-d.origin)+d.pace/20 {
				continue
			}
			if t := s.change(at, j, short, 0.5+0.5*float64(digits)); t != at {
				return t
			}
		}
	}
	return at
}

// idle lists the entries of the request that change no aim's result, however far they move either way.
func (s *search) idle(entries int) (list []int) {
	s.allow(5*entries + 1)
	from := s.best
	for v := range entries {
		direction, idle := make([]float64, len(s.dials)), true
		for j, d := range s.dials {
			if d.vary == v {
				direction[j], idle = d.pace, idle && s.steepest(j) == 0
			}
		}
		if s.length(direction) == 0 {
			continue
		}
		// At 0 it goes back to the present values, which its bounds may have left behind.
		for _, times := range []float64{0, 1, -1, 12, -12} {
			if !idle {
				break
			}
			values := slices.Clone(from.values)
			for j, by := range direction {
				if d := &s.dials[j]; by != 0 && times == 0 {
					values[j] = d.was
				} else if by != 0 {
					values[j] = d.bounded(significant(d.valueAt(from.levels[j]+times*by), 4))
				}
			}
			t := s.try(values)
			idle = slices.EqualFunc(t.readings, from.readings, reading.sameAs) || t.complaint != "" && math.Abs(times) > 1
		}
		if idle && !s.over() {
			list = append(list, v)
		}
	}
	return list
}
