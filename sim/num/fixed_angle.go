package num

import "math/bits"

// Units turn in hot loops, so these work in one word, with anglePoint fraction bits, rather than in a wide.
const (
	anglePoint = 61
	angleOne   = 1 << anglePoint
)

var (
	angleHalfPi       = toAngle(halfPi)
	quartersPerRadian = inverseHalfPi.scaled(128).truncated().lo
	angleArctangents  = func() (table [atanSteps + 1]uint64) {
		for k, angle := range arctangents {
			table[k] = toAngle(angle)
		}
		return table
	}()
)

func toAngle(x wide) uint64 { return x.scaled(anglePoint).nearest().lo.lo }

func angleProduct(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return funnel(hi, lo, anglePoint)
}

func fromAngle(m uint64, negative bool) Fixed {
	const drop = anglePoint - fractionBits
	a := Fixed((m + 1<<(drop-1)) >> drop)
	if negative {
		return -a
	}
	return a
}

// Sin returns the sine of a radians.
func (a Fixed) Sin() Fixed {
	if a < 0 {
		return -fixedSine(magnitude(int64(a)), 0)
	}
	return fixedSine(uint64(a), 0)
}

// Cos returns the cosine of a radians.
func (a Fixed) Cos() Fixed { return fixedSine(magnitude(int64(a)), 1) }

// sineTerms are 1/17!, 1/15!, … 1/1!, which reach 44 bits over a quarter turn.
var sineTerms = func() (terms [9]uint64) {
	term := uint64(angleOne)
	for i := range terms {
		terms[len(terms)-1-i] = term
		term /= uint64((2*i + 2) * (2*i + 3))
	}
	return terms
}()

// fixedSine returns the sine of the Fixed with magnitude m, plus that many quarter turns.
func fixedSine(m, quarters uint64) Fixed {
	// Whole turns fall off the top: two bits of the phase count quarters, and the rest lie within one.
	product := u128{lo: m}.mul(quartersPerRadian)
	phase := funnel(product.hi.lo, product.lo.hi, fractionBits+2) + quarters<<62
	within := phase << 2
	if phase>>62&1 != 0 {
		within = ^within
	}
	x, _ := bits.Mul64(within, angleHalfPi)
	xx, sum := angleProduct(x, x), uint64(0)
	for _, term := range &sineTerms {
		sum = term - angleProduct(sum, xx)
	}
	return fromAngle(angleProduct(sum, x), phase >= signBit)
}

// FixedAtan2 returns the angle of the point (x, y) in radians, above -π and up to π. That of (0, 0) is 0.
func FixedAtan2(y, x Fixed) Fixed {
	rise, run := magnitude(int64(y)), magnitude(int64(x))
	steep := rise > run
	if steep {
		rise, run = run, rise
	}
	if run == 0 {
		return 0
	}
	shift := bits.LeadingZeros64(run)
	rise, run = rise<<shift>>6, run<<shift>>6
	// Turn back by the table's angle below, which leaves a tangent under 1/16.
	k := atanSteps * rise / run
	rise, run = atanSteps*rise-k*run, atanSteps*run+k*rise
	t, _ := bits.Div64(rise>>(64-anglePoint), rise<<anglePoint, run)
	tt, sum := angleProduct(t, t), uint64(0)
	for _, term := range [...]uint64{angleOne / 9, angleOne / 7, angleOne / 5, angleOne / 3, angleOne} {
		sum = term - angleProduct(sum, tt)
	}
	angle := angleArctangents[k] + angleProduct(sum, t)
	if steep {
		angle = angleHalfPi - angle
	}
	if x < 0 {
		angle = 2*angleHalfPi - angle
	}
	return fromAngle(angle, y < 0)
}
