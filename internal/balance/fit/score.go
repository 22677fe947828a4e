package fit

import (
	"cmp"
	"math"
	"slices"
)

// never is the miss of an aim that has no result, for comparing trials. It is beyond that of any milestone that falls.
const never = 40

// shortfall counts the aims that a trial misses, and a little more for by how much.
func (s *search) shortfall(t *trial) (sum float64) {
	for i, r := range t.readings {
		switch {
		case r.value == nil && len(s.aims) == 1:
			return math.Inf(1)
		case r.value == nil:
			sum += 1 + math.Log1p(never)
		case s.aims[i].extreme != 0:
			sum += r.miss
		case !r.met:
			sum += 1 + math.Log1p(math.Abs(r.miss))
		}
	}
	// A target that is missed in any case is not worth wrecking the values for. This never outweighs meeting one.
	if sum > 0 && len(s.dials) > 1 {
		far := s.distance(t)
		sum += 0.9 * far / (far + 30)
	}
	return sum
}

// distance is how far a trial is from the present values, in steps.
func (s *search) distance(t *trial) (sum float64) {
	for j, d := range s.dials {
		sum = math.Hypot(sum, (t.levels[j]-d.origin)/d.pace)
	}
	return sum
}

// beats prefers the trial that misses less, and then the nearer.
func (s *search) beats(t, other *trial) bool {
	return cmp.Or(cmp.Compare(s.shortfall(t), s.shortfall(other)), cmp.Compare(s.distance(t), s.distance(other))) < 0
}

func (t *trial) meetsAll() bool {
	return !slices.ContainsFunc(t.readings, func(r reading) bool { return !r.met })
}

// strain is how far a trial is from the aims that there is hope of.
func strain(t *trial, hopeless []bool) (sum float64) {
	for i, r := range t.readings {
		switch {
		case hopeless[i] || r.met:
		case r.value == nil:
			sum += never
		default:
			sum += math.Abs(r.miss)
		}
	}
	return sum
}

// nearer reports whether a trial meets an aim, or comes notably nearer to it than another.
func (s *search) nearer(t, other *trial, i int) bool {
	r, than := t.readings[i], other.readings[i]
	return r.met || r.value != nil && (than.value == nil || math.Abs(r.miss) < math.Abs(than.miss)-s.within/2)
}

// energy is a shortfall that is softer on the count, so that a search can pass through near misses.
func (s *search) energy(t *trial) (sum float64) {
	for _, r := range t.readings {
		switch {
		case r.value == nil:
			sum += 1 + math.Log1p(never/s.within)
		case !r.met:
			sum += 0.3 + math.Log(max(math.Abs(r.miss)/s.within, 1))
		}
	}
	return sum
}
