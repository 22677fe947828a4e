package fit

import (
	"cmp"
	"math"
	"slices"

	"tickloom/sim/num"
)

const (
	// scanSteps is how finely a lone dial's range is scanned, and mostCrossings how many of the places where it crosses an aim are narrowed.
	scanSteps     = 16
	mostCrossings = 3
	mostHalvings  = 60
	// mostZooms is how often the neighbourhood of a least or a greatest is scanned again.
	mostZooms = 8
)

// side is -1 for a trial below an aim and 1 above it. It is 0 for one that meets it, or tells nothing.
func (t *trial) side(i int) int {
	if r := t.readings[i]; !r.met && !math.IsNaN(r.miss) {
		return cmp.Compare(r.miss, 0)
	}
	return 0
}

// follow goes along a direction, in growing strides, until it meets an aim or passes it and can close in.
// With no slope to go by, it feels its way both ways. It gives every trial that it made.
func (s *search) follow(from *trial, i int, direction []float64, slope float64) (made []*trial) {
	ways := []float64{1, -1}
	if miss := from.readings[i].miss; slope != 0 && !math.IsNaN(miss) {
		ways = []float64{math.Copysign(min(max(math.Abs(miss/slope), s.within), 3), -miss/slope)}
	}
	last := []*trial{from, from}
	for stride := 0; stride < 6 && !s.over(); stride++ {
		for w, times := range ways {
			if times == 0 {
				continue
			}
			levels := slices.Clone(from.levels)
			for j := range levels {
				levels[j] += times * direction[j]
			}
			t := s.try(s.snap(from, levels, func(j int) float64 {
				return min(s.slack(j, times*direction[j]), math.Abs(times*direction[j])/3+s.within/4)
			}))
			made = append(made, t)
			before, after := last[w].readings[i], t.readings[i]
			switch gain := -change(last[w], t, i) * float64(last[w].side(i)); {
			case after.met:
				return made
			case t.side(i)*last[w].side(i) < 0:
				return append(made, s.narrow(last[w], t, i, mostHalvings)...)
			case t == last[w] && stride > 0, t.side(i) == 0 && from.side(i) != 0, after.value == nil && before.value != nil,
				gain == 0 && stride > 1 && after.value != nil, gain < 0 && math.Abs(after.miss) > 2*math.Abs(from.readings[i].miss):
				ways[w] = 0
			case gain > 0 && before.value != nil:
				ways[w] *= min(max(1+1.2*math.Abs(after.miss)/gain*(1-s.share(from, last[w], t)), 1.3), 4)
				if len(ways) > 1 {
					ways[1-w] = 0
				}
			default:
				ways[w] *= 3
			}
			last[w] = t
		}
	}
	return made
}

// share is how much of the way from one trial to a last lies before a middle one.
func (s *search) share(from, middle, last *trial) float64 {
	return s.apart(from, middle) / max(s.apart(from, last), 1e-300)
}

// apart is the most steps by which two trials differ on any dial.
func (s *search) apart(a, b *trial) (most float64) {
	for j, d := range s.dials {
		most = max(most, math.Abs(a.levels[j]-b.levels[j])/d.pace)
	}
	return most
}

// narrow closes in on an aim between two trials on either side of it, until one meets it or it proves to be a jump.
func (s *search) narrow(a, b *trial, i, most int) (made []*trial) {
	closing, halve := true, false
	for range most {
		if s.over() || !closing && s.close(a, b) {
			break
		}
		low, high := a.readings[i], b.readings[i]
		part, slack := 0.5, 0.15
		if !halve && low.value != nil && high.value != nil {
			part = min(max(low.miss/(low.miss-high.miss), 0.1), 0.9)
			slack = min(max(s.within/2/math.Abs(low.miss-high.miss), 0.01), 0.09)
		}
		levels := slices.Clone(a.levels)
		for j := range levels {
			levels[j] += part * (b.levels[j] - a.levels[j])
		}
		middle := s.try(s.snap(a, levels, func(j int) float64 { return slack * math.Abs(b.levels[j]-a.levels[j]) }))
		if made = append(made, middle); middle.readings[i].met {
			return made
		}
		if middle.side(i) == 0 {
			s.leaps[i] = []*trial{a, middle, b}
			return made
		}
		replaced := &b
		if middle.side(i) == a.side(i) {
			replaced = &a
		}
		if middle == *replaced {
			break
		}
		// A slope, however steep, brings the results together. A jump keeps its height, and is best found by halving.
		gain := math.Abs(change(*replaced, middle, i))
		closing = low.value != nil && high.value != nil && gain > math.Abs(high.miss-low.miss)/20
		halve, *replaced = gain < math.Abs((*replaced).readings[i].miss)/2, middle
	}
	s.leaps[i] = []*trial{a, b}
	return made
}

