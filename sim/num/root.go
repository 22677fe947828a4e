package num

import "math/bits"

// rootCurves[i] is the parabola that follows the square root over the words whose top ten bits are i, from 256 up.
// It is the Taylor series at their middle, where the root is height.
var rootCurves = func() (table [1024]struct{ height, slope, bend uint32 }) {
	root := uint64(1) << 31
	for i := uint64(256); i < uint64(len(table)); i++ {
		for range 3 { // Newton's method, from the entry before
			root = (root + (2*i+1)<<53/root) / 2
		}
		slope := 1 << 62 / root
		table[i].height, table[i].slope, table[i].bend = uint32(root), uint32(slope), uint32(slope/(2*i+1))
	}
	return table
}()

// guessRoot returns sqrt(m) * 2^31, good to 49 bits, for an m of 63 or 64 bits. The parabola gives 30, and one step of
// Newton's method the rest. It needs no division and no 128-bit product, which WebAssembly lacks.
func guessRoot(m uint64) uint64 {
	curve := &rootCurves[m>>54]
	offset := int64(m>>30&(1<<24-1)) - 1<<23
	bend := offset * int64(curve.bend)
	root := uint64(curve.height) + uint64(offset*(int64(curve.slope)-bend>>25)>>33)
	return root<<31 + uint64(int64(m-root*root)>>4*(int64(curve.slope)-bend>>24)>>28)
}

// settle returns the whole number nearest a square root, from a guess that is right or one short and the low word of
// the square.
func settle(guess, low uint64) uint64 { return guess + (guess-(low-guess*guess))>>63 }

// nearestRoot returns the whole number nearest the square root of hi:lo, which is below 2^96.
func nearestRoot(hi, lo uint64) uint64 {
	if hi == 0 {
		if lo == 0 {
			return 0
		}
		shift := uint(bits.LeadingZeros64(lo)) & 62
		return settle(guessRoot(lo<<shift)>>(31+shift/2), lo)
	}
	shift := uint(bits.LeadingZeros64(hi)) & 62
	return settle(guessRoot(hi<<shift|lo>>(-shift&63))>>((shift/2-1)&63), lo)
}

// floorRoot returns the whole part of the square root of x, which is from 2^96 to 2^127, and what is left of x.
func floorRoot(x u128) (uint64, u128) {
	root := nearestRoot(x.hi>>32, funnel(x.hi, x.lo, 32)) << 16
	q, _ := bits.Div64(x.hi, x.lo, root)
	// A Newton step never lands below the whole part, and from this near at most one above.
	root += uint64(int64(q-root) >> 1)
	left := x.sub(square(root))
	if left.hi >= signBit {
		root--
		left = x.sub(square(root))
	}
	return root, left
}

func square(x uint64) u128 {
	hi, lo := bits.Mul64(x, x)
	return u128{hi, lo}
}

// Sqrt returns the square root of a, correctly rounded.
func (a Number) Sqrt() Number {
	if a.IsZero() {
		return a
	}
	if a.sign() != 0 {
		panic(ErrNegativeRoot)
	}
	// Scale to 67 or 68 digits and an even exponent, so that the root has 34.
	room := precision - a.coefficient().digits()
	exp := a.exp - int64(room)
	scale := precision - exp&1
	x := a.coefficient().mulLow(pow10[room]).mul(pow10[scale])

	// The root of the top bits gives all but the last 50, and one division gives those, or one more.
	top, left := floorRoot(x.shr(100).lo)
	next := left.shl(50)
	low, _ := bits.Div64(next.hi, next.lo|x.lo.shr(50).lo&(1<<50-1), 2*top)
	root := u128{lo: top}.shl(50).add(u128{lo: low})
	// The nearest root leaves a remainder in (-root, root].
	remainder := x.lo.sub(root.mulLow(root))
	switch {
	case remainder.isZero():
		return pack(0, root, (exp-scale)/2).compact()
	case remainder.hi < signBit && root.less(remainder):
		root = root.add(pow10[0])
	case remainder.hi >= signBit && !(u128{}).sub(remainder).less(root):
		root = root.sub(pow10[0])
	}
	return pack(0, root, (exp-scale)/2)
}

