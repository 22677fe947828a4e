package num

import "math/bits"

// inverseRoots[i] is 2^31 / sqrt(i/256), for i from 256 to 1024.
var inverseRoots = func() (table [1025]uint32) {
	root := uint64(1) << 31
	for i := 256; i < len(table); i++ {
		square, _ := bits.Div64(1<<6, 0, uint64(i))
		for range 3 { // Newton's method, from the entry before
			root = (root + square/root) / 2
		}
		table[i] = uint32(root)
	}
	return table
}()

// guessRoot takes an m of 63 or 64 bits. It returns sqrt(m) * 2^31, good to 37 bits, and 2^62 / sqrt(m), good to 19.
// It needs no division and no 128-bit product, which WebAssembly lacks.
func guessRoot(m uint64) (root, inverse uint64) {
	i := m >> 54
	inverse = uint64(inverseRoots[i])
	inverse -= (inverse - uint64(inverseRoots[i+1])) * (m >> 38 & 0xffff) >> 16
	root = (m >> 32) * inverse >> 30
	return root<<31 + uint64(int64(m-root*root)>>16*int64(inverse)>>16), inverse
}

// nearestRoot returns the whole number nearest the square root of hi:lo, which is below 2^96.
func nearestRoot(hi, lo uint64) uint64 {
	var half uint // half of the shift that brings the first bits to the top of 128
	var m uint64
	switch {
	case hi != 0:
		half = uint(bits.LeadingZeros64(hi)) / 2
		m = hi<<(2*half&63) | lo>>((64-2*half)&63)
	case lo != 0:
		half = 32 + uint(bits.LeadingZeros64(lo))/2
		m = lo << (2 * half & 63)
	default:
		return 0
	}
	root, inverse := guessRoot(m)
	root >>= (half - 1) & 63
	// The guess is so near that the error of its square fits one word. A Newton step leaves it right or one short.
	root += uint64(int64(lo-root*root) << ((half - 16) & 63) >> 32 * int64(inverse) >> 47)
	return root + (root-(lo-root*root))>>63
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

var third = wideOne.divWord(3)

// cbrt returns the cube root of an x that is not 0. Newton's method finds r = x^(-1/3), which takes no division:
// first in one word, then in four.
func (x wide) cbrt() wide {
	const point = 62
	product := func(a, b uint64) uint64 {
		hi, lo := bits.Mul64(a, b)
		return funnel(hi, lo, point)
	}
	extra := (-x.exp%3 + 3) % 3
	m := x.m.hi.hi >> (64 - point + extra) // from 1/8 to 1
	guess := [3]uint64{9, 11, 14}[extra] << (point - 3)
	for range 6 {
		cube := product(product(product(m, guess), guess), guess)
		guess = product(guess, (3<<point-cube+1<<point)/3)
	}
	r := newWide(u256{lo: u128{lo: guess}}, -point-(x.exp+extra)/3, x.neg)
	for range 2 {
		r = r.add(r.mul(third).mul(wideOne.sub(x.mul(r).mul(r.mul(r)))))
	}
	return x.mul(r.mul(r))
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
	if sum.hi < 1<<32 {
		return Fixed(nearestRoot(sum.hi, sum.lo)), true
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