// close reports whether two trials differ by too little for anything but a jump to lie between them.
func (s *search) close(a, b *trial) bool {
	for j, d := range s.dials {
		fine := decimal(min(10*s.within*s.within, 0.01) * d.pace)
		if a.values[j].Sub(b.values[j]).Abs().Cmp(a.values[j].Abs().Mul(fine)) > 0 {
			return false
		}
	}
	return true
}

// scan tries a lone dial at even distances from one value to another.
func (s *search) scan(low, high num.Number, steps int) []*trial {
	sets := make([][]num.Number, steps+1)
	for part := range sets {
		sets[part] = []num.Number{pointBetween(low, high, part, steps)}
	}
	return s.tryAll(sets)
}

// survey solves for a lone dial between its bounds. It sees the whole range first, so a result may rise and fall.
func (s *search) survey() {
	scanned := s.scan(*s.dials[0].least, *s.dials[0].most, scanSteps)
	for i, a := range s.aims {
		if a.extreme != 0 {
			s.zoom(scanned)
			continue
		}
		if a.wanted.IsZero() && s.best != nil && s.best.readings[i].value != nil {
			s.aims[i].size = s.best.readings[i].value.Abs()
			for _, t := range s.trials {
				if value := t.readings[i].value; value != nil {
					t.readings[i] = s.judge(s.aims[i], *value)
				}
			}
		}
		telling := slices.DeleteFunc(slices.Clone(scanned), func(t *trial) bool { return t.side(i) == 0 })
		var crossings [][2]*trial
		for k := 1; k < len(telling); k++ {
			if telling[k-1].side(i) != telling[k].side(i) {
				crossings = append(crossings, [2]*trial{telling[k-1], telling[k]})
			}
		}
		away := func(c [2]*trial) float64 { return s.distance(c[0]) + s.distance(c[1]) }
		slices.SortStableFunc(crossings, func(a, b [2]*trial) int { return cmp.Compare(away(a), away(b)) })
		for _, c := range crossings[:min(len(crossings), mostCrossings)] {
			if !s.best.meetsAll() || away(c) < 2*s.distance(s.best) {
				s.narrow(c[0], c[1], i, mostHalvings)
			}
		}
	}
}

// zoom scans ever more finely around the best result, until its neighbours give as good as the same.
func (s *search) zoom(scanned []*trial) {
	for range mostZooms {
		at := slices.Index(scanned, s.best)
		if at < 0 || s.best.readings[0].value == nil {
			return
		}
		low, high := scanned[max(at-1, 0)], scanned[min(at+1, len(scanned)-1)]
		if s.asGood(low, s.best) && s.asGood(high, s.best) || s.close(low, high) {
			return
		}
		scanned = append(s.scan(low.values[0], high.values[0], 6), s.best)
		slices.SortStableFunc(scanned, func(a, b *trial) int { return a.values[0].Cmp(b.values[0]) })
		scanned = slices.Compact(scanned)
	}
}

func (s *search) asGood(t, best *trial) bool {
	value, wanted := t.readings[0].value, best.readings[0].value
	return value != nil && value.Sub(*wanted).Abs().Cmp(wanted.Abs().Mul(decimal(s.within/10))) <= 0
}

// pointBetween is a short number close to part/parts of the way from low to
// high. Where the ends are powers of ten apart, the way is measured in ratios.
func pointBetween(low, high num.Number, part, parts int) num.Number {
	switch part {
	case 0:
		return low
	case parts:
		return high
	}
	at := func(tenths int) num.Number {
		share := num.FromInt(int64(tenths)).Div(num.FromInt(int64(10 * parts)))
		if low.Sign() > 0 && high.Cmp(low.Mul(num.FromInt(100))) >= 0 {
			return high.Ln().Sub(low.Ln()).Mul(share).Add(low.Ln()).Exp()
		}
		return high.Sub(low).Mul(share).Add(low)
	}
	return shortest(at(10*part-2), at(10*part), at(10*part+2))
}