// Cbrt returns the cube root of a. It never falls as a rises, and is exact whenever the result fits.
func (a Number) Cbrt() Number {
	if a.IsZero() {
		return a
	}
	a = a.trimmed()
	thirds := a.exp / 3
	a.exp -= 3 * thirds
	root := a.wide().cbrt().number(trustedDigits)
	root.exp += thirds
	return root.compact()
}

// cbrtTerms are the coefficients of e⁴, e³, e² and e in (1 - e)^(-2/3), as fractions of 2^256.
var cbrtTerms = func() (terms [4]u256) {
	for i, ratio := range [...][2]uint64{{110, 243}, {40, 81}, {5, 9}, {2, 3}} {
		terms[i] = wideInt(int64(ratio[0])).divWord(ratio[1]).scaled(256).truncated()
	}
	return terms
}()

// cbrt returns the cube root of an x that is not 0. Newton's method finds r = x^(-1/3) in one word, with no division.
// Then x*r³ is 1 - e for a tiny e, and the root is x*r² * (1 - e)^(-2/3).
func (x wide) cbrt() wide {
	const point = 62
	product := func(a, b uint64) uint64 {
		hi, lo := bits.Mul64(a, b)
		return funnel(hi, lo, point)
	}
	extra := (-x.exp%3 + 3) % 3
	m := x.m.shr(uint(extra)) // a fraction from 1/8 to 1
	top, r := m.hi.hi>>(64-point), [3]uint64{9, 11, 14}[extra]<<(point-3)
	for range 6 {
		cube := product(product(product(top, r), r), r)
		r = product(r, (3<<point-cube+1<<point)/3)
	}
	// Lowering r by more than its error makes e positive. As a fraction, its word is r/4.
	quarter := u256{hi: u128{hi: r - 256}}
	root := m.mulHigh(quarter.mulHigh(quarter))
	e := u256{hi: u128{hi: 1 << 58}}.sub(root.mulHigh(quarter)).shl(6)
	var sum u256
	for _, term := range &cbrtTerms {
		sum = sum.add(term).mulHigh(e)
	}
	return newWide(root.add(root.mulHigh(sum)), (x.exp+extra)/3+4-256, x.neg)
}

// Sqrt returns the square root of a, if a is not negative.
func (a Fixed) Sqrt() (Fixed, bool) {
	if a < 0 {
		return 0, false
	}
	return Fixed(nearestRoot(uint64(a)>>fractionBits, uint64(a)<<fractionBits)), true
}

// Cbrt returns the cube root of a, which always exists.
func (a Fixed) Cbrt() (Fixed, bool) {
	if a == 0 {
		return 0, true
	}
	return a.wide().cbrt().fixed()
}

// Hypot returns the length of the vector (x, y), if that is in range. The squares need not be.
func Hypot(x, y Fixed) (Fixed, bool) {
	sum := square(magnitude(int64(x))).add(square(magnitude(int64(y))))
	if sum.hi-1 >= 1<<32-1 {
		return rareLength(sum)
	}
	// This is nearestRoot's usual case. Units take a length each on every tick, and a call would add a fifth.
	shift := uint(bits.LeadingZeros64(sum.hi)) & 62
	return Fixed(settle(guessRoot(sum.hi<<shift|sum.lo>>(-shift&63))>>((shift/2-1)&63), sum.lo)), true
}

// rareLength returns a length below 1 or from 65536, given its square.
func rareLength(sum u128) (Fixed, bool) {
	if sum.hi == 0 {
		return Fixed(nearestRoot(0, sum.lo)), true
	}
	if sum.hi >= 1<<62 {
		return 0, false
	}
	root, left := floorRoot(sum)
	if (u128{lo: root}).less(left) {
		root++
	}
	return fixedOf(u128{lo: root}, 0)
}
