package ticks

// First finds where something turns true that is false on the tick lo and
// true on hi. It gallops away from a guess, so a good guess settles it in two tries.
func First(lo, hi, guess int64, isTrue func(tick int64) bool) int64 {
	if hi-lo <= 1 {
		return hi
	}
	guess = min(max(guess, lo+1), hi-1)
	if isTrue(guess) {
		hi = guess
		for step := int64(1); hi-step > lo; step *= 4 {
			if !isTrue(hi - step) {
				return Bisect(hi-step, hi, isTrue)
			}
			hi -= step
		}
		return Bisect(lo, hi, isTrue)
	}
	lo = guess
	for step := int64(1); step < hi-lo; step *= 4 {
		if isTrue(lo + step) {
			return Bisect(lo, lo+step, isTrue)
		}
		lo += step
	}
	return Bisect(lo, hi, isTrue)
}

// Bisect is [First] with no guess.
func Bisect(lo, hi int64, isTrue func(tick int64) bool) int64 {
	for hi-lo > 1 {
		if middle := lo + (hi-lo)/2; isTrue(middle) {
			hi = middle
		} else {
			lo = middle
		}
	}
	return hi
}
